package reproduce

import (
	"context"
	"fmt"
	"math"
	"slices"

	"overlook/model/compute"
	"overlook/model/feature"
	"overlook/sim/search"
)

// The design of the pixel-level tasks.
const (
	pixelTaskRatio       = 20
	pixelMixtureGridSize = 5
	pixelMixtureStep     = 6
)

var (
	pixelSetSizes    = []int{4, 12, 24}
	pixelSweepRatios = []float64{0.005, 1, 5, 10, 20, 50, 100, 200}
)

// selectPixelTasks selects conditions from tasks 1 to 5, each in descending order of predicted slope.
func selectPixelTasks() (tasks []TaskCurves) {
	allTasks := search.Tasks()
	const conjunctionTaskIndex = 4
	colorScene := search.NewScene("colour", search.Red(0), search.GreenVertical)
	allTasks[conjunctionTaskIndex].Conditions = append(allTasks[conjunctionTaskIndex].Conditions, colorScene)
	for taskIndex, conditionIndices := range [][]int{{1, 4, 11}, {0, 2}, {0, 1}, {0, 1}, {0, 1, 2}} {
		task := search.SearchTask{Title: allTasks[taskIndex].Title}
		for _, conditionIndex := range conditionIndices {
			task.Conditions = append(task.Conditions, allTasks[taskIndex].Conditions[conditionIndex])
		}
		tasks = append(tasks, TaskCurves{Task: task})
	}
	return tasks
}

// runPixelLevel adds the results of the search model at the pixel level.
func (c *Scorecard) runPixelLevel(
	ctx context.Context, bank *feature.FilterBank, seed compute.Seed, progress compute.Progress,
) error {
	const finalStageCount = 2 // after the tasks: the mixtures and the blindness experiments
	config := search.ObserverConfig{
		Method: search.Unified, TrainingDisplayCount: trainingDisplayCount, Bank: bank, IsNoisy: true,
	}
	e := search.Experiment{Observer: config, Ratios: []float64{pixelTaskRatio}, TrialCount: trialCount, Seed: seed}
	c.PixelTasks = selectPixelTasks()
	for taskIndex := range c.PixelTasks {
		task := &c.PixelTasks[taskIndex]
		for _, scene := range task.Task.Conditions {
			e.Scene = scene
			curves, err := e.RunAcrossSetSizes(ctx, pixelSetSizes)
			if err != nil {
				return err
			}
			task.Curves = append(task.Curves, curves[0])
		}
		progress.Report(taskIndex+1, len(c.PixelTasks)+finalStageCount)
	}
	// At this level each condition trains its own observer, including the mixtures.
	for i, mixture := range search.Mixtures(pixelMixtureGridSize, pixelMixtureStep) {
		e.Scene = mixture
		sweep, err := e.Run(ctx, nil)
		if err != nil {
			return err
		}
		c.PixelMixtures.X = append(c.PixelMixtures.X, float64(i*pixelMixtureStep))
		c.PixelMixtures.Points = append(c.PixelMixtures.Points, sweep.Points[0])
	}
	c.addPixelTaskResults()
	e.Observer.IsNoisy = false
	return c.runPixelBlindness(ctx, e)
}

func (c *Scorecard) addPixelTaskResults() {
	const index5Degrees, index20Degrees, index55Degrees = 0, 1, 2 // conditions of task 1
	popOutTask := c.PixelTasks[0]
	slopes := popOutTask.computeSlopes()
	c.addResult(Result{
		Name:      "pixel/task-1",
		Published: "a target pops out once its angle differs enough",
		Criterion: "slope ≥ 0.25 at 5°, ≤ 0.02 at 55°",
		Passed:    slopes[index5Degrees] >= 0.25 && slopes[index55Degrees] <= 0.02,
		Measured:  popOutTask.formatSlopes(),
	})
	c.addResult(Result{
		Name:      "pixel/task-1-onset",
		Published: "about 20° is enough",
		Criterion: "slope ≤ 0.09, as for objects",
		Passed:    slopes[index20Degrees] <= 0.09,
		Measured:  popOutTask.selectConditions(index20Degrees).formatSlopes(),
	})
	for i, published := range []string{categoryClaim, distractorSimilarityClaim, asymmetryClaim, conjunctionClaim} {
		task := c.PixelTasks[i+1]
		c.addResult(Result{
			Name:      fmt.Sprint("pixel/task-", i+2),
			Published: published,
			Criterion: "each slope ≥ 2 standard errors above the next",
			Passed:    hasDecreasingSlopes(task.Curves),
			Measured:  task.formatSlopes(),
		})
	}
	ranks := listTargetRanks(c.PixelMixtures)
	lastIndex := len(ranks) - 1
	c.addResult(Result{
		Name:      "pixel/task-6",
		Published: mixtureClaim,
		Criterion: "fewest fixations at both ends",
		Passed:    max(ranks[0], ranks[lastIndex]) < slices.Min(ranks[1:lastIndex]),
		Measured:  formatMixtureRanks(c.PixelMixtures),
	})
}

// hasDecreasingSlopes reports whether each slope exceeds the next by more than two standard errors.
func hasDecreasingSlopes(curves []search.Curve) bool {
	for i, curve := range curves[1:] {
		previousSlope, previousSE := curves[i].Slope()
		slope, se := curve.Slope()
		if previousSlope-slope <= 2*math.Hypot(se, previousSE) {
			return false
		}
	}
	return true
}

func (c *Scorecard) runPixelBlindness(ctx context.Context, e search.Experiment) error {
	scene := search.PixelBlindness
	e.Scene = scene
	e.Ratios = pixelSweepRatios
	var err error
	c.PixelSweep, err = e.Run(ctx, nil)
	if err != nil {
		return err
	}
	points := c.PixelSweep.Points
	captureFraction := min(points[0].SingletonFirst, points[1].SingletonFirst)
	blindPoint := points[slices.Index(pixelSweepRatios, 100)]
	c.addResult(Result{
		Name:      "pixel/blindness",
		Published: "capture turns to blindness as the ratio rises",
		Criterion: "first in ≥ 90% up to 1; in ≤ 5%, with position ≥ 4, at 100",
		Passed:    captureFraction >= 0.9 && blindPoint.SingletonFirst <= 0.05 && blindPoint.SingletonRank >= 4,
		Measured: fmt.Sprintf("singleton first in %.0f%% up to 1, %.0f%% at 100 (position %.1f), in the scene %s",
			100*captureFraction, 100*blindPoint.SingletonFirst, blindPoint.SingletonRank, scene.Name),
	})
	nearScene := scene.WithSingleton(search.Blue(15))
	farScene := scene.WithSingleton(search.Blue(-70))
	nearRank, farRank, err := measureSingletonRanks(ctx, e, nearScene, farScene)
	passed := nearRank <= 2.5 && farRank >= 6
	c.addSimilarityResults("pixel", nearRank, farRank, "position ≤ 2.5 when like it, ≥ 6 when not", passed)
	return err
}
