package trials

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"overlook/model/dataset"
)

// record counts the trials that agree in participant, condition, SOA and response.
type record struct {
	group       *rowGroup
	participant string
	condition   string
	soa         float64
	response    string           // normalized
	judgment    dataset.Response // set once the coding is known
	trialCount  int
	rowCount    int // a row of counts gives several records, of which only the first counts it
}

// The responses of a count table's records.
const (
	countedResponse      = "1"
	uncountedResponse    = "0"
	simultaneousResponse = "\x00simultaneous" // no cell normalizes to it
)

const (
	defaultConditionName = "all"
	levelSeparator       = " × "
	maxCount             = 1e9
)

// parseResult is a file as one notation reads it.
type parseResult struct {
	records   []record
	skipped   []SkippedRows
	unit      Unit // initially the suffix of the SOAs, if they have one
	err       error
	errorLine int
}

// parseGroups tries both notations. It returns an *AmbiguityError if both succeed with different records.
func (f *scannedFile) parseGroups(ctx context.Context, options Options) (parseResult, error) {
	if options.DecimalMark == DecimalComma {
		comma := f.parseWithNotation(ctx, commaNotation, options)
		return comma, comma.err
	}
	point := f.parseWithNotation(ctx, pointNotation, options)
	if options.DecimalMark == DecimalPoint || point.err == nil && f.prefersPoint {
		return point, point.err
	}
	comma := f.parseWithNotation(ctx, commaNotation, options)
	if point.err != nil && (comma.err == nil || comma.errorLine > point.errorLine) {
		return comma, comma.err
	}
	if point.err != nil || comma.err != nil || slices.Equal(point.records, comma.records) {
		return point, point.err
	}
	location := f.location
	for i := range min(len(point.records), len(comma.records)) {
		if point.records[i] != comma.records[i] {
			location = point.records[i].group.getLocation()
			break
		}
	}
	err := newAmbiguityError(AmbiguousDecimalMark, location, options,
		"a number such as 1.200 or 1,200 may have a decimal mark or a thousands separator")
	err.addChoice("a point starts the decimals", func(o *Options) { o.DecimalMark = DecimalPoint })
	err.addChoice("a comma starts the decimals", func(o *Options) { o.DecimalMark = DecimalComma })
	return point, err
}

var (
	unitSuffixPattern   = regexp.MustCompile(`(?i)^(.*\d) ?(ms|s)$`)
	unitCellPattern     = regexp.MustCompile(`^[(\[]?(ms|msec|s|sec|frames)[)\]]?$`)
	trailingZeroPattern = regexp.MustCompile(`^(\d+)[.,]0$`)
)

type groupParser struct {
	parseResult
	file           *scannedFile
	notation       notation
	options        Options
	namedResponses []string // these are responses even if they look like missing values
	hasPercentages bool
}

func (f *scannedFile) parseWithNotation(ctx context.Context, numbers notation, options Options) parseResult {
	p := groupParser{file: f, notation: numbers, options: options}
	named := slices.Concat(options.Simultaneous, []string{options.ProbeFirst, options.Correct})
	p.namedResponses = normalizeValues(named)
	p.hasPercentages = f.hasRole(ProportionRole) && slices.ContainsFunc(f.groups, func(group *rowGroup) bool {
		proportion, _, _ := numbers.parseNumber(group.getRoleCell(ProportionRole))
		return proportion > 1 && group.rowCount > 0
	})
	for _, group := range f.groups {
		p.errorLine = group.line
		p.err = ctx.Err()
		if p.err == nil && group.rowCount > 0 {
			p.err = p.parseGroup(group)
		}
		if p.err != nil {
			break
		}
	}
	return p.parseResult
}

func (p *groupParser) findSkipReason(group *rowGroup) (reason SkipReason, isSkipped bool) {
	if soaCell := group.getRoleCell(SOARole); !containsDigit(soaCell) {
		if isMissing(normalizeValue(soaCell)) {
			return MissingSOA, true
		}
		if unitCellPattern.MatchString(normalizeValue(soaCell)) {
			return UnitRow, true
		}
	}
	if !p.file.hasCounts() {
		response := normalizeValue(group.getRoleCell(ResponseRole))
		return MissingResponse, response == "" || isMissing(response) && !slices.Contains(p.namedResponses, response)
	}
	for _, role := range []Role{CountRole, ProportionRole, FailuresRole, SimultaneousRole, TrialsRole} {
		value := normalizeValue(group.getRoleCell(role))
		if !isMissing(value) && (role != TrialsRole || value != "0") {
			return 0, false
		}
	}
	return MissingCounts, true
}

func (p *groupParser) parseGroup(group *rowGroup) error {
	if reason, isSkipped := p.findSkipReason(group); isSkipped {
		p.skipped = addSkippedRows(p.skipped, SkippedRows{Reason: reason, RowCount: group.rowCount})
		return nil
	}
	base, err := p.parseCoordinates(group)
	if err != nil {
		return err
	}
	var counts [roleCount]int
	for _, role := range []Role{TrialsRole, CountRole, FailuresRole, SimultaneousRole} {
		counts[role], err = p.parseCount(group, role)
		if err != nil {
			return err
		}
	}
	addRecord := func(response string, trialsPerRow int) {
		if trialsPerRow > 0 {
			base.response = response
			base.trialCount = group.rowCount * trialsPerRow
			p.records = append(p.records, base)
			base.rowCount = 0
		}
	}
	if !p.file.hasCounts() {
		if !p.file.hasRole(TrialsRole) {
			counts[TrialsRole] = 1
		}
		addRecord(normalizeValue(group.getRoleCell(ResponseRole)), counts[TrialsRole])
		return nil
	}
	if p.file.hasRole(ProportionRole) {
		counts[CountRole], err = p.parseProportion(group, counts[TrialsRole])
		if err != nil {
			return err
		}
	}
	responseCount := counts[CountRole] + counts[SimultaneousRole] + counts[FailuresRole]
	if p.file.hasRole(TrialsRole) && responseCount > counts[TrialsRole] {
		return newDataError(InvalidCell, group.getLocation(), "responses are counted on %d of %d trials",
			responseCount, counts[TrialsRole])
	}
	if !p.file.hasRole(FailuresRole) {
		counts[FailuresRole] = counts[TrialsRole] - responseCount
	}
	addRecord(countedResponse, counts[CountRole])
	addRecord(simultaneousResponse, counts[SimultaneousRole])
	addRecord(uncountedResponse, counts[FailuresRole])
	return nil
}

// parseCoordinates returns a record with the group's participant, condition and SOA.
func (p *groupParser) parseCoordinates(group *rowGroup) (record, error) {
	result := record{group: group, rowCount: group.rowCount, participant: p.file.fallbackName}
	soaText := group.getRoleCell(SOARole)
	if strings.HasSuffix(soaText, "s") {
		parts := unitSuffixPattern.FindStringSubmatch(cleanCell(soaText))
		if parts != nil && (p.unit == "" || p.unit == Unit(strings.ToLower(parts[2]))) {
			soaText = parts[1]
			p.unit = Unit(strings.ToLower(parts[2]))
		}
	}
	soa, isGrouped, isValid := p.notation.parseNumber(soaText)
	// If grouping gives an implausible SOA, the separator was a decimal mark.
	if !isValid || isGrouped && math.Abs(soa) > maxPlausibleSOA {
		return result, newDataError(InvalidCell, group.getLocation(), "the SOA %s is not a number",
			quote(group.getRoleCell(SOARole)))
	}
	result.soa = soa
	for _, column := range slices.Concat(p.file.byRole[ParticipantRole:ParticipantRole+1], p.file.conditions) {
		if err := p.checkName(group, column); err != nil {
			return result, err
		}
	}
	if p.file.hasRole(ParticipantRole) {
		result.participant = formatName(group.getRoleCell(ParticipantRole))
	}
	result.condition = defaultConditionName
	if levels := group.listLevels(); levels != nil {
		result.condition = strings.Join(levels, levelSeparator)
	}
	return result, nil
}

func (p *groupParser) checkName(group *rowGroup, column int) error {
	if column == noColumn {
		return nil
	}
	name := cleanCell(group.getCell(column))
	if name == "" {
		err := newAmbiguityError(InvalidCell, group.getLocation(), p.options,
			"%s is empty. Fill it in (merged cells need their value in every row), or drop such rows",
			quote(p.file.header[column]))
		err.addExclusionChoice(p.file.header.getReference(column), "")
		return err
	}
	if p.options.Encoding == "" && strings.ContainsRune(name, utf8.RuneError) {
		err := newAmbiguityError(AmbiguousEncoding, group.getLocation(), p.options,
			"the name %s is not valid %s, so different names could be merged", quote(name), p.file.encoding)
		for _, label := range []string{"windows-1252", "windows-1250", "shift_jis", "gbk", "euc-kr", "utf-8"} {
			err.addChoice("the encoding is "+label, func(o *Options) { o.Encoding = label })
		}
		return err
	}
	return nil
}

// formatName cleans a participant's or condition's name, and writes "1.0" as "1".
func formatName(cell string) string {
	name := cleanCell(cell)
	if strings.HasSuffix(name, "0") {
		return trailingZeroPattern.ReplaceAllString(name, "$1")
	}
	return name
}

func (g *rowGroup) listLevels() []string {
	var levels []string
	for _, column := range g.file.conditions {
		levels = append(levels, formatName(g.getCell(column)))
	}
	return levels
}

// parseCount returns zero if the file has no column for role.
func (p *groupParser) parseCount(group *rowGroup, role Role) (int, error) {
	const (
		tolerance         = 1e-9 // relative, for counts that were computed in floating point
		maxToleranceScale = 1e6
	)
	if !p.file.hasRole(role) {
		return 0, nil
	}
	number, _, isValid := p.notation.parseNumber(group.getRoleCell(role))
	count := math.Round(number)
	if !isValid || count < 0 || count > maxCount ||
		math.Abs(number-count) > tolerance*max(1, min(count, maxToleranceScale)) {
		return 0, newDataError(InvalidCell, group.getLocation(), "%s is %s, but must be a whole number from 0 to %g",
			quote(p.file.getName(role)), quote(group.getRoleCell(role)), maxCount)
	}
	return int(count), nil
}

// parseProportion returns the count that the proportion rounds, at the precision it is written with.
func (p *groupParser) parseProportion(group *rowGroup, trialCount int) (int, error) {
	const (
		minTolerance = 1e-6 // for proportions in single precision
		percentScale = 100
	)
	cell := group.getRoleCell(ProportionRole)
	text, hasPercentSign := strings.CutSuffix(cell, "%")
	text = strings.TrimSpace(text)
	scale := 1.0
	if hasPercentSign || p.hasPercentages {
		scale = percentScale
	}
	number, isGrouped, isValid := p.notation.parseNumber(text)
	if !isValid || isGrouped || number < 0 || number > scale {
		return 0, newDataError(InvalidCell, group.getLocation(), "%s is %s, but must be a proportion or a percentage",
			quote(p.file.getName(ProportionRole)), quote(cell))
	}
	_, decimals, _ := strings.Cut(text, p.notation.decimalMark)
	tolerance := 0.5*math.Pow10(-len(decimals))/scale + minTolerance
	exactCount := number / scale * float64(trialCount)
	if math.Abs(exactCount-math.Round(exactCount)) > tolerance*float64(trialCount) {
		return 0, newDataError(InvalidCell, group.getLocation(), "%s of %d trials is not a whole number of responses",
			quote(cell), trialCount)
	}
	return int(math.Round(exactCount)), nil
}
