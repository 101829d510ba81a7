package figure

import (
	"fmt"
	"math"
	"slices"

	"overlook/sim/search"
	"overlook/ui/plot"
)

// fixationAxisStep divides the maximum of every axis of fixation counts.
const fixationAxisStep = 4

var trainingAxis = plot.Axis{Label: "displays of practice", Min: -2, Max: 102}

func roundUpFixationCount(count float64) float64 {
	return fixationAxisStep * math.Ceil(count/fixationAxisStep)
}

// newErrorSeriesLayers returns a series with 95% intervals, which are cut off at zero.
func newErrorSeriesLayers(style plot.SeriesStyle, label string, xs, ys, standardErrors []float64) []plot.Layer {
	const zScore = 1.96
	bars := plot.Layer{Mark: plot.ErrorBars, Style: style, X: xs}
	for i, y := range ys {
		bars.Low = append(bars.Low, max(0, y-zScore*standardErrors[i]))
		bars.High = append(bars.High, y+zScore*standardErrors[i])
	}
	return append([]plot.Layer{bars}, newSeriesLayers(style, label, xs, ys)...)
}

// newFractionLayers returns a series of fractions that result measured along xs.
func newFractionLayers(
	result search.TaskSuiteResult, style plot.SeriesStyle, label string, xs, fractions []float64,
) []plot.Layer {
	var standardErrors []float64
	for _, fraction := range fractions {
		standardErrors = append(standardErrors, result.ComputeFractionSE(fraction))
	}
	return newErrorSeriesLayers(style, label, xs, fractions, standardErrors)
}

// newTargetRankLayers returns a series of the target's mean ranks.
func newTargetRankLayers(style plot.SeriesStyle, label string, curve search.Curve) []plot.Layer {
	standardErrors := mapPoints(curve, func(point search.Point) float64 { return point.TargetRankSE })
	return newErrorSeriesLayers(style, label, curve.X, listTargetRanks(curve), standardErrors)
}

// mapPoints returns selectValue of each point of curve.
func mapPoints(curve search.Curve, selectValue func(search.Point) float64) []float64 {
	var values []float64
	for _, point := range curve.Points {
		values = append(values, selectValue(point))
	}
	return values
}

func listTargetRanks(curve search.Curve) []float64 {
	return mapPoints(curve, func(point search.Point) float64 { return point.TargetRank })
}

// listFixatedFractions returns each point's fixated fraction, averaged over the distractor kinds at kindIndices.
func listFixatedFractions(curve search.Curve, kindIndices ...int) []float64 {
	return mapPoints(curve, func(point search.Point) float64 {
		var mean float64
		for _, index := range kindIndices {
			mean += point.FixatedFractions[index] / float64(len(kindIndices))
		}
		return mean
	})
}

// NewSearchTimePlot plots the target's rank against the set size, with one curve per condition of task.
func NewSearchTimePlot(taskNumber int, task search.SearchTask, curves []search.Curve) plot.Plot {
	chart := plot.Plot{
		Title: fmt.Sprintf("Task %d: %s", taskNumber, task.Title),
		X:     plot.Axis{Label: "distractors", Min: 3, Max: 25},
		Y:     plot.Axis{Label: "fixations", Max: fixationAxisStep},
	}
	for i, curve := range curves {
		ranks := listTargetRanks(curve)
		layers := newTargetRankLayers(plot.SeriesStyle(i), task.Conditions[i].Describe(), curve)
		chart.Layers = append(chart.Layers, layers...)
		errorBarTop := slices.Max(layers[0].High)
		chart.Y.Max = max(chart.Y.Max, roundUpFixationCount(ranks[len(ranks)-1]), errorBarTop)
	}
	return chart
}

// NewMixturePlot plots the target's rank in task 6 against the number of red tilted distractors.
func NewMixturePlot(curve search.Curve) plot.Plot {
	const paddingFraction = 0.02
	layers := newTargetRankLayers(0, "", curve)
	return plot.Plot{
		Title: "Task 6: Mixtures",
		X:     plot.NewPaddedAxis("red tilted distractors", 0, curve.X[len(curve.X)-1], paddingFraction),
		Y: plot.Axis{
			Label: "fixations", Max: max(2*fixationAxisStep, roundUpFixationCount(slices.Max(layers[0].High))),
		},
		Layers: layers,
	}
}

// newPopOutPlot plots the search slope of each condition of task 1 against its distractors' angle.
func newPopOutPlot(task search.SearchTask, curves []search.Curve) plot.Plot {
	var angles, slopes, standardErrors []float64
	for i, curve := range curves {
		slope, standardError := curve.Slope()
		standardErrors = append(standardErrors, standardError)
		angles = append(angles, task.Conditions[i].Distractors[0].Angle)
		slopes = append(slopes, max(0, slope))
	}
	return plot.Plot{
		Title:  "Task 1: Pop-out",
		X:      plot.Axis{Label: "difference in angle (°)", Min: -1, Max: 56},
		Y:      plot.Axis{Label: "fixations per distractor", Max: 0.6},
		Layers: newErrorSeriesLayers(0, "", angles, slopes, standardErrors),
	}
}

// newSimilarityPlot plots the singleton's rank against the ratio, with one curve per similarity scene.
func newSimilarityPlot(result search.TaskSuiteResult) plot.Plot {
	chart := plot.Plot{
		Title:  "Similarity captures",
		X:      RatioAxis,
		Y:      plot.Axis{Label: "fixations to the singleton", Max: fixationAxisStep},
		Layers: []plot.Layer{{Mark: plot.Rule, From: result.Ratio}},
	}
	for i, curve := range result.Similarity {
		ranks := mapPoints(curve, func(point search.Point) float64 { return point.SingletonRank })
		standardErrors := mapPoints(curve, func(point search.Point) float64 { return point.SingletonRankSE })
		singleton := search.SimilarityScenes()[i].Singleton
		label := singleton.Describe()
		layers := newErrorSeriesLayers(plot.SeriesStyle(i), label, curve.X, ranks, standardErrors)
		chart.Layers = append(chart.Layers, layers...)
		chart.Y.Max = max(chart.Y.Max, roundUpFixationCount(slices.Max(layers[0].High)))
	}
	return chart
}

// newTrainingPlot plots the fraction of blind trials against the number of training displays.
func newTrainingPlot(result search.TaskSuiteResult) plot.Plot {
	curve := result.Practice
	blindFractions := mapPoints(curve, func(point search.Point) float64 { return point.Blind })
	layers := newFractionLayers(result, 0, "", curve.X, blindFractions)
	return plot.Plot{Title: "Practice blinds", X: trainingAxis, Y: newPercentAxis("blind trials"), Layers: layers}
}

// newFoilPlot plots the fixated fractions of foils and other distractors against the number of training displays.
func newFoilPlot(result search.TaskSuiteResult) plot.Plot {
	const greenIndex, redIndex, foilIndex = 0, 1, 2 // in search.Foils.Distractors
	curve := result.Foils
	layers := slices.Concat(
		newFractionLayers(result, 0, "foils", curve.X, listFixatedFractions(curve, foilIndex)),
		newFractionLayers(result, 1, "others", curve.X, listFixatedFractions(curve, greenIndex, redIndex)),
	)
	return plot.Plot{Title: "Foils drop out", X: trainingAxis, Y: newPercentAxis("fixated"), Layers: layers}
}

// NewTaskSuitePlots plots the six tasks, the similarity experiment and the two training experiments.
func NewTaskSuitePlots(result search.TaskSuiteResult) []plot.Plot {
	tasks := search.Tasks()
	plots := []plot.Plot{newPopOutPlot(tasks[0], result.Slopes[0])}
	for i := 1; i < len(result.Slopes); i++ {
		plots = append(plots, NewSearchTimePlot(i+1, tasks[i], result.Slopes[i]))
	}
	return append(plots,
		NewMixturePlot(result.Mixtures), newSimilarityPlot(result), newTrainingPlot(result), newFoilPlot(result))
}

// NewTaskSuiteFigure returns the figure of the search experiments.
func NewTaskSuiteFigure(result search.TaskSuiteResult) plot.Figure {
	return plot.Figure{
		Name:        "search-tasks",
		ColumnCount: 3,
		Plots:       NewTaskSuitePlots(result),
		Footnote:    "Simulated on objects; error bars are 95% intervals. " + search.SceneLegend,
	}
}
