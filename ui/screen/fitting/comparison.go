package fitting

import (
	"fmt"
	"slices"
	"strings"

	"overlook/fit"
	"overlook/model/plaintext"
	"overlook/model/psychometric"
	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/widget"
)

const comparisonText = "elpd scores how well a model predicts each cell of the data from all the others (PSIS-LOO); " +
	"higher is better. A model less than two standard errors (SE) behind the best is inconclusive."

// toggleComparison shows the comparison and starts it, unless it has a result. On its page, it cancels a running one.
func (s *Screen) toggleComparison() {
	comparison := &s.fit.Comparison
	switch {
	case comparison.IsRunning() && s.findPageIndex() == modelsPage:
		comparison.Reset()
	case !comparison.IsRunning() && comparison.Result.Models == nil:
		s.modelIndex = 0
		s.fit.StartComparison()
	}
	s.showPage(modelsPage)
}

func (s *Screen) moveComparedModel(direction int) {
	s.modelIndex = widget.Clamp(s.modelIndex+direction, 0, len(s.fit.Comparison.Result.Models)-1)
}

// fitComparedModel fits the model in the given row of the comparison.
func (s *Screen) fitComparedModel(rowIndex int) {
	comparison := s.fit.Comparison.Result
	score := comparison.Models[rowIndex]
	s.modelIndex = rowIndex
	for _, spec := range psychometric.ListCandidates(comparison.Task) {
		model, err := spec.Build(comparison.Task)
		if err == nil && model.Name() == score.Model {
			spec.Shared = score.Shared
			s.quantityIndex = 0
			s.fit.SetSpec(spec)
			return
		}
	}
}

func (s *Screen) drawComparison(f widget.Frame) {
	c := f.Inset(1)
	comparison := &s.fit.Comparison
	f.DrawBorder("Model comparison")
	var y int
	switch {
	case comparison.IsRunning():
		const maxBarWidth = 60
		text := fmt.Sprintf("Fitting %d models: %.0f%%. Press C or esc, or click here, to cancel.",
			len(psychometric.ListCandidates(s.fit.Task())), 100*comparison.Progress)
		y = c.PrintParagraph(0, c.BoldStyle(), text)
		bar := c.SubCanvas(0, y, min(c.W, maxBarWidth), 1)
		bar.Print(0, 0, canvas.Style{Fg: c.Faint}, strings.Repeat("─", bar.W))
		drawBar(bar, comparison.Progress, canvas.Style{Fg: c.Good.Full})
		y++
		f.OnClick(c.SubCanvas(0, 0, c.W, y), s.toggleComparison)
	case comparison.Result.Models == nil:
		y = c.PrintParagraph(0, c.AccentStyle(), "Press C, or click here, to fit every candidate model and rank them.")
		f.OnClick(c.SubCanvas(0, 0, c.W, y), s.toggleComparison)
	default:
		y = s.drawScores(f, c, comparison.Result)
		f.DrawCaption("✓ fitted now · enter or a click fits another")
	}
	c.PrintParagraph(y+1, c.DimStyle(), comparisonText+describeCaveats(comparison.Result))
}

func describeCaveats(comparison fit.Comparison) string {
	text := ""
	if !comparison.IsConverged() {
		text = " ! marks a fit that did not converge."
	}
	maxCount := 0
	for _, score := range comparison.Models {
		maxCount = max(maxCount, score.HighParetoKCount)
	}
	if maxCount > 0 {
		text += fmt.Sprintf(" The score is unreliable (high Pareto k) in up to %d of %d cells.",
			maxCount, comparison.CellCount)
	}
	return text
}

func formatVerdict(score fit.Score, isBest bool) string {
	verdict := "worse"
	if isBest {
		verdict = "best"
	} else if score.IsInconclusive {
		verdict = "inconclusive"
	}
	if !score.IsConverged {
		verdict += " !"
	}
	return verdict
}

// drawScores draws a row per model, with a bar for its distance from the best, and returns the y after them.
func (s *Screen) drawScores(f widget.Frame, c canvas.Canvas, comparison fit.Comparison) int {
	const markerWidth, minWideWidth, minBarWidth = 2, 70, 6
	const elpdColumn, gap = 2, 2
	table := report.Table{LabelColumnCount: 2, Header: []string{"  model", "verdict", "elpd", "behind ± SE"}}
	for i, score := range comparison.Models {
		name := "  " + score.Model
		if score.Model == s.fit.BuildModel().Name() {
			name = "✓ " + score.Model
		}
		distance := plaintext.FormatFixed(score.Difference, 1) + " ± " + plaintext.FormatFixed(score.DifferenceSE, 1)
		table.Rows = append(table.Rows, []string{
			name, formatVerdict(score, i == 0), plaintext.FormatFixed(score.ELPD, 1), distance,
		})
	}
	if c.W < minWideWidth { // the elpd column is redundant with the differences
		table.Header = slices.Delete(table.Header, elpdColumn, elpdColumn+1)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, elpdColumn, elpdColumn+1)
		}
	}
	lines := table.FormatLines(gap)
	barStart := c.Print(markerWidth, 0, c.DimStyle(), lines[0]) + markerWidth
	maxDifference := comparison.Models[len(comparison.Models)-1].Difference
	for i, score := range comparison.Models {
		row := c.Row(i + 1)
		style := c.TextStyle()
		if i == s.modelIndex {
			style = c.AccentStyle()
			row.Clear(c.Panel)
			row.Set(0, 0, '▸', style)
		}
		row.Print(markerWidth, 0, style, lines[i+1])
		if c.W-barStart >= minBarWidth {
			drawBar(row.SubCanvas(barStart, 0, c.W-barStart, 1), score.Difference/maxDifference, c.DimStyle())
		}
		f.OnClick(row, func() { s.fitComparedModel(i) })
	}
	return len(lines)
}
