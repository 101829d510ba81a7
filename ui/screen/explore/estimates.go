package explore

import (
	"overlook/fit"
	"overlook/model/psychometric"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/report"
	"overlook/ui/screen"
)

// Right ends of the columns of numbers, in cells.
const medianEnd, intervalEnd, rHatEnd, essEnd = 7, 19, 27, 34

// printQuantity writes a quantity's name, followed by the first of meanings that fits.
func printQuantity(c canvas.Canvas, estimate fit.Estimate, meanings ...string) {
	x := c.Print(0, 0, c.BoldStyle(), figure.FormatLabel(estimate.Quantity))
	c.Print(x+1, 0, c.DimStyle(), canvas.SelectFitting(c.W-x-1, meanings...))
}

// printConditionKey writes the marker of an estimate's condition.
func printConditionKey(c canvas.Canvas, x, y int, estimate fit.Estimate) {
	style := figure.SelectConditionStyle(estimate.ConditionRank)
	c.Set(x, y, style.Marker(), style.NewTextStyle(c.Theme))
}

// drawNumbers gives each condition a row of numbers and, if hasNameRows is set, a row for its name.
func (s *Screen) drawNumbers(c canvas.Canvas, estimates []fit.Estimate, hasNameRows bool) {
	printQuantity(c, estimates[0], listMeanings(estimates[0].Quantity)...)
	y := 1
	if c.H > len(estimates)+1 {
		c.PrintRight(medianEnd, y, c.DimStyle(), "median")
		c.PrintRight(intervalEnd, y, c.DimStyle(), figure.FormatHDILabel(s.fit.Result))
		c.PrintRight(rHatEnd, y, c.DimStyle(), "R-hat")
		c.PrintRight(essEnd, y, c.DimStyle(), "ESS")
		y++
	}
	for _, estimate := range estimates {
		if hasNameRows {
			screen.PrintCondition(c.Row(y), 0, estimate)
			y++
		} else {
			printConditionKey(c, 0, y, estimate)
		}
		rounded := report.RoundSummary(estimate.Summary).TrimLeadingZeros()
		rHat, ess := screen.FormatDiagnostics(estimate, s.fit.Result.Sampler.MinESS)
		c.PrintRight(medianEnd, y, c.BoldStyle(), rounded.Median)
		interval := canvas.SelectFitting(intervalEnd-medianEnd-1, rounded.FormatCompactHDI(), "…")
		c.PrintRight(intervalEnd, y, c.DimStyle(), interval)
		c.PrintRight(rHatEnd, y, rHat.Style(c.Theme), rHat.String())
		c.PrintRight(essEnd, y, ess.Style(c.Theme), ess.String())
		y++
	}
}

// listMeanings returns what a quantity means, from the longest text to the shortest.
func listMeanings(quantity psychometric.Quantity) []string {
	switch quantity {
	case psychometric.Weight:
		return []string{"the probe's share of attention", "share of attention", "attention"}
	case psychometric.Capacity:
		return []string{"processing capacity", "capacity", "speed"}
	default:
		return []string{quantity.Description}
	}
}
