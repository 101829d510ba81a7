package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// previewRowCount is the number of rows that are searched for a header.
const previewRowCount = 100

// headerPosition locates the header among the first rows of a table.
type headerPosition struct {
	index int
	score int
	width int // the most frequent number of cells in a row
}

// findHeader returns the first row with the highest score. If no row names a required column, it
// returns the first row that is as wide as most rows, which skips any title.
func findHeader(rows [][]string, scoreHeader func([]string) int) headerPosition {
	var position headerPosition
	widthCounts := map[int]int{}
	for index, row := range rows {
		if score := scoreHeader(row); score > position.score && !isDataRow(row, score) {
			position.index = index
			position.score = score
		}
		width := len(trimTrailingCells(row))
		if width == 0 {
			continue
		}
		widthCounts[width]++
		if widthCounts[width] >= widthCounts[position.width] {
			position.width = width
		}
	}
	if position.score >= PartialHeaderScore || len(rows) == 0 {
		return position
	}
	position.index = slices.IndexFunc(rows, func(row []string) bool {
		filledCount := countFilledCells(row)
		return len(trimTrailingCells(row)) >= position.width || filledCount > 1 && slices.ContainsFunc(row, IsNumeric)
	})
	position.score = scoreHeader(rows[position.index])
	return position
}

// newTable returns a table with the header at position, and the number of rows before its data.
func newTable(rows [][]string, position headerPosition) (table *Table, skippedRowCount int) {
	header := trimTrailingCells(rows[position.index])
	table = &Table{Header: header, HasHeader: true, HeaderScore: position.score}
	skippedRowCount = position.index + 1
	if isDataRow(header, position.score) {
		table.Header = nil
		table.HasHeader = false
		for column := range max(len(header), position.width) {
			table.Header = append(table.Header, strconv.Itoa(column+1))
		}
		skippedRowCount--
	}
	table.Preview = rows[skippedRowCount:]
	return table, skippedRowCount
}

// isDataRow reports whether cells holds data despite its score, which a value such as "subject1" raises.
func isDataRow(cells []string, score int) bool {
	var numberCount int
	for _, cell := range cells {
		if IsNumeric(cell) {
			numberCount++
		}
	}
	if score >= PartialHeaderScore {
		return score < CompleteHeaderScore && 2*numberCount > countFilledCells(cells)
	}
	return numberCount > 0 && !isColumnIndexRow(cells)
}

// isColumnIndexRow recognizes the header that pandas writes for unnamed columns: 0, 1, 2 and so on.
func isColumnIndexRow(cells []string) bool {
	const minColumnCount = 3
	cells = slices.DeleteFunc(slices.Clone(cells), isBlank)
	for index, cell := range cells {
		if cell != strconv.Itoa(index) {
			return false
		}
	}
	return len(cells) >= minColumnCount
}

var numberPattern = regexp.MustCompile(`^\s*[-+−]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*$`)

// IsNumeric reports whether cell is a number, with either decimal mark.
func IsNumeric(cell string) bool { return numberPattern.MatchString(cell) }

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

func countFilledCells(cells []string) int {
	var count int
	for _, cell := range cells {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

func trimTrailingCells(cells []string) []string {
	for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	return cells
}
