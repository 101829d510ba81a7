package trials

import (
	"slices"
	"strings"

	"overlook/fit/table"
)

// This file recognizes the rows of a table that are not trials.

// trimCells removes the spaces around each cell, and the empty cells at the end.
func trimCells(cells []string) []string {
	var length int
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if cells[i] != "" {
			length = i + 1
		}
	}
	return cells[:length]
}

func (f *scannedFile) isRepeatedHeader(cells []string) bool {
	soaCell := getCell(cells, f.byRole[SOARole])
	return soaCell != "" && soaCell[0] > '9' && slices.Equal(newHeader(cells), f.header[:f.ownColumnCount])
}

func isCommented(cells []string) bool {
	return len(cells) > 0 && strings.HasPrefix(cells[0], "#") && cells[0] != "#N/A"
}

// removeCommentedRows skips the rows that start with "#". If all do, it is part of an identifier.
func (f *scannedFile) removeCommentedRows() {
	if !slices.ContainsFunc(f.groups, func(group *rowGroup) bool { return !group.isCommented }) {
		return
	}
	for _, group := range f.groups {
		if group.isCommented {
			f.skipRows(CommentRow, group.rowCount)
			group.rowCount = 0
		}
	}
}

var (
	totalWords     = []string{"total", "totals", "subtotal", "sum", "mean", "average", "gesamt", "summe", "mittelwert"}
	aggregateWords = []string{"all", "overall", "everyone", "pooled", "combined", "avg", "median", "alle"}
)

// isTotal recognizes a spreadsheet's summary row. A condition may be named "total".
func (f *scannedFile) isTotal(cells []string) bool {
	participant := getCell(cells, f.byRole[ParticipantRole])
	if isSummaryLabel(participant, totalWords) || isSummaryLabel(participant, aggregateWords) {
		return true
	}
	if isSummaryLabel(getCell(cells, f.byRole[SOARole]), totalWords) {
		return true
	}
	isLabelColumn := f.byRole[ParticipantRole] != 0 && !slices.Contains(f.conditions, 0)
	return isLabelColumn && isSummaryLabel(getCell(cells, 0), totalWords)
}

// isSummaryLabel matches labels such as "All participants", "Total (n = 12)" and "p1 Total", but
// not identifiers such as "all_01".
func isSummaryLabel(cell string, words []string) bool {
	const (
		separators = " _:"
		minLength  = 3
	)
	if len(cell) < minLength {
		return false
	}
	isListed := func(word string) bool {
		return slices.ContainsFunc(words, func(w string) bool {
			return len(w) == len(word) && strings.EqualFold(w, word)
		})
	}
	cell = strings.TrimSuffix(cleanCell(cell), ":")
	end := strings.IndexAny(cell, separators)
	if end < 0 {
		return isListed(cell)
	}
	if isListed(cell[:end]) && !table.IsNumeric(cell[end+1:]) {
		return true
	}
	return isListed(cell[strings.LastIndexAny(cell, separators)+1:])
}

// formulaCounts counts the formulas that give responses, and those whose stored result is not 0.
type formulaCounts struct{ total, nonzero int }

const recalculationAdvice = "Open the workbook in a spreadsheet program, recalculate it, and save it"

func (s *scanner) checkFormulas(row table.Row) error {
	for _, formula := range row.Formulas {
		isFiltered := slices.ContainsFunc(s.filters, func(f rowFilter) bool { return f.column == formula.Column })
		if !formula.HasValue && (isFiltered || slices.Contains(s.keyColumns, formula.Column)) {
			return newDataError(UncalculatedFormulas, s.location.withLine(row.Line),
				"%s holds uncalculated formulas. %s",
				quote(s.header[formula.Column]), recalculationAdvice)
		}
		if formula.Column == s.byRole[ResponseRole] || formula.Column == s.byRole[CountRole] {
			s.formulas.total++
			if getCell(row.Cells, formula.Column) != "0" {
				s.formulas.nonzero++
			}
		}
	}
	return nil
}

// checkFormulaResults detects the libraries that store 0 as the result of every formula.
func (s *scanner) checkFormulaResults() error {
	const minFormulaCount = 5
	if s.formulas.total < minFormulaCount || s.formulas.nonzero > 0 {
		return nil
	}
	return newDataError(UncalculatedFormulas, s.location,
		"all %d formulas for the responses have the result 0, so they are probably uncalculated formulas. %s",
		s.formulas.total, recalculationAdvice)
}
