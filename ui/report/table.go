// Package report formats results as prose, tables and files, for the commands and the explorer.
package report

import (
	"strings"

	"overlook/ui/canvas"
)

// Table is text in columns. The first LabelColumnCount columns are left-aligned, and the others right-aligned.
type Table struct {
	Title            string
	Header           []string
	LabelColumnCount int
	Rows             [][]string
	Footnote         string // may be empty
}

// FormatLines aligns the header and the rows, with gap spaces between columns.
func (t Table) FormatLines(gap int) []string {
	rows := append([][]string{t.Header}, t.Rows...)
	widths := make([]int, len(t.Header))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], canvas.Width(cell))
		}
	}
	var lines []string
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-canvas.Width(cell))
			if i < t.LabelColumnCount {
				line.WriteString(cell + padding)
			} else {
				line.WriteString(padding + cell)
			}
			line.WriteString(strings.Repeat(" ", gap))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}
