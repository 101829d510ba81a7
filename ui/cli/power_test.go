package cli

import (
	"encoding/csv"
	"encoding/json/v2"
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"overlook/sim/study"
)

func assertContainsAll(t *testing.T, text string, expectedParts ...string) {
	t.Helper()
	for _, part := range expectedParts {
		if !strings.Contains(text, part) {
			t.Errorf("expected %q in:\n%s", part, text)
		}
	}
}

func TestPowerRejectsInvalidGoalsAndDesigns(t *testing.T) {
	const onePopulation = " --population a:w_mean=0.5,w_sd=0.02,C_mean=60,C_sd=10"
	for flags, expected := range map[string]string{
		"--quantity w --quantity C --smallest-effect 0.1" + twoPopulations: "ambiguous",
		"--smallest-effect w=0.1 --rope w=0.2" + twoPopulations:            "both",
		"--smallest-effect -1" + twoPopulations:                            "invalid --smallest-effect",
		"--rope C=0" + twoPopulations:                                      "positive",
		"--correlation C=high" + twoPopulations:                            "invalid --correlation",
		"--correlation t0=0.5" + twoPopulations:                            "no population has",
		"--pilot fit.json" + twoPopulations:                                "exactly one",
		"--correlation -0.5" + onePopulation:                               "two conditions",
		"--quantity C" + onePopulation:                                     "two populations",
	} {
		result := runCommand(t, "", "power --studies 1 "+flags)
		if result.status != ExitUsage || !strings.Contains(result.stderr, expected) {
			t.Errorf("%s: %+v", flags, result)
		}
	}
}

func TestPowerNeedsAllGoals(t *testing.T) {
	const line = "power --experiment 3 --participants 10 --studies 2 --hdi 0.9 --quantity w --rope c=0.1"
	var power study.Power
	err := json.Unmarshal([]byte(mustRunCommand(t, "", line+" --json")), &power)
	if err != nil {
		t.Fatal(err)
	}
	point := power.Points[0]
	if point.Fraction != 0 || point.GoalRates[0].Fraction != 1 || point.GoalRates[1].Fraction != 0 {
		t.Errorf("point = %+v, expected only the first goal to be met", point)
	}
	assertContainsAll(t, mustRunCommand(t, "", line), "90% HDI", "effect in w", "C within ±0.1")
}

func TestPowerWithoutConvergenceHasNoEstimate(t *testing.T) {
	t.Chdir(t.TempDir())
	result := runCommand(t, "", "power --quantity C --participants 3 --studies 2 --draws 10 --out out"+twoPopulations)
	if result.status != ExitNotConverged {
		t.Errorf("status = %d, expected %d", result.status, ExitNotConverged)
	}
	assertContainsAll(t, result.stdout, "no estimate")
	assertContainsAll(t, readFile(t, "out/power.json"), `"power": null`, `"interval": null`, `"no_effect": true`)
	assertContainsAll(t, readFile(t, "out/power.svg"), "No estimate")
}

func TestPowerTakesItsDesignFromAPilot(t *testing.T) {
	t.Chdir(t.TempDir())
	const moments = ",w_sd=0.03,C_mean=60,C_sd=10,window_mean=30,window_sd=5"
	counts := mustRunCommand(t, "", "simulate --task ternary --participants 4",
		"--population", "cued:w_mean=0.7"+moments, "--population", "plain:w_mean=0.5"+moments)
	mustRunCommand(t, counts, "fit - --shared C --baseline plain --lapse=false --out pilot")
	result := runCommand(t, "", "power --pilot pilot/fit.json --participants 4 --studies 1 --correlation window=-0.25")
	assertContainsAll(t, result.stdout, "cued minus plain")
	assertContainsAll(t, result.stderr, "--task ternary", "latency_mean", "C=1\n", "window=-0.25\n")
	result = runCommand(t, "", "power --pilot pilot/fit.json --quantity C")
	assertContainsAll(t, result.stderr, `the tva model has no contrast of "C"`)
}

// With 10⁶ trials at SOA 0, the fraction of "probe first" is a participant's w.
func TestSimulateAppliesANamedNegativeCorrelation(t *testing.T) {
	const expected, tolerance = -0.7, 0.06 // about four standard errors
	text := mustRunCommand(t, "", "simulate --participants 1000 --soas 0,1 --repetitions 1000000"+twoPopulations,
		"--correlation", "w=-0.7", "--correlation", "0.9")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	countsByCondition := map[string][]float64{}
	for _, row := range rows[1:] {
		condition, soa := row[1], row[2]
		count, err := strconv.ParseFloat(row[3], 64)
		if err != nil {
			t.Fatal(err)
		}
		if soa == "0" {
			countsByCondition[condition] = append(countsByCondition[condition], count)
		}
	}
	actual := stat.Correlation(countsByCondition["a"], countsByCondition["b"], nil)
	if !(math.Abs(actual-expected) < tolerance) {
		t.Errorf("correlation = %.2f, expected %g", actual, expected)
	}
}
