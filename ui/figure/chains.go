package figure

import (
	"strconv"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/ui/plot"
)

// NewTracePlot plots every chain of some estimates, thinned to at most maxPointCount steps. The y
// axis covers the later draws and the chains' starts.
func NewTracePlot(estimates []fit.Estimate, maxPointCount int) plot.Plot {
	const margin, minStepCount = 0.35, 20
	trace := estimates[0].Trace
	stepCount := len(trace.Chains[0])
	stride := computeStride(stepCount, maxPointCount)
	warmup := plot.Layer{Mark: plot.Shade, Style: plot.Neutral, Label: "warm-up", To: float64(trace.WarmupStepCount)}
	chart := plot.Plot{
		X: plot.Axis{Label: "step", Max: float64(max(stepCount, minStepCount))}, Layers: []plot.Layer{warmup},
	}
	var starts []float64
	for _, estimate := range estimates {
		for chainIndex, chain := range estimate.Trace.Chains {
			layer := plot.Layer{Mark: plot.Chain, Style: plot.ChainStyle(chainIndex)}
			for step := 0; step < len(chain); step += stride {
				appendLayerPoint(&layer, float64(step), chain[step])
			}
			chart.Layers = append(chart.Layers, layer)
			starts = append(starts, chain[0])
		}
	}
	if !showsStarts(trace) {
		starts = nil
	}
	chart.Y = newHDIAxis(FormatLabel(estimates[0].Quantity), estimates, margin, starts...)
	return chart
}

// computeStride returns the stride that thins stepCount steps to at most maxPointCount. It is a power of two,
// so that the drawn steps rarely change while the run grows.
func computeStride(stepCount, maxPointCount int) int {
	stride := 1
	for stepCount > stride*max(1, maxPointCount) {
		stride *= 2
	}
	return stride
}

// NewChainDensityPlot plots each chain's own density of an estimate.
func NewChainDensityPlot(estimate fit.Estimate) plot.Plot {
	chart := newDensityAxes([]fit.Estimate{estimate})
	for chainIndex, draws := range estimate.Trace.Draws() {
		layer := plot.Layer{Mark: plot.Line, Style: plot.ChainStyle(chainIndex)}
		addDensity(&chart, layer, [][]float64{draws}, estimate.Summary)
	}
	return chart
}

// NewAutocorrelationPlot plots each chain's autocorrelation of an estimate.
func NewAutocorrelationPlot(estimate fit.Estimate) plot.Plot {
	const maxLag, minCorrelation = 20, -0.55
	chart := plot.Plot{
		X:      plot.Axis{Label: "lag", Max: maxLag},
		Y:      plot.Axis{Min: minCorrelation, Max: 1},
		Layers: []plot.Layer{{Mark: plot.Threshold}},
	}
	for chainIndex, draws := range estimate.Trace.Draws() {
		layer := plot.Layer{Mark: plot.Chain, Style: plot.ChainStyle(chainIndex)}
		layer.Y = posterior.ComputeAutocorrelations(draws, maxLag)
		for lag := range layer.Y {
			layer.X = append(layer.X, float64(lag))
		}
		chart.Layers = append(chart.Layers, layer)
	}
	return chart
}

// NewDiagnosticPlot plots a convergence statistic against the number of draws, with its threshold.
// The y axis starts at floor, and values above ceiling are drawn there.
func NewDiagnosticPlot(drawCounts, values []float64, threshold, floor, ceiling float64) plot.Plot {
	const minDrawCount, headroom = 50, 1.3
	line := plot.Layer{Mark: plot.Line, Style: plot.Foreground, X: drawCounts}
	chart := plot.Plot{
		X: plot.Axis{Max: minDrawCount},
		Y: plot.Axis{Min: floor, Max: floor + headroom*(threshold-floor)},
	}
	for i, value := range values {
		if !(value < ceiling) { // a chain that has not moved gives NaN
			value = ceiling
		}
		line.Y = append(line.Y, max(floor, value))
		chart.X.Max, chart.Y.Max = max(chart.X.Max, drawCounts[i]), max(chart.Y.Max, value)
	}
	label := "goal " + strconv.FormatFloat(threshold, 'g', -1, 64)
	chart.Layers = []plot.Layer{line, {Mark: plot.Threshold, From: threshold, Label: label}}
	return chart
}

// showsStarts reports whether a plot of trace covers the chains' starts. Well after warm-up, their range
// would only compress the posterior.
func showsStarts(trace fit.Trace) bool { return len(trace.Chains[0]) <= 2*trace.WarmupStepCount }
