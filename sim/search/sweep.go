package search

import (
	"context"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/model/saliency"
)

// The range of ratios that spans the transition from capture to blindness at both feature levels.
const (
	MinSweepRatio = 0.005
	MaxSweepRatio = 200
)

// Ratios covers that range with ten approximately log-spaced values per decade.
var Ratios = func() (values []float64) {
	for exponent := -3; exponent <= 2; exponent++ {
		for _, mantissa := range []string{"1", "1.25", "1.6", "2", "2.5", "3.2", "4", "5", "6.3", "8"} {
			// Parsing yields the float64 nearest to the decimal value, which multiplication may not.
			ratio, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(exponent), 64)
			if ratio >= MinSweepRatio && ratio <= MaxSweepRatio {
				values = append(values, ratio)
			}
		}
	}
	return values
}()

// trainingStream is the seed stream of the training displays. Trial i uses stream i.
const trainingStream = -1

// maxBlockCount limits the blocks into which trials are partitioned. The partition is independent of the
// core count, so that floating-point sums are too.
const maxBlockCount = 200

// Experiment generates TrialCount displays of a scene, and searches each at every ratio.
type Experiment struct {
	Scene      Scene
	Observer   ObserverConfig
	Ratios     []float64
	TrialCount int
	Seed       compute.Seed
}

// TrainObserver returns the observer that the experiment trains.
func (e Experiment) TrainObserver() *Observer { return e.TrainObserverWithProgress(nil) }

// TrainObserverWithProgress is TrainObserver, and reports each training display.
func (e Experiment) TrainObserverWithProgress(progress compute.Progress) *Observer {
	trainingSet := e.Observer.generateTrainingSet(e.Seed.DeriveSeed(trainingStream), []Scene{e.Scene}, progress)
	return e.Observer.trainOnSet(trainingSet)
}

// GenerateDisplay returns the display of one trial.
func (e Experiment) GenerateDisplay(trialIndex int) display.Display {
	return e.Scene.GenerateDisplay(e.Seed.DeriveSeed(trialIndex).Rand())
}

// Sweep is the result of an experiment. Statistics of the singleton are NaN for a scene without one.
type Sweep struct {
	Points    []Point `json:"points"`
	Crossover float64 `json:"crossover"` // the median
}

// Point holds the means over the trials at one ratio. SingletonFirst and Blind are fractions of the trials.
type Point struct {
	Ratio           float64 `json:"ratio"`
	SingletonFirst  float64 `json:"singleton_first"`
	Blind           float64 `json:"blind"`
	SingletonRank   float64 `json:"singleton_rank"`
	SingletonRankSE float64 `json:"-"`
	TargetRank      float64 `json:"target_rank"`
	TargetRankSE    float64 `json:"target_rank_se"`
	// Weight is the singleton's mean TVA weight against a distractor, by this project's link.
	Weight float64 `json:"w"`
	// FixatedFractions is, by distractor type, the fraction of the distractors fixated before the target.
	FixatedFractions []float64 `json:"distractors_fixated"`
}

// Run trains an observer and tests it.
func (e Experiment) Run(ctx context.Context, progress compute.Progress) (Sweep, error) {
	return e.Test(ctx, progress, e.TrainObserver())
}

// trialSums accumulates the outcomes of trials at one ratio.
type trialSums struct {
	singletonFirstCount, blindCount     float64
	singletonRank, squaredSingletonRank float64
	targetRank, squaredTargetRank       float64
	weight                              float64
	fixatedCounts                       []float64 // by distractor type
}

// Test runs the trials, distributing them evenly among trained observers.
func (e Experiment) Test(ctx context.Context, progress compute.Progress, observers ...*Observer) (Sweep, error) {
	blockCount := min(e.TrialCount, maxBlockCount)
	sumsByBlock := make([][]trialSums, blockCount)
	crossovers := make([]float64, e.TrialCount)
	var completedCount atomic.Int64
	err := compute.ParallelForWithScratch(ctx, blockCount, nil, func(state *searchState, block int) error {
		observer := observers[block%len(observers)]
		sumsByBlock[block] = make([]trialSums, len(e.Ratios))
		for trialIndex := block; trialIndex < e.TrialCount && ctx.Err() == nil; trialIndex += blockCount {
			state.display = indexRoles(e.GenerateDisplay(trialIndex))
			evaluated := observer.EvaluateDisplay(state.display.Display)
			for i, ratio := range e.Ratios {
				if i == 0 || observer.Method == Unified {
					state.runSearch(evaluated, observer.Method.Weights(ratio))
				}
				sumsByBlock[block][i].addTrial(state, len(e.Scene.Distractors))
			}
			crossovers[trialIndex] = observer.Method.ComputeCrossover(evaluated)
			completed := completedCount.Add(1)
			progress.Report(int(completed), e.TrialCount)
		}
		return ctx.Err()
	})
	if err != nil {
		return Sweep{}, err
	}
	slices.Sort(crossovers)
	sweep := Sweep{Crossover: (crossovers[(e.TrialCount-1)/2] + crossovers[e.TrialCount/2]) / 2}
	for i := range e.Ratios {
		sweep.Points = append(sweep.Points, e.summarizeRatio(sumsByBlock, i))
	}
	return sweep, nil
}

// searchState holds the outcome of the latest search, and the buffers that searches reuse.
type searchState struct {
	trialOutcome
	display    indexedDisplay
	weight     float64
	generator  saliency.FixationGenerator
	terms      []saliency.Terms
	saliencies []float64
}

// runSearch sets the outcome, and the singleton's mean attentional weight against the distractors.
func (s *searchState) runSearch(evaluated EvaluatedDisplay, w saliency.Weights) {
	evaluated.computeOutcome(w, &s.generator, &s.trialOutcome)
	s.weight = 0
	if s.singletonRank == 0 {
		return
	}
	s.terms = evaluated.AppendTerms(w, s.terms[:0])
	s.saliencies = appendSaliencies(s.saliencies[:0], s.terms)
	sd := stat.PopStdDev(s.saliencies, nil)
	probe := s.saliencies[s.display.singletonIndex]
	distractorCount := float64(len(s.saliencies) - 2)
	for i, reference := range s.saliencies {
		if i != s.display.targetIndex && i != s.display.singletonIndex {
			s.weight += saliency.ComputeAttentionalWeight(probe, reference, sd) / distractorCount
		}
	}
}

func (t *trialSums) addTrial(s *searchState, typeCount int) {
	t.targetRank += float64(s.targetRank)
	t.squaredTargetRank += float64(s.targetRank * s.targetRank)
	t.singletonRank += float64(s.singletonRank)
	t.squaredSingletonRank += float64(s.singletonRank * s.singletonRank)
	t.weight += s.weight
	if s.singletonRank == 1 {
		t.singletonFirstCount++
	}
	if s.targetRank < s.singletonRank {
		t.blindCount++
	}
	if t.fixatedCounts == nil {
		t.fixatedCounts = make([]float64, typeCount)
	}
	for _, itemIndex := range s.fixatedBeforeTarget {
		t.fixatedCounts[s.display.Items[itemIndex].TypeIndex]++
	}
}

func (t *trialSums) merge(other trialSums) {
	t.singletonFirstCount += other.singletonFirstCount
	t.blindCount += other.blindCount
	t.singletonRank += other.singletonRank
	t.squaredSingletonRank += other.squaredSingletonRank
	t.targetRank += other.targetRank
	t.squaredTargetRank += other.squaredTargetRank
	t.weight += other.weight
	floats.Add(t.fixatedCounts, other.fixatedCounts)
}

// summarizeRatio combines the sums of all blocks at e.Ratios[ratioIndex].
func (e Experiment) summarizeRatio(sumsByBlock [][]trialSums, ratioIndex int) Point {
	typeCount := len(e.Scene.Distractors)
	trialCount := float64(e.TrialCount)
	total := trialSums{fixatedCounts: make([]float64, typeCount)}
	for _, block := range sumsByBlock {
		total.merge(block[ratioIndex])
	}
	fixatedFractions := make([]float64, typeCount)
	for typeIndex, fixatedCount := range total.fixatedCounts {
		distractorCount := (e.Scene.SetSize - typeIndex + typeCount - 1) / typeCount
		fixatedFractions[typeIndex] = fixatedCount / (trialCount * float64(max(1, distractorCount)))
	}
	computeSingletonMean := func(sum float64) float64 {
		if e.Scene.Singleton == nil {
			return math.NaN()
		}
		return sum / trialCount
	}
	meanRank := total.targetRank / trialCount
	computeStandardError := func(mean, sumOfSquares float64) float64 {
		variance := max(0, sumOfSquares/trialCount-mean*mean)
		return math.Sqrt(variance / max(1, trialCount-1))
	}
	return Point{
		Ratio:            e.Ratios[ratioIndex],
		SingletonFirst:   computeSingletonMean(total.singletonFirstCount),
		Blind:            computeSingletonMean(total.blindCount),
		SingletonRank:    computeSingletonMean(total.singletonRank),
		TargetRank:       meanRank,
		TargetRankSE:     computeStandardError(meanRank, total.squaredTargetRank),
		SingletonRankSE:  computeStandardError(computeSingletonMean(total.singletonRank), total.squaredSingletonRank),
		Weight:           computeSingletonMean(total.weight),
		FixatedFractions: fixatedFractions,
	}
}
