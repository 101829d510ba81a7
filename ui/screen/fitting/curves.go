package fitting

import (
	"fmt"
	"strings"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/model/plaintext"
	"overlook/model/psychometric"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

const bandLegend = "band: 95% of predictions"

// curveTile is the plot of one condition. Each condition has axes of its own, so that no curve hides another.
type curveTile struct {
	conditionIndex int
	notes          []string // for the heading, the most important first
	newPlot        func() plot.Plot
}

func describeTotals(totals dataset.Totals) string {
	return plaintext.FormatCount(totals.ParticipantCount, "participant") + ", " +
		plaintext.FormatCount(totals.TrialCount, "trial")
}

// formatResponses names the responses on the y axis. The curve of a second response is dashed.
func formatResponses(result fit.Result) string {
	if len(result.Task.CountedResponses()) > 1 {
		return figure.FormatResponses(result.Curves) + " (dashed)"
	}
	return figure.FormatResponses(result.Curves)
}

// drawCurveCaption labels the x axis in the bottom border, and adds the first of legends that fits.
func drawCurveCaption(f widget.Frame, reservedWidth int, legends ...string) {
	const axisLabel = "SOA (ms), negative: probe led"
	var texts []string
	for _, legend := range legends {
		texts = append(texts, axisLabel+" · "+legend)
	}
	texts = append(texts, "SOA (ms) · "+legends[len(legends)-1], "SOA (ms)")
	text := canvas.SelectFittingOrLast(f.W-widget.BorderSize.X-reservedWidth, texts...)
	f.SubCanvas(1, f.H-1, f.W-2, 1).Print(0, 0, f.DimStyle(), " "+text+" ")
}

func (s *Screen) drawCurves(f widget.Frame) {
	result := s.fit.Result
	responses := formatResponses(result)
	title := canvas.SelectFittingOrLast(f.W/2, "Data and fit: "+responses, responses)
	screen.DrawProgress(f, s.fit.PacedRun, f.DrawBorder(title))
	reservedWidth := s.drawCurveTiles(f, s.listConditionTiles(figure.NewConditionPlot, s.formatMeans), true)
	if len(result.Data.Conditions) == 1 {
		drawCurveCaption(f, reservedWidth, bandLegend)
	} else {
		drawCurveCaption(f, reservedWidth, bandLegend+" · ┄ baseline", "95% band · ┄ baseline")
	}
}

func (s *Screen) drawResiduals(f widget.Frame) {
	f.DrawBorder("Residuals: data minus fit")
	tiles := s.listConditionTiles(figure.NewResidualPlot, func(int) []string { return nil })
	reservedWidth := s.drawCurveTiles(f, tiles, true)
	drawCurveCaption(f, reservedWidth, bandLegend)
}

// listConditionTiles returns a tile for the selected condition, or for each. Both functions take its index.
func (s *Screen) listConditionTiles(newPlot func(fit.Result, int) plot.Plot, listNotes func(int) []string) []curveTile {
	var tiles []curveTile
	selected := s.findConditionIndex()
	for i := range s.fit.Result.Data.Conditions {
		if selected == fit.NoCondition || selected == i {
			tile := curveTile{conditionIndex: i, notes: listNotes(i)}
			tile.newPlot = func() plot.Plot { return newPlot(s.fit.Result, i) }
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

func formatNote(parameter psychometric.Parameter, value string) string {
	return strings.TrimSpace(parameter.Name + " " + value + " " + parameter.Unit)
}

// formatMeans returns the name and median of each parameter's population mean in a condition.
func (s *Screen) formatMeans(conditionIndex int) []string {
	var notes []string
	for _, parameter := range s.fit.Result.Model.Parameters {
		mean := selectByCondition(s.fit.Result.SelectMeans(parameter.Name), conditionIndex)
		notes = append(notes, formatNote(parameter, report.RoundSummary(mean.Summary).Median))
	}
	return notes
}

// selectByCondition returns the estimate of a condition, or else the first.
func selectByCondition(estimates []fit.Estimate, conditionIndex int) fit.Estimate {
	for _, estimate := range estimates {
		if estimate.ConditionIndex == conditionIndex {
			return estimate
		}
	}
	return estimates[0]
}

// selectGrid returns the grid for tileCount tiles whose plots are largest.
func selectGrid(c canvas.Canvas, tileCount int) (columnCount, rowCount int) {
	const aspectRatio = 3 // columns per row of a well-proportioned plot
	bestSize := -1
	for columns := 1; columns <= tileCount; columns++ {
		rows := (tileCount + columns - 1) / columns
		size := min(c.W/columns, aspectRatio*(c.H/rows)) * tileCount / (columns * rows) // less for empty tiles
		if size > bestSize {
			bestSize = size
			columnCount = columns
			rowCount = rows
		}
	}
	return columnCount, rowCount
}

// drawCurveTiles draws as many tiles as fit, and returns the width that it used in the bottom border.
func (s *Screen) drawCurveTiles(f widget.Frame, tiles []curveTile, isScrollable bool) (captionWidth int) {
	const minTileWidth, minTileHeight, indicatorWidth = 22, 7, 20
	c := f.Inset(0)
	visible := tiles[:min(len(tiles), max(1, c.W/minTileWidth)*max(1, c.H/minTileHeight))]
	if isScrollable {
		visible = f.SelectVisible(tiles, len(visible))
	}
	columnCount, rowCount := selectGrid(c, len(visible))
	for i, tile := range visible {
		bounds := widget.CropTile(c, columnCount, rowCount, i)
		s.drawCurveTile(bounds.SubCanvas(1, 0, max(0, bounds.W-2), bounds.H), tile)
		f.OnClick(bounds, func() { s.toggleCondition(tile.conditionIndex) })
	}
	switch {
	case len(visible) == len(tiles):
		return 0
	case isScrollable:
		f.DrawScrollIndicator(len(visible), len(tiles))
	default:
		f.DrawCaption(fmt.Sprintf("c: %d more", len(tiles)-len(visible)))
	}
	return indicatorWidth
}

// drawCurveTile draws a heading above the plot. The notes follow the name or, in a tall tile, get a row of their own.
func (s *Screen) drawCurveTile(c canvas.Canvas, tile curveTile) {
	const keyWidth, gap, minNameWidth, minHeightForNoteRow = 2, "  ", 13, 14
	y := 1
	nameWidth := c.W - keyWidth
	noteWidth := c.W - keyWidth
	if c.H < minHeightForNoteRow || tile.notes == nil {
		name := s.fit.Result.Data.Conditions[tile.conditionIndex]
		y = 0
		noteWidth -= min(minNameWidth, canvas.Width(name)) + len(gap)
	}
	notes := tile.notes
	for len(notes) > 0 && canvas.Width(strings.Join(notes, gap)) > noteWidth {
		notes = notes[:len(notes)-1]
	}
	if y > 0 {
		c.Print(keyWidth, y, c.TextStyle(), strings.Join(notes, gap))
	} else if len(notes) > 0 {
		nameWidth = c.PrintRight(c.W, y, c.TextStyle(), strings.Join(notes, gap)) - len(gap) - keyWidth
	}
	label, style := s.formatCondition(c.Theme, tile.conditionIndex, nameWidth)
	style.Bold = true
	c.Print(0, 0, style, label)
	tile.newPlot().WithoutLabels().Draw(c.SubCanvas(0, y+1, c.W, max(0, c.H-y-1)))
}
