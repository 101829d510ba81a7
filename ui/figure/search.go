package figure

import (
	"fmt"
	"math"
	"slices"

	"overlook/sim/search"
	"overlook/ui/plot"
)

// RatioAxis is the axis of the blindness curve, and of the slider under it.
var RatioAxis = plot.Axis{
	Label: "precision ratio nT/nα", Min: search.MinSweepRatio, Max: search.MaxSweepRatio, Scale: plot.LogScale,
}

// selectOutcome returns the fraction of blind trials or, without a singleton, the target's mean rank.
func selectOutcome(point search.Point) float64 {
	if math.IsNaN(point.Blind) {
		return point.TargetRank
	}
	return point.Blind
}

// NewBlindnessPlot plots a sweep's outcome against its positive ratios.
func NewBlindnessPlot(sweep search.Sweep) plot.Plot {
	chart := plot.Plot{Title: "Blindness", X: RatioAxis, Y: newPercentAxis("blind trials")}
	area := plot.Layer{Mark: plot.Area, Style: plot.Good}
	for _, point := range sweep.SortPoints() {
		if point.Ratio > 0 {
			chart.X.Min = min(chart.X.Min, point.Ratio)
			chart.X.Max = max(chart.X.Max, point.Ratio)
			appendLayerPoint(&area, point.Ratio, selectOutcome(point))
		}
		if math.IsNaN(point.Blind) {
			chart.Title = "Search time"
			chart.Y = plot.Axis{Label: "fixations to the target", Max: max(chart.Y.Max, math.Ceil(point.TargetRank))}
		}
	}
	chart.Layers = []plot.Layer{area}
	return chart
}

// newMarkedBlindnessPlot adds markers, which make a single ratio visible, and a horizontal line for the ratio 0,
// which a log axis cannot show.
func newMarkedBlindnessPlot(sweep search.Sweep) plot.Plot {
	chart := NewBlindnessPlot(sweep)
	markers := chart.Layers[0]
	markers.Mark = plot.Points
	chart.Layers = append(chart.Layers, markers)
	zeroIndex := slices.IndexFunc(sweep.Points, func(point search.Point) bool { return point.Ratio == 0 })
	if zeroIndex >= 0 {
		y := selectOutcome(sweep.Points[zeroIndex])
		chart.Layers = append(chart.Layers, plot.Layer{
			Mark: plot.Line, Label: "at the ratio 0", X: []float64{chart.X.Min, chart.X.Max}, Y: []float64{y, y},
		})
	}
	return chart
}

// NewSweepFigure returns the figure of a sweep.
func NewSweepFigure(experiment search.Experiment, sweep search.Sweep) plot.Figure {
	return plot.Figure{
		Name:        "blindness",
		ColumnCount: 1,
		Plots:       []plot.Plot{newMarkedBlindnessPlot(sweep)},
		Footnote: fmt.Sprintf("Simulated on %ss, by the method %s: %s",
			experiment.Observer.FeatureLevel(), experiment.Observer.Method, experiment.Scene.DescribeFully()),
	}
}

// NewSweepSlide returns the figure of a sweep, with a rule at ratio and a caption. pinned may be nil.
func NewSweepSlide(experiment search.Experiment, sweep search.Sweep, ratio float64, pinned *PinnedSweep) plot.Slide {
	const headroomFactor = 1.1 // keeps the rule's label above every curve
	chart := NewBlindnessPlot(sweep)
	if pinned != nil {
		chart = AddPinnedCurve(chart, NewBlindnessPlot(pinned.Sweep))
		chart.Layers[0].Label = "present"
		chart.Layers[1].Label = "pinned: " + pinned.Label
	}
	chart.Y.Max *= headroomFactor
	chart.Layers = append(chart.Layers, plot.Layer{Mark: plot.Rule, From: ratio, Label: fmt.Sprintf("ratio %g", ratio)})
	sweepFigure := NewSweepFigure(experiment, sweep)
	sweepFigure.Plots = []plot.Plot{chart}
	sweepFigure.Caption = formatSweepCaption(sweep, experiment.TrialCount, pinned)
	return sweepFigure.ToSlide()
}

func formatSweepCaption(sweep search.Sweep, trialCount int, pinned *PinnedSweep) string {
	extent := fmt.Sprintf(", over %d simulated displays at each precision ratio.", trialCount)
	if !sweep.HasSingleton() {
		return "The mean number of fixations to the target" + extent
	}
	caption := "The fraction of trials in which the target is fixated before the singleton" + extent + " " +
		sweep.DescribeCaptureEnd()
	if pinned != nil {
		caption += " Pinned, dashed: " + pinned.DescribeCaptureEnd()
	}
	return caption
}
