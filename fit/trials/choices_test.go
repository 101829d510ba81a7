package trials

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"overlook/model/dataset"
)

// Counts out of 30 trials, at testSOAs.
var (
	testSOAs         = []int{-90, -60, -30, 0, 30, 60, 90}
	decreasingCounts = []int{27, 22, 12, 5, 2, 1, 0}
	increasingCounts = []int{3, 8, 18, 25, 28, 29, 30}
	peakedCounts     = []int{3, 7, 16, 24, 16, 7, 3}
	troughCounts     = []int{27, 23, 14, 6, 14, 23, 27}
)

// formatRows returns a line for each of testSOAs. format receives the SOA and a value of each column.
func formatRows(format string, columns ...[]int) string {
	var text strings.Builder
	for i, soa := range testSOAs {
		values := []any{soa}
		for _, column := range columns {
			values = append(values, column[i])
		}
		fmt.Fprintf(&text, format+"\n", values...)
	}
	return text.String()
}

// writeFiles writes files into a temporary working directory.
func writeFiles(t *testing.T, contents map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range contents {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func requireDataset(t *testing.T, options Options) (dataset.Dataset, Audit) {
	t.Helper()
	data, audit, err := Read(t.Context(), []string{"."}, nil, options)
	if err != nil {
		t.Fatal(err)
	}
	return data, audit
}

// requireChoices returns the choices of the ambiguity that options must cause.
func requireChoices(t *testing.T, options Options, expected Cause) []Choice {
	t.Helper()
	_, _, err := Read(t.Context(), []string{"."}, nil, options)
	ambiguity, isAmbiguous := errors.AsType[*AmbiguityError](err)
	if !isAmbiguous || ambiguity.Cause != expected {
		t.Fatalf("got %v, expected an ambiguity with cause %d", err, expected)
	}
	return ambiguity.Choices
}

// assertCounts checks the number of series, and the counts of response in each.
func assertCounts(t *testing.T, data dataset.Dataset, seriesCount int, response dataset.Response, expected []int) {
	t.Helper()
	if actual := len(data.ListSeries()); actual != seriesCount {
		t.Errorf("got %d series, expected %d", actual, seriesCount)
	}
	for _, series := range data.ListSeries() {
		var actual []int
		for _, cell := range series.Cells {
			actual = append(actual, cell.Count(response))
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%s: got the counts %v, expected %v", series.Participant, actual, expected)
		}
	}
}

func TestParticipantFilterAcceptsAnySourceOfNames(t *testing.T) {
	const header = "soa,probe_first,trials"
	for name, contents := range map[string]map[string]string{
		"file name": {
			"a.csv": header + "\n" + formatRows("%d,%d,30", decreasingCounts),
			"b.csv": header + "\n" + formatRows("%d,%d,30", increasingCounts),
		},
		"other column": {
			"all.csv": header + ",Subject,participant_age\n" +
				formatRows("%d,%d,30,a,20", decreasingCounts) + formatRows("%d,%d,30,b,20", increasingCounts),
		},
	} {
		t.Run(name, func(t *testing.T) {
			writeFiles(t, contents)
			data, audit := requireDataset(t,
				Options{Where: []Match{{Column: "participant", Value: "b", IsNegated: true}}})
			assertCounts(t, data, 1, dataset.ProbeFirst, decreasingCounts)
			if audit.PooledColumns != nil || audit.IneffectiveFilters != nil {
				t.Errorf("got the audit %+v", audit)
			}
			data, _ = requireDataset(t, requireChoices(t, Options{}, ReversedCoding)[0].Options)
			assertCounts(t, data, 2, dataset.ProbeFirst, decreasingCounts)
		})
	}
}

func TestParticipantFilterKeepsThePracticeFileCheck(t *testing.T) {
	writeFiles(t, map[string]string{
		"a.csv":        "soa,probe_first,trials\n" + formatRows("%d,%d,30", decreasingCounts),
		"practice.csv": "soa,probe_first,trials\n" + formatRows("%d,%d,31", decreasingCounts),
	})
	requireChoices(t, Options{Where: []Match{{Column: "participant", Value: "b", IsNegated: true}}}, PracticeTrials)
	requireDataset(t, Options{Where: []Match{{Column: "participant", Value: "practice", IsNegated: true}}})
}

func TestThirdCountColumnIsNotIgnored(t *testing.T) {
	for _, name := range []string{"same", "n_same", "nSync", "together", "unsure", "both"} {
		t.Run(name, func(t *testing.T) {
			rows := formatRows("%d,%d,%d,30", decreasingCounts, peakedCounts)
			writeFiles(t, map[string]string{"a.csv": "soa,probe_first," + name + ",trials\n" + rows})
			choices := requireChoices(t, Options{}, SuspectedSimultaneity)
			data, _ := requireDataset(t, choices[0].Options)
			assertCounts(t, data, 1, dataset.ProbeFirst, decreasingCounts)
			assertCounts(t, data, 1, dataset.Simultaneous, peakedCounts)
			data, _ = requireDataset(t, choices[1].Options)
			if data.Task != dataset.Order {
				t.Errorf("got the task %s, expected order", data.Task)
			}
		})
	}
}

func TestColumnCountsOneResponse(t *testing.T) {
	writeFiles(t, map[string]string{"a.csv": "soa,simultaneous,trials\n" + formatRows("%d,%d,60", peakedCounts)})
	data, _ := requireDataset(t, Options{Count: "simultaneous", Simultaneous: []string{"1"}})
	assertCounts(t, data, 1, dataset.Simultaneous, peakedCounts)
	_, _, err := Read(t.Context(), []string{"."}, nil, Options{Count: "simultaneous", SimultaneousCount: "2"})
	if dataErr, isDataError := errors.AsType[*DataError](err); !isDataError || dataErr.Cause != AmbiguousColumn {
		t.Errorf("got %v", err)
	}
}

func TestInvertedSimultaneityCountsCanBeRead(t *testing.T) {
	writeFiles(t, map[string]string{"a.csv": "soa,simultaneous,trials\n" + formatRows("%d,%d,30", troughCounts)})
	data, _ := requireDataset(t, requireChoices(t, Options{}, ReversedCoding)[0].Options)
	assertCounts(t, data, 1, dataset.Simultaneous, peakedCounts)
	for _, options := range []Options{{ProbeFirst: "0"}, {Correct: "1"}, {Simultaneous: []string{"0"}}} {
		data, _ = requireDataset(t, requireChoices(t, options, AmbiguousResponses)[1].Options)
		assertCounts(t, data, 1, dataset.Simultaneous, peakedCounts)
	}
}

func TestPartlyInvertedSimultaneityCanBeReversed(t *testing.T) {
	for _, column := range []string{"participant", "condition"} {
		t.Run(column, func(t *testing.T) {
			writeFiles(t, map[string]string{"a.csv": "soa,simultaneous,trials," + column + "\n" +
				formatRows("%d,%d,30,a", peakedCounts) + formatRows("%d,%d,30,b", troughCounts)})
			data, _ := requireDataset(t, requireChoices(t, Options{}, ReversedCoding)[0].Options)
			assertCounts(t, data, 2, dataset.Simultaneous, peakedCounts)
		})
	}
}

func TestMarkedRowsAreNotPooled(t *testing.T) {
	var trials strings.Builder
	for i, soa := range testSOAs {
		for trial := range 30 {
			fmt.Fprintf(&trials, "%d,%t,MARK\n", soa, trial < decreasingCounts[i])
		}
	}
	for _, c := range []struct {
		column, markedRow, mainValue string
		expected                     Cause
	}{
		{"type (0 = practice; 1 = main)", "30,true,0", "1", PracticeTrials},
		{"practiceLoop.thisN", "30,true,4", "", PracticeTrials},
		{"filter_$", "30,true,0", "1", AmbiguousHiddenRows},
		{"version", "-999,true,1", "1", ImplausibleSOAs},
	} {
		t.Run(c.column, func(t *testing.T) {
			writeFiles(t, map[string]string{"a.csv": "soa,response," + c.column + "\n" +
				strings.Repeat(c.markedRow+"\n", 20) + strings.ReplaceAll(trials.String(), "MARK", c.mainValue)})
			data, _ := requireDataset(t, requireChoices(t, Options{}, c.expected)[0].Options)
			assertCounts(t, data, 1, dataset.ProbeFirst, decreasingCounts)
		})
	}
}

func TestIneffectiveFilterListsTheValuesOfAllFiles(t *testing.T) {
	writeFiles(t, map[string]string{
		"a.csv": "soa,probe_first,trials\n" + formatRows("%d,%d,30", decreasingCounts),
		"b.csv": "soa,probe_first,trials\n" + formatRows("%d,%d,31", decreasingCounts),
	})
	_, audit := requireDataset(t, Options{Where: []Match{{Column: "participant", Value: "c", IsNegated: true}}})
	filters := audit.IneffectiveFilters
	if len(filters) != 1 || !slices.Equal(filters[0].Column.Values, []string{"a", "b"}) {
		t.Errorf("got %+v, expected one filter with the values a and b", filters)
	}
}
