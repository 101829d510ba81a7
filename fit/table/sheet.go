package table

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// maxColumnCount is the width of a sheet in the xlsx format.
const maxColumnCount = 16_384

func (w *workbook) openSheet(entry sheetEntry, options Options) (*Table, error) {
	decoder, err := w.openPart(entry.path)
	if err != nil {
		return nil, &DamagedWorkbookError{Sheet: entry.Name, Err: err}
	}
	reader := &sheetReader{book: w, name: entry.Name, decoder: decoder}
	var pending []Row
	var preview [][]string
	for len(pending) < previewRowCount {
		row, err := reader.readRow()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		pending = append(pending, row)
		preview = append(preview, row.Cells)
	}
	if len(pending) == 0 {
		return nil, ErrEmpty
	}
	table, skippedRowCount := newTable(preview, findHeader(preview, options.ScoreHeader))
	table.Sheet = entry.Name
	pending = pending[skippedRowCount:]
	table.readRow = func() (Row, error) {
		if len(pending) == 0 {
			return reader.readRow()
		}
		row := pending[0]
		pending = pending[1:]
		return row, nil
	}
	return table, nil
}

// rawCell is a "c" element of a sheet.
type rawCell struct {
	column     int
	valueType  string
	style      int
	value      []byte
	hasFormula bool
}

// sheetReader streams the rows of a sheet.
type sheetReader struct {
	book    *workbook
	name    string
	decoder *xml.Decoder

	row        Row
	cell       rawCell
	isInValue  bool
	isPhonetic bool // within a phonetic annotation, which is not part of the text
}

// readRow returns the next row that has content.
func (r *sheetReader) readRow() (Row, error) {
	for {
		isRowComplete, err := r.readToken()
		if errors.Is(err, io.EOF) {
			return Row{}, io.EOF
		}
		if err != nil {
			return Row{}, &DamagedWorkbookError{Sheet: r.name, Err: err}
		}
		if isRowComplete && (len(r.row.Cells) > 0 || len(r.row.Formulas) > 0) {
			return r.row, nil
		}
	}
}

// readToken returns io.EOF only at the end of a well-formed document.
func (r *sheetReader) readToken() (isRowComplete bool, err error) {
	token, err := r.decoder.Token()
	if err != nil {
		return false, err
	}
	switch token := token.(type) {
	case xml.StartElement:
		return false, r.startElement(token)
	case xml.CharData:
		if r.isInValue && !r.isPhonetic {
			r.cell.value = append(r.cell.value, token...)
		}
	case xml.EndElement:
		r.isInValue = false
		switch token.Name.Local {
		case "rPh":
			r.isPhonetic = false
		case "c":
			return false, r.storeCell()
		case "row":
			return true, nil
		}
	}
	return false, nil
}

func (r *sheetReader) startElement(element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		hidden := getAttribute(element, "hidden")
		r.row = Row{Line: r.row.Line + 1, IsHidden: hidden == "1" || hidden == "true"}
		if line, err := strconv.Atoi(getAttribute(element, "r")); err == nil {
			r.row.Line = line
		}
		r.cell.column = -1
	case "c":
		r.cell = rawCell{column: r.cell.column + 1, valueType: getAttribute(element, "t"), value: r.cell.value[:0]}
		if style := getAttribute(element, "s"); style != "" {
			r.cell.style, _ = strconv.Atoi(style) // an invalid index selects the default style
		}
		if reference := getAttribute(element, "r"); reference != "" {
			r.cell.column = parseColumnIndex(reference)
		}
		if r.cell.column < 0 || r.cell.column >= maxColumnCount {
			return fmt.Errorf("row %d has an invalid cell reference", r.row.Line)
		}
	case "f":
		r.cell.hasFormula = true
	case "v", "t":
		r.isInValue = true
	case "rPh":
		r.isPhonetic = true
	}
	return nil
}

func (r *sheetReader) storeCell() error {
	text, err := r.book.formatCell(r.cell)
	if err != nil {
		return err
	}
	if r.cell.hasFormula {
		hasValue := text != "" || r.cell.valueType == "str"
		r.row.Formulas = append(r.row.Formulas, Formula{Column: r.cell.column, HasValue: hasValue})
	}
	if text == "" {
		return nil
	}
	for len(r.row.Cells) <= r.cell.column {
		r.row.Cells = append(r.row.Cells, "")
	}
	r.row.Cells[r.cell.column] = text
	return nil
}

func getAttribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// parseColumnIndex returns the zero-based column of a reference such as "AB12".
func parseColumnIndex(reference string) int {
	const letterCount = 26
	var number int
	for _, letter := range reference {
		if letter < 'A' || letter > 'Z' || number > maxColumnCount {
			break
		}
		number = number*letterCount + int(letter-'A') + 1
	}
	return number - 1
}
