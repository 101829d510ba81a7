package explore

import (
	"image"
	"math"

	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/screen"
)

// A field is the square canvas that shows a display or its heatmap. Only this file knows where items are on it.

// measureField returns the side of the square around a rasterized layout, and the layout's offset within
// it, in pixels. The offset is a whole number of cells.
func measureField(layout display.Layout) (sideLength int, offset image.Point) {
	size := layout.MeasureImage()
	sideLength = max(size.X, size.Y)
	return sideLength, image.Pt(sideLength, sideLength).Sub(size).Div(2 * display.CellSize).Mul(display.CellSize)
}

// measureItem returns the side of an item's square, relative to the field's.
func measureItem(d display.Display) float64 {
	sideLength, _ := measureField(d.Layout)
	return display.CellSize / float64(sideLength)
}

// countItemRows returns the height of an item's square on field, in rows.
func countItemRows(field canvas.Canvas, d display.Display) float64 {
	const roundingError = 1e-9
	return measureItem(d)*float64(field.H) + roundingError
}

// locatePixel returns the position of a pixel of the rasterized display.
func locatePixel(d display.Display, pixel image.Point) canvas.Position {
	sideLength, offset := measureField(d.Layout)
	return screen.LocatePixel(pixel.Add(offset), image.Pt(sideLength, sideLength))
}

// locateCell returns the center of cell.
func locateCell(d display.Display, cell display.Cell) canvas.Position {
	return locatePixel(d, d.Layout.LocateCenter(cell))
}

// locateItem returns the center of the item at index.
func locateItem(d display.Display, index int) canvas.Position {
	return locateCell(d, d.Items[index].Cell)
}

// findNearestCell is the inverse of locateCell.
func findNearestCell(d display.Display, position canvas.Position) display.Cell {
	sideLength, offset := measureField(d.Layout)
	pixel := image.Pt(int(position.X*float64(sideLength)), int(position.Y*float64(sideLength)))
	return d.Layout.FindNearestCell(pixel.Sub(offset))
}

// padHeatmap returns a heatmap of the rasterized display, extended to the field's square.
func padHeatmap(d display.Display, heatmap saliency.Map) saliency.Map {
	const pixelsPerPoint = 2 // a map has half the resolution of its image
	if heatmap.Width == heatmap.Height {
		return heatmap
	}
	sideLength, offset := measureField(d.Layout)
	sideLength /= pixelsPerPoint
	offset = offset.Div(pixelsPerPoint)
	padded := saliency.Map{Width: sideLength, Height: sideLength, Values: make([]float32, sideLength*sideLength)}
	for y := range heatmap.Height {
		copy(padded.Values[(offset.Y+y)*sideLength+offset.X:], heatmap.Values[y*heatmap.Width:][:heatmap.Width])
	}
	return padded
}

// fitFieldHeight returns the largest height up to maxHeight that gives every item of a grid equally many
// rows. It returns maxHeight for a ring, and for a large grid that would shrink by much.
func fitFieldHeight(d display.Display, maxHeight int) int {
	const maxUnusedRowCount = 5
	gridSize := max(d.Layout.RowCount, d.Layout.ColumnCount)
	if d.Layout.IsRing || maxHeight < gridSize || maxHeight%gridSize > maxUnusedRowCount {
		return max(0, maxHeight)
	}
	return maxHeight - maxHeight%gridSize
}

// cropField returns a square of the given height in the middle of c. A cell is twice as high as wide.
func cropField(c canvas.Canvas, height int) canvas.Canvas {
	return c.SubCanvas((c.W-2*height)/2, (c.H-height)/2, 2*height, height)
}

// findCellBounds returns the part of field that shows cell, which is at least one character.
func findCellBounds(field canvas.Canvas, d display.Display, cell display.Cell) image.Rectangle {
	center := locateCell(d, cell)
	radius := measureItem(d) / 2
	findRange := func(middle float64, count int) (start, end int) {
		start = int(math.Round((middle - radius) * float64(count)))
		end = int(math.Round((middle + radius) * float64(count)))
		if start == end {
			start = int(middle * float64(count))
		}
		return start, max(start+1, end)
	}
	left, right := findRange(center.X, field.W)
	top, bottom := findRange(center.Y, field.H)
	return image.Rect(left, top, right, bottom)
}

// cropCell returns the canvas within findCellBounds.
func cropCell(field canvas.Canvas, d display.Display, cell display.Cell) canvas.Canvas {
	bounds := findCellBounds(field, d, cell)
	return field.SubCanvas(bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy())
}
