package explore

import (
	"image"
	"slices"

	"overlook/ui/widget"
)

// Sizes in cells.
const (
	borderWidth        = 2
	minRatioWidth      = 34
	minBottomHeight    = 10
	minFieldHeight     = 15 // of a display whose bars are easy to tell apart
	compactFieldHeight = 10
	minListHeight      = 4
	minThreeRowHeight  = 40
)

// measureFieldPane returns the size of a pane whose field is at most maxHeight rows high.
func (s *Screen) measureFieldPane(maxHeight int) image.Point {
	height := fitFieldHeight(s.selectShownDisplay(), maxHeight)
	return image.Pt(2*height+borderWidth, height+borderWidth)
}

// computeMaxFieldHeight returns the height that two fields can have beside the ratio and above the posterior.
func computeMaxFieldHeight(body image.Rectangle) int {
	const bottomPercent = 34
	bottomHeight := max(minBottomHeight, body.Dy()*bottomPercent/100)
	return min(body.Dy()-bottomHeight-borderWidth, ((body.Dx()-minRatioWidth)/2-borderWidth)/2)
}

// overviewBounds holds the bounds of the panes that show outside the inspector.
// The editor's pane replaces those that it overlaps.
type overviewBounds struct{ display, saliency, ratio, saccades, posterior, editor image.Rectangle }

// LayOut implements screen.Screen.
func (s *Screen) LayOut(body image.Rectangle) []widget.Page {
	if s.isInspecting {
		return s.layOutInspector(body)
	}
	sentence, rest := widget.SplitTop(body, 1)
	var bounds overviewBounds
	switch {
	case computeMaxFieldHeight(rest) >= minFieldHeight:
		bounds = s.layOutWide(rest)
	case rest.Dy() >= minThreeRowHeight:
		bounds = s.layOutTall(rest)
	default:
		bounds = s.layOutCompact(rest)
	}
	drawRatio := func(f widget.Frame) {
		// Only a small window, which shows one pane at a time, moves the pane and keeps it smaller than body.
		if f.Bounds() != bounds.ratio && (f.W < body.Dx() || f.H < body.Dy()-borderWidth) {
			s.drawRatioWithDisplay(f)
		} else {
			s.drawRatio(f)
		}
	}
	page := widget.Page{
		widget.NewPane(ratioPane, bounds.ratio, drawRatio),
		widget.NewPane(posteriorPane, bounds.posterior, s.drawPosterior),
		widget.NewPane(displayPane, bounds.display, s.drawDisplay),
		widget.NewPane(saliencyPane, bounds.saliency, s.drawSaliency),
		widget.NewPane(saccadesPane, bounds.saccades, s.drawSaccades),
		widget.NewPane(widget.NoPane, sentence, s.drawSentence),
	}
	if s.editor.isOpen {
		page = slices.DeleteFunc(page, func(pane widget.Pane) bool { return pane.Bounds.Overlaps(bounds.editor) })
		// The display comes first, so that tab goes from it to the ratio.
		index := slices.IndexFunc(page, func(pane widget.Pane) bool { return pane.ID == displayPane })
		page = slices.Concat(page[index:index+1], page[:index], page[index+1:])
		page = append(page, widget.NewPane(editorPane, bounds.editor, s.drawEditor))
	}
	return []widget.Page{page}
}

// layOutWide puts the display, the heatmap and the ratio above the saccades and the posterior.
func (s *Screen) layOutWide(body image.Rectangle) (bounds overviewBounds) {
	size := s.measureFieldPane(computeMaxFieldHeight(body))
	top, bottom := widget.SplitTop(body, size.Y)
	bounds.display, top = widget.SplitLeft(top, size.X)
	bounds.saliency, bounds.ratio = widget.SplitLeft(top, size.X)
	bounds.saccades, bounds.posterior = widget.SplitLeft(bottom, size.X)
	if s.editor.isOpen {
		bounds.editor, bounds.posterior = widget.SplitLeft(bottom, max(size.X, minEditorWidth))
	}
	return bounds
}

// layOutTall has three rows: the display and the heatmap, the saccades and the ratio, and the posterior.
func (s *Screen) layOutTall(body image.Rectangle) (bounds overviewBounds) {
	top, rest := widget.SplitTop(body, s.measureFieldPane(min(body.Dy()/2, body.Dx()/4)-borderWidth).Y)
	bounds.display, bounds.saliency = widget.SplitLeft(top, body.Dx()/2)
	middle, bottom := widget.SplitTop(rest, rest.Dy()/2)
	bounds.saccades, bounds.ratio = widget.SplitLeft(middle, body.Dx()/2)
	bounds.posterior = bottom
	bounds.editor = bounds.saccades
	return bounds
}

// layOutCompact keeps the display large, and puts a smaller heatmap and the posterior above the ratio.
func (s *Screen) layOutCompact(body image.Rectangle) (bounds overviewBounds) {
	left, right := widget.SplitLeft(body, 2*minFieldHeight+borderWidth)
	bounds.display, bounds.saccades = widget.SplitTop(left, s.measureFieldPane(minFieldHeight).Y)
	top, bottom := widget.SplitTop(right, compactFieldHeight+borderWidth)
	bounds.saliency, bounds.posterior = widget.SplitLeft(top, 2*compactFieldHeight+borderWidth)
	bounds.ratio = bottom
	bounds.editor = top
	return bounds
}

// selectSubframe returns an unfocused frame for a part of f.
func selectSubframe(f widget.Frame, bounds image.Rectangle) widget.Frame {
	return widget.Frame{Canvas: widget.Crop(f.Canvas, bounds), Regions: f.Regions}
}

// drawRatioWithDisplay shows what the slider does in a window that has room for only one pane.
func (s *Screen) drawRatioWithDisplay(f widget.Frame) {
	size := s.measureFieldPane(min(f.H-borderWidth, (f.W-minRatioWidth-borderWidth)/2))
	if size.Y < compactFieldHeight {
		s.drawRatio(f)
		return
	}
	left, right := widget.SplitLeft(image.Rect(0, 0, f.W, f.H), size.X)
	s.drawDisplayColumn(selectSubframe(f, left), size.Y)
	f.Canvas = widget.Crop(f.Canvas, right)
	s.drawRatio(f)
}

// drawDisplayColumn draws the display in displayHeight rows and, if there is room, the saccades below it.
func (s *Screen) drawDisplayColumn(f widget.Frame, displayHeight int) {
	if f.H-displayHeight < minListHeight {
		s.drawDisplay(f)
		return
	}
	top, bottom := widget.SplitTop(image.Rect(0, 0, f.W, f.H), displayHeight)
	s.drawDisplay(selectSubframe(f, top))
	s.drawSaccades(selectSubframe(f, bottom))
}
