package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/plot"
)

// The styles of the items in a search display. The singleton has the color of its posterior.
const (
	TargetStyle     plot.SeriesStyle = 1
	SingletonStyle  plot.SeriesStyle = 0
	DistractorStyle                  = plot.Neutral
)

// NewWeightPlot plots the singleton's TVA weight against the ratio. The sweep must have a singleton.
func NewWeightPlot(sweep search.Sweep) plot.Plot {
	const neutralWeight, minUpperLimit, stepsPerUnit = 0.5, 0.65, 20
	area := plot.Layer{Mark: plot.Area, Style: SingletonStyle}
	for _, point := range sweep.Points {
		appendLayerPoint(&area, point.Ratio, point.Weight)
	}
	axis := plot.Axis{
		Label: "w",
		Min:   math.Floor(min(neutralWeight, slices.Min(area.Y))*stepsPerUnit) / stepsPerUnit,
		Max:   math.Ceil(max(minUpperLimit, slices.Max(area.Y))*stepsPerUnit) / stepsPerUnit,
	}
	return plot.Plot{Title: "Weight, by our hypothesis", X: RatioAxis, Y: axis, Layers: []plot.Layer{area}}
}

// NewCrossoverPlot plots the saliency of the target, the singleton and the item at selectedIndex
// against the ratio, over the range of the distractors. scores holds z-scores by step of
// search.Ratios and then by item: raw saliency grows with the ratio, which would hide the crossing.
func NewCrossoverPlot(d display.Display, scores [][]float64, selectedIndex int) plot.Plot {
	const margin = 0.04
	allScores := slices.Concat(scores...)
	chart := plot.Plot{
		X: RatioAxis, Y: plot.NewPaddedAxis("saliency (z)", slices.Min(allScores), slices.Max(allScores), margin),
	}
	band := plot.Layer{Mark: plot.Band, Style: DistractorStyle, Label: "others", X: search.Ratios}
	for _, itemScores := range scores {
		low, high := math.Inf(1), math.Inf(-1)
		for i, item := range d.Items {
			if item.Role == display.Distractor {
				low, high = min(low, itemScores[i]), max(high, itemScores[i])
			}
		}
		band.Low = append(band.Low, low)
		band.High = append(band.High, high)
	}
	chart.Layers = []plot.Layer{band}
	for i, item := range d.Items {
		line := plot.Layer{Mark: plot.Line, X: search.Ratios, Label: item.Role.String()}
		switch {
		case item.Role == display.Target:
			line.Style = TargetStyle
		case item.Role == display.Singleton:
			line.Style = SingletonStyle
		case i == selectedIndex:
			line.Style = plot.Foreground
			line.Label = "this " + item.Shape.String()
			line.IsDashed = true
		default:
			continue
		}
		for _, itemScores := range scores {
			line.Y = append(line.Y, itemScores[i])
		}
		chart.Layers = append(chart.Layers, line)
	}
	return chart
}

// NewBeliefPlot plots the target's and the distractors' densities of one feature over their priors,
// with a rule at observedValue.
func NewBeliefPlot(belief saliency.FeatureBelief, observedValue float64) plot.Plot {
	// A fixed minimum height lets the densities grow as practice sharpens them.
	const minHeight, headroom = 12, 1.02
	prior := saliency.PriorBelief()
	chart := plot.Plot{Title: belief.Name, X: plot.Axis{Max: 1}, Y: plot.Axis{Max: minHeight, HideTicks: true}}
	chart.Layers = []plot.Layer{
		newBetaLayer(plot.Contour, DistractorStyle, prior.Distractor),
		newBetaLayer(plot.Contour, TargetStyle, prior.Target),
		newBetaLayer(plot.Line, DistractorStyle, belief.Distractor),
		newBetaLayer(plot.Line, TargetStyle, belief.Target),
	}
	for _, layer := range chart.Layers {
		chart.Y.Max = max(chart.Y.Max, headroom*slices.Max(layer.Y))
	}
	target := chart.Layers[len(chart.Layers)-1]
	zeros := make([]float64, len(target.X))
	fill := plot.Layer{Mark: plot.Band, Style: TargetStyle, X: target.X, Low: zeros, High: target.Y}
	chart.Layers = append(chart.Layers, fill, plot.Layer{Mark: plot.Rule, From: observedValue})
	return chart
}

// newBetaLayer samples a density around its mean, so that a narrow one keeps its peak.
func newBetaLayer(mark plot.MarkType, style plot.SeriesStyle, belief saliency.BetaDistribution) plot.Layer {
	const pointCount, sdCount = 41, 3.5
	distribution := distuv.Beta{Alpha: belief.Alpha, Beta: belief.Beta}
	mean := distribution.Mean()
	radius := sdCount * distribution.StdDev()
	layer := plot.Layer{Mark: mark, Style: style}
	layer.X = floats.Span(make([]float64, pointCount), max(0, mean-radius), min(1, mean+radius))
	for _, x := range layer.X {
		layer.Y = append(layer.Y, distribution.Prob(x))
	}
	return layer
}
