package explore

import (
	"slices"

	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/widget"
)

// drawBeliefs plots the beliefs about each channel or, on pixels, about the filters with the largest effect.
func (s *Screen) drawBeliefs(f widget.Frame) {
	const filterCount, minColumnCount = 8, 4
	contributions := s.listContributions(s.findSelectedIndex())
	if s.search.State.Settings.UsesPixels {
		contributions = contributions[:filterCount]
	}
	columnCount := minColumnCount
	if len(contributions)%columnCount != 0 {
		columnCount++
	}
	rowCount := (len(contributions) + columnCount - 1) / columnCount
	c := f.Inset(1)
	top := s.drawBeliefLegend(c)
	grid := c.SubCanvas(0, top, c.W+1, c.H-top-1)
	beliefs := s.search.State.Observer.ListBeliefs()
	for i, contribution := range contributions {
		index := slices.IndexFunc(beliefs, func(b saliency.FeatureBelief) bool { return b.Name == contribution.Name })
		tile := widget.CropTile(grid, columnCount, rowCount, i)
		s.drawBelief(tile.SubCanvas(0, 0, tile.W-2, tile.H), beliefs[index], contribution.Value)
	}
	s.newSingleSliderGroup(practiceSliderIndex).Draw(f.Regions, c.Row(c.H-1), 0, sliderNameWidth)
}

// drawBeliefLegend returns the number of rows that it used.
func (s *Screen) drawBeliefLegend(c canvas.Canvas) int {
	meaning := "0.5 is no contrast"
	if s.search.State.Settings.UsesPixels {
		meaning = "0 is no response"
	}
	c.Print(0, 0, c.DimStyle(), canvas.SelectFitting(c.W,
		"Practice sharpens the Beta belief about each feature; "+meaning+".", "Beta beliefs; "+meaning+"."))
	x := c.Print(0, 1, figure.TargetStyle.NewTextStyle(c.Theme), "▒ target")
	x = c.Print(x+2, 1, figure.DistractorStyle.NewTextStyle(c.Theme), "─ others")
	x = c.Print(x+2, 1, c.DimStyle(), "┄ prior")
	c.Print(x+2, 1, c.TextStyle(), "┊ this "+s.search.State.Display.Items[s.findSelectedIndex()].Shape.String())
	return 2
}

func (s *Screen) drawBelief(c canvas.Canvas, belief saliency.FeatureBelief, observedValue float64) {
	const minSpacedHeight = 10
	if c.H >= minSpacedHeight {
		c = c.SubCanvas(0, 1, c.W, c.H-1)
	}
	c = s.motion.SelectCanvas(c)
	c.Print(0, 0, c.BoldStyle(), belief.Name)
	figure.NewBeliefPlot(belief, observedValue).DrawField(c.SubCanvas(0, 1, c.W, c.H-2))
	c.Print(0, c.H-1, c.DimStyle(), "0")
	c.Print(c.W/2-1, c.H-1, c.DimStyle(), ".5")
	c.PrintRight(c.W, c.H-1, c.DimStyle(), "1")
}
