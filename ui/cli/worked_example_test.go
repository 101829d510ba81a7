package cli

import (
	"encoding/json/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// parseLastFitCommand returns the arguments of the last `$ overlook fit` command in page. It supports line
// continuations and single-quoted arguments.
func parseLastFitCommand(t *testing.T, page string) []string {
	t.Helper()
	joinedPage := strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(page)
	commands := regexp.MustCompile(`(?m)^\$ overlook (fit .*)`).FindAllStringSubmatch(joinedPage, -1)
	if len(commands) == 0 {
		t.Fatal("expected a line that starts with `$ overlook fit` in the page")
	}
	var args []string
	for _, token := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(commands[len(commands)-1][1], -1) {
		args = append(args, strings.Trim(token, "'"))
	}
	return args
}

func TestWorkedExampleReportsPositiveSalienceEffect(t *testing.T) {
	args := parseLastFitCommand(t, readFile(t, "../../docs/example.md"))
	outputDirectory := t.TempDir()
	t.Chdir("../../docs/example")
	// The last --out takes precedence, so the test writes nothing into the repository.
	mustRunCommand(t, "", "", append(args, "--out", outputDirectory)...)

	var result struct {
		Effects []struct {
			Name   string     `json:"name"`
			Effect string     `json:"effect"`
			Level  string     `json:"level"`
			HDI    [2]float64 `json:"hdi"`
		} `json:"effects"`
	}
	if err := json.Unmarshal([]byte(readFile(t, filepath.Join(outputDirectory, "fit.json"))), &result); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(readFile(t, filepath.Join(outputDirectory, "report.html")), "simulated data") {
		t.Error(`expected the label "simulated data" in report.html`)
	}
	for _, effect := range result.Effects {
		if effect.Name == "w" && effect.Effect == "salience" && effect.Level == "salient" {
			if effect.HDI[0] <= 0 {
				t.Errorf("the HDI of the effect of salience on w is %v, expected a positive lower bound", effect.HDI)
			}
			return
		}
	}
	t.Errorf("expected an effect of salience=salient on w, got %+v", result.Effects)
}
