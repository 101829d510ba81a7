package report

import (
	"strings"
	"testing"

	"overlook/fit/trials"
)

func TestProseStatesExclusionsAndPooling(t *testing.T) {
	var analysis Analysis
	analysis.Audit.Skipped = []trials.SkippedRows{
		{Reason: trials.FilteredRow, RowCount: 7, Filter: []trials.Match{{Column: "id", Value: "3", IsNegated: true}}},
		{Reason: trials.FilteredRow, RowCount: 0, Filter: []trials.Match{{Column: "day", Value: "1"}}},
		{Reason: trials.MissingResponse, RowCount: 1},
	}
	analysis.Audit.PooledColumns = []trials.ColumnSummary{{
		Name: "cue", Values: []string{"", "left"}, CurvesDiffer: true,
	}}
	for actual, expected := range map[string]string{
		analysis.describeExclusions(): "excluded 7 rows (id=3) and 1 row (no response).",
		analysis.describeChecks():     `pooled over "cue" ("", left)`,
	} {
		if !strings.Contains(actual, expected) {
			t.Errorf("got %q, expected it to contain %q", actual, expected)
		}
	}
}
