package flagset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/model/compute"
	"overlook/model/plaintext"
	"overlook/model/psychometric"
)

// FitArgs describes a model, its sampler and the reported contrasts.
type FitArgs struct {
	Function     *string
	Preset       *string
	Modifiers    [psychometric.ModifierCount]*bool
	Shared       []string
	Priors       []string
	Seed         *compute.Seed
	ChainCount   *int
	DrawCount    *int
	Baseline     *string
	Factors      []string
	WeightedSums []fit.WeightedSum
	HDILevel     *float64
}

// Fit has the flags of fit.Options.
var Fit = slices.Concat(baseModelFlags, newModifierFlags(), priorFlags, samplerFlags, contrastFlags)

// Comparison has those flags of Fit that apply to every model of a comparison.
var Comparison = Fit.SelectFlags("shared", "seed", "chains", "draws")

var baseModelFlags = Table[FitArgs]{
	newOptional("model", strings.Join(psychometric.FunctionNames(), " or "),
		func(a *FitArgs) **string { return &a.Function }, ParseText).
		WithDefault(psychometric.DefaultSpec().Function).WithCompletions(psychometric.FunctionNames()...),
	newOptional("preset", "default, or paper for the TVA paper's model and priors",
		func(a *FitArgs) **string { return &a.Preset }, ParseText).
		WithDefault(psychometric.DefaultPreset).WithCompletions(convertToStrings(psychometric.Presets())...),
}

func newModifierFlags() Table[FitArgs] {
	usages := [psychometric.ModifierCount]string{
		psychometric.Lapse:   "fit a rate of guesses; --lapse=false omits it, as --preset paper does",
		psychometric.Latency: "fit a difference in latency between the stimuli, as across senses",
		psychometric.Window:  "fit a window within which arrivals are not ordered, for a plateau",
	}
	var table Table[FitArgs]
	for modifier := range psychometric.Modifier(psychometric.ModifierCount) {
		field := func(a *FitArgs) **bool { return &a.Modifiers[modifier] }
		flag := newOptionalSwitch(modifier.String(), usages[modifier], field)
		table = append(table, flag.WithDefault(psychometric.DefaultSpec().Modifiers[modifier]))
	}
	return table
}

var priorFlags = Table[FitArgs]{
	NewList("shared", "give each participant one value of the parameter `NAME` for all conditions; repeatable",
		func(a *FitArgs) *[]string { return &a.Shared }, ParseText),
	NewList("prior",
		"change a prior, as in 'C_mu=normal(4,1)'; on the link scale, or the natural one under --preset paper",
		func(a *FitArgs) *[]string { return &a.Priors }, ParseText),
}

var samplerFlags = Table[FitArgs]{
	newSeedFlag(func(a *FitArgs) **compute.Seed { return &a.Seed }),
	newOptional("chains", "the number of chains",
		func(a *FitArgs) **int { return &a.ChainCount }, parseInteger).WithDefault(fit.DefaultChainCount),
	newOptional("draws", "draws per chain (default: as many as convergence needs)",
		func(a *FitArgs) **int { return &a.DrawCount }, parseInteger),
}

var contrastFlags = Table[FitArgs]{
	newOptional("baseline", "the `CONDITION` to compare with (default: one named like neutral, else the first)",
		func(a *FitArgs) **string { return &a.Baseline }, ParseText),
	newCommaList("factors", "split condition names at _ into the factors `A,B`, for main effects and interactions",
		func(a *FitArgs) *[]string { return &a.Factors }, parseFactorName),
	NewList("contrast", "also report a weighted sum of conditions, as `NAME=a+b-0.5*c`; repeatable",
		func(a *FitArgs) *[]fit.WeightedSum { return &a.WeightedSums }, parseWeightedSum),
	newOptional("hdi", "the `LEVEL` of each highest-density interval",
		func(a *FitArgs) **float64 { return &a.HDILevel }, parseFloat).WithDefault(posterior.DefaultHDILevel),
}

func parseFactorName(text string) (string, error) {
	return plaintext.Sanitize(strings.TrimSpace(text)), nil
}

func parseWeightedSum(text string) (fit.WeightedSum, error) {
	return fit.ParseWeightedSum(plaintext.Sanitize(text))
}

// NewDefaultFitOptions returns the options without any flag.
func NewDefaultFitOptions() fit.Options {
	return fit.Options{
		Spec:       psychometric.DefaultSpec(),
		Seed:       DefaultSeed,
		ChainCount: fit.DefaultChainCount,
		HDILevel:   posterior.DefaultHDILevel,
	}
}

// selectDefaultModifiers returns modifiers, without lapses under the paper's preset.
func selectDefaultModifiers(modifiers psychometric.Modifiers, preset psychometric.Preset) psychometric.Modifiers {
	if preset == psychometric.PaperPreset {
		modifiers[psychometric.Lapse] = false
	}
	return modifiers
}

// NewFitArgs returns the arguments that build options from NewDefaultFitOptions. They always have the seed.
func NewFitArgs(options fit.Options) FitArgs {
	defaults := NewDefaultFitOptions()
	args := FitArgs{
		Function:     omitDefault(options.Spec.Function, defaults.Spec.Function),
		Preset:       omitDefault(string(options.Spec.Preset), string(defaults.Spec.Preset)),
		Shared:       options.Spec.Shared,
		Priors:       options.Spec.Priors,
		Seed:         new(options.Seed),
		ChainCount:   omitDefault(cmp.Or(options.ChainCount, defaults.ChainCount), defaults.ChainCount),
		DrawCount:    omitDefault(options.DrawCount, defaults.DrawCount),
		Baseline:     omitDefault(options.Baseline, defaults.Baseline),
		Factors:      options.Factors,
		WeightedSums: options.WeightedSums,
		HDILevel:     omitDefault(cmp.Or(options.HDILevel, defaults.HDILevel), defaults.HDILevel),
	}
	for modifier, isDefault := range selectDefaultModifiers(defaults.Spec.Modifiers, options.Spec.Preset) {
		args.Modifiers[modifier] = omitDefault(options.Spec.Modifiers[modifier], isDefault)
	}
	return args
}

// BuildOptions returns defaults with the given flags applied. It does not validate the Spec, which needs a task.
func (a FitArgs) BuildOptions(defaults fit.Options) (fit.Options, error) {
	options := defaults
	spec := &options.Spec
	spec.Function = ValueOr(a.Function, spec.Function)
	spec.Preset = psychometric.Preset(ValueOr(a.Preset, string(spec.Preset)))
	for modifier, isDefault := range selectDefaultModifiers(spec.Modifiers, spec.Preset) {
		spec.Modifiers[modifier] = ValueOr(a.Modifiers[modifier], isDefault)
	}
	spec.Shared = selectList(a.Shared, spec.Shared)
	spec.Priors = selectList(a.Priors, spec.Priors)
	options.Seed = ValueOr(a.Seed, options.Seed)
	options.ChainCount = ValueOr(a.ChainCount, options.ChainCount)
	options.DrawCount = ValueOr(a.DrawCount, options.DrawCount)
	options.Baseline = ValueOr(a.Baseline, options.Baseline)
	options.Factors = selectList(a.Factors, options.Factors)
	options.WeightedSums = selectList(a.WeightedSums, options.WeightedSums)
	options.HDILevel = ValueOr(a.HDILevel, options.HDILevel)
	return options, a.validate()
}

// selectList returns the values of a repeatable flag, or defaultValues if the flag is absent.
func selectList[V any](values, defaultValues []V) []V {
	if values == nil {
		return defaultValues
	}
	return values
}

func (a FitArgs) validate() error {
	switch {
	case a.ChainCount != nil && (*a.ChainCount < 1 || *a.ChainCount > fit.MaxChainCount):
		return fmt.Errorf("invalid --chains %d: expected 1 to %d", *a.ChainCount, fit.MaxChainCount)
	case a.DrawCount != nil && *a.DrawCount < 1:
		return fmt.Errorf("invalid --draws %d: expected at least 1", *a.DrawCount)
	case a.HDILevel != nil && !(*a.HDILevel > 0 && *a.HDILevel < 1):
		return fmt.Errorf("invalid --hdi %g: expected a fraction between 0 and 1, such as 0.95", *a.HDILevel)
	}
	for i, factor := range a.Factors {
		if factor == "" || slices.Contains(a.Factors[:i], factor) {
			return fmt.Errorf("invalid --factors %q: expected distinct names, such as hands,posture",
				strings.Join(a.Factors, ","))
		}
	}
	return nil
}
