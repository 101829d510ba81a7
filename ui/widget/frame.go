package widget

import (
	"fmt"

	"overlook/ui/canvas"
)

// Frame is a pane's canvas, border included, while the pane is drawn.
type Frame struct {
	canvas.Canvas
	*Regions
	IsFocused bool

	id           PaneID
	scrollOffset int
}

// DrawBorder draws the border with a title, and returns the x after the title.
func (f Frame) DrawBorder(title string) int {
	line := canvas.Style{Fg: f.Faint}
	if f.IsFocused {
		line.Fg = f.Accent
	}
	if f.IsFocused && f.Depth == canvas.NoColor {
		title = "▸ " + title
	}
	return f.DrawFrame(title, line, f.BoldStyle())
}

// CaptionMargin is the width that two corners and two spaces take from a caption.
const CaptionMargin = 4

// DrawCaption writes into the right end of the bottom border, if text fits.
func (f Frame) DrawCaption(text string) {
	if canvas.Width(text)+CaptionMargin <= f.W {
		f.PrintRight(f.W-1, f.H-1, f.DimStyle(), " "+text+" ")
	}
}

// SelectVisible returns the rowCount items to which the pane is scrolled, and at least one if there are any.
func (f Frame) SelectVisible[T any](items []T, rowCount int) []T {
	rowCount = Clamp(rowCount, min(1, len(items)), len(items))
	maxOffset := len(items) - rowCount
	f.recordScrollLimit(f.id, maxOffset)
	return items[Clamp(f.scrollOffset, 0, maxOffset):][:rowCount]
}

// DrawScrollIndicator notes in the border that only visibleCount of itemCount items show.
func (f Frame) DrawScrollIndicator(visibleCount, itemCount int) {
	if visibleCount < itemCount {
		offset := Clamp(f.scrollOffset, 0, itemCount-visibleCount)
		f.DrawCaption(fmt.Sprintf("↑↓ %d–%d of %d", offset+1, offset+visibleCount, itemCount))
	}
}
