package fitting

import (
	"cmp"
	"slices"

	"overlook/fit"
	"overlook/ui/figure"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// estimateRow is a row of the table of estimates: a heading, or else an estimate.
type estimateRow struct {
	heading       string
	estimate      fit.Estimate
	quantityIndex int
}

// listEstimateRows returns the means of all quantities, then the SDs, and then the correlations.
func (s *Screen) listEstimateRows() []estimateRow {
	var rows []estimateRow
	result := s.fit.Result
	quantities := s.listQuantities()
	latestHeading := ""
	addRows := func(quantityIndex int, heading string, estimates ...fit.Estimate) {
		if len(estimates) > 0 && heading != latestHeading {
			rows = append(rows, estimateRow{heading: heading, quantityIndex: quantityIndex})
			latestHeading = heading
		}
		for _, estimate := range estimates {
			rows = append(rows, estimateRow{estimate: estimate, quantityIndex: quantityIndex})
		}
	}
	for i, quantity := range quantities {
		addRows(i, figure.FormatLabel(quantity)+": mean", result.SelectMeans(quantity.Name)...)
	}
	for i, quantity := range quantities {
		addRows(i, figure.FormatLabel(quantity)+": SD between people", result.Select(fit.SD, quantity.Name)...)
	}
	for _, correlation := range result.Correlations {
		correlation.Condition = cmp.Or(correlation.Condition, "(any other)")
		heading := correlation.Quantity.Name + ": correlation with " + correlation.Baseline
		addRows(slices.Index(quantities, correlation.Quantity), heading, correlation.Estimate)
	}
	return rows
}

func (s *Screen) drawEstimates(f widget.Frame) {
	const minWideWidth = 58
	result := s.fit.Result
	c := f.Inset(1)
	screen.DrawProgress(f, s.fit.PacedRun, f.DrawBorder("Estimates"))
	rows := s.listEstimateRows()
	visible := f.SelectVisible(rows, c.H-1)
	numbers := report.Table{Header: []string{"median", figure.FormatHDILabel(result), "R-hat", "ESS"}}
	for _, row := range visible {
		numbers.Rows = append(numbers.Rows, formatEstimateCells(row, result.Sampler.MinESS, c.W >= minWideWidth))
	}
	lines := numbers.FormatLines(1 + min(1, c.W/minWideWidth))
	numbersStart := c.PrintRight(c.W, 0, c.DimStyle(), lines[0])
	for i, row := range visible {
		line := c.Row(i + 1)
		f.OnClick(line, func() { s.selectEstimateRow(row) })
		if row.heading != "" {
			style := c.BoldStyle()
			if row.quantityIndex == s.quantityIndex {
				style = c.AccentStyle()
			}
			line.Print(0, 0, style, row.heading)
			continue
		}
		line.PrintRight(c.W, 0, c.TextStyle(), lines[i+1])
		screen.PrintCondition(line.SubCanvas(0, 0, max(0, numbersStart-1), 1), 0, row.estimate)
	}
	f.DrawScrollIndicator(len(visible), len(rows))
}

func formatEstimateCells(row estimateRow, minESS float64, hasLeadingZeros bool) []string {
	if row.heading != "" {
		return nil
	}
	rounded := report.RoundSummary(row.estimate.Summary)
	if !hasLeadingZeros && row.estimate.HDI[0] >= 0 { // "-.4….5" would be hard to read
		rounded = rounded.TrimLeadingZeros()
	}
	rHat, ess := screen.FormatDiagnostics(row.estimate, minESS)
	return []string{rounded.Median, rounded.FormatCompactHDI(), rHat.String(), ess.String()}
}

func (s *Screen) selectEstimateRow(row estimateRow) {
	s.quantityIndex = row.quantityIndex
	if row.heading == "" {
		s.selectCondition(row.estimate.ConditionIndex)
	}
}
