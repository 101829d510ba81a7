package trials

import (
	"fmt"
	"slices"
	"strings"

	"overlook/fit/table"
)

// columnResolver builds a columnMap, and keeps the first error.
type columnResolver struct {
	columnMap
	source   *table.Table
	location Location
	options  Options
	err      error
}

func resolveColumns(source *table.Table, location Location, fields []pathField, options Options) (columnMap, error) {
	r := columnResolver{source: source, location: location, options: options}
	r.header = newHeader(source.Header)
	r.ownColumnCount = len(r.header)
	r.fileName = noColumn
	for role := range roleCount {
		r.byRole[role] = noColumn
	}
	r.byRole[SOARole] = r.resolveRole(SOARole, true)
	r.resolveDesign(fields)
	r.resolveResponses()
	r.probeFirst = r.resolveReference(options.ProbeFirstColumn)
	r.probeLeads = r.resolveReference(options.ProbeLeads.Column)
	r.reversals = r.resolveMatches(options.ReverseWhere)
	r.filters = r.resolveMatches(options.Where)
	return r.columnMap, r.err
}

func (r *columnResolver) recordError(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *columnResolver) resolveReference(reference string) int {
	if reference == "" {
		return noColumn
	}
	columns := r.header.findByReference(reference)
	switch len(columns) {
	case 1:
		return columns[0]
	case 0:
		r.recordError(newDataError(MissingColumn, r.location, "no column begins with %s. The columns are %s",
			quote(reference), quoteAll(r.header.listNames(r.header.listNamedColumns()))))
	default:
		r.recordError(newDataError(AmbiguousColumn, r.location,
			"%s could mean %s. Give more of the name, or the column's number",
			quote(reference), quoteAll(r.header.listNames(columns))))
	}
	return noColumn
}

func (r *columnResolver) isDisabled(reference string) bool {
	return reference == NoColumnName && r.header.findByName(reference) == nil
}

// resolveRole finds a role's column by its option or else by defaultNamePatterns.
func (r *columnResolver) resolveRole(role Role, isRequired bool) int {
	reference := r.options.getColumnReference(role)
	if !isRequired && r.isDisabled(reference) {
		return noColumn
	}
	if reference != "" {
		return r.resolveReference(reference)
	}
	columns := r.header[:r.ownColumnCount].inferColumns(role)
	columns = slices.DeleteFunc(columns, func(column int) bool { return slices.Contains(r.byRole[:], column) })
	switch {
	case len(columns) == 1:
		return columns[0]
	case len(columns) > 1:
		err := newAmbiguityError(AmbiguousColumn, r.location, r.options, "the %s column could be any of %s",
			role, quoteAll(r.header.listNames(columns)))
		err.addColumnChoices(role, r.header, columns)
		r.recordError(err)
	case isRequired:
		r.recordError(r.newMissingColumnError(role))
	}
	return noColumn
}

// resolveDesign finds the participant and condition columns, among which are the fields of the path.
func (r *columnResolver) resolveDesign(fields []pathField) {
	var pathConditions []int
	for _, field := range fields {
		if field.name == participantField {
			r.byRole[ParticipantRole] = len(r.header)
		} else {
			pathConditions = append(pathConditions, len(r.header))
		}
		r.header = append(r.header, field.name)
	}
	if r.byRole[ParticipantRole] == noColumn || r.options.Participant != "" {
		r.byRole[ParticipantRole] = r.resolveRole(ParticipantRole, false)
	}
	if len(r.options.Conditions) == 0 {
		column := r.resolveRole(ConditionRole, false)
		r.addCondition(column, "")
	}
	for _, reference := range r.options.Conditions {
		if !r.isDisabled(reference) {
			column := r.resolveReference(reference)
			r.addCondition(column, reference)
		}
	}
	for _, column := range pathConditions {
		r.addCondition(column, "")
	}
}

func (r *columnResolver) addCondition(column int, reference string) {
	if column == noColumn || slices.Contains(r.conditions, column) {
		return
	}
	factor := r.header[column]
	if reference != "" && !table.IsNumeric(reference) && len(reference) < len(factor) {
		factor = cleanCell(reference)
	}
	if slices.Contains(r.factors, factor) {
		factor = fmt.Sprint(factor, len(r.factors)+1)
	}
	r.conditions = append(r.conditions, column)
	r.factors = append(r.factors, factor)
}

// isCountTable distinguishes counts from trials. A column named "probe_first" may hold either.
func (r *columnResolver) isCountTable() bool {
	options := r.options
	if options.Count != "" || options.Proportion != "" || options.Failures != "" {
		return true
	}
	if options.SimultaneousCount != "" && !r.isDisabled(options.SimultaneousCount) {
		return true
	}
	if options.Response != "" || r.isDisabled(options.Trials) {
		return false
	}
	hasTrials := options.Trials != "" || r.header.inferColumns(TrialsRole) != nil
	if hasTrials && r.header.inferColumns(SimultaneousRole) != nil {
		return true
	}
	return r.header.inferColumns(CountRole) != nil && (hasTrials || r.header.inferColumns(ResponseRole) == nil)
}

func (r *columnResolver) resolveResponses() {
	if !r.isCountTable() {
		r.byRole[ResponseRole] = r.resolveRole(ResponseRole, true)
		if r.options.Trials != "" {
			r.byRole[TrialsRole] = r.resolveRole(TrialsRole, false)
		}
		return
	}
	r.byRole[FailuresRole] = r.resolveRole(FailuresRole, false)
	r.byRole[ProportionRole] = r.resolveRole(ProportionRole, false)
	if r.options.Count != "" {
		r.byRole[CountRole] = r.resolveRole(CountRole, true)
	}
	r.byRole[SimultaneousRole] = r.resolveRole(SimultaneousRole, false)
	if r.options.Count == "" && !r.hasRole(ProportionRole) {
		r.byRole[CountRole] = r.resolveRole(CountRole, !r.hasRole(SimultaneousRole))
	}
	if !r.hasRole(FailuresRole) || r.options.Trials != "" {
		r.byRole[TrialsRole] = r.resolveRole(TrialsRole, true)
	}
	r.checkDistinctCounts()
}

// checkDistinctCounts rejects a column that would count two different responses.
func (r *columnResolver) checkDistinctCounts() {
	roles := []Role{CountRole, ProportionRole, FailuresRole, SimultaneousRole}
	for i, role := range roles {
		for _, other := range roles[:i] {
			if r.hasRole(role) && r.byRole[role] == r.byRole[other] {
				r.recordError(newDataError(AmbiguousColumn, r.location, "%s cannot be both the %s and the %s column",
					quote(r.getName(role)), other, role))
			}
		}
	}
}

// resolveMatchColumn is resolveReference, except that "participant" selects the participant's name
// from any source, unless a column has exactly that name.
func (r *columnResolver) resolveMatchColumn(reference string) int {
	if !strings.EqualFold(reference, participantField) || slices.Contains(r.header[:r.ownColumnCount], reference) {
		return r.resolveReference(reference)
	}
	if r.hasRole(ParticipantRole) {
		return r.byRole[ParticipantRole]
	}
	if r.fileName == noColumn {
		r.fileName = len(r.header)
		r.header = append(r.header, participantField)
	}
	return r.fileName
}

func (r *columnResolver) resolveMatches(matches []Match) []rowFilter {
	var filters []rowFilter
	for _, match := range matches {
		column := r.resolveMatchColumn(match.Column)
		// Two required values of one column can only be alternatives.
		index := slices.IndexFunc(filters, func(f rowFilter) bool {
			return f.column == column && !f.matches[0].IsNegated && !match.IsNegated
		})
		if index < 0 {
			index = len(filters)
			filters = append(filters, rowFilter{column: column})
		}
		filters[index].matches = append(filters[index].matches, match)
		filters[index].values = append(filters[index].values, normalizeValue(match.Value))
	}
	return filters
}

func (r *columnResolver) newMissingColumnError(role Role) error {
	if role == SOARole && isWideTable(r.source) {
		return newDataError(WideLayout, r.location, "the table is in wide format, with a column per SOA. Convert it "+
			"to long format, with a row per participant and SOA, as with pandas.melt or tidyr::pivot_longer, "+
			"and include the number of trials")
	}
	columns := r.header[:r.ownColumnCount].listNamedColumns()
	err := newAmbiguityError(MissingColumn, r.location, r.options, "found no %s column among %s",
		role, quoteAll(r.header.listNames(columns)))
	if !r.source.HasHeader {
		err.Message = fmt.Sprintf("the table has no header, so the %s column must be given by its number, "+
			"from 1 to %d. The first row is %s", role, len(columns), quoteAll(r.source.Preview[0]))
	}
	alternatives := map[Role][]Role{ResponseRole: {CountRole, ProportionRole}}[role]
	if role == TrialsRole && !r.hasRole(ProportionRole) {
		alternatives = []Role{FailuresRole}
	}
	columns = slices.DeleteFunc(columns, func(column int) bool { return slices.Contains(r.byRole[:], column) })
	for _, candidate := range slices.Concat([]Role{role}, alternatives) {
		err.addColumnChoices(candidate, r.header, columns)
		err.addTemplate(roleDescriptions[candidate], func(o *Options) {
			o.setColumnReference(candidate, columnPlaceholder)
		})
	}
	if role == SOARole && r.source.HiddenSheets != nil {
		err.Message += ". The hidden sheets " + quoteAll(r.source.HiddenSheets) + " were ignored"
	}
	return err
}

var roleDescriptions = [roleCount]string{
	SOARole:        "the column of SOAs",
	ResponseRole:   "the column of responses, if each row is a trial",
	CountRole:      `the number of "probe first" responses, if each row is an SOA`,
	ProportionRole: `the proportion of "probe first" responses, if each row is an SOA`,
	FailuresRole:   "the number of other responses in each row",
	TrialsRole:     "the number of trials in each row",
}

// isWideTable reports whether the first row names a column after each of several SOAs.
func isWideTable(source *table.Table) bool {
	const minSOACount = 4
	names := source.Header
	if !source.HasHeader {
		names = source.Preview[0]
	}
	var soas []float64
	for _, name := range names {
		text := strings.Trim(strings.ToLower(name), "soamx_= ")
		if soa, _, isValid := pointNotation.parseNumber(text); isValid {
			soas = append(soas, soa)
		}
	}
	if len(soas) < minSOACount || !slices.IsSorted(soas) || soas[0] == soas[1] {
		return false
	}
	return source.HasHeader || source.HeaderScore > 0 || soas[0] < 0 && soas[1] < 0
}
