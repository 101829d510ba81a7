package explore

import (
	"fmt"
	"math"
	"strings"

	"overlook/model/plaintext"
	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// cropCurveField returns the columns of c that lie over the ratio's track.
func cropCurveField(c canvas.Canvas) canvas.Canvas {
	return c.SubCanvas(axisMargin, 0, max(0, c.W-axisMargin), c.H)
}

// drawCurve draws a plot over the ratio's track, with ticks for its y axis.
func drawCurve(c canvas.Canvas, chart plot.Plot, ticks []plot.Tick) {
	chart.DrawField(cropCurveField(c))
	for _, tick := range ticks {
		y := widget.Clamp(int((1-chart.Y.Position(tick.Value))*float64(c.H)), 0, c.H-1)
		if c.H > 1 {
			c.PrintRight(axisMargin-1, y, c.DimStyle(), tick.Label)
		}
	}
}

// newCursor returns a point on a curve at the current ratio. A line would change many more pixels.
func (s *Screen) newCursor(curve plot.Layer) plot.Layer {
	y := curve.Y[workspace.FindRatioIndex(s.search.Ratio)]
	return plot.Layer{Mark: plot.Points, Style: curve.Style, X: []float64{s.search.Ratio}, Y: []float64{y}}
}

// drawSweep draws the blindness curve and, with a singleton, its weight. Each has a row for its heading.
func (s *Screen) drawSweep(regions *widget.Regions, c canvas.Canvas) {
	const minTwoCurveHeight, minTwoPinnedCurveHeight, minCaptureRowHeight = 4, 6, 9
	s.sliders.MakeDraggable(regions, cropCurveField(c), ratioSliderIndex)
	if s.search.Sweep.Points == nil {
		cropCurveField(c).Print(0, 0, c.DimStyle(), "simulating displays…")
		return
	}
	point := s.search.Sweep.Points[workspace.FindRatioIndex(s.search.Ratio)]
	isShort := c.H < minCaptureRowHeight
	if !isShort && s.search.Sweep.HasSingleton() {
		c.Print(1, 0, c.TextStyle(), canvas.SelectFitting(c.W-1, s.listCaptureTexts(point)...))
		c = c.SubCanvas(0, 1, c.W, c.H-1)
	}
	minHeight := minTwoCurveHeight
	if s.search.Pin != nil {
		s.drawPinLabel(c.Row(0))
		c = c.SubCanvas(0, 1, c.W, c.H-1)
		minHeight = minTwoPinnedCurveHeight
	}
	if math.IsNaN(point.Weight) || c.H < minHeight {
		s.drawBlindnessCurve(c, point, isShort)
		return
	}
	top := (c.H + 1) / 2
	s.drawBlindnessCurve(c.SubCanvas(0, 0, c.W, top), point, isShort)
	s.drawWeightCurve(c.SubCanvas(0, top, c.W, c.H-top), point)
}

// listCaptureTexts says how often the singleton is first at point and where that ends, from the longest text on.
func (s *Screen) listCaptureTexts(point search.Point) []string {
	rate := "capture " + report.FormatPercent(point.SingletonFirst, 0)
	_, end := describeCaptureEnd(s.search.Sweep)
	return []string{rate + " of all trials, " + end, rate + ", " + end, rate}
}

// printHeading writes value in a curve's color, followed by the first of notes that fits.
func printHeading(c canvas.Canvas, style plot.SeriesStyle, value string, notes ...string) {
	x := c.Print(1, 0, canvas.Style{Fg: style.Colors(c.Theme).Full, Bold: true}, value)
	c.Print(x+1, 0, c.DimStyle(), canvas.SelectFitting(c.W-x-1, notes...))
}

// drawBlindnessCurve puts the capture in its heading if includesCapture is set.
func (s *Screen) drawBlindnessCurve(c canvas.Canvas, point search.Point, includesCapture bool) {
	chart := figure.NewBlindnessPlot(s.search.Sweep)
	settings := s.search.State.Settings
	value := plaintext.FormatFixed(point.TargetRank, 1) + " fixations"
	notes := []string{"to the target, on average", "on average"}
	if chart.Y.IsPercent {
		value = report.FormatPercent(point.Blind, 0) + " blind"
		count := settings.TrialCount
		notes = []string{fmt.Sprintf("of %d simulated trials", count), fmt.Sprintf("of %d trials", count)}
		if includesCapture {
			notes = s.listCaptureTexts(point)
			for i := range notes {
				notes[i] = "· " + notes[i]
			}
		}
	}
	if pinned, isComparable := s.findPinnedSweep(); isComparable {
		chart = figure.AddPinnedCurve(chart, figure.NewBlindnessPlot(pinned))
	}
	if settings.Observer.Method != search.Unified {
		notes = []string{"at any ratio"}
	}
	printHeading(c, plot.Good, value, notes...)
	ticks := chart.Y.Ticks(2)
	s.drawArea(c.SubCanvas(0, 1, c.W, c.H-1), chart, []plot.Tick{ticks[0], ticks[len(ticks)-1]})
}

func (s *Screen) drawWeightCurve(c canvas.Canvas, point search.Point) {
	formatWeight := func(weight float64, decimalCount int) string {
		return strings.TrimPrefix(plaintext.FormatFixed(weight, decimalCount), "0")
	}
	chart := figure.NewWeightPlot(s.search.Sweep)
	if pinned, isComparable := s.findPinnedSweep(); isComparable {
		chart = figure.AddPinnedCurve(chart, figure.NewWeightPlot(pinned))
	}
	printHeading(c, figure.SingletonStyle, "w "+formatWeight(point.Weight, 3),
		"S's share of attention, by our hypothesis", "S's weight, by our hypothesis", "of S, our hypothesis")
	s.drawArea(c.SubCanvas(0, 1, c.W, c.H-1), chart, []plot.Tick{
		{Value: chart.Y.Min, Label: formatWeight(chart.Y.Min, 2)},
		{Value: chart.Y.Max, Label: formatWeight(chart.Y.Max, 2)},
	})
}

// drawArea draws a plot whose first layer is an area, and marks the current ratio on it.
func (s *Screen) drawArea(c canvas.Canvas, chart plot.Plot, ticks []plot.Tick) {
	area := chart.Layers[0]
	if c.HasGraphics() {
		area.To = math.Inf(1) // fills all of it in full color
	}
	chart.Layers[0] = area
	drawCurve(c, chart, ticks)
	chart.Layers = chart.Layers[:1]
	area.Style = plot.Accent
	if c.HasGraphics() || c.Depth == canvas.NoColor {
		chart.Layers[0] = s.newCursor(area)
	} else {
		area.Cursor = s.search.Ratio
		chart.Layers[0] = area
	}
	chart.DrawField(cropCurveField(c))
}
