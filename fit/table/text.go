package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const (
	previewByteCount = 64 << 10
	csvBufferSize    = 4096 // by which a csv.Reader may read ahead
	// separators is in order of preference. A comma may be a decimal mark, and any title has spaces.
	separators = "\t;|, "
)

func openText(ctx context.Context, input *bufio.Reader, options Options) (*Table, error) {
	decoder, err := newDecoder(input, options.Encoding)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(decoder, previewByteCount)
	preview, err := buffered.Peek(previewByteCount)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.IndexByte(preview, 0) >= 0 {
		return nil, &FormatError{Format: binaryFormat}
	}
	var text io.Reader = buffered
	if bytes.Count(preview, []byte("\r")) > 2*bytes.Count(preview, []byte("\n"))+1 {
		preview = bytes.ReplaceAll(preview, []byte("\r"), []byte("\n"))
		text = carriageReturnReader{buffered}
	}
	separator, rows, position := findSeparator(preview, options.ScoreHeader)
	if len(rows) == 0 {
		return nil, ErrEmpty
	}
	table, skippedRowCount := newTable(rows, position)
	table.Separator = separator
	table.decoder = decoder
	reader := &textReader{limiter: &limitedReader{ctx: ctx, source: text, err: ErrLineTooLong}, table: table}
	reader.records = newCSVReader(reader.limiter, separator)
	reader.records.ReuseRecord = true
	reader.maxWidth = len(rows[position.index])
	if table.HasHeader && separator != ',' && hasRowNames(preview, table.Preview, reader.maxWidth) {
		table.Header = slices.Concat([]string{""}, table.Header)
		reader.maxWidth++
	} else if separator == ' ' && len(table.Header) > 1 && slices.Contains([]string{"#", "%"}, table.Header[0]) {
		table.Header = table.Header[1:] // a comment mark, as numpy.savetxt writes it
	}
	for range skippedRowCount {
		if _, err := reader.readRecord(); err != nil {
			return nil, err
		}
	}
	table.readRow = reader.readRow
	return table, nil
}

func newCSVReader(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t' // it would trim tabs too
	return reader
}

// findSeparator returns the separator that gives the highest header score, and the rows of preview under it.
func findSeparator(preview []byte, scoreHeader func([]string) int) (rune, [][]string, headerPosition) {
	var separator rune
	var selectedRows [][]string
	var selected headerPosition
	for _, candidate := range separators {
		if candidate != ',' && !bytes.ContainsRune(preview, candidate) {
			continue
		}
		if candidate == ' ' && selected.score >= PartialHeaderScore {
			continue
		}
		rows := splitPreview(preview, candidate)
		position := findHeader(rows, scoreHeader)
		isPreferred := position.score > selected.score || position.score == selected.score && selected.width < 2
		if candidate == ' ' && selected.width > 1 {
			isPreferred = position.score >= CompleteHeaderScore
		}
		if isPreferred {
			separator = candidate
			selectedRows = rows
			selected = position
		}
	}
	return separator, selectedRows, selected
}

func splitPreview(preview []byte, separator rune) [][]string {
	var rows [][]string
	reader := newCSVReader(bytes.NewReader(preview), separator)
	for len(rows) < previewRowCount {
		row, err := reader.Read()
		if err != nil {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

// hasRowNames recognizes the output of R's write.table: row names in a column without a header.
func hasRowNames(preview []byte, rows [][]string, headerWidth int) bool {
	const checkedRowCount = 2
	if len(rows) < checkedRowCount {
		return false
	}
	for index, row := range rows[:checkedRowCount] {
		isQuoted := bytes.Contains(preview, []byte("\n\""+row[0]+"\""))
		if len(trimTrailingCells(row)) != headerWidth+1 || !isQuoted && row[0] != strconv.Itoa(index+1) {
			return false
		}
	}
	return true
}

type textReader struct {
	table    *Table
	limiter  *limitedReader
	records  *csv.Reader
	maxWidth int // of the header, including empty cells above a spreadsheet's side notes
}

func (r *textReader) readRecord() ([]string, error) {
	r.limiter.remainingByteCount = MaxLineLength + csvBufferSize
	start := r.records.InputOffset()
	cells, err := r.records.Read()
	if r.records.InputOffset()-start > MaxLineLength+int64(len("\r\n")) {
		return nil, ErrLineTooLong
	}
	return cells, err
}

func (r *textReader) readRow() (Row, error) {
	cells, err := r.readRecord()
	if err != nil {
		return Row{}, err
	}
	line, _ := r.records.FieldPos(0)
	width := len(r.table.Header)
	if hasUnterminatedQuote(cells, r.table.Separator, width) {
		return Row{}, &SyntaxError{Line: line, Message: "has a quotation mark that opens a cell which includes the " +
			"following lines. Remove the mark, or quote the whole cell"}
	}
	if len(cells) > r.maxWidth && len(trimTrailingCells(cells)) > width && !strings.HasPrefix(cells[0], "#") {
		return Row{}, &SyntaxError{Line: line, Message: fmt.Sprintf("has %d cells, but the header has %d. "+
			"Look for an extra separator, or an unquoted decimal comma", len(cells), r.maxWidth)}
	}
	return Row{Cells: cells, Line: line}, nil
}

// hasUnterminatedQuote detects the failure of lazy quoting: a multi-line cell that leaves its row
// short, or that contains a line with the separators of a row.
func hasUnterminatedQuote(cells []string, separator rune, width int) bool {
	for _, cell := range cells {
		_, continuation, isMultiline := strings.Cut(cell, "\n")
		if !isMultiline {
			continue
		}
		if len(cells) < width {
			return true
		}
		for line := range strings.Lines(continuation) {
			if strings.Count(line, string(separator)) >= max(1, width-2) {
				return true
			}
		}
	}
	return false
}

// carriageReturnReader reads text whose lines end in a bare carriage return, as Excel for Mac wrote it.
type carriageReturnReader struct{ source io.Reader }

func (r carriageReturnReader) Read(buffer []byte) (int, error) {
	byteCount, err := r.source.Read(buffer)
	copy(buffer, bytes.ReplaceAll(buffer[:byteCount], []byte("\r"), []byte("\n")))
	return byteCount, err
}
