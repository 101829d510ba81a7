package figure

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"overlook/model/plaintext"
	"overlook/model/psychometric"
	"overlook/sim/study"
	"overlook/ui/plot"
)

// MaxRaceSOA is the largest absolute SOA of the race's plots, in ms.
const MaxRaceSOA = 100

// SelectStimulusStyle returns the style of the singleton's condition for the probe, and the baseline's otherwise.
func SelectStimulusStyle(stimulus study.Stimulus) plot.SeriesStyle {
	if stimulus == study.Probe {
		return 0
	}
	return plot.Neutral
}

// NewEncodingPlot plots each stimulus's probability of having been encoded in race, with a marker at
// each finish time up to elapsedTime.
func NewEncodingPlot(observer study.RaceObserver, race study.Race, elapsedTime float64) plot.Plot {
	const maxTime, sampleCount = 300, 151
	chart := plot.Plot{
		Title: "Chance of being encoded", X: plot.Axis{Label: "time (ms)", Max: maxTime}, Y: newPercentAxis("encoded"),
	}
	times := floats.Span(make([]float64, sampleCount), 0, maxTime)
	var markers []plot.Layer
	for stimulus := range study.Stimulus(study.StimulusCount) {
		rate := observer.ComputeRates()[stimulus]
		encoding := race.Encodings[stimulus]
		appendPoint := func(layer *plot.Layer, time float64) {
			appendLayerPoint(layer, time, psychometric.ComputeEncodingProbability(rate, time-encoding.StartTime))
		}
		line := plot.Layer{
			Mark: plot.Line, Style: SelectStimulusStyle(stimulus), Label: fmt.Sprintf("%s %.0f Hz", stimulus, rate),
			IsDashed: stimulus == study.Reference,
		}
		for _, time := range times {
			appendPoint(&line, time)
		}
		chart.Layers = append(chart.Layers, line)
		if encoding.FinishTime <= min(elapsedTime, maxTime) {
			marker := plot.Layer{Mark: plot.Points, Style: line.Style}
			appendPoint(&marker, encoding.FinishTime)
			markers = append(markers, marker)
		}
	}
	chart.Layers = append(chart.Layers, markers...)
	return chart
}

// NewRaceCurvePlot plots the psychometric function of log's observer, that of a neutral observer, and the
// observed fractions.
func NewRaceCurvePlot(log study.RaceLog) plot.Plot {
	const sampleCount, neutralWeight, neutralCapacity = 101, 0.5, 40
	soas := floats.Span(make([]float64, sampleCount), -MaxRaceSOA, MaxRaceSOA)
	newCurve := func(style plot.SeriesStyle, observer study.RaceObserver) plot.Layer {
		return plot.Layer{
			Mark: plot.Line, Style: style, X: soas, Y: observer.PredictProbeFirst(soas...),
			Label: fmt.Sprintf("w %.2f, C %.0f", observer.Weight, observer.Capacity), IsDashed: style == plot.Neutral,
		}
	}
	observed := plot.Layer{Mark: plot.Points, Style: plot.Foreground}
	for _, cell := range log.Cells {
		appendLayerPoint(&observed, cell.SOA, float64(cell.ProbeFirstCount)/float64(cell.TrialCount))
	}
	chart := NewPsychometricAxes(-MaxRaceSOA, MaxRaceSOA)
	chart.Title = "Psychometric function"
	chart.Layers = []plot.Layer{
		newCurve(plot.Neutral, study.RaceObserver{Weight: neutralWeight, Capacity: neutralCapacity}),
		newCurve(SelectStimulusStyle(study.Probe), log.Observer),
		observed,
	}
	return chart
}

// NewSOARule returns a vertical rule at soa, labeled with the observer's probability of "probe first".
func NewSOARule(observer study.RaceObserver, soa float64) plot.Layer {
	percentage := 100 * observer.PredictProbeFirst(soa)[0]
	return plot.Layer{Mark: plot.Rule, From: soa, Label: plaintext.FormatFixed(percentage, 0) + "%"}
}
