package canvas

import "math"

// DrawOutline draws a rectangle between two corners. An edge in the background color sets it off from an image.
func (c Canvas) DrawOutline(topLeft, bottomRight Position, color Color) {
	if c.HasGraphics() {
		const edgeWidth, lineWidth = 4.5, 2.5 // in units
		p := c.NewPainter()
		p.strokeRectangle(topLeft, bottomRight, edgeWidth*p.Unit, c.WindowBackground)
		p.strokeRectangle(topLeft, bottomRight, lineWidth*p.Unit, color)
		return
	}
	left, right := findOutlineCells(topLeft.X, bottomRight.X, c.W)
	top, bottom := findOutlineCells(topLeft.Y, bottomRight.Y, c.H)
	style := Style{Fg: color, Bg: c.WindowBackground, Bold: true}
	for x := left; x <= right; x++ {
		c.Set(x, top, '━', style)
		c.Set(x, bottom, '━', style)
	}
	for y := top; y <= bottom; y++ {
		c.Set(left, y, '┃', style)
		c.Set(right, y, '┃', style)
	}
	c.Set(left, top, '┏', style)
	c.Set(right, top, '┓', style)
	c.Set(left, bottom, '┗', style)
	c.Set(right, bottom, '┛', style)
}

// findOutlineCells returns the cells just before and after an interval, within cellCount cells. A glyph fills its
// cell, so an outline on the interval's own cells would hide what it marks.
func findOutlineCells(start, end float64, cellCount int) (before, after int) {
	first := int(math.Round(start * float64(cellCount)))
	after = max(first+1, int(math.Round(end*float64(cellCount))))
	return max(0, first-1), min(after, cellCount-1)
}

func (p *Painter) strokeRectangle(topLeft, bottomRight Position, width float64, color Color) {
	left, right := topLeft.X*p.Width, bottomRight.X*p.Width
	top, bottom := topLeft.Y*p.Height, bottomRight.Y*p.Height
	p.StrokeSegment(left, top, right, top, width, color)
	p.StrokeSegment(right, top, right, bottom, width, color)
	p.StrokeSegment(right, bottom, left, bottom, width, color)
	p.StrokeSegment(left, bottom, left, top, width, color)
}
