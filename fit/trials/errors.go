package trials

import (
	"fmt"
	"strconv"

	"overlook/fit/table"
	"overlook/model/dataset"
)

// MaxSOACount limits the number of distinct SOAs in a dataset.
const MaxSOACount = 50_000

var (
	errTooManySOAs       = newLimitError("distinct SOAs", MaxSOACount)
	errTooManySeries     = newLimitError("participant × condition pairs", dataset.MaxSeriesCount)
	errTooManyConditions = newLimitError("conditions", dataset.MaxConditionCount)
)

func newLimitError(noun string, limit int) *table.LimitError {
	return &table.LimitError{Subject: "the number of " + noun, Limit: strconv.Itoa(limit)}
}

// Cause classifies a DataError or an AmbiguityError.
type Cause int

// The causes.
const (
	MissingColumn        Cause = iota // a required column was not found
	AmbiguousColumn                   // several columns fit one role
	MisleadingColumn                  // a column's content contradicts its name
	WideLayout                        // there is a column per SOA
	InvalidCell                       // a value is malformed or out of range
	UncalculatedFormulas              // a workbook stores no results
	AmbiguousSheet
	AmbiguousHiddenRows
	AmbiguousEncoding
	AmbiguousDecimalMark
	AmbiguousSpelling
	AmbiguousPaths
	IncompatibleFiles // the files overlap, or differ in task or design
	PracticeTrials
	AmbiguousUnit
	AmbiguousNegativeSOAs
	UnsignedSOAs
	ImplausibleSOAs
	AmbiguousResponses
	UnmatchedValue // a value in Options occurs in no row
	SuspectedAccuracy
	SuspectedSimultaneity
	ReversedCoding
	InsufficientData
)

// Location is a position in the input. Each field may be empty.
type Location struct {
	File  string
	Sheet string
	Line  int
}

func (l Location) withLine(line int) Location {
	l.Line = line
	return l
}

func (l Location) String() string {
	text := l.File
	if l.Sheet != "" {
		text += ", sheet " + quote(l.Sheet)
	}
	if l.Line > 0 {
		text += fmt.Sprintf(": line %d", l.Line)
	}
	return text
}

// DataError reports input that no option makes readable.
type DataError struct {
	Cause    Cause
	Location Location
	Message  string
}

func newDataError(cause Cause, location Location, format string, args ...any) *DataError {
	return &DataError{Cause: cause, Location: location, Message: fmt.Sprintf(format, args...)}
}

func (e *DataError) Error() string { return e.Location.String() + ": " + e.Message }

// NoTrialsError reports that every row was skipped.
type NoTrialsError struct {
	Location        Location
	Skipped         []SkippedRows
	FilteredColumns []ColumnSummary
}

func (e *NoTrialsError) Error() string { return e.Location.String() + ": no trials are left" }

// AmbiguityError reports input whose interpretation the user must choose.
type AmbiguityError struct {
	DataError
	Options Options // under which the error occurred
	Choices []Choice
	// Templates are choices that the user must complete: their options contain placeholders.
	Templates     []Choice
	UnusedColumns []ColumnSummary // those that may be needed as conditions or filters
}

// Choice is one interpretation, with the options that select it.
type Choice struct {
	Label   string
	Options Options
}

// The placeholders in AmbiguityError.Templates.
const (
	columnPlaceholder = "COLUMN"
	valuePlaceholder  = "VALUE"
)

var matchPlaceholder = Match{Column: columnPlaceholder, Value: valuePlaceholder}

func newAmbiguityError(cause Cause, location Location, options Options, format string, args ...any) *AmbiguityError {
	return &AmbiguityError{DataError: *newDataError(cause, location, format, args...), Options: options}
}

func (e *AmbiguityError) newChoice(label string, change func(*Options)) Choice {
	options := e.Options.clone()
	change(&options)
	return Choice{Label: label, Options: options}
}

func (e *AmbiguityError) addChoice(label string, change func(*Options)) {
	e.Choices = append(e.Choices, e.newChoice(label, change))
}

func (e *AmbiguityError) addTemplate(label string, change func(*Options)) {
	e.Templates = append(e.Templates, e.newChoice(label, change))
}

// addSkipValidationChoice is for a plausibility check that correct data can fail. It returns e.
func (e *AmbiguityError) addSkipValidationChoice() *AmbiguityError {
	e.addChoice("the data are right as they are", func(o *Options) { o.TrustCoding = true })
	return e
}

func (e *AmbiguityError) addFilterTemplate(label string) {
	exclusion := Match{Column: columnPlaceholder, Value: valuePlaceholder, IsNegated: true}
	e.addTemplate(label, func(o *Options) { o.Where = append(o.Where, exclusion) })
}

func (e *AmbiguityError) addExclusionChoice(column, value string) {
	exclusion := Match{Column: column, Value: value, IsNegated: true}
	e.addChoice("drop the rows with "+quote(value), func(o *Options) { o.Where = append(o.Where, exclusion) })
}
