package explore

import (
	"overlook/model/display"
	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// selectShownDisplay returns the evaluated display or, in the editor, the one that has every edit so far.
func (s *Screen) selectShownDisplay() display.Display {
	if s.editor.isOpen {
		return s.search.Display
	}
	return s.search.State.Display
}

func (s *Screen) drawDisplay(f widget.Frame) {
	d := s.selectShownDisplay()
	c := f.Inset(0)
	legend := newColorLegend(d)
	s.drawDisplayBorder(f, legend)
	background, selectionBackground := selectBackgrounds(f.Theme, d)
	c.Clear(background)
	field := cropField(c, fitFieldHeight(d, min(c.H, c.W/2)))
	selectedCell, hasSelection := s.findSelectedCell()
	if hasSelection {
		cropCell(field, d, selectedCell).Clear(selectionBackground)
	}
	drawItems(field, d)
	fixatedIndex := -1
	if s.editor.isOpen {
		drawEmptyCells(field, d)
	} else {
		fixatedIndex = s.drawSaccadeArrows(field)
	}
	for i := range d.Items {
		var letter string
		if d.Items[i].Role != display.Singleton {
			letter = legend.findLetter(d.Items[i].Color)
		}
		drawItemLabels(field, d, i, s.findShownRank(i), letter, screen.SelectMarkerStyle(f.Theme, i == fixatedIndex))
	}
	if hasSelection && (s.editor.isOpen || f.Depth == canvas.NoColor) {
		drawSelectionMarker(field, d, selectedCell)
	}
	s.makeItemsClickable(f.Regions, field)
}

// findSelectedCell returns the editor's cursor or the inspected item's cell, and reports whether there is either.
func (s *Screen) findSelectedCell() (cell display.Cell, hasSelection bool) {
	if s.isInspecting {
		return s.search.State.Display.Items[s.findSelectedIndex()].Cell, true
	}
	return s.findCursor(), s.editor.isOpen
}

func drawSelectionMarker(field canvas.Canvas, d display.Display, cell display.Cell) {
	style := canvas.Style{Fg: field.White, Bold: field.Depth != canvas.NoColor}
	if countItemRows(field, d) < minLabeledItemHeight {
		printBesideCell(field, d, cell, style, "▸")
		return
	}
	c := cropCell(field, d, cell)
	c.Set(0, c.H/2, '▸', style)
}

// drawEmptyCells marks where an item can be added, if the marks cannot be mistaken for items.
func drawEmptyCells(field canvas.Canvas, d display.Display) {
	if countItemRows(field, d) < 1 {
		return
	}
	style := canvas.Style{Fg: field.InactiveBar}
	if d.HasGrayBackground {
		style.Fg = field.Black
	}
	for cellIndex, itemIndex := range d.ListItemIndices() {
		if itemIndex < 0 {
			screen.Marker{Position: locateCell(d, d.Layout.ComputeCell(cellIndex)), Label: "·"}.Draw(field, style)
		}
	}
}

// findShownRank returns the number of the first fixation of the item at index, or 0 unless that is shown.
func (s *Screen) findShownRank(index int) int {
	if s.editor.isOpen || s.search.Trial.FirstFixationRanks[index] > s.playback.ShownCount {
		return 0
	}
	return s.search.Trial.FirstFixationRanks[index]
}

// findFirstDrawnFixation returns the index of the first fixation of the drawn scanpath. Of a very long
// one, which would hide the items, only the end is drawn.
func (s *Screen) findFirstDrawnFixation() int {
	const maxCompleteLength, truncatedLength = 40, 4
	if s.playback.ShownCount > maxCompleteLength {
		return s.playback.ShownCount - truncatedLength
	}
	return 0
}

// drawSaccadeArrows returns the index of the item that is fixated last, or −1.
func (s *Screen) drawSaccadeArrows(field canvas.Canvas) (fixatedIndex int) {
	const arrowGap = 0.3 // relative to an item's size
	d := s.search.State.Display
	fixatedIndex = -1
	var positions []canvas.Position
	for _, fixation := range s.search.Trial.Fixations[s.findFirstDrawnFixation():s.playback.ShownCount] {
		position := locatePixel(d, fixation.Pixel)
		if fixation.Item >= 0 { // this pane draws items without their jitter
			position = locateItem(d, fixation.Item)
		}
		positions = append(positions, position)
		fixatedIndex = fixation.Item
	}
	field.DrawArrows(positions, arrowGap*measureItem(d), field.White)
	return fixatedIndex
}

// drawDisplayBorder explains every letter on the display.
func (s *Screen) drawDisplayBorder(f widget.Frame, legend colorLegend) {
	title := "Display"
	if len(s.search.Settings.Edits) > 0 {
		title = "Edited display"
	}
	titleEnd := f.DrawBorder(title)
	if text := legend.format(f.W - titleEnd - 3); text != "" {
		f.PrintRight(f.W-1, 0, f.DimStyle(), " "+text+" ")
	}
	f.DrawCaption(formatRoleLegend(s.selectShownDisplay(), f.W-widget.CaptionMargin))
}

func formatRoleLegend(d display.Display, width int) string {
	index := d.SingletonIndex()
	if index < 0 {
		return "T target"
	}
	short := "T target  S " + d.Items[index].Color.String()
	return canvas.SelectFitting(width, short+" singleton", short)
}
