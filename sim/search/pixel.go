package search

import (
	"image"
	"math"
	"slices"

	"overlook/model/display"
	"overlook/model/saliency"
)

const (
	// logGainSD is the SD of the log of the random gain on each cell's saliency.
	logGainSD = 0.15
	// crossoverTolerance is the relative width of the interval at which bisection stops.
	crossoverTolerance = 1e-5
)

// pixelEvaluation is the EvaluatedDisplay of the pixel level. It selects fixations on a map with inhibition
// of return. A fixation anywhere in an item's cell counts as a fixation of the item.
type pixelEvaluation struct {
	indexedDisplay
	itemIndices []int // by cell
	termMap     saliency.SparseTermMap
	itemPoints  [][]saliency.Point // the points of termMap, by item
}

// newPixelEvaluation groups the points of termMap by item. If isNoisy is true, it scales them in place
// by the gain exp(logGainSD·Noise[0]) of their item.
func newPixelEvaluation(d display.Display, termMap saliency.SparseTermMap, isNoisy bool) pixelEvaluation {
	e := pixelEvaluation{indexedDisplay: indexRoles(d), itemIndices: d.ListItemIndices(), termMap: termMap}
	e.itemPoints = make([][]saliency.Point, len(d.Items))
	locatePoint := func(index int) image.Point {
		return image.Pt(2*int(termMap.Points[index].X), 2*int(termMap.Points[index].Y))
	}
	// Each iteration handles one run of consecutive points in the same item's cell, or one point outside them.
	for start, end := 0, 0; start < len(termMap.Points); start = end {
		end++
		itemIndex := e.findItemAtPixel(locatePoint(start))
		if itemIndex < 0 {
			continue
		}
		bounds := d.Layout.LocateCell(d.Items[itemIndex].Cell)
		for end < len(termMap.Points) && locatePoint(end).In(bounds) {
			end++
		}
		run := termMap.Points[start:end:end]
		if isNoisy {
			gain := float32(math.Exp(logGainSD * d.Items[itemIndex].Noise[0]))
			for i := range run {
				run[i].Task *= gain
				run[i].Generic *= gain
			}
		}
		if e.itemPoints[itemIndex] == nil {
			e.itemPoints[itemIndex] = run
		} else {
			e.itemPoints[itemIndex] = append(e.itemPoints[itemIndex], run...)
		}
	}
	return e
}

// findPeakTerms returns the weighted terms of an item's most salient point.
func (e pixelEvaluation) findPeakTerms(w saliency.Weights, itemIndex int) saliency.Terms {
	points := e.itemPoints[itemIndex]
	if len(points) == 0 { // the item has the background's color
		return saliency.Terms{}
	}
	return w.Weigh(points[saliency.FindMaxIndex(points, w)].Terms())
}

func (e pixelEvaluation) AppendTerms(w saliency.Weights, out []saliency.Terms) []saliency.Terms {
	for itemIndex := range e.itemPoints {
		peak := e.findPeakTerms(w, itemIndex)
		if peak.Sum() < 0 { // saliency is clipped at zero
			peak = saliency.Terms{}
		}
		out = append(out, peak)
	}
	return out
}

// findItemAtPixel returns the index of the item whose cell contains pixel, or −1.
func (e pixelEvaluation) findItemAtPixel(pixel image.Point) int {
	cell := e.Layout.FindNearestCell(pixel)
	if !pixel.In(e.Layout.LocateCell(cell)) {
		return -1
	}
	return e.itemIndices[e.Layout.ComputeIndex(cell)]
}

func (e pixelEvaluation) computeOutcome(
	w saliency.Weights, generator *saliency.FixationGenerator, outcome *trialOutcome,
) {
	outcome.reset(UnvisitedRank, 0)
	if e.singletonIndex >= 0 {
		outcome.singletonRank = UnvisitedRank
	}
	generator.Start(e.termMap, w)
	for rank := 1; outcome.targetRank == UnvisitedRank || outcome.singletonRank == UnvisitedRank; rank++ {
		pixel, ok := generator.Next()
		if !ok {
			break
		}
		switch itemIndex := e.findItemAtPixel(pixel); {
		case itemIndex < 0: // an empty cell
		case itemIndex == e.targetIndex:
			outcome.targetRank = min(outcome.targetRank, rank)
		case itemIndex == e.singletonIndex:
			outcome.singletonRank = min(outcome.singletonRank, rank)
		case outcome.targetRank == UnvisitedRank && !slices.Contains(outcome.fixatedBeforeTarget, itemIndex):
			outcome.fixatedBeforeTarget = append(outcome.fixatedBeforeTarget, itemIndex)
		}
	}
}

func (e pixelEvaluation) Search(w saliency.Weights) Trial {
	trial := Trial{
		Display:            e.Display,
		FirstFixationRanks: slices.Repeat([]int{UnvisitedRank}, len(e.Items)),
		Terms:              e.AppendTerms(w, nil),
	}
	for i, pixel := range computeScanpath(e.termMap, w, saliency.MaxFixationCount) {
		itemIndex := e.findItemAtPixel(pixel)
		trial.Fixations = append(trial.Fixations, Fixation{Pixel: pixel, Item: itemIndex})
		if itemIndex >= 0 {
			trial.FirstFixationRanks[itemIndex] = min(trial.FirstFixationRanks[itemIndex], i+1)
		}
	}
	return trial
}

func (e pixelEvaluation) ComputeHeatmap(w saliency.Weights, fixationCount int) saliency.Map {
	return computeResidualHeatmap(e.termMap, w, fixationCount)
}

// computeCrossover bisects the log ratio, because a cell's most salient point depends on the ratio.
func (e pixelEvaluation) computeCrossover() float64 {
	if e.singletonIndex < 0 {
		return math.NaN()
	}
	isBlind := func(ratio float64) bool {
		w := Unified.Weights(ratio)
		return e.findPeakTerms(w, e.targetIndex).Sum() > e.findPeakTerms(w, e.singletonIndex).Sum()
	}
	low, high := 1/MaxRatio, MaxRatio
	if !isBlind(high) {
		return math.Inf(1)
	}
	if isBlind(low) {
		return 0
	}
	for high > low*(1+crossoverTolerance) {
		if middle := math.Sqrt(low * high); isBlind(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// computeScanpath returns up to maxFixationCount fixations on termMap.
func computeScanpath(termMap saliency.SparseTermMap, w saliency.Weights, maxFixationCount int) (path []image.Point) {
	var generator saliency.FixationGenerator
	generator.Start(termMap, w)
	for len(path) < maxFixationCount {
		pixel, ok := generator.Next()
		if !ok {
			break
		}
		path = append(path, pixel)
	}
	return path
}

// computeResidualHeatmap returns the saliency after fixationCount fixations, scaled so that the minimum
// and maximum before any fixation map to 0 and 1.
func computeResidualHeatmap(termMap saliency.SparseTermMap, w saliency.Weights, fixationCount int) saliency.Map {
	var generator saliency.FixationGenerator
	generator.Start(termMap, w)
	heatmap := generator.ResidualMap()
	low, high := slices.Min(heatmap.Values), slices.Max(heatmap.Values)
	if fixationCount > 0 {
		for range fixationCount {
			generator.Next()
		}
		heatmap = generator.ResidualMap()
	}
	for i, value := range heatmap.Values {
		heatmap.Values[i] = 0
		if value > low {
			heatmap.Values[i] = (value - low) / (high - low)
		}
	}
	return heatmap
}
