package flagset

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/spf13/pflag"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
	"overlook/model/psychometric"
	"overlook/sim/search"
	"overlook/sim/study"
)

const caseCount = 500

func selectRandom[V any](rng *rand.Rand, values ...V) V { return values[rng.IntN(len(values))] }

// formatAndParse formats args, and parses the result with its flags in a random order.
func formatAndParse[T any](t *testing.T, rng *rand.Rand, table Table[T], args T) T {
	t.Helper()
	shuffled := slices.Clone(table)
	rng.Shuffle(len(shuffled), reflect.Swapper(shuffled))
	words := shuffled.FormatArgs(args)
	parsed, operands, err := table.Parse(words)
	if err != nil || len(operands) > 0 {
		t.Fatalf("Parse(%q): operands %q, error %v", words, operands, err)
	}
	return parsed
}

func assertEqual[T any](t *testing.T, actual, expected T) {
	t.Helper()
	if !reflect.DeepEqual(actual, expected) {
		t.Fatalf("actual   %+v\nexpected %+v", actual, expected)
	}
}

func generateAppearance(rng *rand.Rand) display.Appearance {
	appearance := display.NewBar(selectRandom(rng, display.Red, display.Green, display.Blue), 180*rng.Float64()-90)
	appearance.Color = selectRandom(rng, appearance.Color, display.NewGray(rng.IntN(display.WhiteLevel+1)))
	appearance.Shape = display.Shape(rng.IntN(display.ShapeCount))
	return appearance
}

func TestFitOptionsRoundTrip(t *testing.T) {
	rng := compute.Seed(1).Rand()
	for range caseCount {
		terms := []fit.Term{{Weight: rng.NormFloat64(), Condition: "no-cue"}, {Weight: -1, Condition: "a b"}}
		expected := fit.Options{
			Spec: psychometric.Spec{
				Function: selectRandom(rng, psychometric.FunctionNames()...),
				Preset:   selectRandom(rng, psychometric.Presets()...),
				Shared:   selectRandom(rng, nil, []string{"w", "C"}),
				Priors:   selectRandom(rng, nil, []string{"C_mu=normal(4,1)"}),
			},
			Seed:         compute.Seed(selectRandom(rng, 0, 1, rng.Uint64())),
			ChainCount:   selectRandom(rng, 1, fit.DefaultChainCount, fit.MaxChainCount),
			DrawCount:    selectRandom(rng, 0, 100),
			Baseline:     selectRandom(rng, "", "--draws", "no cue"),
			Factors:      selectRandom(rng, nil, []string{"hands", "posture"}, []string{`a,"b"`, "c"}),
			WeightedSums: selectRandom(rng, nil, []fit.WeightedSum{{Name: "sum", Terms: terms}}),
			HDILevel:     selectRandom(rng, posterior.DefaultHDILevel, rng.Float64()),
		}
		for modifier := range expected.Spec.Modifiers {
			expected.Spec.Modifiers[modifier] = selectRandom(rng, false, true)
		}
		actual, err := formatAndParse(t, rng, Fit, NewFitArgs(expected)).BuildOptions(NewDefaultFitOptions())
		if err != nil {
			t.Fatal(err)
		}
		assertEqual(t, actual, expected)
	}
}

func TestExperimentRoundTrip(t *testing.T) {
	rng := compute.Seed(1).Rand()
	for range caseCount {
		scene := selectRandom(rng, search.Scenes()...)
		scene.Target = selectRandom(rng, scene.Target, generateAppearance(rng))
		distractors := []display.Appearance{generateAppearance(rng), generateAppearance(rng)}
		scene.Distractors = selectRandom(rng, scene.Distractors, distractors)
		scene.Singleton = selectRandom(rng, scene.Singleton, nil, new(generateAppearance(rng)))
		scene.Layout = selectRandom(rng, scene.Layout, display.NewRing(3+rng.IntN(62)), display.NewGrid(2, 32))
		scene.SetSize = min(selectRandom(rng, scene.SetSize, 1, 7), scene.MaxSetSize())
		bank := selectRandom(rng, nil, new(feature.FilterBank))
		observer := search.ObserverConfig{
			Method:               selectRandom(rng, search.ListMethods(bank != nil)...),
			TrainingDisplayCount: selectRandom(rng, 0, defaultTrainingDisplayCount),
			Memory:               selectRandom(rng, 0, 1, 100),
			Bank:                 bank,
		}
		expected := search.Experiment{Scene: scene, Observer: observer, Seed: compute.Seed(rng.IntN(3))}
		args := formatAndParse(t, rng, Scene, NewSceneArgs(expected, "basis.json"))
		assertEqual(t, args.UsesPixels(), bank != nil)
		assertEqual(t, args.BasisPath == "basis.json", bank != nil)
		actual, err := args.BuildExperiment(bank)
		if err != nil {
			t.Fatal(err)
		}
		assertEqual(t, actual, expected)
	}
}

func TestCommandArgsRoundTrip(t *testing.T) {
	rng := compute.Seed(1).Rand()
	for range caseCount {
		count := selectRandom(rng, nil, new(0), new(rng.Int()))
		ratio := selectRandom(rng, nil, new(0.0), new(rng.ExpFloat64()))
		isSet := selectRandom(rng, false, true)
		move := display.Edit{Operation: display.MoveItem, Destination: display.Cell{Column: 3}}
		trial := TrialArgs{Ratio: ratio, DisplayNumber: count, Edits: []display.Edit{
			{Cell: display.Cell{Row: 2}, Appearance: generateAppearance(rng)}, move, move,
			{Operation: display.DeleteItem}, {Operation: display.SetRole, Role: display.Singleton},
		}}
		assertEqual(t, formatAndParse(t, rng, Trial, trial), trial)
		sweep := SweepArgs{Ratios: []float64{0, rng.Float64()}, TrialCount: count, AddsSliderRatios: isSet}
		assertEqual(t, formatAndParse(t, rng, Sweep, sweep), sweep)
		saliency := SaliencyArgs{Method: new("aim"), FixationCount: count, BasisPath: "-basis.json"}
		assertEqual(t, formatAndParse(t, rng, Saliency, saliency), saliency)
		explorer := ExplorerArgs{Screen: new("race"), DisablesMouse: isSet}
		assertEqual(t, formatAndParse(t, rng, Explorer, explorer), explorer)
		simulation := NewSimulationArgs(study.NewSaliencyLinkedDesign(rng.Float64()))
		assertEqual(t, formatAndParse(t, rng, Simulation, simulation), simulation)
	}
}

func TestSharedFlagSetsBothTables(t *testing.T) {
	var sceneArgs SceneArgs
	var fitArgs FitArgs
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	Scene.Register(flags, &sceneArgs)
	Fit.Register(flags, &fitArgs)
	err := flags.Parse([]string{"--seed", "010"})
	if err != nil {
		t.Fatal(err)
	}
	assertEqual(t, sceneArgs.Seed, new(compute.Seed(10)))
	assertEqual(t, fitArgs.Seed, new(compute.Seed(10)))
}
