package chains

import (
	"image"

	"overlook/ui/screen"
	"overlook/ui/widget"
)

const (
	jointPane widget.PaneID = iota + 1
	tracePane
	rHatPane
	essPane
	densityPane
	autocorrelationPane
)

// LayOut implements screen.Screen. A window that is not large moves two panes to a second page.
func (s *Screen) LayOut(body image.Rectangle) []widget.Page {
	const largeWidth, largeHeight, stripHeight, jointPercent = 110, 32, 4, 46
	plots, stripBounds := widget.SplitTop(body, body.Dy()-stripHeight)
	strip := widget.NewPane(widget.NoPane, stripBounds, s.drawStrip)
	left, right := widget.SplitLeft(plots, plots.Dx()*jointPercent/100)
	joint := s.newPane(jointPane, left, s.drawJoint)
	if body.Dx() >= largeWidth && body.Dy() >= largeHeight {
		return []widget.Page{{
			joint,
			s.newPane(tracePane, widget.SelectTile(right, 1, 3, 0), s.drawTrace),
			s.newPane(rHatPane, widget.SelectTile(right, 2, 3, 2), s.drawRHat),
			s.newPane(essPane, widget.SelectTile(right, 2, 3, 3), s.drawESS),
			s.newPane(densityPane, widget.SelectTile(right, 2, 3, 4), s.drawDensities),
			s.newPane(autocorrelationPane, widget.SelectTile(right, 2, 3, 5), s.drawAutocorrelation),
			strip,
		}}
	}
	return []widget.Page{
		{
			joint,
			s.newPane(tracePane, widget.SelectTile(right, 1, 2, 0), s.drawTrace),
			s.newPane(rHatPane, widget.SelectTile(right, 2, 2, 2), s.drawRHat),
			s.newPane(essPane, widget.SelectTile(right, 2, 2, 3), s.drawESS),
			strip,
		},
		{
			s.newPane(densityPane, widget.SelectTile(plots, 2, 1, 0), s.drawDensities),
			s.newPane(autocorrelationPane, widget.SelectTile(plots, 2, 1, 1), s.drawAutocorrelation),
			strip,
		},
	}
}

// newPane returns a pane that calls draw once the chains have started.
func (s *Screen) newPane(id widget.PaneID, bounds image.Rectangle, draw func(widget.Frame)) widget.Pane {
	return widget.NewPane(id, bounds, func(f widget.Frame) {
		if s.run.HasResult() {
			draw(f)
			return
		}
		f.DrawBorder("Chains")
		screen.DrawLoadingState(f.Inset(1), s.workspace.Fit)
	})
}

// drawStrip draws the explanation above the slider.
func (s *Screen) drawStrip(f widget.Frame) {
	const nameWidth, maxSliderWidth = 9, 70
	c := f.SubCanvas(1, 0, f.W-2, f.H)
	if s.run.HasResult() {
		text := c.SubCanvas(0, 0, c.W, c.H-1)
		status, style := s.describeStatus(c.Theme)
		y := text.PrintParagraph(0, style, status)
		text.PrintParagraph(y, c.TextStyle(), s.explainFocus())
	}
	s.sliders.Draw(f.Regions, c.SubCanvas(0, c.H-1, min(c.W, maxSliderWidth), 1), 0, nameWidth)
	if note := "changes this screen only"; c.W > maxSliderWidth+len(note) {
		c.PrintRight(c.W, c.H-1, c.DimStyle(), note)
	}
}
