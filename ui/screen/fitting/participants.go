package fitting

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"overlook/fit"
	"overlook/model/plaintext"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

const misfitText = "Misfit is a participant's deviance over its expected value: about 1 or less if the model holds."

// participantRow is a participant with the series of the selected conditions only.
type participantRow struct {
	fit.ParticipantFit
	misfit float64
}

// listParticipants returns the participants with data in the selected conditions, and the selected row's index.
func (s *Screen) listParticipants() (rows []participantRow, selectedIndex int) {
	conditionIndex := s.findConditionIndex()
	for _, participant := range s.fit.Participants {
		participant.Series = participant.SelectSeries(conditionIndex)
		if len(participant.Series) > 0 {
			rows = append(rows, participantRow{participant, fit.ComputeMisfit(participant.Series...)})
		}
	}
	if !s.isInDataOrder {
		slices.SortStableFunc(rows, func(a, b participantRow) int { return cmp.Compare(b.misfit, a.misfit) })
	}
	return rows, max(0, slices.IndexFunc(rows, func(row participantRow) bool { return row.Name == s.participantName }))
}

func (s *Screen) moveParticipant(direction int) {
	if rows, index := s.listParticipants(); len(rows) > 0 {
		s.participantName = rows[widget.Clamp(index+direction, 0, len(rows)-1)].Name
	}
}

func (s *Screen) showWorstParticipant() {
	s.participantName = ""
	s.isInDataOrder = false
	s.Viewport().Focus = participantListPane
}

func (s *Screen) excludeParticipant() {
	rows, index := s.listParticipants()
	s.fit.ExcludeParticipant(rows[index].Name)
}

func (s *Screen) selectParameterIndex() int {
	return s.quantityIndex % len(s.fit.Result.Model.Parameters)
}

// formatValue formats a parameter's value with about three significant digits.
func formatValue(value float64) string {
	if math.Abs(value) < 1 {
		return plaintext.FormatFixed(value, 2)
	}
	return plaintext.FormatFixed(value, max(0, 2-int(math.Log10(math.Abs(value)))))
}

// drawBar fills the given fraction of a row.
func drawBar(row canvas.Canvas, fraction float64, style canvas.Style) {
	if !(fraction > 0) {
		return
	}
	halfCount := int(math.Round(min(1, fraction) * float64(2*row.W)))
	row.Print(0, 0, style, strings.Repeat("━", halfCount/2)+strings.Repeat("╸", halfCount%2))
}

func (s *Screen) drawParticipantList(f widget.Frame) {
	const markerWidth, minNameWidth, valueWidth, misfitWidth = 2, 4, 7, 8
	c := f.Inset(0)
	title := "Participants, worst first"
	if s.isInDataOrder {
		title = "Participants"
	}
	f.DrawBorder(title)
	rows, selectedIndex := s.listParticipants()
	nameWidth := minNameWidth
	maxMisfit := 1.0
	for _, row := range rows {
		nameWidth = max(nameWidth, min(canvas.Width(row.Name), c.W/3))
		maxMisfit = max(maxMisfit, row.misfit)
	}
	parameterIndex := s.selectParameterIndex()
	valueEnd := markerWidth + nameWidth + valueWidth
	misfitEnd := valueEnd + misfitWidth
	c.Print(markerWidth, 0, c.DimStyle(), "name")
	c.PrintRight(valueEnd, 0, c.DimStyle(), s.fit.Result.Model.Parameters[parameterIndex].Name)
	c.PrintRight(misfitEnd, 0, c.DimStyle(), "misfit")
	hint := canvas.SelectFitting(c.W-misfitEnd-2, "about 1 is good", "good ≈ 1", "ok ≈1")
	c.Print(misfitEnd+2, 0, c.DimStyle(), hint)
	f.OnClick(c.SubCanvas(0, 0, valueEnd, 1), func() { s.isInDataOrder = true })
	f.OnClick(c.SubCanvas(valueEnd, 0, misfitWidth, 1), func() { s.isInDataOrder = false })
	start, end := findVisibleRange(selectedIndex, len(rows), c.H-1)
	for i, row := range rows[start:end] {
		line := c.Row(i + 1)
		style := c.TextStyle()
		barStyle := c.DimStyle()
		if start+i == selectedIndex {
			style = c.AccentStyle()
			barStyle = c.AccentStyle()
			line.Clear(c.Panel)
			line.Set(0, 0, '▸', style)
		}
		if row.HasFinding {
			barStyle = canvas.Style{Fg: c.Warning}
			line.Set(misfitEnd, 0, '!', barStyle)
		}
		line.Print(markerWidth, 0, style, canvas.Abbreviate(row.Name, nameWidth))
		line.PrintRight(valueEnd, 0, style, formatValue(averageMedians(row.Series, parameterIndex)))
		line.PrintRight(misfitEnd, 0, style, formatValue(row.misfit))
		drawBar(line.SubCanvas(misfitEnd+2, 0, max(0, c.W-misfitEnd-3), 1), row.misfit/maxMisfit, barStyle)
		f.OnClick(line, func() { s.participantName = row.Name })
	}
	if y := end - start + 2; len(canvas.Wrap(misfitText, c.W-markerWidth)) <= c.H-y {
		f.Inset(1).PrintParagraph(y, c.DimStyle(), misfitText)
	}
	caption := fmt.Sprintf("%d of %d", selectedIndex+1, len(rows))
	if slices.ContainsFunc(rows, func(row participantRow) bool { return row.HasFinding }) {
		caption = canvas.SelectFittingOrLast(f.W-widget.BorderSize.X,
			"! failed a check · "+caption, "! failed · "+caption)
	}
	f.DrawCaption(caption)
}

// averageMedians returns the mean, over series, of one parameter's medians.
func averageMedians(series []fit.SeriesFit, parameterIndex int) float64 {
	var sum float64
	for _, s := range series {
		sum += s.Medians[parameterIndex]
	}
	return sum / float64(len(series))
}

func (s *Screen) drawParticipantCurves(f widget.Frame) {
	const progressWidth = 18
	result := s.fit.Result
	rows, index := s.listParticipants()
	name := "Participant " + rows[index].Name
	title := canvas.SelectFittingOrLast(f.W-widget.BorderSize.X-progressWidth, name+": "+formatResponses(result), name)
	screen.DrawProgress(f, s.fit.PacedRun, f.DrawBorder(title))
	var tiles []curveTile
	for _, series := range rows[index].Series {
		notes := []string{"misfit " + formatValue(fit.ComputeMisfit(series))}
		for i, parameter := range result.Model.Parameters {
			notes = append(notes, formatNote(parameter, formatValue(series.Medians[i])))
		}
		newPlot := func() plot.Plot { return figure.NewSeriesPlot(result, series) }
		tiles = append(tiles, curveTile{conditionIndex: series.ConditionIndex, notes: notes, newPlot: newPlot})
	}
	reservedWidth := s.drawCurveTiles(f, tiles, false)
	drawCurveCaption(f, reservedWidth, "┄ mean of all participants", "┄ mean of all")
}

// drawParticipantValues plots everyone's median of the selected parameter, and the selected participant's HDIs.
func (s *Screen) drawParticipantValues(f widget.Frame) {
	rows, index := s.listParticipants()
	parameter := s.fit.Result.Model.Parameters[s.selectParameterIndex()]
	titleEnd := f.DrawBorder(figure.FormatLabel(parameter.Quantity) + " of participant " + rows[index].Name)
	f.OnClick(f.SubCanvas(0, 0, titleEnd, 1), func() { s.moveQuantity(1) })
	individuals := s.fit.Result.Select(fit.Individual, parameter.Name)
	if len(individuals) == 0 {
		f.Inset(1).PrintParagraph(0, f.DimStyle(), "This starts after the warm-up.")
		return
	}
	f.DrawCaption("line: " + figure.FormatHDILabel(s.fit.Result) + " · dots: the others' medians")
	chart := figure.NewParticipantContextPlot(s.fit.Result, individuals, rows[index].Name)
	c := f.Inset(1)
	for i, name := range chart.Y.Names {
		chart.Y.Names[i] = canvas.Abbreviate(name, c.W/3)
	}
	unusedRowCount := 0
	if c.H > len(chart.Y.Names) { // every condition gets equally many rows
		unusedRowCount = (c.H - 1) % len(chart.Y.Names)
	}
	chart.WithoutLabels().Draw(c.SubCanvas(0, unusedRowCount, c.W, c.H-unusedRowCount))
}
