package trials

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"overlook/fit/table"
)

// Role is the purpose of a column.
type Role int

// The roles.
const (
	ParticipantRole Role = iota
	ConditionRole
	SOARole
	ResponseRole
	CountRole
	ProportionRole
	FailuresRole
	TrialsRole
	SimultaneousRole // the number of "simultaneous" responses
	roleCount
)

func (r Role) String() string {
	return [roleCount]string{
		"participant", "condition", "SOA", "response", "count", "proportion", "failures", "trials", "simultaneous",
	}[r]
}

// header holds the cleaned names of a table's columns.
type header []string

func newHeader(cells []string) header {
	names := make(header, len(cells))
	for i, cell := range cells {
		names[i] = cleanCell(cell)
	}
	return names
}

func (h header) findColumns(predicate func(name string) bool) []int {
	var columns []int
	for column, name := range h {
		if predicate(name) {
			columns = append(columns, column)
		}
	}
	return columns
}

// inferColumns returns the columns whose names suggest role.
func (h header) inferColumns(role Role) []int {
	const maxNameLength = 200
	if defaultNamePatterns[role] == nil {
		return nil
	}
	isCandidate := func(name string) bool {
		return len(name) <= maxNameLength && strings.ContainsFunc(name, unicode.IsLetter)
	}
	columns := h.findColumns(func(name string) bool {
		return isCandidate(name) && defaultNamePatterns[role].MatchString(normalizeColumnName(removeAnnotation(name)))
	})
	if columns != nil || fallbackNamePatterns[role] == nil {
		return columns
	}
	return h.findColumns(func(name string) bool {
		const maxWordCount = 4
		if !isCandidate(name) {
			return false
		}
		words := joinWords(removeAnnotation(name))
		if strings.Count(words, " ") >= maxWordCount || role == ParticipantRole && attributePattern.MatchString(words) {
			return false
		}
		return fallbackNamePatterns[role].MatchString(words)
	})
}

// findByName returns the columns with the name reference or, if there are none, with that prefix.
// A number matches only exactly.
func (h header) findByName(reference string) []int {
	reference = cleanCell(reference)
	normalized := normalizeColumnName(reference)
	columns := h.findColumns(func(name string) bool { return name == reference })
	if columns != nil || !strings.ContainsFunc(normalized, unicode.IsLetter) {
		return columns
	}
	columns = h.findColumns(func(name string) bool { return normalizeColumnName(name) == normalized })
	if columns != nil {
		return columns
	}
	return h.findColumns(func(name string) bool { return strings.HasPrefix(normalizeColumnName(name), normalized) })
}

// findByReference returns the columns that reference selects, by name or else by number.
func (h header) findByReference(reference string) []int {
	columns := h.findByName(reference)
	number, err := strconv.Atoi(reference)
	if columns == nil && err == nil && number >= 1 && number <= len(h) {
		return []int{number - 1}
	}
	return columns
}

// getReference returns a name, or else a number, that selects only column.
func (h header) getReference(column int) string {
	if h[column] != "" && len(h.findByName(h[column])) == 1 {
		return h[column]
	}
	return strconv.Itoa(column + 1)
}

func (h header) listNames(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = h[column]
	}
	return names
}

func (h header) listNamedColumns() []int {
	return h.findColumns(func(name string) bool { return name != "" })
}

// scoreHeader implements table.Options.ScoreHeader.
func (o Options) scoreHeader(cells []string) int {
	const maxScoredColumnCount = 2000
	names := newHeader(cells[:min(len(cells), maxScoredColumnCount)])
	if len(names.listNamedColumns()) < 2 {
		return 0
	}
	var score int
	for role := range roleCount {
		reference := o.getColumnReference(role)
		isFound := names.inferColumns(role) != nil
		if reference != "" && !table.IsNumeric(reference) {
			isFound = names.findByName(reference) != nil
		}
		switch {
		case !isFound:
		case slices.Contains([]Role{SOARole, ResponseRole, CountRole, ProportionRole, SimultaneousRole}, role):
			score += table.PartialHeaderScore
		default:
			score++
		}
	}
	return score
}
