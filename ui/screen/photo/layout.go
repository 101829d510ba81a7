package photo

import (
	"image"

	"overlook/ui/canvas"
	"overlook/ui/widget"
)

const (
	imagePane widget.PaneID = iota + 1
	saliencyPane
	saccadesPane
	targetPane
)

// Sizes in cells. A cell is twice as high as wide.
const (
	borderSize      = 2
	stripHeight     = 4
	minListHeight   = 6
	minListWidth    = 20
	maxImagePercent = 62 // of the width
	minImagePercent = 35
)

// LayOut implements screen.Screen. The image is on the left, and its map, the saccades and the target on the right.
func (s *Screen) LayOut(body image.Rectangle) []widget.Page {
	if !s.search.HasImage() {
		return []widget.Page{{widget.NewPane(imagePane, body, s.drawPlaceholder)}}
	}
	size := s.search.OriginalSize
	panes, strip := widget.SplitTop(body, body.Dy()-stripHeight)
	fullHeightWidth := 2*(panes.Dy()-borderSize)*size.X/size.Y + borderSize
	imageWidth := widget.Clamp(fullHeightWidth, panes.Dx()*minImagePercent/100, panes.Dx()*maxImagePercent/100)
	left, right := widget.SplitLeft(panes, imageWidth)
	fullWidthHeight := ((right.Dx()-borderSize)*size.Y/size.X+1)/2 + borderSize
	heatmap, list := widget.SplitTop(right, widget.Clamp(fullWidthHeight, minListHeight, right.Dy()-minListHeight))
	list, target := widget.SplitLeft(list, max(minListWidth, list.Dx()/2))
	return []widget.Page{{
		widget.NewPane(imagePane, left, s.drawImage),
		widget.NewPane(saliencyPane, heatmap, s.drawSaliency),
		widget.NewPane(saccadesPane, list, s.drawSaccades),
		widget.NewPane(targetPane, target, s.drawTarget),
		widget.NewPane(widget.NoPane, strip, s.drawStrip),
	}}
}

// cropToProportions returns the largest part in the middle of c that has the proportions of size, in pixels.
func cropToProportions(c canvas.Canvas, size image.Point) canvas.Canvas {
	width := widget.Clamp(2*c.H*size.X/size.Y, 1, c.W)
	height := widget.Clamp((width*size.Y/size.X+1)/2, 1, c.H)
	return c.SubCanvas((c.W-width)/2, (c.H-height)/2, width, height)
}
