package fitting

import (
	"slices"

	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// densityRow is a posterior that is drawn in rows of its own, below its name and numbers.
type densityRow struct {
	fit.Estimate
	label string // if empty, the row is named after its condition
}

// minWidthForHDI is the width from which a density's heading has the HDI beside the median.
const minWidthForHDI = 32

func (r densityRow) drawHeading(c canvas.Canvas) {
	const minWidthForZeros = 44
	rounded := report.RoundSummary(r.Summary)
	if c.W < minWidthForZeros {
		rounded = rounded.TrimLeadingZeros()
	}
	numbers := rounded.Median
	if c.W >= minWidthForHDI {
		numbers += " " + rounded.FormatHDI()
	}
	numbersStart := c.PrintRight(c.W, 0, c.TextStyle(), numbers)
	name := c.SubCanvas(0, 0, max(0, numbersStart-1), 1)
	if r.label == "" {
		screen.PrintCondition(name, 0, r.Estimate)
	} else {
		name.Print(0, 0, c.BoldStyle(), canvas.Abbreviate(r.label, name.W))
	}
}

// drawDensityRows stacks the densities over a common axis, with a rule at each of ruleValues.
func (s *Screen) drawDensityRows(f widget.Frame, rows []densityRow, ruleLabel string, ruleValues ...float64) {
	const minRowHeight = 2
	const maxMagnification = 1e6 // of a row's y axis, relative to that of the highest density
	c := f.Inset(1)
	visible := f.SelectVisible(rows, (c.H-1)/minRowHeight)
	var estimates []fit.Estimate
	for _, row := range visible {
		estimates = append(estimates, row.Estimate)
	}
	chart := figure.NewDensityPlot(estimates, "", ruleValues...)
	rules := chart.Layers[len(visible):]
	rowHeight := max(0, c.H-1) / len(visible)
	for i, row := range visible {
		heading := c.Row(i * rowHeight)
		row.drawHeading(heading)
		for _, value := range ruleValues { // without color, a density hides the rule
			if x := chart.X.Column(value, c.W); c.Depth == canvas.NoColor && heading.IsBlank(x-1, 0, 3) {
				heading.Set(x, 0, '┊', c.TextStyle())
			}
		}
		single := chart
		single.Layers = append([]plot.Layer{chart.Layers[i]}, rules...)
		single.Y.Max = max(slices.Max(chart.Layers[i].Y), chart.Y.Max/maxMagnification)
		single.DrawField(c.SubCanvas(0, i*rowHeight+1, c.W, max(0, rowHeight-1)))
	}
	chart.X.DrawTicks(c.Row(len(visible)*rowHeight), c.DimStyle())
	if len(visible) < len(rows) {
		f.DrawScrollIndicator(len(visible), len(rows))
		return
	}
	caption := "median"
	if c.W >= minWidthForHDI {
		caption += " [" + figure.FormatHDILabel(s.fit.Result) + "]"
	}
	if len(ruleValues) > 0 {
		caption = canvas.SelectFittingOrLast(c.W, "┊ "+ruleLabel+" · "+caption, "┊ "+ruleLabel)
	}
	f.DrawCaption(caption)
}

// drawDensities draws the posterior of a quantity's population mean in each condition.
func (s *Screen) drawDensities(f widget.Frame, quantity psychometric.Quantity) {
	label := figure.FormatLabel(quantity)
	f.DrawBorder(canvas.SelectFittingOrLast(f.W-widget.BorderSize.X-2, label+": "+quantity.Description, label))
	var rows []densityRow
	for _, mean := range s.fit.Result.SelectMeans(quantity.Name) {
		rows = append(rows, densityRow{Estimate: mean})
	}
	s.drawDensityRows(f, rows, "true", s.fit.ListTrueMeans(quantity)...)
}

// drawTrace draws the chains of the selected quantity in the selected condition, or else in the first.
func (s *Screen) drawTrace(f widget.Frame) {
	c := f.Inset(1)
	mean := selectByCondition(s.fit.Result.SelectMeans(s.selectQuantity().Name), s.findConditionIndex())
	titleEnd := f.DrawBorder("Trace of " + mean.Quantity.Name)
	border := f.SubCanvas(0, 0, f.W-2, 1)
	conditionEnd := screen.PrintCondition(border, titleEnd, mean)
	border.Print(conditionEnd, 0, f.DimStyle(), " ")
	caption := canvas.SelectFittingOrLast(f.W-widget.BorderSize.X,
		"one color per chain · shaded: warm-up", "shaded: warm-up")
	f.DrawCaption(caption)
	screen.DrawTrace(c, c.W, mean)
}
