package figure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/plot"
)

// maxParticipantPlotCount bounds the size of the figure of participants' curves.
const maxParticipantPlotCount = 96

// listParticipants returns the participants in order of appearance, with those first whom a check names.
func listParticipants(result fit.Result) []string {
	var participants []string
	isListed := map[string]bool{"": true}
	add := func(participant string) {
		if !isListed[participant] {
			isListed[participant] = true
			participants = append(participants, participant)
		}
	}
	for _, finding := range result.Findings {
		add(finding.Participant)
	}
	for _, series := range result.Dataset.ListSeries() {
		add(series.Participant)
	}
	return participants
}

// collectMedians returns the posterior medians by series and parameter.
func collectMedians(result fit.Result) [][]float64 {
	medians := make([][]float64, len(result.Dataset.ListSeries()))
	for _, parameter := range result.Model.Parameters {
		for i, estimate := range result.Select(fit.Individual, parameter.Name) {
			medians[i] = append(medians[i], estimate.Median)
		}
	}
	return medians
}

// newParticipantLayers returns the curve of a series' medians and its data, for each counted response.
func newParticipantLayers(result fit.Result, series fit.SeriesFit) []plot.Layer {
	const pointCount = 121
	style := SelectConditionStyle(result.RankCondition(series.ConditionIndex))
	soas := floats.Span(make([]float64, pointCount), series.Cells[0].SOA, series.Cells[len(series.Cells)-1].SOA)
	predictions := result.Model.Predict(series.Medians, soas)
	var layers []plot.Layer
	for i, response := range result.Task.CountedResponses() {
		line := plot.Layer{Mark: plot.Line, Style: style, X: soas, IsDashed: i > 0}
		for _, probabilities := range predictions {
			line.Y = append(line.Y, probabilities[response])
		}
		layers = append(layers, line, newObservedLayer(fit.PoolSeries(series.Series, response), style))
	}
	return layers
}

// NewSeriesPlot plots one participant's data and curve in one condition, over the condition's mean curve.
func NewSeriesPlot(result fit.Result, series fit.SeriesFit) plot.Plot {
	chart := newCurveAxes(result.Curves)
	chart.Layers = append(newReferenceLayers(result, series.ConditionIndex), newParticipantLayers(result, series)...)
	return chart
}

// newParticipantCurvePlots plots each participant's data, and the curves of their posterior medians.
func newParticipantCurvePlots(result fit.Result, participants []string) []plot.Plot {
	plots := make([]plot.Plot, len(participants))
	for i, participant := range participants {
		plots[i] = newCurveAxes(result.Curves)
		plots[i].Title = participant
		plots[i].X.Label = "SOA (ms)"
		plots[i].Y.Label = ""
		if slices.ContainsFunc(result.Findings, func(f fit.Finding) bool { return f.Participant == participant }) {
			plots[i].Title += " (failed a check)"
		}
	}
	medians := collectMedians(result)
	offsets := result.Dataset.ListSeriesOffsets()
	for k, condition := range result.Dataset.Conditions {
		for i, series := range condition.Series {
			index := slices.Index(participants, series.Participant)
			if index < 0 {
				continue
			}
			seriesFit := fit.SeriesFit{Series: series, ConditionIndex: k, Medians: medians[offsets[k]+i]}
			plots[index].Layers = append(plots[index].Layers, newParticipantLayers(result, seriesFit)...)
		}
	}
	return plots
}

func newParticipantCurvesFigure(result fit.Result) plot.Figure {
	participants := listParticipants(result)
	figure := plot.Figure{
		Name: "participant-curves", ColumnCount: 3, IsCompact: true, Legend: newConditionLegend(result),
		Caption: "Each participant's proportions of " + FormatResponses(result.Curves) +
			" (points), and the curves of their posterior medians. Participants who failed a check come first.",
	}
	if len(participants) > maxParticipantPlotCount {
		figure.Caption += fmt.Sprintf(" Only %d of %d participants are shown.",
			maxParticipantPlotCount, len(participants))
	}
	figure.Plots = newParticipantCurvePlots(result, participants[:min(len(participants), maxParticipantPlotCount)])
	return figure
}

func newConditionLegend(result fit.Result) []plot.Layer {
	var legend []plot.Layer
	for k, name := range result.Data.Conditions {
		style := SelectConditionStyle(result.RankCondition(k))
		legend = append(legend, plot.Layer{Mark: plot.Points, Style: style, Label: name})
	}
	return legend
}

// NewLinkedParticipantsPlot joins each participant's posterior medians of a parameter across the
// conditions, which are numbered from 1 unless hasNames is set.
func NewLinkedParticipantsPlot(result fit.Result, quantity psychometric.Quantity, hasNames bool) plot.Plot {
	const margin = 0.06
	individuals := result.Select(fit.Individual, quantity.Name)
	conditionCount := len(result.Data.Conditions)
	chart := plot.Plot{Title: formatTitle(quantity), X: newIndexAxis(conditionCount, nil)}
	points := make([]plot.Layer, conditionCount)
	for k, name := range result.Data.Conditions {
		points[k] = plot.Layer{Mark: plot.Points, Style: SelectConditionStyle(result.RankCondition(k))}
		if !hasNames {
			name = strconv.Itoa(k + 1)
		}
		chart.X.Names = append(chart.X.Names, name)
	}
	lineIndices := map[string]int{}
	var medians []float64
	for _, estimate := range individuals {
		if _, exists := lineIndices[estimate.Participant]; !exists {
			lineIndices[estimate.Participant] = len(chart.Layers)
			chart.Layers = append(chart.Layers, plot.Layer{Mark: plot.Chain, Style: plot.Neutral})
		}
		line := &chart.Layers[lineIndices[estimate.Participant]]
		for _, layer := range []*plot.Layer{line, &points[estimate.ConditionIndex]} {
			appendLayerPoint(layer, float64(estimate.ConditionIndex), estimate.Median)
		}
		medians = append(medians, estimate.Median)
	}
	chart.Y = plot.NewPaddedAxis(FormatLabel(quantity), slices.Min(medians), slices.Max(medians), margin)
	chart.Layers = append(chart.Layers, points...)
	return chart
}

func newLinkedParticipantsFigure(result fit.Result) plot.Figure {
	const maxNamedLength = 44 // of all condition names together, beyond which they would overlap
	figure := plot.Figure{
		Name: "participant-links", ColumnCount: 2,
		Caption: "Each participant's posterior median in each condition. A line joins the values of one participant.",
	}
	if !slices.ContainsFunc(result.Contrasts, func(c fit.Contrast) bool { return c.IsPaired }) {
		return figure
	}
	hasNames := len(strings.Join(result.Data.Conditions, "    ")) <= maxNamedLength
	if !hasNames {
		figure.Legend = newConditionLegend(result)
		for k := range figure.Legend {
			figure.Legend[k].Label = fmt.Sprintf("%d: %s", k+1, figure.Legend[k].Label)
		}
	}
	for _, parameter := range result.Model.Parameters {
		if !parameter.IsShared {
			figure.Plots = append(figure.Plots, NewLinkedParticipantsPlot(result, parameter.Quantity, hasNames))
		}
	}
	return figure
}

// NewParticipantContextPlot has a row per condition, from the top down, with one participant's HDI
// above the medians of the others. individuals holds everyone's estimates of one parameter.
func NewParticipantContextPlot(result fit.Result, individuals []fit.Estimate, participant string) plot.Plot {
	const othersOffset = 0.3 // in rows
	rowCount := len(result.Data.Conditions)
	chart := plot.Plot{
		X: newHDIAxis(FormatLabel(individuals[0].Quantity), individuals, 0),
		Y: newIndexAxis(rowCount, slices.Clone(result.Data.Conditions)),
	}
	slices.Reverse(chart.Y.Names)
	others := make([]plot.Layer, rowCount)
	intervals := make([]plot.Layer, rowCount)
	for _, estimate := range individuals {
		k := estimate.ConditionIndex
		style := SelectConditionStyle(estimate.ConditionRank)
		y := float64(rowCount - 1 - k)
		if estimate.Participant == participant {
			intervals[k] = plot.Layer{Mark: plot.Intervals, Style: style}
			addInterval(&intervals[k], y, estimate.Summary)
			continue
		}
		others[k].Mark = plot.Dots
		others[k].Style = style
		appendLayerPoint(&others[k], estimate.Median, y-othersOffset)
	}
	chart.Layers = append(others, intervals...)
	return chart
}
