package reproduce

import (
	"maps"
	"strings"
	"testing"

	"overlook/model/compute"
)

func TestHumanAndDisplayResultsHaveExpectedVerdicts(t *testing.T) {
	const seed compute.Seed = 1
	var scorecard Scorecard
	err := scorecard.runDisplayScenes(t.Context(), seed.DeriveSeed(displayStream))
	if err != nil {
		t.Fatal(err)
	}
	err = scorecard.runHumanComparison(t.Context(), seed.DeriveSeed(humanStream))
	if err != nil {
		t.Fatal(err)
	}
	verdicts := map[string]bool{}
	for _, result := range scorecard.Results {
		t.Logf("%s: %s", result.Name, result.Measured)
		verdicts[result.Name] = result.Passed
		if strings.HasPrefix(result.Name, "human/") != result.IsHumanComparison() {
			t.Errorf("%s: Fitted is %q, expected a text exactly for human data", result.Name, result.Fitted)
		}
	}
	expected := map[string]bool{
		"search/lightness": true, "search/capture": true, "human/link-5x5": true, "human/link-17x17": false,
		"human/search-slopes": true, "human/learning": false, "human/learning-forgetting": true,
	}
	if !maps.Equal(verdicts, expected) {
		t.Errorf("verdicts are %v, expected %v", verdicts, expected)
	}
}
