package trials

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"overlook/fit/table"
	"overlook/model/dataset"
)

// scannedFile is one table, reduced to groups of equal rows, so that memory is proportional to the
// number of design cells and not to the number of rows.
type scannedFile struct {
	columnMap
	path         string
	location     Location
	fallbackName string // of the participant, if there is no such column
	encoding     string
	hiddenSheets []string
	prefersPoint bool // a number that both notations can parse has a decimal point

	keyColumns    []int
	groups        []*rowGroup
	rowCount      int // before filtering
	skipped       []SkippedRows
	values        []distinctValues // by column
	contentHash   uint64
	histories     map[string]*rollingHash // by participant cell
	weights       weightCandidate
	practiceLoops []practiceLoop
}

// rowGroup represents all rows that agree in the key columns.
type rowGroup struct {
	file            *scannedFile
	index           int      // in file.groups
	cells           []string // in the order of file.keyColumns
	line            int      // of the first row
	isCommented     bool
	rowCount        int
	scannedRowCount int // rowCount before duplicates were removed
}

func (g *rowGroup) getCell(column int) string {
	return getCell(g.cells, slices.Index(g.file.keyColumns, column))
}

func (g *rowGroup) getRoleCell(role Role) string { return g.getCell(g.file.byRole[role]) }

func (g *rowGroup) getLocation() Location {
	return g.file.location.withLine(g.line)
}

// weightCandidate tracks an unused column that is named like a number of trials.
type weightCandidate struct {
	column         int
	previous       int
	incrementCount int // rows whose value is the previous one plus 1, as in a trial counter
}

// practiceLoop counts the kept trials inside and outside a PsychoPy loop that is named like practice.
type practiceLoop struct {
	column                    int // of the loop's counter
	insideCount, outsideCount int
}

// scanner holds the state that is needed only while a file's rows are read.
type scanner struct {
	*scannedFile
	options        Options
	fields         []pathField
	groupsByKey    map[string]*rowGroup
	key            []byte
	paddedCells    []string
	soaCells       map[string]bool
	rawSeries      map[string]bool
	series         map[string]bool // normalized
	filteredCounts []int           // by filter
	hiddenRowCount int
	formulas       formulaCounts
	segments       segmentTracker
}

func scanRows(
	ctx context.Context, source *table.Table, origin input, location Location, columns columnMap, options Options,
) (*scannedFile, error) {
	file := &scannedFile{
		columnMap: columns, path: origin.path, location: location, fallbackName: getFallbackName(origin, options),
		hiddenSheets: source.HiddenSheets, prefersPoint: source.Separator == ',' || source.Separator == 0,
		keyColumns: columns.listKeyColumns(), values: make([]distinctValues, len(columns.header)),
		histories: map[string]*rollingHash{}, weights: weightCandidate{column: noColumn},
	}
	if candidates := file.header.inferColumns(TrialsRole); candidates != nil && !file.hasRole(TrialsRole) {
		file.weights.column = candidates[0]
	}
	for column, name := range file.header {
		if loopCounterPattern.MatchString(name) && practicePattern.MatchString(joinWords(name)) {
			file.practiceLoops = append(file.practiceLoops, practiceLoop{column: column})
		}
	}
	s := scanner{
		scannedFile: file, options: options, fields: origin.fields, groupsByKey: map[string]*rowGroup{},
		soaCells: map[string]bool{}, rawSeries: map[string]bool{}, series: map[string]bool{},
		filteredCounts: make([]int, len(columns.filters)),
	}
	if file.fileName != noColumn {
		s.fields = slices.Concat(s.fields, []pathField{{name: participantField, value: file.fallbackName}})
	}
	for {
		row, err := source.ReadRow()
		if errors.Is(err, io.EOF) {
			break
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", origin.getLocation(), err)
		}
		if err := s.addRow(row); err != nil {
			return nil, err
		}
	}
	file.encoding = source.Encoding()
	err := s.finishScan()
	return file, err
}

func getFallbackName(origin input, options Options) string {
	switch {
	case len(options.Sheets) > 1 && strings.Contains(strings.ToLower(origin.path), ".xls"):
		return cleanCell(origin.requestedSheet)
	case origin.path == stdinPath:
		return "stdin"
	}
	return cleanCell(getStem(origin.path))
}

func (f *scannedFile) getFirstParticipant() string {
	if len(f.groups) == 0 {
		return ""
	}
	return f.groups[0].getRoleCell(ParticipantRole)
}

func (f *scannedFile) skipRows(reason SkipReason, rowCount int) {
	f.skipped = addSkippedRows(f.skipped, SkippedRows{Reason: reason, RowCount: rowCount})
}

func (s *scanner) addRow(row table.Row) error {
	cells := trimCells(row.Cells[:min(len(row.Cells), s.ownColumnCount)])
	switch {
	case len(cells) == 0 && len(row.Formulas) == 0:
		return nil
	case row.IsHidden && s.options.HiddenRows == SkipHiddenRows:
		s.skipRows(HiddenRow, 1)
		return nil
	case s.isRepeatedHeader(cells):
		s.finishSegment()
		return nil
	case isCommented(cells) && !containsDigit(getCell(cells, s.byRole[SOARole])):
		s.skipRows(CommentRow, 1)
		return nil
	case s.isTotal(cells):
		s.skipRows(TotalRow, 1)
		return nil
	}
	if err := s.checkFormulas(row); err != nil {
		return err
	}
	rowHash := hashCells(cells)
	cells = s.appendPathFields(cells)
	s.recordRow(cells, rowHash)
	group, err := s.findGroup(cells, row.Line)
	if err != nil {
		return err
	}
	for column := range s.values {
		s.values[column].add(getCell(cells, column), group)
	}
	if group != nil && row.IsHidden {
		s.hiddenRowCount++
	}
	if group != nil && s.practiceLoops != nil {
		s.countLoopTrial(cells)
	}
	return nil
}

func (s *scanner) countLoopTrial(cells []string) {
	if getCell(cells, s.byRole[SOARole]) == "" || getCell(cells, s.byRole[ResponseRole]) == "" {
		return
	}
	for i, loop := range s.practiceLoops {
		if getCell(cells, loop.column) == "" {
			s.practiceLoops[i].outsideCount++
		} else {
			s.practiceLoops[i].insideCount++
		}
	}
}

func (s *scanner) appendPathFields(cells []string) []string {
	if s.fields == nil {
		return cells
	}
	s.paddedCells = s.paddedCells[:0]
	for column := range s.ownColumnCount {
		s.paddedCells = append(s.paddedCells, getCell(cells, column))
	}
	for _, field := range s.fields {
		s.paddedCells = append(s.paddedCells, field.value)
	}
	return s.paddedCells
}

func (s *scanner) recordRow(cells []string, rowHash uint64) {
	participant := getCell(cells, s.byRole[ParticipantRole])
	history := s.histories[participant]
	if history == nil {
		history = &rollingHash{current: fingerprint{participant: strings.Clone(participant)}}
		s.histories[history.current.participant] = history
	}
	history.add(rowHash)
	s.rowCount++
	s.contentHash = combineHashes(s.contentHash, rowHash)
	s.segments.current.add(rowHash)
	if s.weights.column != noColumn {
		number, _ := strconv.Atoi(getCell(cells, s.weights.column)) // other text counts as 0
		if number == s.weights.previous+1 {
			s.weights.incrementCount++
		}
		s.weights.previous = number
	}
}

// findGroup counts a row in its group, which it returns. It returns nil if a filter rejects the row.
func (s *scanner) findGroup(cells []string, line int) (*rowGroup, error) {
	for i, filter := range s.filters {
		if !filter.acceptsCell(getCell(cells, filter.column)) {
			s.filteredCounts[i]++
			return nil, nil
		}
	}
	s.key = strconv.AppendBool(s.key[:0], isCommented(cells))
	for _, column := range s.keyColumns {
		cell := getCell(cells, column)
		s.key = binary.AppendUvarint(s.key, uint64(len(cell)))
		s.key = append(s.key, cell...)
	}
	group := s.groupsByKey[string(s.key)]
	if group == nil {
		group = &rowGroup{file: s.scannedFile, index: len(s.groups), line: line, isCommented: isCommented(cells)}
		group.cells = make([]string, len(s.keyColumns))
		for i, column := range s.keyColumns {
			group.cells[i] = strings.Clone(getCell(cells, column))
		}
		s.groupsByKey[string(s.key)] = group
		s.groups = append(s.groups, group)
		if err := s.checkLimits(group); err != nil {
			return nil, fmt.Errorf("%s: %w", s.location, err)
		}
	}
	s.segments.countRow(group)
	group.rowCount++
	group.scannedRowCount++
	return group, nil
}

// checkLimits applies the limits during the scan, so that an oversized input is rejected early.
func (s *scanner) checkLimits(group *rowGroup) error {
	soaCell := group.getRoleCell(SOARole)
	if soaCell == "" {
		return nil
	}
	s.soaCells[soaCell] = true
	if len(s.soaCells) > MaxSOACount {
		return errTooManySOAs
	}
	names := []string{group.getRoleCell(ParticipantRole)}
	for _, column := range s.conditions {
		names = append(names, group.getCell(column))
	}
	if key := strings.Join(names, "\n"); !s.rawSeries[key] {
		s.rawSeries[key] = true
		s.series[strings.Join(normalizeValues(names), "\n")] = true
	}
	if len(s.series) > dataset.MaxSeriesCount {
		return errTooManySeries
	}
	return nil
}

func (s *scanner) finishScan() error {
	if s.hiddenRowCount > 0 && s.options.HiddenRows == "" {
		err := newAmbiguityError(AmbiguousHiddenRows, s.location, s.options,
			"%d of %d rows are hidden or filtered out in the workbook", s.hiddenRowCount, s.rowCount)
		err.addChoice("include the hidden rows", func(o *Options) { o.HiddenRows = IncludeHiddenRows })
		err.addChoice("skip the hidden rows", func(o *Options) { o.HiddenRows = SkipHiddenRows })
		return err
	}
	if err := s.checkFormulaResults(); err != nil {
		return err
	}
	for i, filter := range s.filters {
		rows := SkippedRows{Reason: FilteredRow, Filter: filter.matches, RowCount: s.filteredCounts[i]}
		s.skipped = append(s.skipped, rows)
	}
	s.removeDuplicateRows()
	s.removeCommentedRows()
	return nil
}
