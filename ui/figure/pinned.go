package figure

import (
	"slices"

	"overlook/fit"
	"overlook/sim/search"
	"overlook/ui/plot"
)

// PinnedSweep is an earlier sweep with the same outcome as the current one.
type PinnedSweep struct {
	search.Sweep
	Label string // says how its settings differ
}

// newPinnedLayer returns an empty layer for pinned data: a dashed line in the color of text.
func newPinnedLayer() plot.Layer {
	return plot.Layer{Mark: plot.Line, Style: plot.Foreground, IsDashed: true}
}

// AddPinnedCurve draws the first layer of pinned over chart, whose y axis it extends to cover both.
func AddPinnedCurve(chart, pinned plot.Plot) plot.Plot {
	layer := newPinnedLayer()
	layer.X, layer.Y = pinned.Layers[0].X, pinned.Layers[0].Y
	chart.Y.Min, chart.Y.Max = min(chart.Y.Min, pinned.Y.Min), max(chart.Y.Max, pinned.Y.Max)
	chart.Layers = append(slices.Clip(chart.Layers), layer)
	return chart
}

// addPinnedDensity adds the outline of a pinned posterior without its flat tails, which would hide other layers.
func addPinnedDensity(chart *plot.Plot, estimate fit.Estimate) {
	const minRelativeDensity = 0.02
	addDensity(chart, newPinnedLayer(), estimate.Trace.Draws(), estimate.Summary)
	layer := &chart.Layers[len(chart.Layers)-1]
	threshold := minRelativeDensity * slices.Max(layer.Y)
	start, end := 0, len(layer.Y)
	for layer.Y[start] < threshold {
		start++
	}
	for layer.Y[end-1] < threshold {
		end--
	}
	layer.X, layer.Y = layer.X[start:end], layer.Y[start:end]
}
