// Package widget holds the parts that screens are built from: panes, key bindings, sliders, dialogs
// and mouse regions. It knows nothing about the models.
package widget

import (
	"image"
	"slices"

	"overlook/ui/canvas"
)

// PaneID identifies a pane within one screen.
type PaneID int

// NoPane is the ID of a strip: a pane that has no border and never takes the focus.
const NoPane PaneID = 0

// Pane is a rectangle of a screen, for drawing and for the mouse alike.
type Pane struct {
	ID     PaneID
	Bounds image.Rectangle
	// Draw must not change any state.
	Draw func(Frame)
}

// NewPane returns a pane.
func NewPane(id PaneID, bounds image.Rectangle, draw func(Frame)) Pane {
	return Pane{ID: id, Bounds: bounds, Draw: draw}
}

// Page is the panes that show together. A screen that is too large for the window has several.
type Page []Pane

// Contains reports whether the page has a pane with the given ID.
func (p Page) Contains(id PaneID) bool {
	return slices.ContainsFunc(p, func(pane Pane) bool { return pane.ID == id })
}

// ListFocusOrder returns the ID of every pane that can take the focus.
func ListFocusOrder(pages []Page) []PaneID {
	var ids []PaneID
	for _, pane := range slices.Concat(pages...) {
		if pane.ID != NoPane {
			ids = append(ids, pane.ID)
		}
	}
	return ids
}

// SplitIntoSinglePanes gives each pane a page of its own that fills bounds. If keepsStrip is set,
// each also has its original page's strip at the bottom.
func SplitIntoSinglePanes(pages []Page, bounds image.Rectangle, keepsStrip bool) []Page {
	const minStripHeight = 2
	var singles []Page
	for _, page := range pages {
		paneBounds := bounds
		strips := Page{}
		stripIndex := slices.IndexFunc(page, func(pane Pane) bool { return pane.ID == NoPane })
		if stripIndex >= 0 && keepsStrip {
			strip := page[stripIndex]
			paneBounds, strip.Bounds = SplitTop(bounds, bounds.Dy()-max(minStripHeight, strip.Bounds.Dy()))
			strips = Page{strip}
		}
		for _, pane := range page {
			if pane.ID != NoPane {
				pane.Bounds = paneBounds
				singles = append(singles, append(Page{pane}, strips...))
			}
		}
	}
	return singles
}

// SplitTop splits a rectangle below its first rowCount rows.
func SplitTop(bounds image.Rectangle, rowCount int) (top, rest image.Rectangle) {
	top = bounds
	rest = bounds
	top.Max.Y = bounds.Min.Y + rowCount
	rest.Min.Y = top.Max.Y
	return top, rest
}

// SplitLeft splits a rectangle after its first columnCount columns.
func SplitLeft(bounds image.Rectangle, columnCount int) (left, rest image.Rectangle) {
	left = bounds
	rest = bounds
	left.Max.X = bounds.Min.X + columnCount
	rest.Min.X = left.Max.X
	return left, rest
}

// SelectTile returns the tile with the given index in a grid, counted row by row.
func SelectTile(bounds image.Rectangle, columnCount, rowCount, index int) image.Rectangle {
	column, row := index%columnCount, index/columnCount
	width, height := bounds.Dx(), bounds.Dy()
	tile := image.Rect(
		column*width/columnCount, row*height/rowCount, (column+1)*width/columnCount, (row+1)*height/rowCount,
	)
	return tile.Add(bounds.Min)
}

// Crop returns the part of c within bounds.
func Crop(c canvas.Canvas, bounds image.Rectangle) canvas.Canvas {
	return c.SubCanvas(bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy())
}

// CropTile returns one tile of a grid that fills c.
func CropTile(c canvas.Canvas, columnCount, rowCount, index int) canvas.Canvas {
	return Crop(c, SelectTile(image.Rect(0, 0, c.W, c.H), columnCount, rowCount, index))
}

// WrapIndex returns index modulo count, which is never negative.
func WrapIndex(index, count int) int { return (index%count + count) % count }

// Clamp returns the value within low and high that is nearest to value. If high < low, it returns low.
func Clamp(value, low, high int) int { return max(low, min(value, high)) }
