package fit_test

import (
	"fmt"
	"math"
	"os"
	"testing"

	"overlook/fit"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/sim/study"
)

// checkConvergence fits with default options from three seeds, which must converge and agree.
func checkConvergence(t *testing.T, data dataset.Dataset, spec psychometric.Spec) {
	const (
		seedCount = 3
		maxShift  = 0.25 // in posterior SDs; 1,000 effective draws give an error of 0.06
	)
	var results []fit.Result
	for seed := range compute.Seed(seedCount) {
		result := mustFit(t, data, fit.Options{Spec: spec, Seed: seed + 1, OmitIndividuals: true})
		t.Logf("seed %d: %d draws, step size %.2f, %d divergences",
			seed+1, result.Sampler.DrawCount, result.Sampler.StepSize, result.DivergenceCount)
		if !result.IsConverged || result.ComputeDivergenceRate() > fit.MaxDivergenceRate {
			t.Fatalf("seed %d: %d estimates did not converge", seed+1, len(result.Unconverged))
		}
		results = append(results, result)
		for i, estimate := range result.Estimates {
			first := results[0].Estimates[i]
			if math.Abs(estimate.Median-first.Median) > maxShift*first.SD {
				t.Errorf("%s[%s]: seed %d gives %g, and seed 1 gives %g",
					first.Name, first.Condition, seed+1, estimate.Median, first.Median)
			}
		}
	}
}

func TestFixturesConverge(t *testing.T) {
	for _, name := range []string{
		"exp1.csv", "guesser.csv", "outlier.csv", "schettino-cue/counts.csv", "linares-av/counts.csv",
		"azanon-tactile/counts.csv", "notter-simultaneity/counts.csv",
	} {
		t.Run(name, func(t *testing.T) { checkConvergence(t, readFixture(t, name), defaultSpec) })
	}
	t.Run("paper preset", func(t *testing.T) {
		checkConvergence(t, readFixture(t, "schettino-cue/counts.csv"), paperSpec)
	})
}

// simulateConditions returns a within-participant study with lapses.
func simulateConditions(participantCount, conditionCount int) dataset.Dataset {
	design := study.NewPaperDesign(participantCount)
	design.Correlation = 0.7
	for k := range conditionCount {
		const format = "c%d:w_mean=%g,w_sd=0.05,C_mean=60,C_sd=18,lapse_mean=0.03,lapse_sd=0.02"
		design.Populations = append(design.Populations,
			mustParsePopulation(fmt.Sprintf(format, k, 0.5+0.03*float64(k%5))))
	}
	return design.Simulate(1)
}

// removeSeries drops the series for which isRemoved holds.
func removeSeries(data dataset.Dataset, isRemoved func(conditionIndex, participantIndex int) bool) dataset.Dataset {
	for k, condition := range data.Conditions {
		data.Conditions[k].Series = nil
		for i, series := range condition.Series {
			if !isRemoved(k, i) {
				data.Conditions[k].Series = append(data.Conditions[k].Series, series)
			}
		}
	}
	return data
}

// simulateUniqueSOAs gives every trial an SOA of its own, as a staircase does.
func simulateUniqueSOAs() dataset.Dataset {
	data := simulateConditions(6, 2)
	rng := compute.Seed(1).Rand()
	model, _ := noLapseSpec.Build(dataset.Order)
	for _, condition := range data.Conditions {
		for i := range condition.Series {
			design := study.Design{Repetitions: []int{1}}
			for range 100 {
				design.SOAs = append(design.SOAs, 50*rng.NormFloat64())
			}
			condition.Series[i].Cells = design.SimulateResponses(model, []float64{0.5 + 0.02*float64(i), 50}, rng)
		}
	}
	return data
}

func simulateExtremeParticipants() dataset.Dataset {
	data := simulateConditions(4, 2)
	guesser := data.Conditions[0].Series[0].Cells
	perfect := data.Conditions[0].Series[1].Cells
	for j, cell := range guesser {
		guesser[j].ProbeFirstCount = cell.TrialCount / 2
		perfect[j].ProbeFirstCount = 0
		if cell.SOA <= 0 {
			perfect[j].ProbeFirstCount = cell.TrialCount
		}
	}
	return data
}

func TestDegenerateDesignsConverge(t *testing.T) {
	identical := mustParsePopulation("a:w_mean=0.5,w_sd=0,C_mean=60,C_sd=0")
	other := mustParsePopulation("b:w_mean=0.6,w_sd=0,C_mean=60,C_sd=0")
	fewTrials := study.NewPaperDesign(6, identical, other)
	fewTrials.Repetitions = []int{2}
	for name, data := range map[string]dataset.Dataset{
		"1 participant":        simulateConditions(1, 2),
		"2 participants":       simulateConditions(2, 2),
		"8 conditions":         simulateConditions(8, 8),
		"12 conditions":        simulateConditions(6, 12),
		"mixed design":         removeSeries(simulateConditions(12, 4), func(k, i int) bool { return k/2 != i%2 }),
		"missing conditions":   removeSeries(simulateConditions(12, 3), func(k, i int) bool { return k == i%4 }),
		"no spread":            study.NewPaperDesign(20, identical, other).Simulate(1),
		"few trials":           fewTrials.Simulate(1),
		"unique SOAs":          simulateUniqueSOAs(),
		"extreme participants": simulateExtremeParticipants(),
	} {
		t.Run(name, func(t *testing.T) { checkConvergence(t, data, defaultSpec) })
	}
}

func TestLargeDesignsConverge(t *testing.T) {
	if os.Getenv("OVERLOOK_STUDIES") == "" {
		t.Skip("OVERLOOK_STUDIES is not set")
	}
	t.Run("large.csv", func(t *testing.T) { checkConvergence(t, readFixture(t, "large.csv"), defaultSpec) })
	t.Run("100 conditions", func(t *testing.T) { checkConvergence(t, simulateConditions(10, 100), defaultSpec) })
	t.Run("2000 participants", func(t *testing.T) { checkConvergence(t, simulateConditions(2000, 1), defaultSpec) })
}
