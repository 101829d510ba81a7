package study

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"overlook/model/dataset"
)

// pilotJSON is an order task with a shared C and no correlations.
const pilotJSON = `{"converged": true, "data": {"conditions": ["a", "b"]},
"contrasts": [{"baseline": "b", "paired": true}], "estimates": [
{"name": "w_mean", "condition": "a", "median": 0.6}, {"name": "w_sd", "condition": "a", "median": 0.05},
{"name": "w_mean", "condition": "b", "median": 0.5}, {"name": "w_sd", "condition": "b", "median": 0.02},
{"name": "C_mean", "condition": null, "median": 60}, {"name": "C_sd", "condition": null, "median": 9},
{"name": "pss", "condition": "a", "median": 7}, {"name": "w", "condition": "a", "participant": "p", "median": 0.9}]}`

func readEditedPilot(oldText, newText string) (Pilot, error) {
	return ReadPilot(strings.NewReader(strings.Replace(pilotJSON, oldText, newText, 1)))
}

func TestReadPilot(t *testing.T) {
	pilot, err := readEditedPilot("{", `{"correlations": [{"name": "w", "condition": "a", "median": -0.4}],`)
	if err != nil {
		t.Fatal(err)
	}
	expectedPopulations := []string{
		"a:w_mean=0.6,w_sd=0.05,C_mean=60,C_sd=9",
		"b:w_mean=0.5,w_sd=0.02,C_mean=60,C_sd=9",
	}
	for k, expected := range expectedPopulations {
		if pilot.Populations[k].String() != expected {
			t.Errorf("population %d = %s, expected %s", k, pilot.Populations[k], expected)
		}
	}
	if pilot.Task != dataset.Order || pilot.Baseline != "b" || pilot.IsBetween {
		t.Errorf("task = %s, baseline = %q, IsBetween = %t", pilot.Task, pilot.Baseline, pilot.IsBetween)
	}
	expectedCorrelations := []ParameterCorrelation{{"w", -0.4}}
	if !slices.Equal(pilot.Shared, []string{"C"}) || !slices.Equal(pilot.Correlations, expectedCorrelations) {
		t.Errorf("shared = %v, correlations = %v", pilot.Shared, pilot.Correlations)
	}
	pilot, err = readEditedPilot(`"paired": true`, `"paired": false`)
	if err != nil || !pilot.IsBetween || pilot.Correlations != nil {
		t.Errorf("unpaired pilot = %+v, error = %v", pilot, err)
	}
}

func TestReadPilotRejectsUnusableFiles(t *testing.T) {
	for _, testCase := range []struct{ oldText, newText, expected string }{
		{"0.9}]}", "", "not a usable fit.json"},
		{`"estimates"`, `"models"`, "expected the keys"},
		{"0.6", "null", "w_mean has no median"},
		{"0.6", "1.6", "cannot have a mean of 1.6"},
		{`"C_sd"`, `"other"`, "C_sd"},
		{`"b"]`, `"c"]`, `condition "c"`},
		{"{", `{"task": "ternary",`, "needs a decision window"},
		{"{", `{"correlations": [{"name": "w", "median": 2}],`, "correlation of w"},
	} {
		_, err := readEditedPilot(testCase.oldText, testCase.newText)
		if !errors.As(err, new(*PilotError)) || !strings.Contains(err.Error(), testCase.expected) {
			t.Errorf("%q: error = %v, expected %q", testCase.newText, err, testCase.expected)
		}
	}
	_, err := readEditedPilot("true", "false")
	if !errors.Is(err, ErrPilotNotConverged) {
		t.Errorf("error = %v, expected ErrPilotNotConverged", err)
	}
}
