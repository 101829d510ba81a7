package canvas

import "math"

// Figure is the outline of a Shape.
type Figure int

// The figures.
const (
	BarFigure Figure = iota
	DiscFigure
	DiamondFigure
	CrossFigure
)

// Shape is a filled figure within a square.
type Shape struct {
	Figure Figure
	Center Position
	Size   float64 // the square's side, relative to the canvas's shorter side
	Angle  float64 // of a bar, in degrees clockwise from vertical
	Color  Color
}

// The radii of the figures, relative to their square's side.
const discRadius, diamondRadius = 0.3, 0.39

// DrawBar draws a bar through the middle of the canvas, at an angle in degrees clockwise from vertical.
func (c Canvas) DrawBar(angle float64, color Color) {
	c.DrawShape(Shape{Center: Position{X: 0.5, Y: 0.5}, Size: 1, Angle: angle, Color: color})
}

// DrawShape draws in pixels where the canvas has graphics, and else in dots or as one glyph.
func (c Canvas) DrawShape(shape Shape) {
	// Between these sizes, in dots, an item has a character of its own but too few dots for an outline.
	const minGlyphSize, maxGlyphSize = 3.9, 10
	const minOutlineSize = 5 // below which neighbors would touch
	size := shape.Size * float64(min(dotColumnCount*c.W, dotRowCount*c.H))
	switch {
	case c.HasGraphics():
		c.NewPainter().paintShape(shape)
	case shape.Figure != BarFigure && size >= minGlyphSize && size <= maxGlyphSize:
		glyph := [...]rune{DiscFigure: '●', DiamondFigure: '◆', CrossFigure: '+'}[shape.Figure]
		c.Set(int(shape.Center.X*float64(c.W)), int(shape.Center.Y*float64(c.H)), glyph, Style{Fg: shape.Color})
	case size < minOutlineSize:
		c.drawShapeAsLine(shape, size)
	default:
		c.drawShapeInDots(shape, size)
	}
}

func (p *Painter) paintShape(shape Shape) {
	const halfLength, halfThickness = 0.38, 0.07 // of a bar, relative to its square's side
	size := shape.Size * min(p.Width, p.Height)
	x, y := shape.Center.X*p.Width, shape.Center.Y*p.Height
	strokeBar := func(angle float64) {
		sin, cos := math.Sincos(angle * math.Pi / 180)
		reach := size * (halfLength - halfThickness)
		p.StrokeSegment(x-reach*sin, y+reach*cos, x+reach*sin, y-reach*cos, 2*halfThickness*size, shape.Color)
	}
	switch shape.Figure {
	case BarFigure:
		strokeBar(shape.Angle)
	case DiscFigure:
		p.FillDisc(x, y, discRadius*size, shape.Color)
	case DiamondFigure:
		p.FillShape(x, y, diamondRadius*size, shape.Color, func(dx, dy float64) float64 {
			return (math.Abs(dx) + math.Abs(dy) - diamondRadius*size) / math.Sqrt2
		})
	case CrossFigure:
		strokeBar(0)
		strokeBar(90)
	}
}

// drawShapeAsLine draws a bar as a thin line that leaves a gap of one dot in a square of size dots,
// and any other figure as one dot.
func (c Canvas) drawShapeAsLine(shape Shape, size float64) {
	const roundingError = 1e-9
	dotCount := 1
	if shape.Figure == BarFigure {
		dotCount = max(1, int(size+roundingError)-1)
	}
	sin, cos := math.Sincos(shape.Angle * math.Pi / 180)
	stepX, stepY := sin/max(math.Abs(sin), math.Abs(cos)), -cos/max(math.Abs(sin), math.Abs(cos))
	startX := int(shape.Center.X*float64(dotColumnCount*c.W) - stepX*float64(dotCount-1)/2 - roundingError)
	startY := int(shape.Center.Y*float64(dotRowCount*c.H) - stepY*float64(dotCount-1)/2 - roundingError)
	for i := range dotCount {
		c.SetDot(startX+int(math.Round(stepX*float64(i))), startY+int(math.Round(stepY*float64(i))), shape.Color)
	}
}

// drawShapeInDots takes the side of the shape's square in dots.
func (c Canvas) drawShapeInDots(shape Shape, size float64) {
	centerX := math.Round(shape.Center.X * float64(dotColumnCount*c.W))
	centerY := math.Round(shape.Center.Y * float64(dotRowCount*c.H))
	containsOffset := c.newOutlineTest(shape, size)
	radius := int(size/2) + 2
	for y := int(centerY) - radius; y < int(centerY)+radius; y++ {
		for x := int(centerX) - radius; x < int(centerX)+radius; x++ {
			dx, dy := float64(x)+0.5-centerX, float64(y)+0.5-centerY
			if !c.HasBraille { // a half block covers 2 × 2 dots
				dx, dy = float64(x|1)-centerX, float64(y|1)-centerY
			}
			if containsOffset(dx, dy) {
				c.SetDot(x, y, shape.Color)
			}
		}
	}
}

// newOutlineTest returns a function that reports whether an offset from the shape's center, in dots, is inside it.
func (c Canvas) newOutlineTest(shape Shape, size float64) func(dx, dy float64) bool {
	const brailleLength, blockLength, relativeThickness = 0.42, 0.33, 1.0 / 16 // relative to size
	const minBrailleThickness, minBlockThickness = 0.8, 1.05                   // in dots
	length := brailleLength * size
	thickness := max(minBrailleThickness, relativeThickness*size)
	if !c.HasBraille {
		length = blockLength * size
		thickness = max(minBlockThickness, thickness)
	}
	isInBar := func(axial, lateral float64) bool { return math.Abs(axial) <= length && math.Abs(lateral) <= thickness }
	switch shape.Figure {
	case DiscFigure:
		return func(dx, dy float64) bool { return math.Hypot(dx, dy) <= max(1.2*thickness, 0.8*length) }
	case DiamondFigure:
		return func(dx, dy float64) bool { return math.Abs(dx)+math.Abs(dy) <= max(2*thickness, length) }
	case CrossFigure:
		return func(dx, dy float64) bool { return isInBar(dx, dy) || isInBar(dy, dx) }
	default:
		sin, cos := math.Sincos(shape.Angle * math.Pi / 180)
		return func(dx, dy float64) bool { return isInBar(dx*sin-dy*cos, dx*cos+dy*sin) }
	}
}
