package canvas

import (
	"image"
	"math"
)

// DrawArrows joins positions on a square canvas, leaving a gap around each of them. gap is relative
// to the canvas's side. In glyphs an arrow has no head, and skips the cells that are already drawn.
func (c Canvas) DrawArrows(positions []Position, gap float64, color Color) {
	var dots []image.Point
	for i := 1; i < len(positions); i++ {
		start, end := positions[i-1], positions[i]
		length := math.Hypot(end.X-start.X, end.Y-start.Y)
		if length <= 2*gap {
			continue
		}
		dx, dy := (end.X-start.X)*gap/length, (end.Y-start.Y)*gap/length
		start, end = Position{start.X + dx, start.Y + dy}, Position{end.X - dx, end.Y - dy}
		if c.HasGraphics() {
			c.NewPainter().strokeArrow(start, end, color)
			continue
		}
		width, height := float64(dotColumnCount*c.W), float64(dotRowCount*c.H)
		RasterizeLine(start.X*width, start.Y*height, end.X*width, end.Y*height, func(x, y int) {
			if c.IsBlank(x/dotColumnCount, y/dotRowCount, 1) {
				dots = append(dots, image.Pt(x, y))
			}
		})
	}
	for _, dot := range dots {
		c.SetDot(dot.X, dot.Y, color)
	}
}

func (p *Painter) strokeArrow(start, end Position, color Color) {
	const lineWidth, headLength, headAngle = 1.6, 8, 0.45 // in units, and in radians
	x0 := start.X * p.Width
	y0 := start.Y * p.Height
	x1 := end.X * p.Width
	y1 := end.Y * p.Height
	p.StrokeSegment(x0, y0, x1, y1, lineWidth*p.Unit, color)
	for _, angle := range []float64{-headAngle, headAngle} {
		sin, cos := math.Sincos(math.Atan2(y0-y1, x0-x1) + angle)
		p.StrokeSegment(x1, y1, x1+headLength*p.Unit*cos, y1+headLength*p.Unit*sin, lineWidth*p.Unit, color)
	}
}
