package trials

import (
	"slices"

	"overlook/model/dataset"
)

// Audit records what was read, how, and what was not.
type Audit struct {
	Files         []string
	ExcludedFiles []ExcludedFile
	HiddenSheets  []Location // those that were ignored
	Layouts       []Layout   // each distinct way in which files were read
	Coding        Coding
	Skipped       []SkippedRows

	PooledColumns      []ColumnSummary
	IneffectiveFilters []IneffectiveFilter
	Respellings        []Respelling
	// IsSingleFileParticipant is set if the only file has no participant column.
	IsSingleFileParticipant bool
	ErrorFreeParticipants   []string
	GuessingParticipants    []string
}

// ExclusionReason is the reason why a file was not used.
type ExclusionReason int

// The reasons to exclude a file.
const (
	HiddenFile ExclusionReason = iota
	UnsupportedFile
	RepeatedPath
	UnmatchedPath // by Options.PathPattern
	NoJudgments
	HeaderOnly
	DuplicateFile
)

// ExcludedFile is a file that was not used.
type ExcludedFile struct {
	Path     string
	Reason   ExclusionReason
	Original string // of a DuplicateFile
}

// SkipReason is the reason why rows were not used.
type SkipReason int

// The reasons to skip a row.
const (
	FilteredRow SkipReason = iota
	HiddenRow
	CommentRow
	TotalRow
	UnitRow
	DuplicateRow
	MissingSOA
	MissingResponse
	MissingCounts
	AccuracyAtZeroSOA
)

// SkippedRows counts the rows that were not used for one reason.
type SkippedRows struct {
	Reason   SkipReason
	Filter   []Match // for FilteredRow: the alternatives, of which the rows met none
	RowCount int
}

// Layout describes how a file was read.
type Layout struct {
	Sheet    string
	Encoding string
	Columns  []ColumnUse
	Unit     Unit
}

// ColumnUse is a column with its role.
type ColumnUse struct {
	Role       Role
	Name       string // empty for a participant who is named after the file
	IsFromPath bool
}

// Coding describes how responses and SOAs were interpreted.
type Coding struct {
	Options    Options
	Task       dataset.Task
	HasCounts  bool
	ProbeFirst string // the response that means "probe first", if one response does
}

// ColumnSummary is a column with its distinct values.
type ColumnSummary struct {
	Name         string
	Values       []string
	IsTruncated  bool
	CurvesDiffer bool // the responses clearly depend on the value
}

// IneffectiveFilter is an exclusion that matched no row.
type IneffectiveFilter struct {
	Filter Match
	Column ColumnSummary
}

// Respelling is a name that was merged with another.
type Respelling struct {
	Role      Role
	Variant   string
	Canonical string
}

func (a *Audit) excludeFile(path string, reason ExclusionReason) {
	a.ExcludedFiles = append(a.ExcludedFiles, ExcludedFile{Path: path, Reason: reason})
}

func addSkippedRows(skipped []SkippedRows, rows SkippedRows) []SkippedRows {
	if rows.RowCount == 0 && rows.Reason != FilteredRow {
		return skipped
	}
	index := slices.IndexFunc(skipped, func(other SkippedRows) bool {
		return other.Reason == rows.Reason && slices.Equal(other.Filter, rows.Filter)
	})
	if index < 0 {
		return append(skipped, rows)
	}
	skipped[index].RowCount += rows.RowCount
	return skipped
}

func (a *Audit) addFile(file *scannedFile, parsed parseResult) {
	a.Files = append(a.Files, file.path)
	for _, sheet := range file.hiddenSheets {
		a.HiddenSheets = append(a.HiddenSheets, Location{File: file.location.File, Sheet: sheet})
	}
	for _, rows := range slices.Concat(file.skipped, parsed.skipped) {
		a.Skipped = addSkippedRows(a.Skipped, rows)
	}
	layout := Layout{Sheet: file.location.Sheet, Encoding: file.encoding, Columns: file.listUses(), Unit: parsed.unit}
	isKnown := slices.ContainsFunc(a.Layouts, func(other Layout) bool {
		return other.Sheet == layout.Sheet && other.Encoding == layout.Encoding && other.Unit == layout.Unit &&
			slices.Equal(other.Columns, layout.Columns)
	})
	if !isKnown {
		a.Layouts = append(a.Layouts, layout)
	}
}

func (a *Audit) addIneffectiveFilters(files []*scannedFile) {
	for _, filter := range files[0].filters {
		isIneffective := slices.ContainsFunc(a.Skipped, func(rows SkippedRows) bool {
			return rows.RowCount == 0 && slices.Equal(rows.Filter, filter.matches)
		})
		if isIneffective && filter.matches[0].IsNegated {
			unused := IneffectiveFilter{
				Filter: filter.matches[0], Column: summarizeMatchedColumn(files, filter.matches[0]),
			}
			a.IneffectiveFilters = append(a.IneffectiveFilters, unused)
		}
	}
}
