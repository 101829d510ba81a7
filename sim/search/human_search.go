package search

import (
	"context"
	"slices"
)

// The parameters that were fitted to the data of SearchDataCredit.
const (
	// FixationDuration, in milliseconds, equates an unguided search, which takes half a fixation per item, with
	// the slope of 43.1 ms per item for a 2 among 5s.
	FixationDuration = 86
	// FittedMemory is the ObserverConfig.Memory that was fitted to HumanLearningBlocks.
	FittedMemory = 100
)

// humanTrainingDisplayCount is the training of the observers that are compared with HumanSearchTasks.
const humanTrainingDisplayCount = 100

// SearchComparison pairs a task's human data with the model's.
type SearchComparison struct {
	HumanSearchTask
	// SimulatedTimes are in milliseconds. The model has no time for perception and response, so they include
	// the constant that equates the first with the first of ResponseTimes.
	SimulatedTimes []float64   `json:"simulated_ms"`
	SimulatedSlope SearchSlope `json:"simulated_slope"`
}

// LearningComparison pairs a block's human slope with the model's.
type LearningComparison struct {
	HumanLearningBlock
	SimulatedSlope  SearchSlope `json:"simulated_slope"`                 // without forgetting
	ForgettingSlope SearchSlope `json:"simulated_slope_with_forgetting"` // with FittedMemory
}

// HumanComparison holds the human data and the model's predictions of them at one ratio.
type HumanComparison struct {
	Ratio      float64              `json:"ratio"`
	ItemCounts []int                `json:"items"`
	Searches   []SearchComparison   `json:"searches"`
	Learning   []LearningComparison `json:"learning"`
	GridSizes  []int                `json:"grid_sizes"`
	Weights    []WeightComparison   `json:"weights"` // in free viewing, whatever Ratio is
	Credit     string               `json:"credit"`
}

// HumanDataCredit names the sources of all the human data.
const HumanDataCredit = "Search times: " + SearchDataCredit + ", from " + SearchDataCopy + ". " +
	"Weights: " + WeightDataCredit + "."

// The seed streams of CompareWithHumans.
const (
	weightStream = iota
	searchStream
	learningStream
)

// CompareWithHumans returns one comparison per ratio, at the object level. It ignores e.Scene and e.Observer.
func (e Experiment) CompareWithHumans(ctx context.Context) ([]HumanComparison, error) {
	weights, err := compareWeights(ctx, e.Seed.DeriveSeed(weightStream))
	if err != nil {
		return nil, err
	}
	comparisons := make([]HumanComparison, len(e.Ratios))
	for i, ratio := range e.Ratios {
		comparisons[i] = HumanComparison{
			Ratio: ratio, ItemCounts: HumanItemCounts, GridSizes: LinkGridSizes, Weights: weights,
			Credit: HumanDataCredit,
		}
	}
	err = e.compareSearches(ctx, comparisons)
	if err != nil {
		return nil, err
	}
	return comparisons, e.compareLearning(ctx, comparisons)
}

// compareSearches sets Searches in comparisons, which has one element per ratio.
func (e Experiment) compareSearches(ctx context.Context, comparisons []HumanComparison) error {
	seed := e.Seed.DeriveSeed(searchStream)
	e.Observer = ObserverConfig{Method: Unified, TrainingDisplayCount: humanTrainingDisplayCount}
	for taskIndex, task := range HumanSearchTasks {
		e.Scene = task.Scene
		e.Seed = seed.DeriveSeed(taskIndex)
		curves, err := e.runAcrossItemCounts(ctx)
		if err != nil {
			return err
		}
		for i, curve := range curves {
			comparisons[i].Searches = append(comparisons[i].Searches, SearchComparison{
				HumanSearchTask: task,
				SimulatedTimes:  curve.computeResponseTimes(task.ResponseTimes[0]),
				SimulatedSlope:  curve.computeSearchSlope(),
			})
		}
	}
	return nil
}

// compareLearning sets Learning in comparisons, which has one element per ratio.
func (e Experiment) compareLearning(ctx context.Context, comparisons []HumanComparison) error {
	seed := e.Seed.DeriveSeed(learningStream)
	e.Scene = HumanConjunction
	for blockIndex, block := range HumanLearningBlocks {
		e.Seed = seed.DeriveSeed(blockIndex)
		e.Observer = ObserverConfig{Method: Unified, TrainingDisplayCount: block.countTrainingDisplays()}
		curves, err := e.runAcrossItemCounts(ctx)
		if err != nil {
			return err
		}
		e.Observer.Memory = FittedMemory
		forgettingCurves, err := e.runAcrossItemCounts(ctx)
		if err != nil {
			return err
		}
		for i := range comparisons {
			comparisons[i].Learning = append(comparisons[i].Learning, LearningComparison{
				HumanLearningBlock: block,
				SimulatedSlope:     curves[i].computeSearchSlope(),
				ForgettingSlope:    forgettingCurves[i].computeSearchSlope(),
			})
		}
	}
	return nil
}

// runAcrossItemCounts returns one curve per ratio, with HumanItemCounts as X. Training cycles through them.
func (e Experiment) runAcrossItemCounts(ctx context.Context) ([]Curve, error) {
	var scenes []Scene
	for _, itemCount := range HumanItemCounts {
		scenes = append(scenes, e.Scene.WithSetSize(itemCount-1))
	}
	return e.runWithObservers(ctx, HumanItemCounts, scenes, e.trainObserverPool(scenes...)...)
}

func (c Curve) computeSearchSlope() SearchSlope {
	slope, se := c.Slope()
	return SearchSlope{Mean: FixationDuration * slope, SE: FixationDuration * se}
}

// computeResponseTimes converts the target's ranks to milliseconds, so that the first is firstTime.
func (c Curve) computeResponseTimes(firstTime float64) []float64 {
	times := slices.Repeat([]float64{firstTime}, len(c.Points))
	for i, point := range c.Points {
		times[i] += FixationDuration * (point.TargetRank - c.Points[0].TargetRank)
	}
	return times
}
