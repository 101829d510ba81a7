package race

import (
	"cmp"
	"fmt"

	"overlook/model/plaintext"
	"overlook/sim/study"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/widget"
)

// The indices of the race's sliders.
const (
	weightSliderIndex = iota
	capacitySliderIndex
	soaSliderIndex
	latencySliderIndex
	windowSliderIndex
)

// Sliders fill two columns of this many rows.
const raceSliderRowCount, rateSliderRowCount = 3, 4

var raceSliderExplanations = [...]string{
	weightSliderIndex:   "A larger w shifts the curve: the probe wins more often.",
	capacitySliderIndex: "A larger C steepens the curve: both race faster.",
	soaSliderIndex:      "The SOA is a head start: if negative, the probe's.",
	latencySliderIndex:  "A positive τ delays the probe: the curve moves left.",
	windowSliderIndex:   "Within δ the order is guessed: the curve flattens.",
}

func (s *Screen) listRaceSliders() []widget.Slider {
	// Each Set changes this copy, and then applies it.
	observer := s.log.Observer
	newSlider := func(name, format string, parameter *float64, values []float64) widget.Slider {
		set := func(value float64) {
			*parameter = value
			s.motion.RecordMove()
			s.setObserver(observer)
		}
		text := fmt.Sprintf(format, *parameter)
		return widget.Slider{Name: name, Text: text, Value: *parameter, Values: values, Set: set}
	}
	return []widget.Slider{
		weightSliderIndex:   newSlider("weight w", "%.2f", &observer.Weight, widget.ListSteps(0.05, 0.95, 0.05)),
		capacitySliderIndex: newSlider("capacity C", "%.0f Hz", &observer.Capacity, widget.ListSteps(10, 120, 5)),
		latencySliderIndex:  newSlider("latency τ", "%.0f ms", &observer.Latency, widget.ListSteps(-50, 50, 5)),
		windowSliderIndex:   newSlider("window δ", "%.0f ms", &observer.Window, widget.ListSteps(0, 80, 5)),
		soaSliderIndex: {
			Name: "SOA", Text: plaintext.FormatFixed(s.soa, 0) + " ms", Value: s.soa,
			Values: widget.ListSteps(-figure.MaxRaceSOA, figure.MaxRaceSOA, 10), Set: s.setSOA,
		},
	}
}

func (s *Screen) setSOA(soa float64) {
	s.soa = soa
	s.motion.RecordMove()
	s.finishTrial()
	s.prepareTrial()
}

// The categories of the page of rates.
var categoryNames = [study.CategoryCount]string{"odd", "common"}

// defaultRateInputs yields defaultObserver.
var defaultRateInputs = study.RateInputs{
	Evidence:   [study.StimulusCount][study.CategoryCount]float64{study.Probe: {70, 10}, study.Reference: {10, 70}},
	Pertinence: [study.CategoryCount]float64{0.7, 0.3},
	Bias:       [study.CategoryCount]float64{0.5, 0.5},
}

// The index of the first slider of each input. The sliders of η are ordered by stimulus, then by category.
const (
	firstEvidenceIndex   = 0
	firstPertinenceIndex = firstEvidenceIndex + study.StimulusCount*study.CategoryCount
	firstBiasIndex       = firstPertinenceIndex + study.CategoryCount
)

func (s *Screen) listRateSliders() []widget.Slider {
	var sliders []widget.Slider
	appendSliders := func(nameFormat, valueFormat string, inputs *[study.CategoryCount]float64, values []float64) {
		for category, name := range categoryNames {
			set := func(value float64) {
				inputs[category] = value
				s.motion.RecordMove()
			}
			sliders = append(sliders, widget.Slider{
				Name: fmt.Sprintf(nameFormat, name), Text: fmt.Sprintf(valueFormat, inputs[category]),
				Value: inputs[category], Values: values, Set: set,
			})
		}
	}
	evidenceValues := widget.ListSteps(5, 100, 5)
	fractions := widget.ListSteps(0.05, 1, 0.05)
	appendSliders("η(P,%s)", "%.0f Hz", &s.rateInputs.Evidence[study.Probe], evidenceValues)
	appendSliders("η(R,%s)", "%.0f Hz", &s.rateInputs.Evidence[study.Reference], evidenceValues)
	appendSliders("π(%s)", "%.2f", &s.rateInputs.Pertinence, fractions)
	appendSliders("β(%s)", "%.2f", &s.rateInputs.Bias, fractions)
	return sliders
}

func explainRateSlider(index int) string {
	category := categoryNames[index%study.CategoryCount]
	switch {
	case index >= firstBiasIndex:
		return fmt.Sprintf("Bias β: how readily the %s tilt is reported.", category)
	case index >= firstPertinenceIndex:
		return fmt.Sprintf("Pertinence π: how much the %s tilt draws attention.", category)
	default:
		stimulus := study.Stimulus(index / study.CategoryCount)
		return fmt.Sprintf("Evidence η that the %s has the %s tilt.", stimulus, category)
	}
}

// cropSliderSlot returns the row of the slider with the given index, in two columns of rowCount rows.
func cropSliderSlot(strip canvas.Canvas, rowCount, index int) canvas.Canvas {
	column := widget.CropTile(strip, 2, 1, index/rowCount)
	return column.SubCanvas(1, index%rowCount, column.W-2, 1)
}

// drawSliders draws a group in two columns of rowCount rows, above an explanation.
func drawSliders(f widget.Frame, sliders *widget.SliderGroup, rowCount int, explanation string) {
	const nameWidth = 11
	for i := range sliders.List() {
		slot := cropSliderSlot(f.Canvas, rowCount, i)
		f.OnClick(slot, func() { sliders.Select(i) })
		sliders.Draw(f.Regions, slot, i, nameWidth)
	}
	f.Print(2, rowCount, f.BoldStyle(), explanation)
}

func (s *Screen) drawRaceStrip(f widget.Frame) {
	explanation := raceSliderExplanations[s.raceSliders.Selected()]
	if s.raceSliders.Selected() == weightSliderIndex {
		explanation = cmp.Or(s.originText, explanation)
	}
	drawSliders(f, &s.raceSliders, raceSliderRowCount, explanation)
	slot := cropSliderSlot(f.Canvas, raceSliderRowCount, len(raceSliderExplanations))
	drawButtons(f.Regions, slot.SubCanvas(1, 0, slot.W, 1),
		keys.weight.Bind(s.takeSingletonWeight), keys.fit.Bind(s.sendTrialsToFit), keys.ratesPage.Bind(s.togglePage))
}

func (s *Screen) drawRateStrip(f widget.Frame) {
	drawSliders(f, &s.rateSliders, rateSliderRowCount, explainRateSlider(s.rateSliders.Selected()))
}
