package reproduce

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"overlook/model/compute"
	"overlook/sim/search"
)

// The thresholds of the criteria for human data.
const (
	maxWeightError = 0.03
	// slopeAllowance, in milliseconds per item, covers the simulation's own error.
	slopeAllowance = 1
	slopeCriterion = "each within 2 standard errors of people's, plus 1 ms"
)

// runHumanComparison adds the results that compare the search model with people.
func (c *Scorecard) runHumanComparison(ctx context.Context, seed compute.Seed) error {
	comparisons, err := newObjectExperiment(seed).CompareWithHumans(ctx)
	if err != nil {
		return err
	}
	c.Humans = comparisons[0]
	for gridIndex := range c.Humans.GridSizes {
		c.addWeightResult(gridIndex)
	}
	c.addSearchSlopeResult()
	c.addLearningResults()
	return nil
}

// addWeightResult tests the link on the grid at gridIndex. The calibration probe is reported, but not tested.
func (c *Scorecard) addWeightResult(gridIndex int) {
	probes := c.Humans.Weights
	var published, measured []string
	isClose := true
	for _, probe := range probes {
		weight := probe.SimulatedWeights[gridIndex]
		published = append(published, fmt.Sprintf("%.3f %s", probe.Weight, probe.Name))
		measured = append(measured, fmt.Sprintf("%.3f %s", weight, probe.Name))
		isClose = isClose && (probe.IsCalibration || math.Abs(weight-probe.Weight) <= maxWeightError)
	}
	isIncreasing := probes[0].SimulatedWeights[gridIndex] < probes[1].SimulatedWeights[gridIndex]
	c.addResult(Result{
		Name:      fmt.Sprintf("human/link-%[1]dx%[1]d", c.Humans.GridSizes[gridIndex]),
		Published: "w " + strings.Join(published, ", "),
		Criterion: "gray31 below black, and each within 0.03",
		Passed:    isClose && isIncreasing,
		Measured:  "w " + strings.Join(measured, ", "),
		Fitted:    "nothing to Experiment 4 (gray31, black); the gain to Experiment 3 (at 90°), on 5 × 5",
	})
}

func (c *Scorecard) addSearchSlopeResult() {
	var pairs []slopePair
	var names []string
	for _, task := range c.Humans.Searches {
		pairs = append(pairs, slopePair{task.Slope, task.SimulatedSlope})
		names = append(names, task.Name)
	}
	fitted := fmt.Sprintf("%d ms per fixation, to the slope of 2 in 5s; "+
		"the conjunction display helped to fit the noise", search.FixationDuration)
	c.addSlopeResult("human/search-slopes", strings.Join(names, ", "), fitted, pairs)
}

func (c *Scorecard) addLearningResults() {
	var pairs, forgettingPairs []slopePair
	for _, block := range c.Humans.Learning {
		pairs = append(pairs, slopePair{block.Slope, block.SimulatedSlope})
		forgettingPairs = append(forgettingPairs, slopePair{block.Slope, block.ForgettingSlope})
	}
	selectLastTrial := func(block search.LearningComparison) float64 { return float64(block.LastTrial) }
	conditions := "the conjunction blocks that end at trials " + formatList("%g", c.Humans.Learning, selectLastTrial)
	const inherited = "the time per fixation and the noise are those of human/search-slopes"
	c.addSlopeResult("human/learning", conditions, "nothing to this curve; "+inherited, pairs)
	fitted := fmt.Sprintf("the memory of %d displays, to this curve; %s", search.FittedMemory, inherited)
	c.addSlopeResult("human/learning-forgetting", conditions, fitted, forgettingPairs)
}

type slopePair struct{ human, simulated search.SearchSlope }

func (p slopePair) isDiscrepant() bool {
	return math.Abs(p.simulated.Mean-p.human.Mean) > 2*p.human.SE+slopeAllowance
}

// addSlopeResult tests pairs against slopeCriterion. conditions names the pairs in their order.
func (c *Scorecard) addSlopeResult(name, conditions, fitted string, pairs []slopePair) {
	var published, measured []string
	for _, pair := range pairs {
		published = append(published, formatSearchSlope(pair.human))
		measured = append(measured, formatSearchSlope(pair.simulated))
	}
	c.addResult(Result{
		Name:      name,
		Published: strings.Join(published, ", ") + " ms per item for " + conditions,
		Criterion: slopeCriterion,
		Passed:    !slices.ContainsFunc(pairs, slopePair.isDiscrepant),
		Measured:  strings.Join(measured, ", ") + " ms per item",
		Fitted:    fitted,
	})
}
