package explore

import (
	"cmp"
	"slices"

	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// drawCrossoverPlot draws the items' saliency against the ratio, with the slider on its axis.
func (s *Screen) drawCrossoverPlot(regions *widget.Regions, c canvas.Canvas) {
	const entryWidth, minHeightForBand = 11, 14
	state := &s.search.State
	sliders := s.newSingleSliderGroup(ratioSliderIndex)
	chart := figure.NewCrossoverPlot(state.Display, state.StandardScores, s.findSelectedIndex())
	if !c.HasGraphics() && c.H < minHeightForBand { // whole cells would overstate the distractors' range
		chart.Layers = chart.Layers[1:]
	}
	label := canvas.SelectFitting(c.W-entryWidth*len(chart.Layers), "saliency in SDs above the mean", chart.Y.Label)
	x := c.Print(0, 0, c.DimStyle(), cmp.Or(label, "z"))
	var cursors []plot.Layer
	for _, layer := range slices.Backward(chart.Layers) {
		entry := string(layer.Style.Marker()) + " " + layer.Label
		if layer.Mark == plot.Band {
			entry = "░ " + layer.Label
		} else {
			cursors = append(cursors, s.newCursor(layer))
		}
		if x+2+canvas.Width(entry) <= c.W {
			x = c.Print(x+2, 0, layer.Style.NewTextStyle(c.Theme), entry)
		}
	}
	chart.Layers = append(chart.Layers, cursors...)
	if s.hasCrossover() {
		label := "crossover " + report.FormatRatio(state.Crossover)
		chart.Layers = append(chart.Layers, plot.Layer{Mark: plot.Rule, From: state.Crossover, Label: label})
	}
	area := c.SubCanvas(0, 1, c.W, c.H-3)
	drawCurve(area, chart, chart.Y.Ticks(max(2, area.H/3)))
	sliders.MakeDraggable(regions, cropCurveField(area), 0)
	s.drawRatioTrack(regions, c.Row(c.H-2), sliders, "ratio")
	figure.RatioAxis.DrawTicks(cropCurveField(c.Row(c.H-1)), c.DimStyle())
}
