package canvas

// These shapes are drawn in pixels where the canvas has graphics, and else in glyphs.

// Position is a point on a canvas: from 0 to 1 across it, and from 0 to 1 down it.
type Position struct{ X, Y float64 }

// DrawPath joins positions with straight lines.
func (c Canvas) DrawPath(positions []Position, color Color) {
	const lineWidth = 1.6
	for i := 1; i < len(positions); i++ {
		start, end := positions[i-1], positions[i]
		if c.HasGraphics() {
			p := c.NewPainter()
			p.StrokeSegment(start.X*p.Width, start.Y*p.Height, end.X*p.Width, end.Y*p.Height, lineWidth*p.Unit, color)
			continue
		}
		width, height := float64(dotColumnCount*c.W), float64(dotRowCount*c.H)
		setDot := func(x, y int) { c.SetDot(x, y, color) }
		RasterizeLine(start.X*width, start.Y*height, end.X*width, end.Y*height, setDot)
	}
}

// DrawImage fills the canvas with an image of the given size. sample returns the color and the level,
// from 0 to 1, that represent a rectangle of the image. In pixels that rectangle may be smaller than
// one of the image's, so sample should interpolate; and the zero Color is left transparent. Without
// color, the level selects a shade.
func (c Canvas) DrawImage(width, height int, sample func(left, top, right, bottom float64) (Color, float64)) {
	columnCount, rowCount := c.W, 2*c.H
	var p *Painter
	if c.HasGraphics() {
		p = c.NewPainter()
		columnCount, rowCount = p.bounds.Dx(), p.bounds.Dy()
	}
	stepX, stepY := float64(width)/float64(columnCount), float64(height)/float64(rowCount)
	sampleAt := func(x, y int) (Color, float64) {
		return sample(float64(x)*stepX, float64(y)*stepY, float64(x+1)*stepX, float64(y+1)*stepY)
	}
	if p == nil {
		c.DrawRaster(sampleAt)
		return
	}
	for y := range rowCount {
		for x := range columnCount {
			if color, _ := sampleAt(x, y); color != 0 {
				p.BlendPixel(x, y, color, 1)
			}
		}
	}
}
