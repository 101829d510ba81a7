package canvas

import "math"

// DrawMeter draws a horizontal track across the canvas, filled from the left to a fraction from 0 to 1.
func (c Canvas) DrawMeter(fraction float64, color Color) {
	const eighthsPerCell = 8
	if c.HasGraphics() {
		c.drawMeterInPixels(fraction, color)
		return
	}
	blocks := []rune(" ▏▎▍▌▋▊▉█")
	eighthCount := int(math.Round(fraction * float64(eighthsPerCell*c.W)))
	for y := range c.H {
		for x := range c.W {
			glyph := blocks[min(max(eighthCount-eighthsPerCell*x, 0), eighthsPerCell)]
			if glyph == ' ' && c.Depth == NoColor {
				glyph = '·'
			}
			c.Set(x, y, glyph, Style{Fg: color, Bg: c.Panel})
		}
	}
}

func (c Canvas) drawMeterInPixels(fraction float64, color Color) {
	const relativeThickness = 0.7
	p := c.NewPainter()
	radius := min(relativeThickness*p.Height, p.Width) / 2
	for x := range int(p.Width) {
		// The ends are semicircles.
		overhang := max(0, radius-min(float64(x)+0.5, p.Width-float64(x)-0.5))
		halfHeight := math.Sqrt(radius*radius - overhang*overhang)
		paint := c.Panel
		if float64(x) < fraction*p.Width {
			paint = color
		}
		p.FillColumn(x, p.Height/2-halfHeight, p.Height/2+halfHeight, paint, 1)
	}
}
