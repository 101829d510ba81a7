package plot

import "slices"

// pen is a device that draws smooth shapes: SVG, or a terminal's pixels. Its coordinates run from 0
// to 1 across and up the field within the axes, and its sizes are multiples of a thin line's width.
type pen interface {
	// stroke joins points. It skips those that are not finite.
	stroke(xs, ys []float64, style SeriesStyle, width float64, isDashed bool)
	// fill covers the area between two curves over ascending xs.
	fill(xs, lows, highs []float64, style SeriesStyle, opacity float64)
	// mark draws the style's marker.
	mark(x, y float64, style SeriesStyle, radius float64)
}

// Sizes for a pen.
const (
	hairlineWidth, ruleWidth, intervalWidth, lineWidth = 0.7, 1, 1.6, 2
	dotRadius, markerRadius                            = 1.3, 3.6
)

// Opacities for a pen. Areas are faint, so that overlapping ones are read by their outlines.
const (
	areaOpacity, highlightOpacity = 0.06, 0.19
	bandOpacity, shadeOpacity     = 0.19, 0.12
)

func (a Axis) listPositions(values ...float64) []float64 {
	positions := make([]float64, len(values))
	for i, value := range values {
		positions[i] = a.Position(value)
	}
	return positions
}

// drawLayers draws the layers with a pen.
func (p Plot) drawLayers(device pen) {
	fullRange := []float64{0, 1}
	for _, l := range p.Layers {
		xs, ys := p.X.listPositions(l.X...), p.Y.listPositions(l.Y...)
		switch l.Mark {
		case Line:
			device.stroke(xs, ys, l.Style, lineWidth, l.IsDashed)
		case Chain:
			device.stroke(xs, ys, l.Style, hairlineWidth, l.IsDashed)
		case Contour:
			device.stroke(xs, ys, l.Style, hairlineWidth, true)
		case Band:
			device.fill(xs, p.Y.listPositions(l.Low...), p.Y.listPositions(l.High...), l.Style, bandOpacity)
		case Area:
			drawArea(device, l, xs, ys, p.X)
		case Intervals:
			for i, y := range ys {
				device.stroke(p.X.listPositions(l.Low[i], l.High[i]), []float64{y, y}, l.Style, intervalWidth, false)
			}
			drawMarkers(device, xs, ys, l.Style, markerRadius)
		case ErrorBars:
			for i, x := range xs {
				device.stroke([]float64{x, x}, p.Y.listPositions(l.Low[i], l.High[i]), l.Style, intervalWidth, false)
			}
		case Points:
			drawMarkers(device, xs, ys, l.Style, markerRadius)
		case Dots:
			drawMarkers(device, xs, ys, l.Style, dotRadius)
		case Rule:
			device.stroke(p.X.listPositions(l.From, l.From), fullRange, Foreground, ruleWidth, true)
		case Threshold:
			device.stroke(fullRange, p.Y.listPositions(l.From, l.From), Foreground, ruleWidth, true)
		case Shade:
			device.fill(p.X.listPositions(l.From, l.To), []float64{0, 0}, []float64{1, 1}, l.Style, shadeOpacity)
		}
	}
}

func drawMarkers(device pen, xs, ys []float64, style SeriesStyle, radius float64) {
	for i := range xs {
		if xs[i] >= 0 && xs[i] <= 1 && ys[i] >= 0 && ys[i] <= 1 {
			device.mark(xs[i], ys[i], style, radius)
		}
	}
}

func drawArea(device pen, l Layer, xs, ys []float64, xAxis Axis) {
	if l.Cursor != 0 {
		x := xAxis.Position(l.Cursor)
		y := Interpolate(xs, ys, x)
		device.stroke([]float64{x, x}, []float64{0, y}, l.Style, lineWidth, false)
		device.mark(x, y, l.Style, markerRadius)
		return
	}
	start, _ := slices.BinarySearch(l.X, l.From)
	end, _ := slices.BinarySearch(l.X, l.To)
	zeros := make([]float64, len(xs))
	device.fill(xs, zeros, ys, l.Style, areaOpacity)
	device.fill(xs[start:end], zeros[start:end], ys[start:end], l.Style, highlightOpacity)
	device.stroke(xs, ys, l.Style, lineWidth, false)
}
