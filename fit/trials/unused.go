package trials

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxLevelCount is the largest number of values with which a column may be a factor.
const maxLevelCount = 8

// distinctValues tracks up to maxLevelCount distinct values of a column.
type distinctValues struct {
	cells       []string
	isTruncated bool
	rowCounts   [][]int32           // by value and group index; nil for the first value, which has the remaining rows
	isKept      [maxLevelCount]bool // by value: it occurs in a row that passed the filters
	practice    string              // a value that is named like practice, in a row that was kept
}

// add counts cell in group, which is nil if a filter rejected the row.
func (v *distinctValues) add(cell string, group *rowGroup) {
	if v.isTruncated {
		v.checkPractice(cell, group)
		return
	}
	level := slices.Index(v.cells, cell)
	if level < 0 && len(v.cells) == maxLevelCount {
		v.checkLevelsForPractice()
		v.isTruncated = true
		v.rowCounts = nil
		v.checkPractice(cell, group)
		return
	}
	if level < 0 {
		level = len(v.cells)
		v.cells = append(v.cells, strings.Clone(cell))
		v.rowCounts = append(v.rowCounts, nil)
	}
	if group == nil {
		return
	}
	v.isKept[level] = true
	if level > 0 {
		for len(v.rowCounts[level]) <= group.index {
			v.rowCounts[level] = append(v.rowCounts[level], 0)
		}
		v.rowCounts[level][group.index]++
	}
}

func isPracticeLabel(cell string) bool {
	const maxLength = 30 // longer cells are instructions or notes
	return len(cell) <= maxLength && practicePattern.MatchString(joinWords(cell))
}

func (v *distinctValues) checkPractice(cell string, group *rowGroup) {
	const prefixLength = 4
	if group == nil || v.practice != "" || len(cell) < prefixLength || cell[0] <= '9' {
		return
	}
	// The prefix test keeps the regular expression out of the row loop.
	hasPrefix := slices.ContainsFunc([]string{"prac", "trai", "warm", "fami"}, func(prefix string) bool {
		return strings.EqualFold(cell[:prefixLength], prefix)
	})
	if hasPrefix && isPracticeLabel(cell) {
		v.practice = strings.Clone(cell)
	}
}

func (v *distinctValues) checkLevelsForPractice() {
	if index := slices.IndexFunc(v.listKeptCells(), isPracticeLabel); index >= 0 {
		v.practice = v.listKeptCells()[index]
	}
}

func (v *distinctValues) listKeptCells() []string {
	var cells []string
	for level, cell := range v.cells {
		if v.isKept[level] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// computeRowFraction returns the fraction of the group's rows that have the value with index level.
func (v *distinctValues) computeRowFraction(level int, group *rowGroup) float64 {
	if level == 0 {
		fraction := 1.0
		for other := 1; other < len(v.cells); other++ {
			fraction -= v.computeRowFraction(other, group)
		}
		return fraction
	}
	if group.index >= len(v.rowCounts[level]) {
		return 0
	}
	return float64(v.rowCounts[level][group.index]) / float64(group.scannedRowCount)
}

// isUnused reports whether column has a name and no role, and no filter selects its values.
func (f *scannedFile) isUnused(column int) bool {
	isSelected := slices.ContainsFunc(f.filters, func(filter rowFilter) bool {
		return filter.column == column && !filter.matches[0].IsNegated
	})
	return f.header[column] != "" && column != f.fileName && !isSelected && !slices.Contains(f.keyColumns, column)
}

// findUnusedColumns returns the unused columns with 2 to maxLevelCount values, which may be conditions or filters.
func (f *scannedFile) findUnusedColumns() []int {
	var columns []int
	for column := range f.values {
		valueCount := len(f.values[column].listKeptCells())
		if !f.values[column].isTruncated && valueCount > 1 && valueCount < f.rowCount && f.isUnused(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// listBinaryMatches returns a match for each value of each unused two-valued column. A third value
// is allowed for the trials at SOA 0.
func (f *scannedFile) listBinaryMatches() []Match {
	const maxValueCount = 3
	var matches []Match
	for _, column := range f.findUnusedColumns() {
		cells := f.values[column].listKeptCells()
		if len(cells) > maxValueCount || isOutcomeName(f.header[column]) {
			continue
		}
		for _, cell := range cells {
			if !isMissing(normalizeValue(cell)) {
				matches = append(matches, Match{Column: f.header.getReference(column), Value: cleanCell(cell)})
			}
		}
	}
	return matches
}

func isOutcomeName(name string) bool {
	words := joinWords(removeAnnotation(name))
	return accuracyPattern.MatchString(words) || outcomePattern.MatchString(words)
}

func (f *scannedFile) summarizeColumn(column int) ColumnSummary {
	values := slices.Sorted(slices.Values(newHeader(f.values[column].cells)))
	return ColumnSummary{Name: f.header[column], Values: values, IsTruncated: f.values[column].isTruncated}
}

func (f *scannedFile) summarizeColumns(columns []int) []ColumnSummary {
	var summaries []ColumnSummary
	for _, column := range columns {
		summaries = append(summaries, f.summarizeColumn(column))
	}
	return summaries
}

// summarizeMatchedColumn lists the values, in all files, of the column that a match of Options.Where tests.
func summarizeMatchedColumn(files []*scannedFile, match Match) ColumnSummary {
	var merged ColumnSummary
	for _, file := range files {
		index := slices.IndexFunc(file.filters, func(f rowFilter) bool { return slices.Contains(f.matches, match) })
		summary := file.summarizeColumn(file.filters[index].column)
		merged.Name = cmp.Or(merged.Name, summary.Name)
		merged.Values = append(merged.Values, summary.Values...)
		merged.IsTruncated = merged.IsTruncated || summary.IsTruncated
	}
	merged.Values = listDistinct(merged.Values)
	if len(merged.Values) > maxLevelCount {
		merged.Values = merged.Values[:maxLevelCount]
		merged.IsTruncated = true
	}
	return merged
}

// unusedColumn is a column without a role, in all files that have it.
type unusedColumn struct {
	name        string
	reference   string
	indices     map[*scannedFile]int
	values      map[string]string // the cleaned cells of the kept rows, by their normalized form
	isTruncated bool
	practice    string
}

func collectUnusedColumns(files []*scannedFile) []*unusedColumn {
	var columns []*unusedColumn
	byName := map[string]*unusedColumn{}
	for _, file := range files {
		for index, name := range file.header {
			if !file.isUnused(index) {
				continue
			}
			column := byName[strings.ToLower(name)]
			if column == nil {
				column = &unusedColumn{
					name: name, reference: file.header.getReference(index),
					indices: map[*scannedFile]int{}, values: map[string]string{},
				}
				byName[strings.ToLower(name)] = column
				columns = append(columns, column)
			}
			column.addFile(file, index)
		}
	}
	return columns
}

func (c *unusedColumn) addFile(file *scannedFile, index int) {
	values := &file.values[index]
	values.checkLevelsForPractice()
	if values.practice != "" {
		c.practice = cleanCell(values.practice)
	}
	c.indices[file] = index
	for _, cell := range values.listKeptCells() {
		c.values[normalizeValue(cell)] = cleanCell(cell)
	}
	if legend := practiceLegendPattern.FindStringSubmatch(c.name); legend != nil && c.practice == "" {
		c.practice = c.values[normalizeValue(legend[1])]
	}
	c.isTruncated = c.isTruncated || values.isTruncated || len(c.values) > maxLevelCount
}

func (c *unusedColumn) listValues() []string { return slices.Sorted(maps.Values(c.values)) }
