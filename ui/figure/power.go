package figure

import (
	"fmt"

	"overlook/sim/study"
	"overlook/ui/plot"
)

// FormatRateLabel names the rate at which studies meet all goals.
func FormatRateLabel(power study.Power) string {
	if power.IsFalseAlarm {
		return "false alarms"
	}
	return "power"
}

// FormatGoalLabel returns a short name for a goal, such as "C within ±10".
func FormatGoalLabel(goal study.Goal) string {
	switch {
	case goal.IsEquivalence():
		return fmt.Sprintf("%s within ±%g", goal.Quantity, goal.ROPEHalfWidth)
	case goal.MinEffectSize > 0:
		return fmt.Sprintf("%s beyond ±%g", goal.Quantity, goal.MinEffectSize)
	}
	return "effect in " + goal.Quantity
}

// NewPowerFigure plots the rate of meeting all goals against the sample size and, with several goals, their own
// rates. It omits the sample sizes that have no estimate.
func NewPowerFigure(power study.Power) plot.Figure {
	const participantMargin = 2
	minCount := float64(power.Points[0].ParticipantCount)
	maxCount := float64(power.Points[len(power.Points)-1].ParticipantCount)
	chart := plot.Plot{
		Title: "Simulated studies, with 95% intervals: " + FormatGoalLabel(power.Goals[0]),
		X:     plot.NewPaddedAxis("participants", minCount-participantMargin, maxCount+participantMargin, 0),
		Y:     newPercentAxis(FormatRateLabel(power)),
	}
	band := plot.Layer{Mark: plot.Band}
	var errorBars []plot.Layer
	goalRates := make([][]float64, len(power.Goals))
	for _, point := range power.Points {
		if !point.HasEstimate() {
			continue
		}
		x := float64(point.ParticipantCount)
		band.X = append(band.X, x)
		band.Y = append(band.Y, point.Fraction)
		band.Low = append(band.Low, point.Interval[0])
		band.High = append(band.High, point.Interval[1])
		errorBars = append(errorBars, plot.Layer{Mark: plot.Line, X: []float64{x, x}, Y: point.Interval[:]})
		for goalIndex, rate := range point.GoalRates {
			goalRates[goalIndex] = append(goalRates[goalIndex], rate.Fraction)
		}
	}
	if len(band.X) == 0 {
		chart.Title = "No estimate: no simulated study converged"
		return plot.Figure{Name: "power", ColumnCount: 1, Plots: []plot.Plot{chart}}
	}
	chart.Layers = append([]plot.Layer{band}, errorBars...)
	var jointLabel string
	if len(power.Goals) > 1 {
		chart.Title = "Simulated studies, with 95% intervals for meeting all goals"
		jointLabel = "all goals"
		for goalIndex, goal := range power.Goals {
			style := plot.SeriesStyle(goalIndex + 1)
			layers := newSeriesLayers(style, FormatGoalLabel(goal), band.X, goalRates[goalIndex])
			chart.Layers = append(chart.Layers, layers...)
		}
	}
	chart.Layers = append(chart.Layers, newSeriesLayers(0, jointLabel, band.X, band.Y)...)
	return plot.Figure{Name: "power", ColumnCount: 1, Plots: []plot.Plot{chart}}
}
