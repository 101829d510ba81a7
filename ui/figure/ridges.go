package figure

import (
	"slices"

	"overlook/ui/plot"
)

// stackDensities gives each area of a density plot a named row, from the top down, so that none hides
// another. All rows keep the same vertical scale.
func stackDensities(chart plot.Plot) plot.Plot {
	const peakHeight, bottomMargin = 0.9, 0.1 // in rows
	isArea := func(l plot.Layer) bool { return l.Mark == plot.Area }
	scale := peakHeight / chart.Y.Max
	var names []string
	var rows []plot.Layer
	for _, area := range slices.Backward(chart.Layers) {
		if !isArea(area) {
			continue
		}
		base := slices.Repeat([]float64{float64(len(names))}, len(area.X))
		outline := plot.Layer{Mark: plot.Line, Style: area.Style, X: area.X}
		for i, density := range area.Y {
			outline.Y = append(outline.Y, base[i]+scale*density)
		}
		start, _ := slices.BinarySearch(area.X, area.From)
		end, _ := slices.BinarySearch(area.X, area.To)
		hdi := plot.Layer{
			Mark: plot.Band, Style: area.Style, X: area.X[start:end], Low: base[start:end], High: outline.Y[start:end],
		}
		rows = append(rows, hdi, outline)
		names = append(names, area.Label)
	}
	chart.Y = plot.Axis{Min: -bottomMargin, Max: float64(len(names)), Names: names}
	chart.Layers = append(rows, slices.DeleteFunc(slices.Clone(chart.Layers), isArea)...)
	return chart
}
