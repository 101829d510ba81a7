package cli

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"overlook/model/psychometric"
	"overlook/sim/reproduce"
	"overlook/sim/search"
)

// newSmallScorecard returns a scorecard with one result of each kind, and few trials behind each figure.
func newSmallScorecard(t *testing.T) reproduce.Scorecard {
	t.Helper()
	e := search.Experiment{
		Observer: search.ObserverConfig{Method: search.Unified}, Ratios: []float64{1}, TrialCount: 2, Seed: 1,
	}
	suites, err := e.RunTaskSuite(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	comparisons, err := e.CompareWithHumans(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	sweep := search.Sweep{Points: suites[0].Practice.Points}
	return reproduce.Scorecard{
		TaskSuite: suites[0], PixelMixtures: suites[0].Mixtures, ObjectSweep: sweep, PixelSweep: sweep,
		Humans:     comparisons[0],
		Recoveries: []reproduce.Recovery{{Quantity: psychometric.Quantity{Name: "w"}, Mean: 0.5, SD: 0.1}},
		Results:    []reproduce.Result{{Name: "search/a", Passed: true}, {Name: "human/b", Fitted: "the gain"}},
	}
}

func TestScorecardFilesHaveListedNamesAndStateWhatWasFitted(t *testing.T) {
	expectedTexts := map[string]string{
		"scorecard.md": "| the gain | DOES NOT HOLD |", "reproduce.json": `"fitted": "the gain"`,
	}
	var names []string
	for _, file := range listScorecardFiles(newSmallScorecard(t)) {
		names = append(names, file.Name)
		expected, isChecked := expectedTexts[file.Name]
		if !isChecked {
			continue
		}
		var content bytes.Buffer
		err := file.Write(&content)
		if err != nil || !strings.Contains(content.String(), expected) {
			t.Errorf("%s: error %v, expected %q in:\n%s", file.Name, err, expected, &content)
		}
	}
	slices.Sort(names)
	if expected := slices.Sorted(slices.Values(scorecardFileNames)); !slices.Equal(names, expected) {
		t.Errorf("the files are %v, and scorecardFileNames lists %v", names, expected)
	}
}
