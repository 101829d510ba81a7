package plot

import (
	"image/color"
	"math"
	"slices"

	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// pointsPerUnit converts a pen's sizes to typographic points.
const pointsPerUnit = 0.62

func newLineStyle(style SeriesStyle, width float64, isDashed bool) draw.LineStyle {
	line := draw.LineStyle{Color: style.Colors(svgTheme).Full.RGBA(), Width: vg.Length(width * pointsPerUnit)}
	if isDashed {
		line.Dashes = []vg.Length{2, 2}
	}
	return line
}

func newGlyphStyle(style SeriesStyle, radius float64) draw.GlyphStyle {
	shapes := [...]draw.GlyphDrawer{
		disc: draw.CircleGlyph{}, square: draw.BoxGlyph{}, triangle: draw.PyramidGlyph{}, diamond: diamondGlyph{},
		ring: draw.RingGlyph{},
	}
	return draw.GlyphStyle{
		Color: style.Colors(svgTheme).Full.RGBA(), Radius: vg.Length(radius * pointsPerUnit),
		Shape: shapes[style.selectShape()],
	}
}

// diamondGlyph implements draw.GlyphDrawer.
type diamondGlyph struct{}

func (diamondGlyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, center vg.Point) {
	r := 1.25 * style.Radius
	corners := []vg.Point{{X: r}, {Y: r}, {X: -r}, {Y: -r}}
	for i := range corners {
		corners[i] = corners[i].Add(center)
	}
	c.FillPolygon(style.Color, corners)
}

// svgPen draws into a figure's field.
type svgPen struct{ draw.Canvas }

func (p svgPen) project(xs, ys []float64) []vg.Point {
	var points []vg.Point
	for i, x := range xs {
		if sum := x + ys[i]; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
			points = append(points, vg.Point{X: p.X(x), Y: p.Y(ys[i])})
		}
	}
	return points
}

func (p svgPen) stroke(xs, ys []float64, style SeriesStyle, width float64, isDashed bool) {
	p.StrokeLines(newLineStyle(style, width, isDashed), p.ClipLinesXY(p.project(xs, ys))...)
}

func (p svgPen) fill(xs, lows, highs []float64, style SeriesStyle, opacity float64) {
	rgba := style.Colors(svgTheme).Full.RGBA()
	lowerEdge := p.project(xs, lows)
	slices.Reverse(lowerEdge)
	outline := p.ClipPolygonXY(append(p.project(xs, highs), lowerEdge...))
	p.FillPolygon(color.NRGBA{R: rgba.R, G: rgba.G, B: rgba.B, A: uint8(opacity * math.MaxUint8)}, outline)
}

func (p svgPen) mark(x, y float64, style SeriesStyle, radius float64) {
	p.DrawGlyph(newGlyphStyle(style, radius), vg.Point{X: p.X(x), Y: p.Y(y)})
}

// fieldPlotter draws a plot's layers as a gonum plotter.
type fieldPlotter struct{ plot Plot }

func (f fieldPlotter) Plot(c draw.Canvas, _ *gonumplot.Plot) {
	const labelOffsetX, labelOffsetY = 2, 5 // of a threshold, in points
	f.plot.drawLayers(svgPen{c})
	for _, l := range f.plot.Layers {
		switch {
		case l.Mark == Rule && f.plot.contains(l.From, f.plot.Y.Min):
			drawRuleLabel(c, c.X(f.plot.X.Position(l.From)), l.Label)
		case l.Mark == Threshold && f.plot.contains(f.plot.X.Min, l.From):
			position := vg.Point{X: c.Min.X + labelOffsetX, Y: c.Y(f.plot.Y.Position(l.From)) + labelOffsetY}
			c.FillText(newLegendStyle(), position, l.Label)
		}
	}
}

// drawRuleLabel writes label at the top of the field: right of ruleX or, if it does not fit there, left of it.
func drawRuleLabel(c draw.Canvas, ruleX vg.Length, label string) {
	const gap, topMargin = 2, 4
	style := newLegendStyle()
	x := ruleX + gap
	if x+style.Width(label) > c.Max.X+sheetPadding {
		x = ruleX - gap - style.Width(label)
	}
	c.FillText(style, vg.Point{X: x, Y: c.Max.Y - topMargin}, label)
}
