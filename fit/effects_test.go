package fit_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"overlook/fit"
	"overlook/model/dataset"
)

func simulateNamedConditions(names ...string) dataset.Dataset {
	data := simulateConditions(3, len(names))
	for k, name := range names {
		data.Conditions[k].Name = name
	}
	return data
}

func mustParseWeightedSum(t *testing.T, text string) fit.WeightedSum {
	sum, err := fit.ParseWeightedSum(text)
	if err != nil {
		t.Fatal(err)
	}
	return sum
}

func TestEffectsAreWeightedSumsOfPopulationMeans(t *testing.T) {
	data := simulateNamedConditions("near_up", "near_down", "Near_side", "far_up", "far_down", "far_side")
	options := fit.Options{
		Spec: defaultSpec, DrawCount: 10, Baseline: "far_down", Factors: []string{"distance", "hand"},
	}
	options.WeightedSums = []fit.WeightedSum{mustParseWeightedSum(t, `mine=2*near_up - "FAR_UP"`)}
	result := mustFit(t, data, options)
	const third = 1.0 / 3
	expected := []struct {
		label   string
		weights []float64
	}{
		{"distance near far", []float64{third, third, third, -third, -third, -third}},
		{"hand up down", []float64{0.5, -0.5, 0, 0.5, -0.5, 0}},
		{"hand side down", []float64{0, -0.5, 0.5, 0, -0.5, 0.5}},
		{"distance:hand near:up far:down", []float64{1, -1, 0, -1, 1, 0}},
		{"distance:hand near:side far:down", []float64{0, -1, 1, 0, 1, -1}},
		{"mine  ", []float64{2, 0, 0, -1, 0, 0}},
	}
	effects := result.SelectEffects("C", fit.NaturalScale)
	ratios := result.SelectEffects("C", fit.RatioScale)
	if len(effects) != len(expected) || len(ratios) != len(expected) ||
		len(result.SelectEffects("w", fit.RatioScale)) != 0 {
		t.Fatalf("got %d effects and %d ratios, expected %d of each, for C only",
			len(effects), len(ratios), len(expected))
	}
	readDraw := func(estimate fit.Estimate) float64 { return estimate.Trace.Draws()[1][7] }
	for i, effect := range effects {
		sum := 0.0
		product := 1.0
		for k, mean := range result.SelectMeans("C") {
			sum += expected[i].weights[k] * readDraw(mean)
			product *= math.Pow(readDraw(mean), expected[i].weights[k])
		}
		if label := fmt.Sprint(effect.Effect, " ", effect.Level, " ", effect.Reference); label != expected[i].label {
			t.Errorf("effect %d is %q, expected %q", i, label, expected[i].label)
		}
		if math.Abs(readDraw(effect.Estimate)-sum) > 1e-9 || math.Abs(readDraw(ratios[i].Estimate)/product-1) > 1e-9 {
			t.Errorf("%s: got %g and the ratio %g, expected %g and %g",
				expected[i].label, readDraw(effect.Estimate), readDraw(ratios[i].Estimate), sum, product)
		}
	}
}

func TestEffectsThatNeedAMissingConditionAreNamed(t *testing.T) {
	data := simulateNamedConditions("a_x", "a_y", "b_x", "b_y", "c_x")
	result := mustFit(t, data, fit.Options{Spec: defaultSpec, DrawCount: 10, Factors: []string{"f", "g"}})
	var kept, omitted []string
	for _, effect := range result.SelectEffects("w", fit.NaturalScale) {
		kept = append(kept, effect.Level)
	}
	for _, effect := range result.OmittedEffects {
		omitted = append(omitted, fmt.Sprint(effect.Level, effect.MissingLevels))
	}
	if !slices.Equal(kept, []string{"b", "b:y"}) || !slices.Equal(omitted, []string{"c[c y]", "y[c y]", "c:y[c y]"}) {
		t.Errorf("kept %q and omitted %q", kept, omitted)
	}
}

func TestInvalidEffectOptionsAreRejected(t *testing.T) {
	data := simulateNamedConditions("no-cue", "cue_left")
	sum := mustParseWeightedSum(t, `x="no-cue"-cue_left`)
	for name, options := range map[string]fit.Options{
		"unsplittable name": {Factors: []string{"cue", "side"}},
		"unquoted hyphen":   {WeightedSums: []fit.WeightedSum{mustParseWeightedSum(t, "x=cue_left-no-cue")}},
		"zero weights":      {WeightedSums: []fit.WeightedSum{mustParseWeightedSum(t, "x=cue_left-cue_left")}},
		"repeated name":     {WeightedSums: []fit.WeightedSum{sum, sum}},
	} {
		options.Spec = defaultSpec
		if _, err := fit.Start(data, options); !errors.As(err, new(*fit.OptionError)) {
			t.Errorf("%s: got %v, expected an OptionError", name, err)
		}
	}
}

func TestParseWeightedSum(t *testing.T) {
	actual := mustParseWeightedSum(t, `my sum = -1 + .5 * left hand-2*"no-cue"`)
	expected := fit.WeightedSum{Name: "my sum", Terms: []fit.Term{
		{Weight: -1, Condition: "1"}, {Weight: 0.5, Condition: "left hand"}, {Weight: -2, Condition: "no-cue"},
	}}
	if !reflect.DeepEqual(actual, expected) || !reflect.DeepEqual(mustParseWeightedSum(t, actual.String()), expected) {
		t.Errorf("got %+v, expected %+v", actual, expected)
	}
	for _, text := range []string{"a-b", "=a-b", "x=", "x=a-", "x=a*2", `x="a""b"`, `x="a`, "x=a+-b"} {
		if sum, err := fit.ParseWeightedSum(text); err == nil {
			t.Errorf("%q gave %+v, expected an error", text, sum)
		}
	}
}

func TestHDILevelSetsEveryInterval(t *testing.T) {
	options := fit.Options{Spec: defaultSpec, DrawCount: 500, HDILevel: 0.5}
	result := mustFit(t, simulateConditions(3, 2), options)
	estimate := result.SelectMeans("w")[0]
	draws := slices.Concat(estimate.Trace.Draws()...)
	inside := slices.DeleteFunc(slices.Clone(draws), func(x float64) bool {
		return x < estimate.HDI[0] || x > estimate.HDI[1]
	})
	if fraction := float64(len(inside)) / float64(len(draws)); math.Abs(fraction-0.5) > 0.01 {
		t.Errorf("the HDI holds %.3f of the draws, expected 0.5", fraction)
	}
	individual := result.Select(fit.Individual, "w")[0]
	if width := individual.HDI[1] - individual.HDI[0]; width > 2*individual.SD {
		t.Errorf("a participant's HDI is %.1f SDs wide, expected about 1.3", width/individual.SD)
	}
}

func TestParticipantDrawsAlignWithPopulationDraws(t *testing.T) {
	result := mustFit(t, simulateConditions(1, 2), fit.Options{Spec: defaultSpec})
	// A single participant's value is the population mean.
	draws := result.ParticipantDraws
	means := result.SelectMeans("C")[1].Trace.Draws()
	for row, values := range draws.Chains[3] {
		actual := float64(values[3+1])
		expected := means[3][row*draws.Stride]
		if math.Abs(actual/expected-1) > 1e-6 {
			t.Fatalf("row %d with stride %d has C = %g, expected %g", row, draws.Stride, actual, expected)
		}
	}
}
