package flagset

import "overlook/model/compute"

// DefaultSeed is the seed without --seed.
const DefaultSeed compute.Seed = 1

// OutputFlagName is the name of the flag for a command's output path. Each command has its own usage for it.
const OutputFlagName = "out"

// Seed has only --seed, and Basis only --basis.
var (
	Seed  = Table[*compute.Seed]{newSeedFlag(func(seed **compute.Seed) **compute.Seed { return seed })}
	Basis = Table[string]{newBasisFlag(func(path *string) *string { return path })}
)

// FormatOutputArgs returns the arguments that make a command write to path.
func FormatOutputArgs(path string) []string { return []string{"--" + OutputFlagName, path} }

func newSeedFlag[T any](field func(*T) **compute.Seed) Flag[T] {
	const usage = "the same seed gives the same numbers, on any number of cores"
	return newOptional("seed", usage, field, parseSeed).WithDefault(DefaultSeed)
}

func newBasisFlag[T any](field func(*T) *string) Flag[T] {
	return NewText("basis", "a `FILE` from 'overlook basis', in place of the built-in basis", field)
}
