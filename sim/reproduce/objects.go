package reproduce

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"overlook/model/compute"
	"overlook/model/plaintext"
	"overlook/sim/search"
)

// The published claims that are tested at both feature levels.
const (
	categoryClaim             = "only the target alone in its category pops out"
	distractorSimilarityClaim = "similar distractors slow the search"
	asymmetryClaim            = "a tilted target is easier than a vertical one"
	conjunctionClaim          = "conjunctions are inefficient, and unequally so"
	mixtureClaim              = "search is fastest with one kind of distractor"
)

// The ratios of the task precision to the generic precision at which claims are tested.
const (
	objectTaskRatio = 1
	captureRatio    = 0.005
	blindnessRatio  = 20
	similarityRatio = 100
)

// computeSlopes returns the slope of each condition.
func (t TaskCurves) computeSlopes() []float64 {
	slopes := make([]float64, len(t.Curves))
	for i, curve := range t.Curves {
		slopes[i], _ = curve.Slope()
	}
	return slopes
}

// formatSlopes lists the slope of each condition with its standard error.
func (t TaskCurves) formatSlopes() string {
	const decimalCount = 3
	var parts []string
	for i, curve := range t.Curves {
		slope, se := curve.Slope()
		parts = append(parts, fmt.Sprintf("%s ± %s for %s",
			plaintext.FormatFixed(slope, decimalCount), plaintext.FormatFixed(se, decimalCount),
			t.Task.Conditions[i].Describe()))
	}
	return "slope " + strings.Join(parts, "; ")
}

// selectConditions returns the conditions at indices, with their curves.
func (t TaskCurves) selectConditions(indices ...int) (selected TaskCurves) {
	for _, i := range indices {
		selected.Task.Conditions = append(selected.Task.Conditions, t.Task.Conditions[i])
		selected.Curves = append(selected.Curves, t.Curves[i])
	}
	return selected
}

func listTargetRanks(curve search.Curve) []float64 {
	ranks := make([]float64, len(curve.Points))
	for i, point := range curve.Points {
		ranks[i] = point.TargetRank
	}
	return ranks
}

// formatMixtureRanks lists the target ranks of task 6 with their largest standard error.
func formatMixtureRanks(curve search.Curve) string {
	var parts []string
	var maxSE float64
	for _, point := range curve.Points {
		parts = append(parts, plaintext.FormatFixed(point.TargetRank, 1))
		maxSE = max(maxSE, point.TargetRankSE)
	}
	return fmt.Sprintf("fixations %s (± %.2f at most) with 0, %g, … red distractors",
		strings.Join(parts, ", "), maxSE, curve.X[1])
}

// newObjectExperiment returns the object level's design, without a scene.
func newObjectExperiment(seed compute.Seed) search.Experiment {
	return search.Experiment{
		Observer:   search.ObserverConfig{Method: search.Unified, TrainingDisplayCount: trainingDisplayCount},
		Ratios:     []float64{objectTaskRatio},
		TrialCount: trialCount,
		Seed:       seed,
	}
}

// runObjectLevel adds the results of the search model at the object level.
func (c *Scorecard) runObjectLevel(ctx context.Context, seed compute.Seed) error {
	e := newObjectExperiment(seed)
	suites, err := e.RunTaskSuite(ctx, nil)
	if err != nil {
		return err
	}
	c.TaskSuite = suites[0]
	c.addObjectTaskResults()

	e.Scene = search.Default
	e.Ratios = search.Ratios
	c.ObjectSweep, err = e.Run(ctx, nil)
	if err != nil {
		return err
	}
	e.Ratios = []float64{captureRatio, blindnessRatio}
	sweep, err := e.Run(ctx, nil)
	if err != nil {
		return err
	}
	captureFraction := sweep.Points[0].SingletonFirst
	blindFraction := sweep.Points[1].Blind
	c.addResult(Result{
		Name:      "search/blindness",
		Published: "capture turns to blindness between the ratios 0.005 and 20",
		Criterion: "each in ≥ 98%; median crossover from 0.3 to 0.9",
		Passed:    captureFraction >= 0.98 && blindFraction >= 0.98 && sweep.Crossover >= 0.3 && sweep.Crossover <= 0.9,
		Measured: fmt.Sprintf("singleton first in %.1f%% at 0.005, blind in %.1f%% at 20; crossover %.2f",
			100*captureFraction, 100*blindFraction, sweep.Crossover),
	})

	nearRank, farRank, err := measureSingletonRanks(ctx, e, search.SimilarityNear, search.Similarity)
	c.addSimilarityResults("search", nearRank, farRank, "≥ 4 positions apart", farRank-nearRank >= 4)
	c.addPracticeResults()
	c.addFoilResults()
	return err
}

func (c *Scorecard) addObjectTaskResults() {
	var tasks []TaskCurves
	for i, curves := range c.TaskSuite.Slopes {
		tasks = append(tasks, TaskCurves{Task: search.Tasks()[i], Curves: curves})
	}
	const index5Degrees, index20Degrees, index30Degrees = 1, 4, 6 // conditions of task 1
	slopes := tasks[0].computeSlopes()
	c.addResult(Result{
		Name:      "search/task-1",
		Published: "a target pops out from a difference of about 20°",
		Criterion: "slope ≥ 0.15 at 5°, ≤ 0.09 at 20°, ≤ 0.05 from 30°",
		Passed: slopes[index5Degrees] >= 0.15 && slopes[index20Degrees] <= 0.09 &&
			slices.Max(slopes[index30Degrees:]) <= 0.05,
		Measured: tasks[0].selectConditions(index5Degrees, index20Degrees, index30Degrees).formatSlopes(),
	})
	slopes = tasks[1].computeSlopes()
	c.addResult(Result{
		Name:      "search/task-2",
		Published: categoryClaim,
		Criterion: "first two slopes ≥ 0.05, third ≤ 0.02",
		Passed:    min(slopes[0], slopes[1]) >= 0.05 && slopes[2] <= 0.02,
		Measured:  tasks[1].formatSlopes(),
	})
	slopes = tasks[2].computeSlopes()
	c.addResult(Result{
		Name:      "search/task-3",
		Published: distractorSimilarityClaim,
		Criterion: "in each pair, the first slope is larger by ≥ 0.08",
		Passed:    min(slopes[0]-slopes[1], slopes[2]-slopes[3]) >= 0.08,
		Measured:  tasks[2].formatSlopes(),
	})
	slopes = tasks[3].computeSlopes()
	c.addResult(Result{
		Name:      "search/task-4",
		Published: asymmetryClaim,
		Criterion: "the first slope is larger by ≥ 0.015",
		Passed:    slopes[0]-slopes[1] >= 0.015,
		Measured:  tasks[3].formatSlopes(),
	})
	slopes = tasks[4].computeSlopes()
	c.addResult(Result{
		Name:      "search/task-5",
		Published: conjunctionClaim,
		Criterion: "second slope ≥ 0.05, and the first larger by ≥ 0.05",
		Passed:    min(slopes[1], slopes[0]-slopes[1]) >= 0.05,
		Measured:  tasks[4].formatSlopes(),
	})
	const index15Red = 3
	ranks := listTargetRanks(c.TaskSuite.Mixtures)
	c.addResult(Result{
		Name:      "search/task-6",
		Published: mixtureClaim,
		Criterion: "≤ 1.3 fixations at both ends, ≥ 4 with 15 red",
		Passed:    max(ranks[0], ranks[len(ranks)-1]) <= 1.3 && ranks[index15Red] >= 4,
		Measured:  formatMixtureRanks(c.TaskSuite.Mixtures),
	})
}

// measureSingletonRanks returns the singleton's mean rank at similarityRatio in two scenes: nearScene,
// whose singleton is similar to the target, and farScene, whose singleton is not.
func measureSingletonRanks(
	ctx context.Context, e search.Experiment, nearScene, farScene search.Scene,
) (nearRank, farRank float64, err error) {
	e.Ratios = []float64{similarityRatio}
	var ranks [2]float64
	for i, scene := range []search.Scene{nearScene, farScene} {
		e.Scene = scene
		sweep, err := e.Run(ctx, nil)
		if err != nil {
			return 0, 0, err
		}
		ranks[i] = sweep.Points[0].SingletonRank
	}
	return ranks[0], ranks[1], nil
}

func (c *Scorecard) addSimilarityResults(prefix string, nearRank, farRank float64, criterion string, passed bool) {
	measured := fmt.Sprintf("singleton's position %.1f when like the target, %.1f when not", nearRank, farRank)
	c.addResult(Result{
		Name:      prefix + "/similarity",
		Published: "a singleton like the target is seen sooner",
		Criterion: criterion,
		Passed:    passed,
		Measured:  measured,
	})
	c.addResult(Result{
		Name:      prefix + "/similarity-size",
		Published: "positions 2.0 and 13.99",
		Criterion: "each within 1",
		Passed:    math.Abs(nearRank-2) <= 1 && math.Abs(farRank-13.99) <= 1,
		Measured:  measured,
	})
}

func (c *Scorecard) addPracticeResults() {
	// The fractions of blind trials after 0, 10 and 100 training displays.
	points := c.TaskSuite.Practice.Points
	untrained := points[0].Blind
	previewed := points[1].Blind
	trained := points[len(points)-1].Blind
	c.addResult(Result{
		Name:      "search/practice",
		Published: "blindness grows with practice",
		Criterion: "a rise of ≥ 50 points",
		Passed:    trained-untrained >= 0.5,
		Measured:  fmt.Sprintf("blind in %.0f%% at first, %.0f%% after 100 displays", 100*untrained, 100*trained),
	})
	// The standard error of a difference of two independent proportions.
	se := math.Sqrt((untrained*(1-untrained) + previewed*(1-previewed)) / trialCount)
	c.addResult(Result{
		Name:      "search/picture",
		Published: "starting with a picture of the target makes blinder",
		Criterion: "a rise of ≥ 2 standard errors",
		Passed:    previewed-untrained >= 2*se,
		Measured: fmt.Sprintf("blind in %.0f%% without, %.0f%% with (as 10 displays of practice; ± %.1f)",
			100*untrained, 100*previewed, 100*se),
	})
}

func (c *Scorecard) addFoilResults() {
	const foilIndex = 2 // among the distractor types of search.Foils
	points := c.TaskSuite.Foils.Points
	untrained, trained := points[0], points[len(points)-1]
	c.addResult(Result{
		Name:      "search/foils",
		Published: "distractors that share nothing with the target draw ever fewer fixations",
		Criterion: "from ≥ 30% to ≤ 2%",
		Passed:    untrained.FixatedFractions[foilIndex] >= 0.3 && trained.FixatedFractions[foilIndex] <= 0.02,
		Measured: fmt.Sprintf("%.0f%% fixated at first, %.1f%% after 100 displays",
			100*untrained.FixatedFractions[foilIndex], 100*trained.FixatedFractions[foilIndex]),
	})
	se := math.Hypot(untrained.TargetRankSE, trained.TargetRankSE)
	c.addResult(Result{
		Name:      "search/foils-time",
		Published: "and cost ever less time",
		Criterion: "a fall of ≥ 2 standard errors",
		Passed:    untrained.TargetRank-trained.TargetRank >= 2*se,
		Measured: fmt.Sprintf("target at fixation %.1f at first, %.1f after 100 displays (± %.2f)",
			untrained.TargetRank, trained.TargetRank, se),
	})
}
