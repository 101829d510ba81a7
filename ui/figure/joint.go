package figure

import (
	"math"

	"overlook/fit"
	"overlook/model/prior"
	"overlook/model/psychometric"
	"overlook/ui/plot"
)

// NewJointPlot plots the chains in the plane of two population means: the prior's contours, the
// starts, the steps so far, and each chain's latest leapfrog trajectory.
func NewJointPlot(model psychometric.Model, x, y fit.Estimate, trajectories []fit.Trajectory) plot.Plot {
	const margin, axisMargin = 0.45, 0.05
	newAxis := func(estimate fit.Estimate) plot.Axis {
		var starts []float64
		for _, chain := range estimate.Trace.Chains {
			if showsStarts(estimate.Trace) {
				starts = append(starts, chain[0])
			}
		}
		axis := newHDIAxis("", []fit.Estimate{estimate}, margin, starts...)
		return plot.NewPaddedAxis(FormatLabel(estimate.Quantity), axis.Min, axis.Max, axisMargin)
	}
	chart := plot.Plot{X: newAxis(x), Y: newAxis(y)}
	xIndex := model.FindParameter(x.Quantity.Name)
	yIndex := model.FindParameter(y.Quantity.Name)
	chart.Layers = listPriorContours(chart, model.Parameters[xIndex], model.Parameters[yIndex])
	var foreground []plot.Layer
	for chainIndex := range x.Trace.Chains {
		style := plot.ChainStyle(chainIndex)
		xs := x.Trace.Chains[chainIndex]
		ys := y.Trace.Chains[chainIndex]
		chart.Layers = append(chart.Layers, listHistoryLayers(style, xs, ys, x.Trace)...)
		last := len(xs) - 1
		foreground = append(foreground, plot.Layer{
			Mark: plot.Points, Style: style, X: xs[last:], Y: ys[last:],
		})
	}
	for chainIndex, trajectory := range trajectories {
		path := plot.Layer{Mark: plot.Line, Style: plot.ChainStyle(chainIndex), IsDashed: !trajectory.IsAccepted}
		for _, means := range trajectory.Means {
			appendLayerPoint(&path, means[xIndex], means[yIndex])
		}
		chart.Layers = append(chart.Layers, path)
	}
	chart.Layers = append(chart.Layers, foreground...)
	return chart
}

// listHistoryLayers joins a chain's first steps, which leave its start, and scatters a sample of the later ones.
func listHistoryLayers(style plot.SeriesStyle, xs, ys []float64, trace fit.Trace) []plot.Layer {
	const pathStepCount, maxDotCount = 8, 160
	end := min(len(xs), pathStepCount)
	path := plot.Layer{Mark: plot.Chain, Style: style, X: xs[:end], Y: ys[:end]}
	start := end
	if !showsStarts(trace) {
		start = trace.WarmupStepCount
		path.X, path.Y = nil, nil
	}
	stride := computeStride(len(xs)-start, maxDotCount)
	dots := plot.Layer{Mark: plot.Dots, Style: style}
	for step := start; step < len(xs); step += stride {
		appendLayerPoint(&dots, xs[step], ys[step])
	}
	return []plot.Layer{path, dots}
}

// listPriorContours returns contours of the joint prior of two mus, on the natural scales, that pass through
// points along the diagonal of chart. It returns none unless both priors are normal.
func listPriorContours(chart plot.Plot, x, y psychometric.Parameter) []plot.Layer {
	const pointCount = 360
	xPrior, isXNormal := x.Mu.(prior.Normal)
	yPrior, isYNormal := y.Mu.(prior.Normal)
	if !isXNormal || !isYNormal {
		return nil
	}
	var contours []plot.Layer
	for _, fraction := range []float64{0.2, 0.5, 0.8} {
		contour := plot.Layer{Mark: plot.Contour, Style: plot.Neutral}
		linkedX := x.Link.ToLinked(chart.X.Min + fraction*(chart.X.Max-chart.X.Min))
		linkedY := y.Link.ToLinked(chart.Y.Min + fraction*(chart.Y.Max-chart.Y.Min))
		radius := math.Hypot((linkedX-xPrior.Mean)/xPrior.SD, (linkedY-yPrior.Mean)/yPrior.SD)
		for i := range pointCount + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / pointCount)
			contour.X = append(contour.X, x.Link.ToNatural(xPrior.Mean+radius*xPrior.SD*cos))
			contour.Y = append(contour.Y, y.Link.ToNatural(yPrior.Mean+radius*yPrior.SD*sin))
		}
		contours = append(contours, contour)
	}
	contours[0].Label = "prior"
	return contours
}
