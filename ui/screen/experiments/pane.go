package experiments

import (
	"fmt"
	"image"
	"math"

	"overlook/ui/canvas"
	"overlook/ui/plot"
	"overlook/ui/widget"
)

// drawPanel draws a thumbnail with its conditions above the plot or, in a wide pane, beside it.
func (s *Screen) drawPanel(f widget.Frame, p *panel, chart plot.Plot) {
	const (
		minPlotHeight, minTallHeight, maxThumbnailHeight, listHeight = 10, 28, 12, 6
		sidebarWidth, wrappedListWidth                               = 23, 16
		minSidebarAspect                                             = 3.9 // in columns per row
	)
	f.DrawBorder(chart.Title)
	c := f.Inset(1)
	thumbnailHeight := minItemHeight * miniatureGridSize
	var list, field canvas.Canvas
	if float64(c.W) >= minSidebarAspect*float64(c.H) {
		thumbnailHeight = widget.Clamp(c.H-listHeight, thumbnailHeight, sidebarWidth/2)
		list = c.SubCanvas(0, thumbnailHeight, sidebarWidth, c.H)
		field = c.SubCanvas(sidebarWidth+1, 0, c.W, c.H)
	} else {
		listWidth := sidebarWidth
		if c.H >= minTallHeight { // labels have rows to wrap into
			listWidth = wrappedListWidth
		}
		maxHeight := min(maxThumbnailHeight, c.H-minPlotHeight, c.H*2/5, (c.W-listWidth)/2)
		thumbnailHeight = max(thumbnailHeight, maxHeight)
		thumbnailHeight -= thumbnailHeight % minItemHeight
		list = c.SubCanvas(2*thumbnailHeight+1, 0, c.W, thumbnailHeight)
		field = c.SubCanvas(0, thumbnailHeight, c.W, c.H)
		if field.H > minPlotHeight {
			field = field.SubCanvas(0, 1, field.W, field.H)
		}
	}
	thumbnail := c.SubCanvas(0, 0, 2*thumbnailHeight, thumbnailHeight)
	drawThumbnail(thumbnail, p.getSelectedCondition().scene, s.workspace.Search.Settings.Seed)
	drawConditions(f, list, p)
	field = p.adaptPlot(chart).Draw(s.motion.SelectCanvas(field))
	if p.isConditionOnXAxis {
		f.OnDrag(field, func(position image.Point) {
			p.selectNearestCondition(chart.X, (float64(position.X)+0.5)/float64(field.W))
		})
	}
	f.OnClick(thumbnail, func() { s.openScene(p) })
	if f.IsFocused {
		f.DrawCaption("o opens it in Explore")
		f.OnClick(f.Row(f.H-1), func() { s.openScene(p) })
	}
}

// selectNearestCondition takes a position along axis, from 0 to 1.
func (p *panel) selectNearestCondition(axis plot.Axis, position float64) {
	computeDistance := func(c condition) float64 { return math.Abs(axis.Position(c.x) - position) }
	for i, c := range p.conditions {
		if computeDistance(c) < computeDistance(p.getSelectedCondition()) {
			p.selectedIndex = i
		}
	}
}

// drawConditions lists a panel's series as a legend, or else describes the one scene in the thumbnail.
func drawConditions(f widget.Frame, c canvas.Canvas, p *panel) {
	if !p.hasSeriesLegend() {
		y := c.PrintParagraph(0, c.BoldStyle(), p.getSelectedCondition().label)
		if p.isConditionOnXAxis {
			c.Print(0, y, c.DimStyle(), fmt.Sprintf("┊ display %d of %d", p.selectedIndex+1, len(p.conditions)))
			f.OnClick(c, func() { p.moveSelection(1) })
		}
		return
	}
	const markerWidth = 3
	y := 0
	for i, condition := range p.conditions {
		series := plot.SeriesStyle(i)
		style := series.NewTextStyle(c.Theme)
		style.Bold = i == p.selectedIndex
		if i == p.selectedIndex {
			c.Set(0, y, '▸', c.TextStyle())
		}
		c.Set(1, y, series.Marker(), style)
		endY := c.SubCanvas(markerWidth, 0, c.W, c.H).PrintParagraph(y, style, condition.label)
		f.OnClick(c.SubCanvas(0, y, c.W, endY-y), func() { p.selectedIndex = i })
		y = endY
	}
}

func (p *panel) moveSelection(direction int) {
	p.selectedIndex = widget.WrapIndex(p.selectedIndex+direction, len(p.conditions))
}
