package explore

import (
	"math"

	"overlook/model/plaintext"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/canvas"
)

// The terms differ in their glyph as well as in their color.
const taskGlyph, genericGlyph = '━', '═'

// printTermLegend writes at the right end of a row, if the legend fits.
func printTermLegend(row canvas.Canvas) {
	task, generic := " "+string(taskGlyph)+" task ", string(genericGlyph)+" generic "
	if x := row.W - canvas.Width(task+generic); x >= 0 {
		x = row.Print(x, 0, canvas.Style{Fg: row.Task}, task)
		row.Print(x, 0, canvas.Style{Fg: row.Generic}, generic)
	}
}

func selectTaskTerm(terms saliency.Terms) float64    { return terms.Task }
func selectGenericTerm(terms saliency.Terms) float64 { return terms.Generic }

// listTerm applies selectTerm to each item of a trial.
func listTerm(trial search.Trial, selectTerm func(saliency.Terms) float64) []float64 {
	values := make([]float64, len(trial.Terms))
	for i, terms := range trial.Terms {
		values[i] = selectTerm(terms)
	}
	return values
}

// termScale draws stacked bars, with negative terms to the left of zero and positive ones to the right.
type termScale struct{ low, high float64 }

func newTermScale(terms ...saliency.Terms) termScale {
	const minHigh = 1e-9 // keeps the range from being empty
	var scale termScale
	for _, t := range terms {
		scale.low = min(scale.low, min(0, t.Task)+min(0, t.Generic))
		scale.high = max(scale.high, max(0, t.Task)+max(0, t.Generic), minHigh)
	}
	return scale
}

// format gives every value on the scale the same number of decimals.
func (s termScale) format(value float64) string {
	const minAbbreviated, maxDecimalCount = 1e5, 2
	magnitude := max(s.high, -s.low, 1)
	if magnitude >= minAbbreviated {
		return plaintext.FormatFixed(value/1000, 0) + "k"
	}
	return plaintext.FormatFixed(value, max(0, maxDecimalCount-int(math.Log10(magnitude))))
}

func (s termScale) draw(c canvas.Canvas, terms saliency.Terms) {
	convertToCells := func(value float64) int { return int(math.Round(value / (s.high - s.low) * float64(c.W-1))) }
	zero := convertToCells(-s.low)
	c.Set(zero, 0, '│', canvas.Style{Fg: c.Faint})
	left, right := zero, zero
	drawTerm := func(value float64, glyph rune, color canvas.Color) {
		for range convertToCells(value) {
			right++
			c.Set(right, 0, glyph, canvas.Style{Fg: color})
		}
		for range -convertToCells(value) {
			left--
			c.Set(left, 0, glyph, canvas.Style{Fg: color})
		}
	}
	drawTerm(terms.Task, taskGlyph, c.Task)
	drawTerm(terms.Generic, genericGlyph, c.Generic)
}
