package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"overlook/model/compute"
	"overlook/model/display"
)

// SearchTask is one of the classic experiments that the paper simulates.
type SearchTask struct {
	Title      string
	Conditions []Scene
}

// The layout of the paper's tasks.
const (
	setSizeTaskCount     = 5 // tasks 1 to 5 vary the set size
	conjunctionTaskIndex = 4
	mixtureTaskIndex     = 5
	mixtureGridSize      = 6
	mixtureStep          = 5
	maxPopOutAngle       = 55 // in degrees
	popOutAngleStep      = 5
)

// Tasks returns the paper's six tasks.
func Tasks() []SearchTask {
	newLetteredTask := func(number int, title string, scenes ...Scene) SearchTask {
		for i := range scenes {
			scenes[i].Name = fmt.Sprintf("task%d-%c", number, 'a'+i)
		}
		return SearchTask{Title: title, Conditions: scenes}
	}
	newRedScene := func(targetAngle float64, distractorAngles ...float64) Scene {
		scene := NewScene("", Red(targetAngle))
		for _, angle := range distractorAngles {
			scene.Distractors = append(scene.Distractors, Red(angle))
		}
		return scene
	}
	popOut := SearchTask{Title: "Pop-out"}
	for angle := 0.0; angle <= maxPopOutAngle; angle += popOutAngleStep {
		popOut.Conditions = append(popOut.Conditions, NewScene(fmt.Sprint("task1-", angle), Red(0), Red(angle)))
	}
	return []SearchTask{
		popOut,
		newLetteredTask(2, "Categories", newRedScene(10, -30, 70), newRedScene(20, -20, 80), newRedScene(10, -50, 50)),
		newLetteredTask(3, "Similarity",
			newRedScene(0, -20, 20), newRedScene(0, -40, 40), newRedScene(20, 0, 40), newRedScene(20, -20, 60)),
		newLetteredTask(4, "Asymmetry", newRedScene(0, 20), newRedScene(20, 0)),
		newLetteredTask(5, "Conjunctions",
			NewScene("", Red(0), GreenVertical, Red(40)), NewScene("", Red(0), GreenVertical, Red(90))),
		{Title: "Mixtures", Conditions: Mixtures(mixtureGridSize, mixtureStep)},
	}
}

// Mixtures returns scenes that fill a grid with redCount red tilted distractors and otherwise yellow
// vertical ones, for redCount = 0, step, 2·step, ….
func Mixtures(gridSize, step int) (scenes []Scene) {
	setSize := gridSize*gridSize - 1
	for redCount := 0; redCount <= setSize; redCount += step {
		redBars := slices.Repeat([]display.Appearance{Red(60)}, redCount)
		yellowBars := slices.Repeat([]display.Appearance{display.NewBar(display.Yellow, 0)}, setSize-redCount)
		scenes = append(scenes, Scene{
			Name:        fmt.Sprint("task6-", redCount),
			Target:      Red(0),
			Distractors: slices.Concat(redBars, yellowBars),
			SetSize:     setSize,
			Layout:      display.NewGrid(gridSize, gridSize),
		})
	}
	return scenes
}

// SimilarityScenes returns the scene whose singleton is like the target, then the one whose singleton is not.
func SimilarityScenes() []Scene { return []Scene{SimilarityNear, Similarity} }

// runSimilarity returns one curve per element of SimilarityScenes, with the ratio as X. It ignores e.Ratios,
// because the scenes differ only at high ratios.
func (e Experiment) runSimilarity(ctx context.Context) ([]Curve, error) {
	e.Ratios = []float64{0.01, 0.032, 0.1, 0.32, 1, 3.2, 10, 32, 100}
	var curves []Curve
	for _, scene := range SimilarityScenes() {
		e.Scene = scene
		sweep, err := e.Run(ctx, nil)
		if err != nil {
			return nil, err
		}
		curves = append(curves, Curve{X: e.Ratios, Points: sweep.Points})
	}
	return curves, nil
}

// SetSizes are those of tasks 1 to 5.
var SetSizes = []int{4, 8, 12, 16, 20, 24}

// Curve holds the points at one ratio as a function of an independent variable X.
type Curve struct {
	X      []float64 `json:"x"`
	Points []Point   `json:"points"`
}

// Slope returns the least-squares slope of the target's rank on X, and its standard error. With
// wᵢ = (xᵢ − x̄)/Σ(x − x̄)², the slope is Σ wᵢ·rankᵢ and the standard error is √Σ(wᵢ·seᵢ)².
func (c Curve) Slope() (slope, se float64) {
	mean := stat.Mean(c.X, nil)
	sumOfSquares := stat.PopVariance(c.X, nil) * float64(len(c.X))
	for i, p := range c.Points {
		weight := (c.X[i] - mean) / sumOfSquares
		slope += weight * p.TargetRank
		se = math.Hypot(se, weight*p.TargetRankSE)
	}
	return slope, se
}

// runAcrossValues calls run once per element of xValues, and returns one curve per ratio.
func (e Experiment) runAcrossValues(xValues []int, run func(i int, e Experiment) (Sweep, error)) ([]Curve, error) {
	curves := make([]Curve, len(e.Ratios))
	for i, x := range xValues {
		sweep, err := run(i, e)
		if err != nil {
			return nil, err
		}
		for ratioIndex, point := range sweep.Points {
			curves[ratioIndex].X = append(curves[ratioIndex].X, float64(x))
			curves[ratioIndex].Points = append(curves[ratioIndex].Points, point)
		}
	}
	return curves, nil
}

// runWithSharedObserver trains one observer on all scenes, and tests it on each.
func (e Experiment) runWithSharedObserver(ctx context.Context, xValues []int, scenes []Scene) ([]Curve, error) {
	observer := e.Observer.Train(e.Seed.DeriveSeed(trainingStream), scenes...)
	return e.runWithObservers(ctx, xValues, scenes, observer)
}

// runWithObservers tests the same trained observers on each of scenes.
func (e Experiment) runWithObservers(
	ctx context.Context, xValues []int, scenes []Scene, observers ...*Observer,
) ([]Curve, error) {
	return e.runAcrossValues(xValues, func(i int, e Experiment) (Sweep, error) {
		e.Scene = scenes[i]
		e.Seed = e.Seed.DeriveSeed(i)
		return e.Test(ctx, nil, observers...)
	})
}

// RunAcrossSetSizes returns one curve per ratio, with the set size as X.
func (e Experiment) RunAcrossSetSizes(ctx context.Context, sizes []int) ([]Curve, error) {
	var scenes []Scene
	for _, size := range sizes {
		scenes = append(scenes, e.Scene.WithSetSize(size))
	}
	return e.runWithSharedObserver(ctx, sizes, scenes)
}

// runAcrossMixtures returns one curve of task 6 per ratio, with the number of red distractors as X.
func (e Experiment) runAcrossMixtures(ctx context.Context) ([]Curve, error) {
	mixtures := Tasks()[mixtureTaskIndex].Conditions
	var redCounts []int
	for i, scene := range mixtures {
		redCounts = append(redCounts, i*scene.SetSize/(len(mixtures)-1))
	}
	return e.runWithSharedObserver(ctx, redCounts, mixtures)
}

// trainingDisplayCounts are the amounts of training at which the paper's predictions are tested.
var trainingDisplayCounts = []int{0, 10, 25, 50, 75, 100}

// runAcrossTraining returns one curve per ratio, with the number of training displays as X.
func (e Experiment) runAcrossTraining(ctx context.Context) ([]Curve, error) {
	return e.runAcrossValues(trainingDisplayCounts, func(i int, e Experiment) (Sweep, error) {
		e.Observer.TrainingDisplayCount = trainingDisplayCounts[i]
		return e.RunPooled(ctx)
	})
}

// TaskSuiteResult holds the six tasks, the similarity experiment and the practice experiments at one ratio.
type TaskSuiteResult struct {
	Ratio      float64                   `json:"ratio"`
	Slopes     [setSizeTaskCount][]Curve `json:"tasks"`      // by task and condition; X is the set size
	Mixtures   Curve                     `json:"mixtures"`   // X is the number of red distractors
	Practice   Curve                     `json:"practice"`   // of the default scene; X is the training display count
	Foils      Curve                     `json:"foils"`      // X is the training display count
	Similarity []Curve                   `json:"similarity"` // by element of SimilarityScenes; X is the ratio
	TrialCount int                       `json:"trials"`     // per point
}

// ComputeFractionSE returns the standard error of a fraction of the trials. For the mean of any other
// variable within [0, 1], such as a fixated fraction, it is an upper bound.
func (r TaskSuiteResult) ComputeFractionSE(fraction float64) float64 {
	return math.Sqrt(fraction * (1 - fraction) / float64(r.TrialCount))
}

// RunTaskSuite returns one result per ratio, at the object level. It ignores e.Scene.
func (e Experiment) RunTaskSuite(ctx context.Context, progress compute.Progress) ([]TaskSuiteResult, error) {
	results := make([]TaskSuiteResult, len(e.Ratios))
	type job struct {
		scene       Scene
		run         func(Experiment, context.Context) ([]Curve, error)
		selectCurve func(*TaskSuiteResult) *Curve
	}
	jobs := []job{
		{Default, Experiment.runAcrossTraining, func(result *TaskSuiteResult) *Curve { return &result.Practice }},
		{Foils, Experiment.runAcrossTraining, func(result *TaskSuiteResult) *Curve { return &result.Foils }},
		{Scene{}, Experiment.runAcrossMixtures, func(result *TaskSuiteResult) *Curve { return &result.Mixtures }},
	}
	runAcrossSetSizes := func(e Experiment, ctx context.Context) ([]Curve, error) {
		return e.RunAcrossSetSizes(ctx, SetSizes)
	}
	for taskIndex, task := range Tasks()[:setSizeTaskCount] {
		for conditionIndex, scene := range task.Conditions {
			selectCurve := func(result *TaskSuiteResult) *Curve { return &result.Slopes[taskIndex][conditionIndex] }
			jobs = append(jobs, job{scene, runAcrossSetSizes, selectCurve})
		}
		for ratioIndex := range results {
			results[ratioIndex].Slopes[taskIndex] = make([]Curve, len(task.Conditions))
		}
	}
	similarity, err := e.runSimilarity(ctx)
	if err != nil {
		return nil, err
	}
	for i, ratio := range e.Ratios {
		results[i].Ratio = ratio
		results[i].TrialCount = e.TrialCount
		results[i].Similarity = similarity
	}
	return results, compute.ParallelFor(ctx, len(jobs), progress, func(i int) error {
		experiment := e
		experiment.Scene = jobs[i].scene
		experiment.Seed = e.Seed.DeriveSeed(i)
		curves, err := jobs[i].run(experiment, ctx)
		for ratioIndex, curve := range curves {
			*jobs[i].selectCurve(&results[ratioIndex]) = curve
		}
		return err
	})
}
