package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/feature"
	"overlook/model/saliency"
)

// Method selects the saliency model: the unified model, one of its two terms, or a variant of AIM.
type Method string

// The methods.
const (
	Unified     Method = "unified"
	Task        Method = "task" // Experience-Guided Search
	Generic     Method = "generic"
	AIM         Method = "aim"
	GaussianAIM Method = "aim-gaussian"
)

// ListMethods returns the methods of the pixel level if isPixelLevel is true, else those of the object level.
func ListMethods(isPixelLevel bool) []Method {
	if isPixelLevel {
		return []Method{Unified, Task, Generic, AIM, GaussianAIM}
	}
	return []Method{Unified, Task, Generic}
}

// Weights returns the precisions of the two terms. Only Unified depends on ratio.
func (m Method) Weights(ratio float64) saliency.Weights {
	switch m {
	case Unified:
		return saliency.Weights{Task: ratio, Generic: 1}
	case Task:
		return saliency.Weights{Task: 1}
	default:
		return saliency.Weights{Generic: 1}
	}
}

// selectScorer returns the method's scorer for free viewing, or nil if the method requires a task.
func (m Method) selectScorer() saliency.ResponseScorer {
	switch m {
	case Generic:
		return saliency.ScoreGenericError
	case AIM:
		return saliency.HistogramAIM
	case GaussianAIM:
		return saliency.GaussianAIM
	default:
		return nil
	}
}

// ComputeCrossover returns the ratio above which the target is more salient than the singleton: zero
// if it always is, and +Inf if it is not at high ratios. It returns NaN where the ratio has no
// effect, which is without a singleton or under another method than Unified.
func (m Method) ComputeCrossover(evaluated EvaluatedDisplay) float64 {
	if m != Unified {
		return math.NaN()
	}
	return evaluated.computeCrossover()
}

// IsAIM reports whether the method is a variant of AIM, which uses no training.
func (m Method) IsAIM() bool { return m == AIM || m == GaussianAIM }

// ObserverConfig describes an observer.
type ObserverConfig struct {
	Method               Method
	TrainingDisplayCount int // from 0 to MaxTrainingDisplayCount
	// Memory is N in the weight (1 − 1/N)^j of the training display seen j displays before the last.
	// It is from 1 to MaxMemory, or 0 for no forgetting.
	Memory int
	Bank   *feature.FilterBank // nil at the object level
	// IsNoisy multiplies each cell's saliency by a random gain at the pixel level. The object level always has noise.
	IsNoisy bool
}

// FeatureLevel returns "object" or "pixel".
func (c ObserverConfig) FeatureLevel() string {
	if c.Bank != nil {
		return "pixel"
	}
	return "object"
}

// Limits on an experiment.
const (
	MaxTrainingDisplayCount = 10_000
	MaxMemory               = 1_000_000
	MaxTrialCount           = 1_000_000
	MaxRatio                = 1e6
)

// FeatureLevelError reports a method that requires the pixel level in a configuration without a Bank.
type FeatureLevelError struct{ Method Method }

func (e *FeatureLevelError) Error() string {
	return fmt.Sprintf("the method %s requires pixel features", e.Method)
}

// Validate returns an error if the method is unknown or TrainingDisplayCount or Memory is out of range,
// and a *FeatureLevelError if the method requires a Bank and there is none.
func (c ObserverConfig) Validate() error {
	switch {
	case c.Method.IsAIM() && c.Bank == nil:
		return &FeatureLevelError{Method: c.Method}
	case !slices.Contains(ListMethods(true), c.Method):
		return fmt.Errorf("unknown method %q: choose one of %s", c.Method, ListMethods(c.Bank != nil))
	case c.TrainingDisplayCount < 0 || c.TrainingDisplayCount > MaxTrainingDisplayCount:
		return fmt.Errorf("invalid practice display count %d: expected 0 to %d",
			c.TrainingDisplayCount, MaxTrainingDisplayCount)
	case c.Memory < 0 || c.Memory > MaxMemory:
		return fmt.Errorf("invalid memory %d: expected 1 to %d displays, or 0 for no forgetting", c.Memory, MaxMemory)
	}
	return nil
}

// Observer is a saliency model trained on a task. It is safe for concurrent use.
type Observer struct {
	ObserverConfig
	objectModel *saliency.ObjectModel
	pixelModel  *saliency.PixelModel
}

// pixelTrainingSetSize is the set size of training displays at the pixel level, for scenes with at most
// that many distractor types and a layout that holds them.
const pixelTrainingSetSize = 12

// Train returns an observer trained on displays that cycle through scenes, without their singletons.
func (c ObserverConfig) Train(seed compute.Seed, scenes ...Scene) *Observer {
	return c.trainOnSet(c.generateTrainingSet(seed, scenes, nil))
}

func (c ObserverConfig) trainOnSet(trainingSet saliency.TrainingSet) *Observer {
	if c.Bank == nil {
		return &Observer{ObserverConfig: c, objectModel: saliency.TrainObjectModel(trainingSet)}
	}
	return &Observer{ObserverConfig: c, pixelModel: saliency.TrainPixelModel(c.Bank, trainingSet)}
}

// generateTrainingSet generates the displays one at a time, because all of them may not fit in memory.
func (c ObserverConfig) generateTrainingSet(
	seed compute.Seed, scenes []Scene, progress compute.Progress,
) saliency.TrainingSet {
	retention := 1.0
	if c.Memory > 0 {
		retention = 1 - 1/float64(c.Memory)
	}
	return func(yield func(display.Display, float64) bool) {
		rng := seed.Rand()
		for i := range c.TrainingDisplayCount {
			scene := scenes[i%len(scenes)]
			hasGrayBackground := scene.hasGrayItem() // which the singleton can cause
			scene.Singleton = nil
			if c.Bank != nil && len(scene.Distractors) <= pixelTrainingSetSize {
				scene.SetSize = min(pixelTrainingSetSize, scene.MaxSetSize())
			}
			d := scene.GenerateDisplay(rng)
			d.HasGrayBackground = hasGrayBackground
			if !yield(d, math.Pow(retention, float64(c.TrainingDisplayCount-1-i))) {
				return
			}
			progress.Report(i+1, c.TrainingDisplayCount)
		}
	}
}

// EvaluateDisplay computes the unweighted saliency terms of d.
func (o *Observer) EvaluateDisplay(d display.Display) EvaluatedDisplay {
	switch {
	case o.Bank == nil:
		return objectEvaluation{indexedDisplay: indexRoles(d), itemTerms: o.objectModel.ComputeTerms(d)}
	case o.Method.IsAIM():
		responses := o.Bank.FilterDisplay(d)
		// Cancellation is the only source of errors, and one display is too fast to need it.
		bottomUp, _ := saliency.ComputeBottomUpMap(context.Background(), responses, o.Method.selectScorer())
		return newPixelEvaluation(d, bottomUp.ToSparse(2*bottomUp.Width, 2*bottomUp.Height), o.IsNoisy)
	default:
		return newPixelEvaluation(d, o.pixelModel.ComputeTerms(d), o.IsNoisy)
	}
}

// ComputeContributions splits an item's weighted terms by feature: channels in ChannelNames order, filters by
// descending absolute contribution. It returns nil for AIM, which has no such decomposition.
func (o *Observer) ComputeContributions(
	d display.Display, itemIndex int, ratio float64,
) (contributions []saliency.FeatureContribution) {
	w := o.Method.Weights(ratio)
	if o.Bank == nil {
		contributions = o.objectModel.ComputeContributions(d, itemIndex)
	} else if !o.Method.IsAIM() {
		contributions = o.pixelModel.ComputeContributions(d, itemIndex, w)
	}
	for i := range contributions {
		contributions[i].Terms = w.Weigh(contributions[i].Terms)
	}
	if o.Bank != nil {
		slices.SortStableFunc(contributions, func(a, b saliency.FeatureContribution) int {
			return cmp.Compare(math.Abs(b.Sum()), math.Abs(a.Sum()))
		})
	}
	return contributions
}
