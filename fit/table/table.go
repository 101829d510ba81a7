// Package table decodes delimited text and xlsx workbooks into rows of cells. It does not interpret
// the cells: the caller recognizes the header, through Options.ScoreHeader.
package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
)

// Limits on the input.
const (
	MaxByteCount  = 1 << 30 // of an input, and of a workbook's unpacked parts
	MaxLineLength = 1 << 20 // in bytes, including the line breaks within quoted cells
)

// Thresholds of Options.ScoreHeader.
const (
	PartialHeaderScore  = 8                      // the row names one required column
	CompleteHeaderScore = 2 * PartialHeaderScore // the row names two required columns
)

// Options selects how an input is decoded.
type Options struct {
	Encoding string // a WHATWG label; if empty, the charset package determines the encoding
	Sheet    string // if empty, the visible sheet with the highest header score
	// ScoreHeader rates a row as a header. It returns zero if the row has no known column name.
	ScoreHeader func(cells []string) int
}

// Row is one row of a table. Its slices are valid until the next call of Table.ReadRow.
type Row struct {
	Cells    []string
	Line     int // counted from 1
	IsHidden bool
	Formulas []Formula
}

// Formula marks a workbook cell that holds a formula.
type Formula struct {
	Column   int
	HasValue bool // the workbook stores a result
}

// Table is an open table, positioned after its header.
type Table struct {
	// Header has the column names. If HasHeader is false, they are the column numbers from 1.
	Header      []string
	HasHeader   bool
	HeaderScore int
	Preview     [][]string // the first rows after the header

	Separator    rune // zero for a workbook
	Sheet        string
	HiddenSheets []string // those that were not considered

	readRow func() (Row, error)
	decoder *decoder // nil for a workbook
}

// ReadRow returns the next row, or io.EOF after the last.
func (t *Table) ReadRow() (Row, error) { return t.readRow() }

// Encoding returns the name of the text encoding. It is final once ReadRow has returned io.EOF.
func (t *Table) Encoding() string {
	if t.decoder == nil || t.decoder.name == "" {
		return UTF8
	}
	return t.decoder.name
}

// Open finds the format and the header of input. Reads fail once ctx is canceled.
func Open(ctx context.Context, input io.Reader, options Options) (*Table, error) {
	const signatureLength = 32
	buffered := bufio.NewReader(&limitedReader{
		ctx: ctx, source: input, remainingByteCount: MaxByteCount, err: ErrInputTooLarge,
	})
	signature, err := buffered.Peek(signatureLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.HasPrefix(signature, []byte("PK\x03\x04")) {
		return openWorkbook(ctx, buffered, options)
	}
	if format, isKnown := findFormatBySignature(signature); isKnown {
		return nil, &FormatError{Format: format}
	}
	return openText(ctx, buffered, options)
}

// limitedReader fails with err past its limit, where io.LimitReader would drop the rest silently.
type limitedReader struct {
	ctx                context.Context
	source             io.Reader
	remainingByteCount int
	err                error
}

func (r *limitedReader) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	byteCount, err := r.source.Read(buffer)
	r.remainingByteCount -= byteCount
	if r.remainingByteCount < 0 {
		return 0, r.err
	}
	return byteCount, err
}
