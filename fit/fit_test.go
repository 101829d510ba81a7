package fit_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

func newTwoConditionDesign(participantCount int) study.Design {
	return study.NewPaperDesign(participantCount,
		mustParsePopulation("cued:w_mean=0.6,w_sd=0.04,C_mean=60,C_sd=18"),
		mustParsePopulation("neutral:w_mean=0.5,w_sd=0.04,C_mean=60,C_sd=18"))
}

func formatNumbers(result fit.Result) string {
	return fmt.Sprint(result.Estimates, result.Correlations, result.Curves, result.Sampler)
}

func TestBatchSizeAndCoreCountDoNotChangeResults(t *testing.T) {
	data := newTwoConditionDesign(5).Simulate(1)
	options := fit.Options{Spec: defaultSpec, Seed: 3, UseReducedDraws: true}
	expected := formatNumbers(mustFit(t, data, options))
	originalCoreCount := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(originalCoreCount)
	run, err := fit.Start(data, options)
	var result fit.Result
	for stepCount := 1; err == nil && !result.Sampler.IsDone; stepCount += 7 {
		err = run.Advance(t.Context(), stepCount, nil)
		if err == nil {
			result, err = run.Summarize(t.Context())
		}
	}
	if err != nil || formatNumbers(result) != expected {
		t.Errorf("the results differ (error: %v)", err)
	}
}

func TestDerivedColumnsAreFunctionsOfTheirDraw(t *testing.T) {
	result := mustFit(t, newTwoConditionDesign(6).Simulate(1), fit.Options{Spec: defaultSpec, DrawCount: 50})
	for step := range result.Sampler.StepCount {
		readDraw := func(estimate fit.Estimate) float64 { return estimate.Trace.Chains[2][step] }
		weights := result.SelectMeans("w")
		capacities := result.SelectMeans("C")
		contrast := result.SelectContrasts("C")[0]
		corrected := result.Select(fit.BiasCorrectedMean, "w")[0]
		for name, deviation := range map[string]float64{
			"vp":      readDraw(result.SelectMeans("vp")[0])/(readDraw(weights[0])*readDraw(capacities[0])) - 1,
			"C_diff":  readDraw(contrast.Estimate) - (readDraw(capacities[0]) - readDraw(capacities[1])),
			"w_clean": readDraw(corrected) - (readDraw(weights[0]) - readDraw(weights[1]) + 0.5),
		} {
			if !(math.Abs(deviation) < 1e-6) {
				t.Fatalf("step %d: %s is off by %g", step, name, deviation)
			}
		}
	}
}

func TestPairingReducesContrastSD(t *testing.T) {
	options := fit.Options{
		Spec: defaultSpec, UseReducedDraws: true, ROPEs: []fit.ROPE{{Quantity: "w", HalfWidth: 0.01}},
	}
	design := newTwoConditionDesign(20)
	design.Correlation = 0.95
	data := design.Simulate(1)
	paired := mustFit(t, data, options)
	w := paired.SelectContrasts("w")[0]
	if w.Baseline != "neutral" || !w.IsPaired || w.HDI[0] > 0.1 || w.HDI[1] < 0.1 || w.PositiveProbability < 0.99 {
		t.Errorf("paired contrast of w: %+v", w.Summary)
	}
	if w.ROPE.Fraction > 0.01 || len(paired.Correlations) != 2 || paired.Correlations[1].Median < 0.5 {
		t.Errorf("ROPE fraction %g, with %d correlations", w.ROPE.Fraction, len(paired.Correlations))
	}
	for i := range data.Conditions[0].Series {
		data.Conditions[0].Series[i].Participant += "x"
	}
	data.Conditions[1].Name = "other"
	unpaired := mustFit(t, data, options)
	capacity := unpaired.SelectContrasts("C")[0]
	if capacity.IsPaired || capacity.SD < 1.3*paired.SelectContrasts("C")[0].SD || len(unpaired.Correlations) != 0 {
		t.Errorf("unpaired contrast of C: %+v", capacity.Summary)
	}
	if capacity.Baseline != "cued" || unpaired.Select(fit.BiasCorrectedMean, "w") != nil {
		t.Error("without a neutral condition, expected the first as the baseline, and no w_clean")
	}
}

func TestSingleParticipantHasNoSDs(t *testing.T) {
	result := mustFit(t, newTwoConditionDesign(1).Simulate(1), fit.Options{Spec: defaultSpec})
	if slices.ContainsFunc(result.Estimates, func(e fit.Estimate) bool { return e.Kind == fit.SD }) {
		t.Error("the result has an SD")
	}
	mean := result.SelectMeans("lapse")[1]
	individual := result.Select(fit.Individual, "lapse")[1]
	if math.Abs(mean.Median-individual.Median) > 0.1*mean.SD {
		t.Errorf("the mean is %g, and the participant's value %g", mean.Median, individual.Median)
	}
}

func TestSharedParameterHasOneRowAndNoContrast(t *testing.T) {
	options := fit.Options{Spec: newSharedSpec("c", "lapse"), UseReducedDraws: true}
	result := mustFit(t, newTwoConditionDesign(5).Simulate(1), options)
	for _, name := range []string{"C", "lapse"} {
		means := result.SelectMeans(name)
		individuals := result.Select(fit.Individual, name)
		if len(means) != 1 || means[0].Condition != "" || len(result.SelectContrasts(name)) != 0 {
			t.Errorf("%s has %d means", name, len(means))
		}
		if individuals[0].Median != individuals[5].Median {
			t.Errorf("a participant's %s differs between conditions", name)
		}
	}
	options.ROPEs = []fit.ROPE{{Quantity: "C", HalfWidth: 1}}
	if _, err := fit.Start(newTwoConditionDesign(5).Simulate(1), options); !errors.As(err, new(*fit.OptionError)) {
		t.Errorf("a ROPE for a shared parameter gave %v, expected an OptionError", err)
	}
}

func TestTooFewDrawsDoNotConverge(t *testing.T) {
	result := mustFit(t, newTwoConditionDesign(5).Simulate(1), fit.Options{Spec: defaultSpec, DrawCount: 20})
	if result.IsConverged || len(result.Unconverged) == 0 {
		t.Errorf("converged: %v, with %d unconverged estimates", result.IsConverged, len(result.Unconverged))
	}
}

func TestCompareFindsTheGeneratingModifier(t *testing.T) {
	comparison, err := fit.Compare(t.Context(), readFixture(t, "plateau.csv"), fit.Options{Seed: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(comparison.Models) != len(psychometric.ListCandidates(dataset.Order)) ||
		comparison.Models[0].Model != "tva+lapse+window" {
		t.Errorf("got %d models, with %s first", len(comparison.Models), comparison.Models[0].Model)
	}
}

func TestLapseModelRanksHigherOnTactileData(t *testing.T) {
	options := fit.Options{Seed: 1, UseReducedDraws: true}
	comparison, err := fit.Compare(t.Context(), readFixture(t, "azanon-tactile/counts.csv"), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	findScore := func(model string) fit.Score {
		index := slices.IndexFunc(comparison.Models, func(s fit.Score) bool { return s.Model == model })
		return comparison.Models[index]
	}
	if plain := findScore("tva"); plain.IsInconclusive || plain.ELPD > findScore("tva+lapse").ELPD-50 {
		t.Errorf("tva has an elpd of %.0f, and tva+lapse %.0f", plain.ELPD, findScore("tva+lapse").ELPD)
	}
}
