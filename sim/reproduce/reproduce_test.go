package reproduce

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"overlook/assets"
	"overlook/fit/ica"
	"overlook/model/feature"
)

func TestSearchResultsMeetTheirCriteria(t *testing.T) {
	basis, err := ica.ReadBasis(bytes.NewReader(assets.Basis))
	if err != nil {
		t.Fatal(err)
	}
	var scorecard Scorecard
	err = scorecard.runObjectLevel(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	err = scorecard.runPixelLevel(t.Context(), feature.NewFilterBank(basis), 1, nil)
	if err != nil || len(scorecard.Results) != 23 {
		t.Fatalf("%d results and error %v, expected 23 results", len(scorecard.Results), err)
	}
	expectedFailures := []string{
		"search/similarity-size", "pixel/similarity-size", "pixel/task-1-onset", "pixel/task-4",
	}
	for _, result := range scorecard.Results {
		if expected := !slices.Contains(expectedFailures, result.Name); result.Passed != expected {
			t.Errorf("expected Passed to be %v in %+v", expected, result)
		}
	}
}

func TestLargeTVAEffectsAreDetectedInEveryReplication(t *testing.T) {
	var scorecard Scorecard
	err := scorecard.runTVAStudies(t.Context(), 1, 5, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tva/experiment-2/w", "tva/experiment-3/w", "tva/appendix-b/pss"} {
		index := slices.IndexFunc(scorecard.Results, func(result Result) bool { return result.Name == name })
		if result := scorecard.Results[index]; !result.Passed || !strings.Contains(result.Measured, "5 of 5") {
			t.Errorf("result is %+v, expected it to pass in 5 of 5 studies", result)
		}
	}
}
