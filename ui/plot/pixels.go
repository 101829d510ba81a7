package plot

import (
	"math"

	"overlook/ui/canvas"
)

// pixelPen draws into a terminal's pixels.
type pixelPen struct {
	*canvas.Painter
	theme *canvas.Theme
}

// convertY leaves a margin, so that a marker at either end of the axis is not cut.
func (p pixelPen) convertY(y float64) float64 {
	margin := min(p.Unit*markerRadius, p.Height/10)
	return margin + (1-y)*(p.Height-2*margin)
}

func (p pixelPen) stroke(xs, ys []float64, style SeriesStyle, width float64, isDashed bool) {
	const dashPeriod, maxDashCount = 8, 2000
	color := style.Colors(p.theme).Full
	width = max(1, width*p.Unit)
	var distance float64 // along the path, in periods
	for i := 1; i < len(xs); i++ {
		x0, y0 := xs[i-1]*p.Width, p.convertY(ys[i-1])
		dx, dy := xs[i]*p.Width-x0, p.convertY(ys[i])-y0
		if !isDashed {
			p.StrokeSegment(x0, y0, x0+dx, y0+dy, width, color)
			continue
		}
		length := math.Hypot(dx, dy) / (dashPeriod * p.Unit)
		if !(length > 0 && length < maxDashCount) {
			continue
		}
		// The first half of every period is drawn.
		for dash := math.Floor(distance); dash < distance+length; dash++ {
			if start, end := max(0, dash-distance)/length, min(length, dash+0.5-distance)/length; start < end {
				p.StrokeSegment(x0+start*dx, y0+start*dy, x0+end*dx, y0+end*dy, width, color)
			}
		}
		distance += length
	}
}

func (p pixelPen) fill(xs, lows, highs []float64, style SeriesStyle, opacity float64) {
	color := style.Colors(p.theme).Full
	for x := range int(p.Width) {
		position := (float64(x) + 0.5) / p.Width
		if len(xs) > 0 && position >= xs[0] && position <= xs[len(xs)-1] {
			top, bottom := p.convertY(Interpolate(xs, highs, position)), p.convertY(Interpolate(xs, lows, position))
			p.FillColumn(x, top, bottom, color, opacity)
		}
	}
}

func (p pixelPen) mark(x, y float64, style SeriesStyle, radius float64) {
	const diagonal, triangleSlope = math.Sqrt2 / 2, 0.866
	radius *= p.Unit
	shape := style.selectShape()
	p.FillShape(x*p.Width, p.convertY(y), 1.3*radius, style.Colors(p.theme).Full, func(dx, dy float64) float64 {
		switch shape {
		case square:
			return max(math.Abs(dx), math.Abs(dy)) - 0.9*radius
		case triangle:
			return max(triangleSlope*math.Abs(dx)-dy/2, dy) - 0.65*radius
		case diamond:
			return diagonal*(math.Abs(dx)+math.Abs(dy)) - 0.9*radius
		case ring:
			return math.Abs(math.Sqrt(dx*dx+dy*dy)-0.8*radius) - 0.22*radius
		default:
			return math.Sqrt(dx*dx+dy*dy) - radius
		}
	})
}
