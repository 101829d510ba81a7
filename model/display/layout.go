package display

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

// Limits on a layout.
const (
	MinCellCount     = 2
	MaxGridSide      = 32
	MaxRingCellCount = 64
)

// Layout is the set of cells that items can occupy: a grid, or a ring. A ring has one row, whose
// columns are equally spaced and run clockwise from the top.
type Layout struct {
	RowCount, ColumnCount int
	IsRing                bool
}

// Cell is a 0-based position in a layout.
type Cell struct{ Row, Column int }

// NewGrid returns a grid layout.
func NewGrid(rowCount, columnCount int) Layout {
	return Layout{RowCount: rowCount, ColumnCount: columnCount}
}

// NewRing returns a ring layout.
func NewRing(cellCount int) Layout { return Layout{RowCount: 1, ColumnCount: cellCount, IsRing: true} }

// ParseLayout parses ROWSxCOLUMNS or ringN, and validates the result.
func ParseLayout(text string) (Layout, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	rowText, columnText, _ := strings.Cut(name, "x")
	countText, isRing := strings.CutPrefix(name, "ring")
	if isRing {
		rowText, columnText = "1", countText
	}
	rowCount, rowErr := strconv.Atoi(rowText)
	columnCount, columnErr := strconv.Atoi(columnText)
	if rowErr != nil || columnErr != nil {
		return Layout{}, fmt.Errorf("%q is not a layout: expected ROWSxCOLUMNS or ringN, such as 5x5 or ring8", text)
	}
	layout := Layout{RowCount: rowCount, ColumnCount: columnCount, IsRing: isRing}
	return layout, layout.Validate()
}

// Validate returns an error if the layout exceeds a limit.
func (l Layout) Validate() error {
	if l.IsRing {
		if l.RowCount != 1 || l.ColumnCount < MinCellCount || l.ColumnCount > MaxRingCellCount {
			return fmt.Errorf("invalid layout %s: expected %d to %d cells", l, MinCellCount, MaxRingCellCount)
		}
		return nil
	}
	hasValidSides := min(l.RowCount, l.ColumnCount) >= 1 && max(l.RowCount, l.ColumnCount) <= MaxGridSide
	if !hasValidSides || l.CellCount() < MinCellCount {
		return fmt.Errorf("invalid layout %s: expected 1 to %d rows and columns, and at least %d cells",
			l, MaxGridSide, MinCellCount)
	}
	return nil
}

// String is the inverse of ParseLayout.
func (l Layout) String() string {
	if l.IsRing {
		return fmt.Sprintf("ring%d", l.ColumnCount)
	}
	return fmt.Sprintf("%dx%d", l.RowCount, l.ColumnCount)
}

// CellCount returns the number of cells.
func (l Layout) CellCount() int { return l.RowCount * l.ColumnCount }

// Contains reports whether the layout has cell.
func (l Layout) Contains(cell Cell) bool {
	return cell.Row >= 0 && cell.Row < l.RowCount && cell.Column >= 0 && cell.Column < l.ColumnCount
}

// ComputeIndex returns the index of cell in row-major order.
func (l Layout) ComputeIndex(cell Cell) int { return cell.Row*l.ColumnCount + cell.Column }

// ComputeCell is the inverse of ComputeIndex.
func (l Layout) ComputeCell(index int) Cell {
	return Cell{Row: index / l.ColumnCount, Column: index % l.ColumnCount}
}

// ComputeSquaredDistance returns the squared distance of two cells whose rows and columns differ by
// offset. Its unit is a grid's cell, or a ring's diameter.
func (l Layout) ComputeSquaredDistance(offset Cell) float64 {
	if l.IsRing {
		chord := math.Sin(math.Pi * float64(offset.Column) / float64(l.ColumnCount))
		return chord * chord
	}
	return float64(offset.Row*offset.Row + offset.Column*offset.Column)
}

// ringSpacing is the distance of adjacent cells of a ring, in pixels. It exceeds a cell's diagonal plus
// the rounding of its position, so that each cell lies within its own sector of the ring.
const ringSpacing = 74

// computeRingRadius returns the distance of a ring's cells from its center, in pixels.
func (l Layout) computeRingRadius() float64 {
	return ringSpacing / (2 * math.Sin(math.Pi/float64(l.ColumnCount)))
}

// roundToEven returns the nearest even integer. Saliency maps have a point at every other pixel.
func roundToEven(x float64) int { return 2 * int(math.Round(x/2)) }

// MeasureImage returns the size of the rasterized layout, in pixels.
func (l Layout) MeasureImage() image.Point {
	if l.IsRing {
		sideLength := 2*roundToEven(l.computeRingRadius()) + CellSize
		return image.Pt(sideLength, sideLength)
	}
	return image.Pt(l.ColumnCount, l.RowCount).Mul(CellSize)
}

// LocateCell returns the pixels of cell. The rectangle has even coordinates, and overlaps no other cell's.
func (l Layout) LocateCell(cell Cell) image.Rectangle {
	origin := image.Pt(cell.Column, cell.Row).Mul(CellSize)
	if l.IsRing {
		radius := l.computeRingRadius()
		sin, cos := math.Sincos(2 * math.Pi * float64(cell.Column) / float64(l.ColumnCount))
		origin = image.Pt(roundToEven(radius)+roundToEven(radius*sin), roundToEven(radius)-roundToEven(radius*cos))
	}
	return image.Rect(0, 0, CellSize, CellSize).Add(origin)
}

// LocateCenter returns the pixel at the center of cell.
func (l Layout) LocateCenter(cell Cell) image.Point {
	return l.LocateCell(cell).Min.Add(image.Pt(CellSize/2, CellSize/2))
}

// FindNearestCell returns the cell whose center is nearest to pixel, which may lie outside the image.
func (l Layout) FindNearestCell(pixel image.Point) Cell {
	if !l.IsRing {
		return Cell{
			Row:    min(max(pixel.Y/CellSize, 0), l.RowCount-1),
			Column: min(max(pixel.X/CellSize, 0), l.ColumnCount-1),
		}
	}
	offset := pixel.Sub(l.MeasureImage().Div(2))
	turns := math.Atan2(float64(offset.X), float64(-offset.Y)) / (2 * math.Pi)
	return Cell{Column: int(math.Round((turns+1)*float64(l.ColumnCount))) % l.ColumnCount}
}
