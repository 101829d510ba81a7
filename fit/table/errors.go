package table

import (
	"errors"
	"fmt"
)

// ErrEmpty reports an input without any row.
var ErrEmpty = errors.New("the input is empty")

// LimitError reports input that exceeds a limit.
type LimitError struct {
	Subject string // such as "the length of a line"
	Limit   string // with its unit
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("%s exceeds the limit of %s", e.Subject, e.Limit)
}

// The errors for MaxByteCount and MaxLineLength.
var (
	ErrInputTooLarge = &LimitError{Subject: "the size of the input", Limit: "1 GB"}
	ErrLineTooLong   = &LimitError{Subject: "the length of a line", Limit: "1 MB"}
)

// FormatError reports a file format that the package does not decode.
type FormatError struct{ Format Format }

func (e *FormatError) Error() string {
	return fmt.Sprintf("the format is %s, which cannot be read. %s", e.Format.Name, e.Format.Conversion)
}

// SyntaxError reports a line of text that cannot be split into the header's columns.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d %s", e.Line, e.Message) }

// DamagedWorkbookError reports a workbook part that is not well-formed.
type DamagedWorkbookError struct {
	Sheet string // empty if the part is not a sheet
	Err   error
}

func (e *DamagedWorkbookError) Error() string {
	subject := "the workbook"
	if e.Sheet != "" {
		subject = fmt.Sprintf("the sheet %q", e.Sheet)
	}
	return fmt.Sprintf("%s is damaged (%v). Export it again, or repair it in a spreadsheet program", subject, e.Err)
}

func (e *DamagedWorkbookError) Unwrap() error { return e.Err }

// SheetError reports that Options.Sheet does not select exactly one sheet.
type SheetError struct {
	Requested  string
	Candidates []string
	AreHidden  bool // only hidden sheets have rows
}

func (e *SheetError) Error() string {
	switch {
	case e.Requested != "":
		return fmt.Sprintf("there is no sheet %q, only %q", e.Requested, e.Candidates)
	case e.AreHidden:
		return fmt.Sprintf("all visible sheets are empty; the hidden sheets are %q", e.Candidates)
	}
	return fmt.Sprintf("several sheets have a complete header: %q", e.Candidates)
}
