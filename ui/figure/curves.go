package figure

import (
	"math"
	"slices"

	"overlook/fit"
	"overlook/model/plaintext"
	"overlook/ui/plot"
)

// NewPsychometricAxes returns empty axes for psychometric curves between two SOAs.
func NewPsychometricAxes(low, high float64) plot.Plot {
	const margin = 0.03
	return plot.Plot{
		X: plot.NewPaddedAxis("SOA (ms), negative: probe led", low, high, margin),
		Y: plot.Axis{Label: "“probe first”", Max: 1, IsPercent: true},
	}
}

// FormatResponses names the responses that the curves show.
func FormatResponses(curves []fit.Curve) string {
	var names []string
	for _, curve := range curves {
		if name := "“" + curve.Response.String() + "”"; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return plaintext.JoinWithAnd(names)
}

// newCurveAxes returns empty axes that cover the curves.
func newCurveAxes(curves []fit.Curve) plot.Plot {
	low, high := math.Inf(1), math.Inf(-1)
	for _, curve := range curves {
		low, high = min(low, curve.SOAs[0]), max(high, curve.SOAs[len(curve.SOAs)-1])
	}
	chart := NewPsychometricAxes(low, high)
	chart.Y.Label = FormatResponses(curves)
	return chart
}

func newObservedLayer(points []fit.Point, style plot.SeriesStyle) plot.Layer {
	layer := plot.Layer{Mark: plot.Points, Style: style}
	for _, point := range points {
		appendLayerPoint(&layer, point.SOA, point.Observed)
	}
	return layer
}

// NewCurvesPlot plots the pooled data, the fitted curves and their predictive bands.
func NewCurvesPlot(curves ...fit.Curve) plot.Plot {
	var bands, lines, points []plot.Layer
	for _, curve := range curves {
		style := SelectConditionStyle(curve.ConditionRank)
		observed := newObservedLayer(curve.Points, style)
		if curve.Response == curves[0].Response { // each condition has one entry in the legend
			observed.Label = curve.Condition
		}
		bands = append(bands, newPredictiveBand(curve, style))
		line := plot.Layer{Mark: plot.Line, Style: style, X: curve.SOAs, Y: curve.Probabilities}
		line.IsDashed = curve.Response != curves[0].Response
		lines = append(lines, line)
		points = append(points, observed)
	}
	chart := newCurveAxes(curves)
	chart.Layers = slices.Concat(bands, lines, points)
	return chart
}

func selectCurves(result fit.Result, conditionIndex int) []fit.Curve {
	responseCount := len(result.Task.CountedResponses())
	return result.Curves[conditionIndex*responseCount:][:responseCount]
}

// newReferenceLayers returns a condition's curves as thin dashed lines, to compare others with.
func newReferenceLayers(result fit.Result, conditionIndex int) []plot.Layer {
	var layers []plot.Layer
	for _, curve := range selectCurves(result, conditionIndex) {
		line := plot.Layer{Mark: plot.Contour, Style: plot.Neutral, X: curve.SOAs, Y: curve.Probabilities}
		layers = append(layers, line)
	}
	return layers
}

// NewConditionPlot plots one condition over the baseline's curve, on axes that all conditions share.
func NewConditionPlot(result fit.Result, conditionIndex int) plot.Plot {
	chart := NewCurvesPlot(selectCurves(result, conditionIndex)...)
	chart.X = newCurveAxes(result.Curves).X
	if conditionIndex != result.BaselineIndex {
		chart.Layers = append(newReferenceLayers(result, result.BaselineIndex), chart.Layers...)
	}
	return chart
}

// NewResidualPlot plots a condition's data and predictive band minus its curve, on axes that all conditions share.
func NewResidualPlot(result fit.Result, conditionIndex int) plot.Plot {
	const minExtent, headroom = 0.01, 1.1
	chart := newCurveAxes(result.Curves)
	extent := minExtent
	var points []plot.Layer
	for _, curve := range result.Curves {
		style := SelectConditionStyle(curve.ConditionRank)
		band := plot.Layer{Mark: plot.Band, Style: style}
		residuals := newObservedLayer(curve.Points, style)
		band.X = residuals.X
		for i, point := range curve.Points {
			fitted := plot.Interpolate(curve.SOAs, curve.Probabilities, point.SOA)
			residuals.Y[i] -= fitted
			band.Low = append(band.Low, point.Band[0]-fitted)
			band.High = append(band.High, point.Band[1]-fitted)
			extent = max(extent, math.Abs(residuals.Y[i]), -band.Low[i], band.High[i])
		}
		if curve.ConditionIndex == conditionIndex {
			chart.Layers = append(chart.Layers, band)
			points = append(points, residuals)
		}
	}
	chart.Y = plot.Axis{Label: "data minus fit", Min: -headroom * extent, Max: headroom * extent, IsPercent: true}
	chart.Layers = slices.Concat(chart.Layers, []plot.Layer{{Mark: plot.Threshold}}, points)
	return chart
}

// newPredictiveBand is exact at the data's SOAs, and follows the curve between them.
func newPredictiveBand(curve fit.Curve, style plot.SeriesStyle) plot.Layer {
	var soas, lowOffsets, highOffsets []float64
	for _, point := range curve.Points {
		fitted := plot.Interpolate(curve.SOAs, curve.Probabilities, point.SOA)
		soas = append(soas, point.SOA)
		lowOffsets = append(lowOffsets, point.Band[0]-fitted)
		highOffsets = append(highOffsets, point.Band[1]-fitted)
	}
	band := plot.Layer{Mark: plot.Band, Style: style}
	band.X = slices.Compact(slices.Sorted(slices.Values(slices.Concat(curve.SOAs, soas))))
	for _, soa := range band.X {
		fitted := plot.Interpolate(curve.SOAs, curve.Probabilities, soa)
		band.Low = append(band.Low, fitted+plot.Interpolate(soas, lowOffsets, soa))
		band.High = append(band.High, fitted+plot.Interpolate(soas, highOffsets, soa))
	}
	return band
}
