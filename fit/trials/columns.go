package trials

import (
	"cmp"
	"fmt"
	"slices"
)

const noColumn = -1

// columnMap maps each role to a column index of one file.
type columnMap struct {
	// header has the file's own columns, then one for each field of the path pattern, and then fileName.
	header         header
	ownColumnCount int

	byRole     [roleCount]int // noColumn for a role without a column, and for ConditionRole
	conditions []int
	factors    []string // a name for each of conditions
	probeFirst int      // for Options.ProbeFirstColumn
	probeLeads int      // for Options.ProbeLeads
	fileName   int      // the participant's name, if it comes from the file name and a match tests it
	reversals  []rowFilter
	filters    []rowFilter
}

// rowFilter accepts the rows that meet any of several matches on one column.
type rowFilter struct {
	column  int
	matches []Match
	values  []string // normalized
}

func (f rowFilter) acceptsCell(cell string) bool {
	return slices.Contains(f.values, normalizeValue(cell)) != f.matches[0].IsNegated
}

func getCell(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

func (o *Options) getColumnField(role Role) *string {
	return [roleCount]*string{
		ParticipantRole: &o.Participant, SOARole: &o.SOA, ResponseRole: &o.Response, CountRole: &o.Count,
		ProportionRole: &o.Proportion, FailuresRole: &o.Failures, TrialsRole: &o.Trials,
		SimultaneousRole: &o.SimultaneousCount,
	}[role]
}

func (o Options) getColumnReference(role Role) string {
	if role == ConditionRole {
		return cmp.Or(o.Conditions...)
	}
	if field := o.getColumnField(role); field != nil {
		return *field
	}
	return ""
}

func (o *Options) setColumnReference(role Role, reference string) {
	if role == ConditionRole {
		o.Conditions = []string{reference}
	} else if field := o.getColumnField(role); field != nil {
		*field = reference
	}
}

func (e *AmbiguityError) addColumnChoices(role Role, names header, columns []int) {
	for _, column := range columns {
		label := fmt.Sprintf("%s is the %s column", quote(names[column]), role)
		e.addChoice(label, func(o *Options) { o.setColumnReference(role, names.getReference(column)) })
	}
}

func (c *columnMap) hasRole(role Role) bool { return c.byRole[role] != noColumn }

// hasCounts reports whether the table has a row per SOA, rather than a row per response.
func (c *columnMap) hasCounts() bool { return !c.hasRole(ResponseRole) }

func (c *columnMap) getName(role Role) string { return getCell(c.header, c.byRole[role]) }

// listKeyColumns returns the columns that distinguish one group of rows from another.
func (c *columnMap) listKeyColumns() []int {
	columns := slices.Concat(c.byRole[:], []int{c.probeFirst, c.probeLeads}, c.conditions)
	for _, reversal := range c.reversals {
		columns = append(columns, reversal.column)
	}
	slices.Sort(columns)
	return slices.DeleteFunc(slices.Compact(columns), func(column int) bool { return column == noColumn })
}

func (c *columnMap) listUses() []ColumnUse {
	var uses []ColumnUse
	for role := range roleCount {
		columns := []int{c.byRole[role]}
		if role == ConditionRole {
			columns = c.conditions
		}
		for _, column := range columns {
			if column != noColumn || role == ParticipantRole {
				name := getCell(c.header, column)
				uses = append(uses, ColumnUse{Role: role, Name: name, IsFromPath: column >= c.ownColumnCount})
			}
		}
	}
	return uses
}
