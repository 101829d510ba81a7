package trials

import (
	"slices"

	"overlook/model/dataset"
)

// assignJudgments sets each record's judgment, and removes the records that have none.
func (c *responseCoding) assignJudgments(audit *Audit) error {
	leadValue := normalizeValue(c.options.ProbeLeads.Value)
	var kept []record
	var hasReversedRows bool
	for _, r := range c.records {
		isProbeFirst := r.response == c.positive
		isSimultaneous := slices.Contains(c.simultaneous, r.response)
		if c.task == dataset.Simultaneity && r.group.isReversed() {
			isSimultaneous = !isSimultaneous
			hasReversedRows = true
		}
		switch {
		case isSimultaneous:
			r.judgment = dataset.Simultaneous
			kept = append(kept, r)
			continue
		case c.options.ProbeFirstColumn != "":
			isProbeFirst = r.response == r.group.getProbeFirstResponse()
		case c.options.Correct != "" && c.options.ProbeLeads.IsSet() && r.group.hasLeadValue(leadValue):
			isProbeFirst = isProbeFirst == r.group.isProbeLeading(leadValue)
		case c.options.Correct != "" && r.soa == 0:
			audit.Skipped = addSkippedRows(audit.Skipped, SkippedRows{Reason: AccuracyAtZeroSOA, RowCount: r.rowCount})
			continue
		case c.options.Correct != "":
			isProbeFirst = isProbeFirst == (r.soa < 0)
		}
		isReversed := r.group.isReversed()
		hasReversedRows = hasReversedRows || isReversed
		r.judgment = dataset.Remainder
		if isProbeFirst != isReversed && c.task != dataset.Simultaneity {
			r.judgment = dataset.ProbeFirst
		}
		kept = append(kept, r)
	}
	c.records = kept
	if len(c.file.reversals) > 0 && !hasReversedRows {
		reversal := c.file.reversals[0]
		return newDataError(UnmatchedValue, c.file.location, "no row to reverse meets %s: the values are %s",
			quote(reversal.matches[0].String()), quoteAll(c.file.summarizeColumn(reversal.column).Values))
	}
	return nil
}

func (g *rowGroup) hasLeadValue(leadValue string) bool {
	return g.isProbeLeading(leadValue) || !isMissing(normalizeValue(g.getCell(g.file.probeLeads)))
}

// isReversed reports whether the group meets the reversals of an odd number of columns: reversed
// keys under a reversed question cancel out.
func (g *rowGroup) isReversed() bool {
	var isReversed bool
	for _, reversal := range g.file.reversals {
		if reversal.acceptsCell(g.getCell(reversal.column)) {
			isReversed = !isReversed
		}
	}
	return isReversed
}
