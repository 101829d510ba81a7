package plot

import (
	"image"
	"math"
	"slices"

	"overlook/ui/canvas"
)

// DrawField draws the layers alone: in pixels where the canvas has graphics, and else in glyphs.
func (p Plot) DrawField(c canvas.Canvas) {
	if c.W == 0 || c.H == 0 {
		return
	}
	if c.HasGraphics() {
		p.drawLayers(pixelPen{Painter: c.NewPainter(), theme: c.Theme})
	} else {
		p.drawAreas(c)
		for _, l := range p.Layers {
			p.drawLayerInCells(c, l)
		}
	}
	for _, l := range p.Layers {
		p.drawLabel(c, l)
	}
}

func (p Plot) findRow(c canvas.Canvas, value float64) int {
	return findCellIndex(1-p.Y.Position(value), c.H)
}

func (p Plot) contains(x, y float64) bool {
	return x >= p.X.Min && x <= p.X.Max && y >= p.Y.Min && y <= p.Y.Max
}

func (p Plot) drawLayerInCells(c canvas.Canvas, l Layer) {
	style := l.Style.NewTextStyle(c.Theme)
	switch l.Mark {
	case Line, Chain:
		p.drawLine(c, l.X, l.Y, style.Fg, l.isDashedIn(c.Theme))
	case Contour:
		for i := 1; i < len(l.X); i++ {
			if p.contains(l.X[i-1], l.Y[i-1]) && p.contains(l.X[i], l.Y[i]) {
				p.drawLine(c, l.X[i-1:i+1], l.Y[i-1:i+1], c.Faint, true)
			}
		}
	case Dots:
		for i := range l.X {
			if p.contains(l.X[i], l.Y[i]) {
				p.drawLine(c, l.X[i:i+1], l.Y[i:i+1], l.Style.Colors(c.Theme).Muted, false)
			}
		}
	case Points:
		for i := range l.X {
			if p.contains(l.X[i], l.Y[i]) {
				c.Set(p.X.Column(l.X[i], c.W), p.findRow(c, l.Y[i]), l.Style.Marker(), style)
			}
		}
	case ErrorBars:
		for i, x := range l.X {
			p.drawLine(c, []float64{x, x}, []float64{l.Low[i], l.High[i]}, style.Fg, false)
		}
	case Band:
		p.drawBand(c, l)
	case Intervals:
		p.drawIntervals(c, l, style)
	case Rule:
		p.drawRule(c, l.From)
	case Threshold:
		for x := range c.W {
			if y := p.findRow(c, l.From); c.IsBlank(x, y, 1) && p.contains(p.X.Min, l.From) {
				c.Set(x, y, '┄', c.DimStyle())
			}
		}
	case Shade:
		start := p.X.Column(l.From, c.W)
		c.SubCanvas(start, 0, p.X.Column(l.To, c.W)+1-start, c.H).FillBackground(c.Panel)
		if c.Depth == canvas.NoColor {
			p.drawRule(c, l.To)
		}
	}
}

// drawLine draws in braille dots. A value beyond the y axis is drawn at its end.
func (p Plot) drawLine(c canvas.Canvas, xs, ys []float64, color canvas.Color, isDashed bool) {
	const dashPeriod = 3
	width, height := float64(2*c.W-1), float64(4*c.H-1)
	var previousX, previousY float64
	for i := range xs {
		x, y := p.X.Position(xs[i])*width, min(max(1-p.Y.Position(ys[i]), 0), 1)*height
		if i == 0 {
			previousX, previousY = x, y
		}
		canvas.RasterizeLine(previousX, previousY, x, y, func(x, y int) {
			if !isDashed || x%dashPeriod == 0 {
				c.SetDot(x, y, color)
			}
		})
		previousX, previousY = x, y
	}
}

// sampleColumns returns the position of ys at the middle of each column. It is NaN beyond the xs.
func (p Plot) sampleColumns(xs, ys []float64, columnCount int) []float64 {
	positions := p.X.listPositions(xs...)
	samples := slices.Repeat([]float64{math.NaN()}, columnCount)
	for x := range samples {
		position := (float64(x) + 0.5) / float64(columnCount)
		if len(xs) > 0 && position >= positions[0] && position <= positions[len(xs)-1] {
			samples[x] = p.Y.Position(Interpolate(positions, ys, position))
		}
	}
	return samples
}

func (p Plot) drawBand(c canvas.Canvas, l Layer) {
	highs := p.sampleColumns(l.X, l.High, c.W)
	for x, low := range p.sampleColumns(l.X, l.Low, c.W) {
		if math.IsNaN(low) {
			continue
		}
		for y := findCellIndex(1-highs[x], c.H); y <= findCellIndex(1-low, c.H); y++ {
			c.SubCanvas(x, y, 1, 1).FillBackground(l.Style.Colors(c.Theme).Background)
			if c.Depth == canvas.NoColor && c.IsBlank(x, y, 1) {
				c.Set(x, y, '░', canvas.Style{})
			}
		}
	}
}

// drawAreas gives each area rows of its own, from the top down, because filled cells cannot overlap
// legibly. With too few rows it draws their outlines.
func (p Plot) drawAreas(c canvas.Canvas) {
	areas := slices.DeleteFunc(slices.Clone(p.Layers), func(l Layer) bool { return l.Mark != Area })
	rowCount := c.H / max(1, len(areas))
	for i, l := range areas {
		if rowCount == 0 {
			p.drawLine(c, l.X, l.Y, l.Style.Colors(c.Theme).Full, l.isDashedIn(c.Theme))
			continue
		}
		rows := c.SubCanvas(0, c.H-(len(areas)-i)*rowCount, c.W, rowCount)
		scaled := p
		if p.Y.HideTicks { // the heights mean little, so each area fills its rows
			scaled.Y.Max = slices.Max(l.Y)
		}
		scaled.drawArea(rows, l)
		if len(areas) > 1 { // names the rows without color
			rows.Set(0, rows.H-1, l.Style.Marker(), l.Style.NewTextStyle(c.Theme))
		}
	}
}

func (p Plot) drawArea(c canvas.Canvas, l Layer) {
	const eighthsPerRow = 8
	blocks := []rune(" ▁▂▃▄▅▆▇█")
	colors := l.Style.Colors(c.Theme)
	for x, height := range p.sampleColumns(l.X, l.Y, c.W) {
		isCursor := l.Cursor != 0 && x == p.X.Column(l.Cursor, c.W)
		if math.IsNaN(height) || l.Cursor != 0 && !isCursor {
			continue
		}
		eighths := int(math.Round(min(1, height) * float64(eighthsPerRow*c.H)))
		color := colors.Muted
		if isCursor {
			eighths = max(1, eighths)
		}
		if l.From < l.To && x >= p.X.Column(l.From, c.W) && x <= p.X.Column(l.To, c.W) {
			color = colors.Full
		}
		for y := 0; y*eighthsPerRow < eighths; y++ {
			glyph := blocks[min(eighthsPerRow, eighths-y*eighthsPerRow)]
			if c.Depth == canvas.NoColor && l.Style == Good && glyph == blocks[eighthsPerRow] {
				glyph = '▒' // so that a cursor stands out from it
			}
			c.Set(x, c.H-1-y, glyph, canvas.Style{Fg: color})
		}
	}
}

func (p Plot) drawIntervals(c canvas.Canvas, l Layer, style canvas.Style) {
	for i, y := range l.Y {
		if p.Y.Max-p.Y.Min > float64(c.H) { // too many for a row each
			p.drawLine(c, []float64{l.Low[i], l.High[i]}, []float64{y, y}, style.Fg, false)
			continue
		}
		for x := p.X.Column(l.Low[i], c.W); x <= p.X.Column(l.High[i], c.W); x++ {
			c.Set(x, p.findRow(c, y), '─', style)
		}
		c.Set(p.X.Column(l.X[i], c.W), p.findRow(c, y), l.Style.Marker(), style)
	}
}

// drawRule erases nothing. It fills the blank cells of its column, and is drawn into a solid cell
// where there is color to tell it from the fill.
func (p Plot) drawRule(c canvas.Canvas, value float64) {
	if !p.contains(value, p.Y.Min) {
		return
	}
	x := p.X.Column(value, c.W)
	for y := range c.H {
		if c.IsBlank(x, y, 1) {
			c.Set(x, y, '┊', c.TextStyle())
		} else {
			c.OverlaySolid(x, y, '┊')
		}
	}
}

// drawLabel writes the label of a rule or threshold where it hides nothing.
func (p Plot) drawLabel(c canvas.Canvas, l Layer) {
	width := canvas.Width(l.Label)
	var candidates []image.Point
	switch x := p.X.Column(l.From, c.W); l.Mark {
	case Rule:
		candidates = []image.Point{{x + 1, 0}, {x - width, 0}}
	case Threshold:
		y := p.findRow(c, l.From)
		candidates = []image.Point{{c.W - width, y - 1}, {c.W - width, y + 1}, {0, y - 1}, {0, y + 1}}
	}
	for _, start := range candidates {
		if c.IsBlank(start.X, start.Y, width) {
			c.Print(start.X, start.Y, c.DimStyle(), l.Label)
			return
		}
	}
}
