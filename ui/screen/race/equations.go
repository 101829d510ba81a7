package race

import (
	"fmt"
	"slices"

	"overlook/sim/study"
	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// equation is one step of the derivation, with a row per result.
type equation struct {
	name, formula, explanation string
	rows                       []equationRow
	total                      float64 // the value that fills a meter
}

// equationRow is a label, then operands with operators between them, then a result.
type equationRow struct {
	stimulus study.Stimulus
	label    string
	terms    []term
	value    float64
	unit     string
}

// term is a number or an operator.
type term struct {
	text        string
	sliderIndex int // of the input that it shows, or noSlider
}

const noSlider = -1

func newFixedTerm(format string, args ...any) term {
	return term{fmt.Sprintf(format, args...), noSlider}
}

func listEquations(inputs study.RateInputs) []equation {
	derivation := inputs.DeriveRates()
	weights := equation{
		name: "Eq. 4", formula: "w(x) = Σ η(x,j)·π(j)",
		explanation: "A stimulus gains weight from its evidence η for each tilt, as far as that tilt has pertinence π.",
		total:       derivation.Weights[study.Probe] + derivation.Weights[study.Reference],
	}
	categoryRates := equation{
		name: "Eq. 3", formula: "v(x,i) = η(x,i)·β(i)·w(x)/Σw",
		explanation: "A tilt is encoded faster with more evidence η, more bias β, and a larger share of the weight.",
		total:       derivation.Observer.Capacity,
	}
	rates := equation{
		name: "Eq. 2", formula: "v(x) = Σ v(x,i)",
		explanation: "Either tilt encodes the stimulus, so their rates add up. These two rates race.",
		total:       derivation.Observer.Capacity,
	}
	times := newFixedTerm(" × ")
	plus := newFixedTerm(" + ")
	for stimulus := range study.Stimulus(study.StimulusCount) {
		mark := stimulusMarks[stimulus]
		var weightTerms, rateTerms []term
		for category, name := range categoryNames {
			evidenceIndex := firstEvidenceIndex + int(stimulus)*study.CategoryCount + category
			evidence := term{fmt.Sprintf("%3.0f", inputs.Evidence[stimulus][category]), evidenceIndex}
			pertinence := term{fmt.Sprintf("%.2f", inputs.Pertinence[category]), firstPertinenceIndex + category}
			bias := term{fmt.Sprintf("%.2f", inputs.Bias[category]), firstBiasIndex + category}
			rate := derivation.CategoryRates[stimulus][category]
			weightTerms = append(weightTerms, plus, evidence, times, pertinence)
			rateTerms = append(rateTerms, plus, newFixedTerm("%.2f", rate))
			categoryRates.rows = append(categoryRates.rows, equationRow{
				stimulus: stimulus, label: fmt.Sprintf("v(%s,%s)", mark, name), value: rate, unit: "Hz",
				terms: []term{evidence, times, bias, times, newFixedTerm("%.2f", derivation.RelativeWeights[stimulus])},
			})
		}
		weights.rows = append(weights.rows, equationRow{
			stimulus: stimulus, label: "w(" + mark + ")", terms: weightTerms[1:], value: derivation.Weights[stimulus],
		})
		rates.rows = append(rates.rows, equationRow{
			stimulus: stimulus, label: "v(" + mark + ")", terms: rateTerms[1:],
			value: derivation.Rates[stimulus], unit: "Hz",
		})
	}
	return []equation{weights, categoryRates, rates}
}

// formatConclusion returns the two parameters that the paper estimates.
func formatConclusion(observer study.RaceObserver) string {
	return fmt.Sprintf("C = Σv = %.1f Hz, w = v(P)/C = %.2f", observer.Capacity, observer.Weight)
}

// drawEquations adds explanations and gaps as far as the pane's height allows.
func (s *Screen) drawEquations(f widget.Frame) {
	const minExplainedHeight, minDoubleRowHeight = 22, 40
	f.DrawBorder("From evidence to rates")
	c := f.Inset(1)
	equations := listEquations(s.rateInputs)
	rowHeight := 1
	if c.H >= minDoubleRowHeight {
		rowHeight = 2
	}
	explanations := make([][]string, len(equations))
	unusedRowCount := c.H - 1 // the conclusion takes a row
	for i, e := range equations {
		if c.H >= minExplainedHeight {
			explanations[i] = append(canvas.Wrap(e.explanation, c.W), "")
		}
		unusedRowCount -= 1 + len(explanations[i]) + rowHeight*len(e.rows)
	}
	gap := widget.Clamp(unusedRowCount/len(equations), 0, 3*rowHeight)
	y := max(0, unusedRowCount-gap*len(equations)) / 2
	for i, e := range equations {
		nameEnd := c.Print(0, y, c.DimStyle(), e.name)
		c.Print(nameEnd+2, y, c.BoldStyle(), e.formula)
		y++
		for _, line := range explanations[i] {
			c.Print(0, y, c.DimStyle(), line)
			y++
		}
		for _, row := range e.rows {
			s.drawEquationRow(f.Regions, c.Row(y), row, e.total)
			y += rowHeight
		}
		y += gap
	}
	// Without an unused row, the conclusion is in the bottom border.
	row := f.SubCanvas(1, min(y+1, f.H-1), f.W-2, 1)
	conclusion := formatConclusion(s.rateInputs.DeriveRates().Observer)
	row.Print(0, 0, f.AccentStyle(), " "+conclusion+" ")
	f.OnClick(row, s.takeDerivedRates)
}

// drawEquationRow highlights the input of the selected slider. A click on an input selects its slider.
func (s *Screen) drawEquationRow(regions *widget.Regions, c canvas.Canvas, row equationRow, total float64) {
	const equalsX, meterX, minMeterWidth = 32, 45, 6
	style := newStimulusStyle(c.Theme, row.stimulus)
	c.Print(0, 0, style, row.label)
	x := equalsX
	for _, t := range slices.Backward(row.terms) {
		termStyle := c.TextStyle()
		if t.sliderIndex == s.rateSliders.Selected() {
			termStyle = c.AccentStyle()
			termStyle.Reverse = c.Depth == canvas.NoColor
		}
		x = c.PrintRight(x, 0, termStyle, t.text)
		if t.sliderIndex != noSlider {
			regions.OnClick(c.SubCanvas(x, 0, canvas.Width(t.text), 1), func() { s.rateSliders.Select(t.sliderIndex) })
		}
	}
	c.Print(equalsX, 0, c.BoldStyle(), fmt.Sprintf(" = %6.2f %s", row.value, row.unit))
	if meter := c.SubCanvas(meterX, 0, c.W, 1); meter.W >= minMeterWidth {
		meter.DrawMeter(row.value/total, style.Fg)
	}
}
