package table

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// workbook holds the parts of an xlsx file (ECMA-376) that its sheets refer to. It is parsed here
// because excelize's row iterator discards XML errors, and so loses rows silently.
type workbook struct {
	ctx           context.Context
	parts         map[string]*zip.File // by lower-case path
	sheets        []sheetEntry
	sharedStrings []string
	isDateStyle   []bool // by style index
	uses1904Epoch bool
}

type sheetEntry struct {
	Name           string `xml:"name,attr"`
	State          string `xml:"state,attr"`
	RelationshipID string `xml:"id,attr"`
	path           string
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func openWorkbook(ctx context.Context, input io.Reader, options Options) (*Table, error) {
	content, err := io.ReadAll(input)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, &DamagedWorkbookError{Err: err}
	}
	book := &workbook{ctx: ctx, parts: map[string]*zip.File{}}
	var unpackedSize uint64
	for _, part := range archive.File {
		book.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		unpackedSize += min(part.UncompressedSize64, MaxByteCount+1)
	}
	switch {
	case book.parts["xl/workbook.bin"] != nil:
		return nil, &FormatError{Format: xlsbFormat}
	case book.parts["content.xml"] != nil:
		return nil, &FormatError{Format: odsFormat}
	case book.parts["xl/workbook.xml"] == nil:
		return nil, &FormatError{Format: zipFormat}
	case unpackedSize > MaxByteCount:
		return nil, ErrInputTooLarge
	}
	if err := book.loadParts(); err != nil {
		return nil, &DamagedWorkbookError{Err: err}
	}
	if options.Sheet != "" {
		return book.openNamedSheet(options)
	}
	return book.openHighestScoringSheet(options)
}

// openPart needs no matching close, because the archive is in memory.
func (w *workbook) openPart(name string) (*xml.Decoder, error) {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return nil, fmt.Errorf("the part %s is missing", name)
	}
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(&limitedReader{
		ctx: w.ctx, source: content, remainingByteCount: MaxByteCount, err: ErrInputTooLarge,
	})
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder, nil
}

func (w *workbook) decodePart[T any](name string, target *T) error {
	decoder, err := w.openPart(name)
	if err != nil {
		return err
	}
	return decoder.Decode(target)
}

func (w *workbook) loadParts() error {
	var index struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}
	if err := w.decodePart("xl/workbook.xml", &index); err != nil {
		return err
	}
	w.sheets = index.Sheets
	w.uses1904Epoch = index.Properties.Date1904
	var links struct {
		Relationships []relationship `xml:"Relationship"`
	}
	if err := w.decodePart("xl/_rels/workbook.xml.rels", &links); err != nil {
		return err
	}
	stringsPath := "xl/sharedstrings.xml"
	stylesPath := "xl/styles.xml"
	sheetPaths := map[string]string{}
	for _, link := range links.Relationships {
		target, isAbsolute := strings.CutPrefix(strings.ToLower(link.Target), "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		switch path.Base(link.Type) {
		case "sharedStrings":
			stringsPath = target
		case "styles":
			stylesPath = target
		default:
			sheetPaths[link.ID] = target
		}
	}
	for i := range w.sheets {
		w.sheets[i].path = sheetPaths[w.sheets[i].RelationshipID]
	}
	if err := w.loadSharedStrings(stringsPath); err != nil {
		return err
	}
	return w.loadStyles(stylesPath)
}

func (w *workbook) openNamedSheet(options Options) (*Table, error) {
	var names []string
	for _, sheet := range w.sheets {
		if strings.EqualFold(strings.TrimSpace(sheet.Name), strings.TrimSpace(options.Sheet)) {
			return w.openSheet(sheet, options)
		}
		names = append(names, sheet.Name)
	}
	return nil, &SheetError{Requested: options.Sheet, Candidates: names}
}

func (w *workbook) openHighestScoringSheet(options Options) (*Table, error) {
	var selected *Table
	var completeNames, hiddenNames []string
	for _, sheet := range w.sheets {
		if slices.Contains([]string{"hidden", "veryHidden"}, sheet.State) {
			hiddenNames = append(hiddenNames, sheet.Name)
			continue
		}
		table, err := w.openSheet(sheet, options)
		if errors.Is(err, ErrEmpty) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if table.HeaderScore >= CompleteHeaderScore {
			completeNames = append(completeNames, sheet.Name)
		}
		if selected == nil || table.HeaderScore > selected.HeaderScore {
			selected = table
		}
	}
	switch {
	case len(completeNames) > 1:
		return nil, &SheetError{Candidates: completeNames}
	case selected == nil && hiddenNames != nil:
		return nil, &SheetError{Candidates: hiddenNames, AreHidden: true}
	case selected == nil:
		return nil, ErrEmpty
	}
	selected.HiddenSheets = hiddenNames
	return selected, nil
}
