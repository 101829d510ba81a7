package figure

import "overlook/ui/plot"

func newPercentAxis(label string) plot.Axis { return plot.Axis{Label: label, Max: 1, IsPercent: true} }

// newIndexAxis returns an axis with a unit interval around each index below count.
func newIndexAxis(count int, names []string) plot.Axis {
	const margin = 0.5
	return plot.Axis{Min: -margin, Max: float64(count) - margin, Names: names}
}

// clearLabels removes the layers' entries from the legend.
func clearLabels(layers []plot.Layer) {
	for i := range layers {
		layers[i].Label = ""
	}
}

// newSeriesLayers returns a line, and a marker at each of its points.
func newSeriesLayers(style plot.SeriesStyle, label string, xs, ys []float64) []plot.Layer {
	return []plot.Layer{
		{Mark: plot.Line, Style: style, X: xs, Y: ys},
		{Mark: plot.Points, Style: style, Label: label, X: xs, Y: ys},
	}
}

func appendLayerPoint(layer *plot.Layer, x, y float64) {
	layer.X = append(layer.X, x)
	layer.Y = append(layer.Y, y)
}
