package canvas

import (
	"cmp"
	"image"
	"math"
)

// Painter draws anti-aliased shapes on a canvas that has graphics. Coordinates are in pixels from
// the canvas's top left corner, and drawing outside it does nothing.
type Painter struct {
	Width, Height float64
	// Unit is the width of a thin line, which grows with the size of the font.
	Unit float64

	canvas Canvas
	bounds image.Rectangle // in the surface's pixels
}

// NewPainter requires HasGraphics.
func (c Canvas) NewPainter() *Painter {
	const typicalCellHeight = 20
	bounds := c.surface.convertToPixels(c.Bounds())
	return &Painter{
		Width:  float64(bounds.Dx()),
		Height: float64(bounds.Dy()),
		Unit:   max(1, float64(c.surface.cellSize.Y)/typicalCellHeight),
		canvas: c,
		bounds: bounds,
	}
}

// opacityLevelCount limits the number of distinct blends, because sixel has only 256 colors to a tile.
const opacityLevelCount = 16

// BlendPixel paints one pixel with an opacity from 0 to 1. Not every image protocol has partial
// transparency, so the first paint on a pixel is blended with the cell's background here.
func (p *Painter) BlendPixel(x, y int, paint Color, opacity float64) {
	x, y = x+p.bounds.Min.X, y+p.bounds.Min.Y
	level := int(opacity*opacityLevelCount + 0.5)
	if level <= 0 || !image.Pt(x, y).In(p.bounds) {
		return
	}
	s := p.canvas.surface
	target := &p.canvas.cells[s.rows[y]*p.canvas.stride+s.columns[x]]
	if !target.isPainted {
		s.clearCell(s.columns[x], s.rows[y])
		*target = cell{glyph: ' ', isPainted: true, Style: Style{Bg: target.Bg}}
	}
	pixel := (*[4]byte)(s.pixels.Pix[s.pixels.PixOffset(x, y):])
	source := paint.RGBA()
	if level >= opacityLevelCount {
		*pixel = [4]byte{source.R, source.G, source.B, source.A}
		return
	}
	if pixel[3] == 0 {
		background := cmp.Or(target.Bg, p.canvas.WindowBackground).RGBA()
		*pixel = [4]byte{background.R, background.G, background.B, background.A}
	}
	for i, channel := range [3]byte{source.R, source.G, source.B} {
		pixel[i] = byte(int(pixel[i]) + (int(channel)-int(pixel[i]))*level/opacityLevelCount)
	}
}

// FillShape fills the points within radius of (centerX, centerY) at which computeDistance, given
// their offset from that center, is negative. Its result must be in pixels, for the anti-aliasing.
func (p *Painter) FillShape(
	centerX, centerY, radius float64, paint Color, computeDistance func(dx, dy float64) float64,
) {
	if !(math.Abs(centerX) < p.Width+radius && math.Abs(centerY) < p.Height+radius) { // NaN too
		return
	}
	for y := int(centerY - radius - 1); y <= int(centerY+radius+1); y++ {
		for x := int(centerX - radius - 1); x <= int(centerX+radius+1); x++ {
			p.BlendPixel(x, y, paint, 0.5-computeDistance(float64(x)+0.5-centerX, float64(y)+0.5-centerY))
		}
	}
}

// FillDisc fills a circle.
func (p *Painter) FillDisc(centerX, centerY, radius float64, paint Color) {
	computeDistance := func(dx, dy float64) float64 { return math.Sqrt(dx*dx+dy*dy) - radius }
	p.FillShape(centerX, centerY, radius, paint, computeDistance)
}

// FillColumn fills one column of pixels between two heights.
func (p *Painter) FillColumn(x int, top, bottom float64, paint Color, opacity float64) {
	top, bottom = max(0, top), min(p.Height, bottom)
	for y := math.Floor(top); y < bottom; y++ {
		p.BlendPixel(x, int(y), paint, opacity*(min(bottom, y+1)-max(top, y)))
	}
}

// StrokeSegment draws a line with round ends.
func (p *Painter) StrokeSegment(x0, y0, x1, y1, width float64, paint Color) {
	const maxLength, minSquaredLength = 1e6, 1e-12
	dx, dy := x1-x0, y1-y0
	squaredLength := dx*dx + dy*dy
	if !(squaredLength < maxLength*maxLength) {
		return
	}
	radius := width/2 + 0.5
	inverse := 1 / max(squaredLength, minSquaredLength)
	// Each row is visited only where the line passes near it.
	for y := max(0, math.Floor(min(y0, y1)-radius)); y < min(p.Height, max(y0, y1)+radius); y++ {
		start, end := 0.0, 1.0
		if math.Abs(dy) > radius {
			start, end = min(max((y-radius-y0)/dy, 0), 1), min(max((y+1+radius-y0)/dy, 0), 1)
		}
		left, right := x0+min(start*dx, end*dx)-radius, x0+max(start*dx, end*dx)+radius
		for x := max(0, math.Floor(left)); x < min(p.Width, right); x++ {
			offsetX, offsetY := x+0.5-x0, y+0.5-y0
			projection := (offsetX*dx + offsetY*dy) * inverse
			if projection < 0 {
				projection = 0
			} else if projection > 1 {
				projection = 1
			}
			offsetX, offsetY = offsetX-projection*dx, offsetY-projection*dy
			if squared := offsetX*offsetX + offsetY*offsetY; squared < radius*radius {
				p.BlendPixel(int(x), int(y), paint, radius-math.Sqrt(squared))
			}
		}
	}
}
