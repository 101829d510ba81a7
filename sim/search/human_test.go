package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
)

// The indices of the ratios of loadHumanComparisons.
const lowRatioIndex, unitRatioIndex, highRatioIndex = 0, 1, 2

var loadHumanComparisons = sync.OnceValue(func() []HumanComparison {
	e := Experiment{Ratios: []float64{0.3, 1, 3}, TrialCount: 4000, Seed: 1}
	comparisons, err := e.CompareWithHumans(context.Background())
	if err != nil {
		panic(err)
	}
	return comparisons
})

// checkSlope allows 20% of expected or 1 ms per item, whichever is larger.
func checkSlope(t *testing.T, name string, actual SearchSlope, expected float64) {
	t.Helper()
	t.Logf("%s: %.1f ± %.1f, reference %.1f", name, actual.Mean, actual.SE, expected)
	if !(math.Abs(actual.Mean-expected) <= max(1, 0.2*expected)) {
		t.Errorf("%s: slope is %.2f ms per item, expected %.1f", name, actual.Mean, expected)
	}
}

func TestLinkWeightsMatchReference(t *testing.T) {
	weights := loadHumanComparisons()[unitRatioIndex].Weights
	for probeIndex, expectedWeights := range [][]float64{{0.551, 0.554}, {0.603, 0.622}, {0.643, 0.721}} {
		probe := weights[probeIndex]
		t.Logf("%s: %.3f", probe.Name, probe.SimulatedWeights)
		for i, expected := range expectedWeights {
			if actual := probe.SimulatedWeights[i]; !(math.Abs(actual-expected) <= 0.01) {
				t.Errorf("%s, grid size %d: w is %.3f, expected %.3f", probe.Name, LinkGridSizes[i], actual, expected)
			}
		}
	}
}

func TestSearchSlopesMatchReference(t *testing.T) {
	const conjunctionIndex = 1
	comparisons := loadHumanComparisons()
	for i, expected := range []float64{0, 6.8, 43.1} {
		task := comparisons[unitRatioIndex].Searches[i]
		checkSlope(t, task.Name, task.SimulatedSlope, expected)
	}
	checkSlope(t, "ratio 0.3", comparisons[lowRatioIndex].Searches[conjunctionIndex].SimulatedSlope, 23)
	checkSlope(t, "ratio 3", comparisons[highRatioIndex].Searches[conjunctionIndex].SimulatedSlope, 2.3)
}

func TestLearningCurvesMatchReference(t *testing.T) {
	blocks := loadHumanComparisons()[unitRatioIndex].Learning
	for i, expected := range []struct {
		displayCount           int
		slope, forgettingSlope float64
	}{{25, 21.9, 23.3}, {100, 6.8, 11.0}, {325, 2.8, 7.0}, {750, 2.0, 7.0}, {1525, 1.7, 6.7}} {
		displayCount := blocks[i].countTrainingDisplays()
		if displayCount != expected.displayCount {
			t.Errorf("block %d has %d training displays, expected %d", i, displayCount, expected.displayCount)
		}
		name := fmt.Sprint(displayCount, " displays")
		checkSlope(t, name, blocks[i].SimulatedSlope, expected.slope)
		checkSlope(t, name+" with forgetting", blocks[i].ForgettingSlope, expected.forgettingSlope)
	}
}

func TestResponseTimesImplyTheirSlopes(t *testing.T) {
	computeSlope := func(times []float64) float64 {
		var curve Curve
		for i, time := range times {
			curve.X = append(curve.X, float64(HumanItemCounts[i]))
			curve.Points = append(curve.Points, Point{TargetRank: time})
		}
		slope, _ := curve.Slope()
		return slope
	}
	for _, task := range loadHumanComparisons()[unitRatioIndex].Searches {
		if actual := computeSlope(task.ResponseTimes); math.Abs(actual-task.Slope.Mean) > 0.15 {
			t.Errorf("%s: the human means imply the slope %.2f, expected %.1f", task.Name, actual, task.Slope.Mean)
		}
		if actual := computeSlope(task.SimulatedTimes); math.Abs(actual-task.SimulatedSlope.Mean) > 1e-9 {
			t.Errorf("%s: the simulated times imply %g, expected %g", task.Name, actual, task.SimulatedSlope.Mean)
		}
		if !slices.Equal(task.SimulatedTimes[:1], task.ResponseTimes[:1]) {
			t.Errorf("%s: the first time is %g, expected %g", task.Name, task.SimulatedTimes[0], task.ResponseTimes[0])
		}
	}
}

func TestHumanComparisonStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Experiment{Ratios: Ratios, TrialCount: 10}.CompareWithHumans(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v, expected %v", err, context.Canceled)
	}
}
