package search

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"overlook/model/display"
	"overlook/model/saliency"
)

// pointsPerCell is the side length of a grid cell, in points of a saliency map.
const pointsPerCell = display.CellSize / 2

// EvaluatedDisplay holds one observer's unweighted saliency terms for a display, for a search under any weights.
type EvaluatedDisplay interface {
	// Search simulates a complete trial.
	Search(saliency.Weights) Trial
	// ComputeHeatmap returns the saliency at every point, scaled to [0, 1], after fixationCount fixations.
	ComputeHeatmap(w saliency.Weights, fixationCount int) saliency.Map
	// AppendTerms appends each item's weighted terms to the slice.
	AppendTerms(saliency.Weights, []saliency.Terms) []saliency.Terms

	// computeCrossover returns NaN for a display without a singleton.
	computeCrossover() float64
	// computeOutcome sets only the statistics that a sweep needs, and is faster than Search.
	computeOutcome(saliency.Weights, *saliency.FixationGenerator, *trialOutcome)
}

// Trial is the result of one search.
type Trial struct {
	Display            display.Display
	Fixations          []Fixation
	FirstFixationRanks []int            // by item: the 1-based rank of its first fixation, or UnvisitedRank
	Terms              []saliency.Terms // by item, weighted
}

// Fixation is one position of a scanpath.
type Fixation struct {
	Pixel image.Point
	Item  int // index of the fixated item, or −1 for an empty cell
}

// UnvisitedRank is the rank of an item that is never fixated at the pixel level. The object level fixates
// every item, so there it is an ordinary rank: use Trial.IsFixated.
const UnvisitedRank = saliency.MaxFixationCount + 1

// IsFixated reports whether any fixation is on the item at itemIndex.
func (t Trial) IsFixated(itemIndex int) bool {
	return t.FirstFixationRanks[itemIndex] <= len(t.Fixations)
}

// TargetRank returns the rank of the target's first fixation, or UnvisitedRank.
func (t Trial) TargetRank() int { return t.FirstFixationRanks[t.Display.TargetIndex()] }

// IsBlind reports whether the target was fixated before the singleton.
func (t Trial) IsBlind() bool {
	singletonIndex := t.Display.SingletonIndex()
	return singletonIndex >= 0 && t.TargetRank() < t.FirstFixationRanks[singletonIndex]
}

type trialOutcome struct {
	targetRank          int
	singletonRank       int   // zero without a singleton
	fixatedBeforeTarget []int // the indices of distractors, each at most once
}

// reset keeps the capacity of the slice.
func (o *trialOutcome) reset(targetRank, singletonRank int) {
	*o = trialOutcome{targetRank, singletonRank, o.fixatedBeforeTarget[:0]}
}

// indexedDisplay is a display whose roles have been looked up.
type indexedDisplay struct {
	display.Display
	targetIndex    int
	singletonIndex int // −1 without a singleton
}

func indexRoles(d display.Display) indexedDisplay {
	return indexedDisplay{Display: d, targetIndex: d.TargetIndex(), singletonIndex: d.SingletonIndex()}
}

func appendSaliencies(saliencies []float64, terms []saliency.Terms) []float64 {
	for _, t := range terms {
		saliencies = append(saliencies, t.Sum())
	}
	return saliencies
}

// objectEvaluation is the EvaluatedDisplay of the object level. It fixates each item once, by descending saliency.
type objectEvaluation struct {
	indexedDisplay
	itemTerms []saliency.Terms // unweighted
}

func (e objectEvaluation) AppendTerms(w saliency.Weights, out []saliency.Terms) []saliency.Terms {
	for _, t := range e.itemTerms {
		out = append(out, w.Weigh(t))
	}
	return out
}

// precedes reports whether the item at index i is fixated before the one at j. Ties are broken in row-major order.
func (e *objectEvaluation) precedes(w saliency.Weights, i, j int) bool {
	first, second := w.Weigh(e.itemTerms[i]).Sum(), w.Weigh(e.itemTerms[j]).Sum()
	if first != second {
		return first > second
	}
	return e.Layout.ComputeIndex(e.Items[i].Cell) < e.Layout.ComputeIndex(e.Items[j].Cell)
}

func (e objectEvaluation) computeOutcome(w saliency.Weights, _ *saliency.FixationGenerator, outcome *trialOutcome) {
	outcome.reset(1, 0)
	if e.singletonIndex >= 0 {
		outcome.singletonRank = 1
	}
	for i := range e.Items {
		if e.singletonIndex >= 0 && e.precedes(w, i, e.singletonIndex) {
			outcome.singletonRank++
		}
		if !e.precedes(w, i, e.targetIndex) {
			continue
		}
		outcome.targetRank++
		if i != e.singletonIndex {
			outcome.fixatedBeforeTarget = append(outcome.fixatedBeforeTarget, i)
		}
	}
}

func (e objectEvaluation) Search(w saliency.Weights) Trial {
	trial := Trial{Display: e.Display, FirstFixationRanks: make([]int, len(e.Items)), Terms: e.AppendTerms(w, nil)}
	for i := range e.Items {
		trial.Fixations = append(trial.Fixations, Fixation{Pixel: e.Layout.LocateCenter(e.Items[i].Cell), Item: i})
	}
	slices.SortFunc(trial.Fixations, func(a, b Fixation) int {
		if e.precedes(w, a.Item, b.Item) {
			return -1
		}
		return 1 // no two items are equivalent
	})
	for i, fixation := range trial.Fixations {
		trial.FirstFixationRanks[fixation.Item] = i + 1
	}
	return trial
}

func (e objectEvaluation) computeCrossover() float64 {
	if e.singletonIndex < 0 {
		return math.NaN()
	}
	return saliency.ComputeCrossover(e.itemTerms[e.targetIndex], e.itemTerms[e.singletonIndex])
}

// ComputeHeatmap renders each item as a Gaussian kernel, scaled by its normalized saliency.
func (e objectEvaluation) ComputeHeatmap(w saliency.Weights, _ int) saliency.Map {
	const kernelSD = 0.27 * display.CellSize / 2 // in points
	// The kernel is a Gaussian, lowered so that it reaches zero on the circle inside the cell.
	const radius = pointsPerCell / 2
	computeGaussian := func(distance float64) float64 {
		return math.Exp(-distance * distance / (2 * kernelSD * kernelSD))
	}
	floor := computeGaussian(radius)
	var kernel [pointsPerCell][pointsPerCell]float64
	for y := range kernel {
		for x := range kernel[y] {
			kernel[y][x] = max(0, computeGaussian(math.Hypot(float64(x-radius), float64(y-radius)))-floor) / (1 - floor)
		}
	}
	saliencies := appendSaliencies(nil, e.AppendTerms(w, nil))
	maxSaliency := slices.Max(saliencies)
	sd := stat.PopStdDev(saliencies, nil)
	size := e.Layout.MeasureImage().Div(2)
	heatmap := saliency.Map{Width: size.X, Height: size.Y, Values: make([]float32, size.X*size.Y)}
	for i, item := range e.Items {
		amplitude := saliency.NormalizeSaliency(saliencies[i], maxSaliency, sd)
		origin := e.Layout.LocateCell(item.Cell).Min.Div(2)
		for y := range pointsPerCell {
			row := heatmap.Values[(origin.Y+y)*size.X+origin.X:]
			for x := range pointsPerCell {
				row[x] = float32(amplitude * kernel[y][x])
			}
		}
	}
	return heatmap
}
