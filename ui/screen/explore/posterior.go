package explore

import (
	"fmt"

	"overlook/fit"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// minWidthForTable is the width from which the pane has room for intervals and diagnostics.
const minWidthForTable = 52

func (s *Screen) drawPosterior(f widget.Frame) {
	const progressWidth = 18
	title := "Posterior of " + s.fit.BuildModel().Function.Title
	title = canvas.SelectFittingOrLast(f.W-progressWidth, title, "Posterior")
	screen.DrawProgress(f, s.fit.PacedRun, f.DrawBorder(title))
	switch {
	case !s.fit.HasResult():
		screen.DrawLoadingState(f.Inset(1), s.fit)
	case f.W < minWidthForTable:
		s.drawNarrowPosterior(f)
	default:
		s.drawWidePosterior(f)
	}
}

// selectPlottedMeans returns the visible estimates of the parameter with the given name, for a plot.
func (s *Screen) selectPlottedMeans(f widget.Frame, name string, maxCount int) []fit.Estimate {
	means := s.fit.Result.SelectMeans(name)
	snapshot := s.resultSnapshot.SelectMeans(name)
	if s.motion.IsActive() && f.HasGraphics() && len(snapshot) == len(means) {
		means = snapshot
	}
	return f.SelectVisible(means, maxCount)
}

func (s *Screen) newDensityPlot(estimates []fit.Estimate, ruleLabel string) plot.Plot {
	quantity := estimates[0].Quantity
	pinned := s.listPinnedMeans(quantity.Name)
	trueMeans := s.fit.ListTrueMeans(quantity)
	return figure.NewPinnedDensityPlot(estimates, pinned, ruleLabel, trueMeans...).WithoutLabels()
}

func (s *Screen) drawWidePosterior(f widget.Frame) {
	const headerHeight = 2
	result := s.fit.Result
	c := f.Inset(1)
	parameters := result.Model.Function.Parameters
	maxCount := c.H/len(parameters) - headerHeight
	hasNameRows := 2*len(result.Data.Conditions) <= maxCount
	for i, parameter := range parameters {
		rows := widget.CropTile(c, 1, len(parameters), i)
		estimates := f.SelectVisible(result.SelectMeans(parameter.Name), maxCount)
		s.drawNumbers(rows.SubCanvas(0, 0, essEnd, rows.H), estimates, hasNameRows)
		plots := rows.SubCanvas(essEnd+2, 0, rows.W-essEnd-2, rows.H)
		if label := s.formatPinnedMedian(parameter.Name); label != "" {
			plots.Print(0, 0, c.TextStyle(), label)
			plots = plots.SubCanvas(0, 1, plots.W, plots.H-1)
		}
		s.drawPlots(plots, s.selectPlottedMeans(f, parameter.Name, maxCount))
	}
	legendEnd := 1
	if !hasNameRows {
		legendEnd = s.drawConditionLegend(f, maxCount)
	}
	captions := []string{s.fit.DescribeSource(s.fit.Source)}
	if s.fit.Source == workspace.LinkedObservers {
		const truth = "┊ truth of simulated observers"
		captions = []string{truth + ": w from saliency, our hypothesis", truth}
	} else if s.fit.Source == workspace.UserFiles && s.fit.IsSimulated() {
		captions[0] = "simulated · " + captions[0]
	}
	if s.fit.IsSimulated() {
		captions = append(captions, "simulated")
	}
	if caption := canvas.SelectFitting(f.W-legendEnd-widget.CaptionMargin, captions...); caption != "" {
		f.DrawCaption(caption)
	}
}

// formatHiddenCount says how many conditions scrolling would reveal, if any.
func (s *Screen) formatHiddenCount(visibleCount int) string {
	if hiddenCount := len(s.fit.Result.Data.Conditions) - max(1, visibleCount); hiddenCount > 0 {
		return fmt.Sprintf("↑↓ %d more", hiddenCount)
	}
	return ""
}

// drawConditionLegend names the visible conditions in the bottom border, and returns the x after them.
func (s *Screen) drawConditionLegend(f widget.Frame, maxCount int) int {
	const hintWidth, labelWidth, keyWidth = 13, 13, 3 // of the scroll hint, "simulated", and a marker with spaces
	means := s.fit.Result.SelectMeans(s.fit.Result.Model.Function.Parameters[0].Name)
	estimates := f.SelectVisible(means, maxCount)
	width := f.W - borderWidth
	var hint string
	if f.W >= minWidthForTable { // a narrower pane has the hint and the label inside
		hint = s.formatHiddenCount(maxCount)
		width -= labelWidth + min(hintWidth, len(hint))
	}
	border := f.SubCanvas(0, f.H-1, f.W-1, 1)
	x := border.Print(1, 0, f.DimStyle(), " ")
	for i, estimate := range estimates {
		maxWidth := (width + 1 - x) / (len(estimates) - i)
		estimate.Condition = fit.ConditionName(elideMiddle(string(estimate.Condition), maxWidth-keyWidth))
		x += screen.PrintCondition(border.SubCanvas(x, 0, maxWidth-1, 1), 0, estimate)
		x = border.Print(x, 0, f.DimStyle(), " ")
	}
	if hint != "" {
		x = border.Print(x+1, 0, f.AccentStyle(), " "+hint+" ")
	}
	return x
}

// drawPlots draws one parameter's densities and, if there is room, traces.
func (s *Screen) drawPlots(c canvas.Canvas, estimates []fit.Estimate) {
	const minWidthForTrace, pointsPerCell = 36, 2
	ruleLabel := "true"
	if s.fit.Source == workspace.LinkedObservers { // whose caption explains the rule
		ruleLabel = ""
	}
	densities := s.newDensityPlot(estimates, ruleLabel)
	if c.W < minWidthForTrace {
		densities.Draw(c)
		return
	}
	half := c.W / 2
	densities.Draw(c.SubCanvas(0, 0, half, c.H))
	screen.DrawTrace(c.SubCanvas(half+1, 0, c.W-half-1, c.H), pointsPerCell*half, estimates...)
}

// drawNarrowPosterior draws each parameter's medians above its densities.
func (s *Screen) drawNarrowPosterior(f widget.Frame) {
	const conditionWidth, textHeight = 11, 2
	result := s.fit.Result
	c := f.Inset(1)
	parameters := result.Model.Function.Parameters
	maxCount := max(1, c.W/conditionWidth)
	notes := []string{"", s.formatHiddenCount(maxCount)} // beside the first two parameters
	if s.fit.IsSimulated() {
		notes[0] = "simulated"
	}
	for i, parameter := range parameters {
		rows := widget.CropTile(c, 1, len(parameters), i)
		estimates := f.SelectVisible(result.SelectMeans(parameter.Name), maxCount)
		headingEnd := rows.W
		if label := s.formatPinnedMedian(parameter.Name); label != "" {
			headingEnd = rows.PrintRight(headingEnd, 0, c.TextStyle(), label) - 1
		}
		if i < len(notes) && notes[i] != "" {
			headingEnd = rows.PrintRight(headingEnd, 0, c.DimStyle(), notes[i]) - 1
		}
		printQuantity(rows.SubCanvas(0, 0, headingEnd, 1), estimates[0], listMeanings(estimates[0].Quantity)...)
		for j, estimate := range estimates {
			printConditionKey(rows, j*conditionWidth, 1, estimate)
			rounded := report.RoundSummary(estimate.Summary).TrimLeadingZeros()
			rows.Print(j*conditionWidth+2, 1, c.BoldStyle(), rounded.Median)
		}
		if plots := rows.SubCanvas(0, textHeight, rows.W, rows.H-textHeight); plots.H > 1 {
			s.newDensityPlot(s.selectPlottedMeans(f, parameter.Name, maxCount), "").Draw(plots)
		}
	}
	s.drawConditionLegend(f, maxCount)
}
