package figure

import (
	"fmt"
	"math"
	"slices"

	"overlook/sim/search"
	"overlook/ui/plot"
)

// HumanPlot is a plot of human data and the model's predictions, with the notes that must accompany it.
type HumanPlot struct {
	plot.Plot
	Credit string // the source of the data
	Fitted string // what was fitted to them
}

// NewHumanPlots plots the search times, their slopes, the learning curve and the TVA weights.
func NewHumanPlots(comparison search.HumanComparison) []HumanPlot {
	scale := fmt.Sprintf("%d ms a fixation", search.FixationDuration)
	return []HumanPlot{
		{newResponseTimePlot(comparison), search.SearchDataCredit, scale + ", the noise, and each time at 3 items"},
		{newSlopePlot(comparison), search.SearchDataCredit, scale + " (2 in 5s), and the noise (conjunction)"},
		{newLearningPlot(comparison), search.SearchDataCredit, scale + ", the noise, and here the memory"},
		{newLinkPlot(comparison), search.WeightDataCredit, "the gain of our hypothesis, to the probe at 90° on 5×5"},
	}
}

// NewHumanFigure returns the figure of NewHumanPlots.
func NewHumanFigure(comparison search.HumanComparison) plot.Figure {
	figure := plot.Figure{Name: "human-data", ColumnCount: 2}
	figure.Footnote = fmt.Sprintf("Points: people, ± 1 SE. Lines: simulated at the ratio %g. "+
		"Fitted: %d ms a fixation, the noise, the times at 3 items, the memory, and w at 90° on 5×5.\n%s",
		comparison.Ratio, search.FixationDuration, comparison.Credit)
	for _, chart := range NewHumanPlots(comparison) {
		figure.Plots = append(figure.Plots, chart.Plot)
	}
	return figure
}

func newResponseTimePlot(comparison search.HumanComparison) plot.Plot {
	chart := plot.Plot{
		Title: "People's search times",
		X:     plot.Axis{Label: "items", Min: 2, Max: 19},
		Y:     plot.Axis{Label: "ms", Min: 300, Max: 1500},
	}
	var itemCounts []float64
	for _, count := range comparison.ItemCounts {
		itemCounts = append(itemCounts, float64(count))
	}
	var markers []plot.Layer
	for i, task := range comparison.Searches {
		line := plot.Layer{Mark: plot.Line, Style: plot.SeriesStyle(i), X: itemCounts, Y: task.SimulatedTimes}
		chart.Layers = append(chart.Layers, line)
		chart.Y.Max = max(chart.Y.Max, slices.Max(line.Y))
		markers = append(markers,
			plot.Layer{Mark: plot.Points, Style: line.Style, Label: task.Name, X: itemCounts, Y: task.ResponseTimes})
	}
	legendKey := plot.Layer{Mark: plot.Line, Style: plot.Foreground, Label: "simulated"}
	chart.Layers = slices.Concat(chart.Layers, markers, []plot.Layer{legendKey})
	return chart
}

func newSlopePlot(comparison search.HumanComparison) plot.Plot {
	const minAxisMax = 60
	var names []string
	var humanSlopes []search.SearchSlope
	line := newSimulatedLine(0, "")
	for i, task := range comparison.Searches {
		names = append(names, task.Name)
		humanSlopes = append(humanSlopes, task.Slope)
		appendSlope(&line, float64(i), task.SimulatedSlope)
	}
	return plot.Plot{
		Title:  "Search slopes",
		X:      newCategoryAxis("task", names),
		Y:      newSlopeAxis(minAxisMax, line),
		Layers: append([]plot.Layer{line}, newHumanSlopeLayers(line.X, humanSlopes)...),
	}
}

func newLearningPlot(comparison search.HumanComparison) plot.Plot {
	const minAxisMax = 30
	var humanSlopes []search.SearchSlope
	line := newSimulatedLine(0, "")
	forgettingLine := newSimulatedLine(1, fmt.Sprint(", memory ", search.FittedMemory))
	for _, block := range comparison.Learning {
		trial := float64(block.ComputeMiddleTrial())
		humanSlopes = append(humanSlopes, block.Slope)
		appendSlope(&line, trial, block.SimulatedSlope)
		appendSlope(&forgettingLine, trial, block.ForgettingSlope)
	}
	return plot.Plot{
		Title:  "Learning a conjunction",
		X:      plot.Axis{Label: "trials", Min: 40, Max: 4000, Scale: plot.LogScale},
		Y:      newSlopeAxis(minAxisMax, line, forgettingLine),
		Layers: append([]plot.Layer{line, forgettingLine}, newHumanSlopeLayers(line.X, humanSlopes)...),
	}
}

func newLinkPlot(comparison search.HumanComparison) plot.Plot {
	var lines []plot.Layer
	for i, gridSize := range comparison.GridSizes {
		lines = append(lines, newSimulatedLine(i, fmt.Sprintf(" %[1]d×%[1]d", gridSize)))
	}
	var names []string
	markers := plot.Layer{Mark: plot.Points, Style: plot.Foreground, Label: "people"}
	for probeIndex, probe := range comparison.Weights {
		names = append(names, probe.Name)
		appendLayerPoint(&markers, float64(probeIndex), probe.Weight)
		for i, weight := range probe.SimulatedWeights {
			appendLayerPoint(&lines[i], float64(probeIndex), weight)
		}
	}
	return plot.Plot{
		Title:  "TVA weights",
		X:      newCategoryAxis("probe, in free viewing", names),
		Y:      plot.Axis{Label: "w", Min: 0.5, Max: 0.75},
		Layers: append(lines, markers),
	}
}

// newSimulatedLine returns an empty line. Any but a plot's first, at lineIndex 0, is dashed.
func newSimulatedLine(lineIndex int, labelSuffix string) plot.Layer {
	styles := [...]plot.SeriesStyle{plot.Good, plot.Accent}
	return plot.Layer{
		Mark: plot.Line, Style: styles[lineIndex], Label: "simulated" + labelSuffix, IsDashed: lineIndex > 0,
	}
}

func appendSlope(line *plot.Layer, x float64, slope search.SearchSlope) {
	appendLayerPoint(line, x, max(0, slope.Mean))
}

// newHumanSlopeLayers returns error bars of one standard error, and the points over them.
func newHumanSlopeLayers(xs []float64, slopes []search.SearchSlope) []plot.Layer {
	bars := plot.Layer{Mark: plot.ErrorBars, Style: plot.Foreground, X: xs}
	markers := plot.Layer{Mark: plot.Points, Style: plot.Foreground, Label: "people", X: xs}
	for _, slope := range slopes {
		bars.Low = append(bars.Low, slope.Mean-slope.SE)
		bars.High = append(bars.High, slope.Mean+slope.SE)
		markers.Y = append(markers.Y, slope.Mean)
	}
	return []plot.Layer{bars, markers}
}

// newSlopeAxis returns an axis that reaches minAxisMax, and contains lines.
func newSlopeAxis(minAxisMax float64, lines ...plot.Layer) plot.Axis {
	const axisStep = 15 // coarse, so that the points of people seldom move with the ratio
	axis := plot.Axis{Label: "ms per item", Max: minAxisMax}
	for _, line := range lines {
		axis.Max = max(axis.Max, axisStep*math.Ceil(slices.Max(line.Y)/axisStep))
	}
	return axis
}

func newCategoryAxis(label string, names []string) plot.Axis {
	const margin = 0.4 // in categories
	return plot.Axis{Label: label, Names: names, Min: -margin, Max: float64(len(names)-1) + margin}
}
