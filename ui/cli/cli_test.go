package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type commandResult struct {
	status         int
	stdout, stderr string
}

func runCommand(t *testing.T, stdin, line string, extraArgs ...string) commandResult {
	var stdout, stderr bytes.Buffer
	status := Run(t.Context(), append(strings.Fields(line), extraArgs...), strings.NewReader(stdin), &stdout, &stderr)
	return commandResult{status, stdout.String(), stderr.String()}
}

func mustRunCommand(t *testing.T, stdin, line string, extraArgs ...string) string {
	t.Helper()
	result := runCommand(t, stdin, line, extraArgs...)
	if result.status != ExitOK {
		t.Fatalf("%s: status %d: %s", line, result.status, result.stderr)
	}
	return result.stdout
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const (
	smallStudyCommand = "simulate --experiment 3 --participants 4"
	twoPopulations    = " --population a:w_mean=0.5,w_sd=0.02,C_mean=60,C_sd=10" +
		" --population b:w_mean=0.6,w_sd=0.02,C_mean=60,C_sd=10"
)

func TestErrorsHaveExitStatusAndMessage(t *testing.T) {
	counts := mustRunCommand(t, "", smallStudyCommand)
	for _, testCase := range []struct {
		line, stdin     string
		expectedStatus  int
		expectedMessage string
	}{
		{"", "", ExitUsage, "needs a terminal"},
		{"swep", "", ExitUsage, "Did you mean sweep"},
		{"sweep saved", "", ExitUsage, "overlook sweep --scene saved"},
		{"search saved", "", ExitUsage, "overlook search --scene saved"},
		{"search --scene nowhere", "", ExitUsage, "conjunction"},
		{"search --ratio -1", "", ExitUsage, "from 0 to"},
		{"sweep --ratio NaN", "", ExitUsage, "from 0 to"},
		{"sweep --ratio 1" + strings.Repeat(",1", 1000), "", ExitUsage, "limit of 1000"},
		{"sweep --layout 32x32 --trials 130209", "", ExitUsage, "limit of 2e+09"},
		{"fit -", counts + strings.Repeat("p", 1<<20) + ",a,0,1,2\n", ExitFailure, "limit of 1 MB"},
		{"search --set-size 24", "", ExitUsage, "1 to 23"},
		{"search --method aim", "", ExitUsage, "--features pixel"},
		{"search --nonsense", "", ExitUsage, "unknown flag"},
		{"basis --out a.png b.png", "", ExitUsage, "names an image"},
		{"fit", "", ExitUsage, "at least one PATH"},
		{"fit lost.csv", "", ExitFailure, "lost.csv"},
		{"fit -", "soa,probe_first,trials\n-50,12,10", ExitFailure, "line 2"},
		{"fit - --model logistic --preset paper", counts, ExitUsage, "logistic"},
		{"fit - --baseline other", counts, ExitFailure, "neutral, salient"},
		{"fit - --draws 100000000", counts, ExitFailure, "limit of 2 GiB"},
		{"fit - --draws 9223372036854775807", counts, ExitFailure, "limit of 2 GiB"},
		{"fit - --draws 10", counts, ExitNotConverged, "did not converge"},
		{"simulate", "", ExitUsage, "--experiment"},
		{"simulate --experiment 1 --participants 10001", "", ExitUsage, "20000"},
		{"power --quantity window" + twoPopulations, "", ExitUsage, "it has w, C"},
		{"fit - --model logistic --latency", counts, ExitUsage, "cannot have a latency"},
		{"fit - --rope latency=5", counts, ExitUsage, "it has w, C, lapse, vp"},
		{"fit - --window=false", "soa,simultaneous,trials\n-50,2,10\n0,9,10\n50,3,10", ExitUsage,
			"needs a window"},
		{"fit - --shared window", counts, ExitUsage, "w, C, lapse"},
		{"compare - --shared t0", counts, ExitUsage, "t0"},
		{"simulate --task ternary" + twoPopulations, "", ExitUsage, "window_mean"},
	} {
		result := runCommand(t, testCase.stdin, testCase.line)
		if result.status != testCase.expectedStatus || !strings.Contains(result.stderr, testCase.expectedMessage) {
			t.Errorf("%s: %+v, expected status %d and %q",
				testCase.line, result, testCase.expectedStatus, testCase.expectedMessage)
		}
		expectsOutput := testCase.expectedStatus == ExitNotConverged
		if (result.stdout != "") != expectsOutput || strings.Contains(result.stderr, "\x1b") {
			t.Errorf("%s: unexpected output: %+v", testCase.line, result)
		}
	}
}

func TestJSONOutputHasDocumentedKeys(t *testing.T) {
	counts := mustRunCommand(t, "", smallStudyCommand)
	for line, keys := range map[string]string{
		"search":                         "ratio blind crossover scanpath items fixation role saliency task generic",
		"sweep --trials 50":              "crossover points ratio singleton_first blind singleton_rank target_rank",
		"sweep --trials 5 --scene foils": "crossover blind",
		"fit - --rope 0.02": "data participants trials probe_first conditions converged estimates " +
			"name condition participant mean sd median mode hdi rhat ess_bulk ess_tail contrasts baseline paired " +
			"p_positive rope task divergences simultaneous correlations",
		"compare -":                          "models model elpd se difference difference_se high_pareto_k",
		"power --studies 2" + twoPopulations: "points participants power interval",
		smallStudyCommand:                    "simulated counts",
	} {
		text := mustRunCommand(t, counts, line+" --json")
		for key := range strings.FieldsSeq(keys) {
			if !json.Valid([]byte(text)) || !strings.Contains(text, `"`+key+`":`) {
				t.Errorf("%s lacks %q", line, key)
			}
		}
	}
}

func TestSeedDeterminesOutput(t *testing.T) {
	for _, line := range []string{"search", smallStudyCommand} {
		defaultOutput := mustRunCommand(t, "", line)
		if mustRunCommand(t, "", line+" --seed 1") != defaultOutput {
			t.Errorf("%s: --seed 1 differs from the default", line)
		}
		if mustRunCommand(t, "", line+" --seed 2") == defaultOutput {
			t.Errorf("%s: --seed 2 does not change the output", line)
		}
	}
}

func TestOutputEscapesUntrustedNames(t *testing.T) {
	t.Chdir(t.TempDir())
	replacer := strings.NewReplacer("salient", "=1+1<b>&\x1b[31m", "sim01", "@me")
	createFile(t, "it's $HOME.csv", replacer.Replace(mustRunCommand(t, "", smallStudyCommand)))
	stdout := mustRunCommand(t, "", "fit --out results --individuals", "it's $HOME.csv")
	if strings.Contains(stdout, "\x1b") {
		t.Error("stdout contains an escape character")
	}
	summary := readFile(t, "results/summary.csv")
	if strings.Contains(summary, ",=") || !strings.Contains(summary, ",'@me") {
		t.Error("summary.csv contains an unescaped formula")
	}
	html := readFile(t, "results/report.html")
	if strings.Contains(html, "1<b>") {
		t.Error("report.html contains an unescaped tag")
	}
	assertContainsAll(t, html, `&#39;it&#39;\&#39;&#39;s $HOME.csv&#39;`, "We fitted TVA")
	const expectedLineCount, expectedFigureCount = 10_001, 8
	draws := readFile(t, "results/draws.csv")
	lineCount := strings.Count(draws, "\n")
	if !strings.HasPrefix(draws, ".chain,.iteration,w_mean[neutral],") || lineCount != expectedLineCount {
		t.Errorf("draws.csv has %d lines, expected %d, and begins %.60q", lineCount, expectedLineCount, draws)
	}
	figurePaths, _ := filepath.Glob("results/*.svg")
	if len(figurePaths) != expectedFigureCount {
		t.Errorf("%d figures, expected %d", len(figurePaths), expectedFigureCount)
	}
	for _, path := range figurePaths {
		err := xml.Unmarshal([]byte(readFile(t, path)), new(struct{}))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestReportOmitsProseWithoutConvergence(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, drawCount := range []string{"1", "30"} {
		result := runCommand(t, mustRunCommand(t, "", smallStudyCommand), "fit - --out results --draws "+drawCount)
		if result.status != ExitNotConverged || !strings.Contains(result.stdout, "NOT CONVERGED") {
			t.Errorf("--draws %s: %+v, expected no convergence", drawCount, result)
		}
		if strings.Contains(readFile(t, "results/report.html"), "We fitted") {
			t.Errorf("--draws %s: report.html contains the methods paragraph", drawCount)
		}
	}
}

func TestForceDoesNotOverwriteInput(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRunCommand(t, "", smallStudyCommand+" --out summary.csv")
	expected := readFile(t, "summary.csv")
	result := runCommand(t, "", "fit summary.csv --out . --force")
	if result.status != ExitFailure || result.stdout != "" {
		t.Errorf("%+v, expected a failure without output", result)
	}
	paths, _ := filepath.Glob("*")
	if len(paths) != 1 || readFile(t, "summary.csv") != expected {
		t.Errorf("files = %v, expected only the unchanged summary.csv", paths)
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, errors.New("broken pipe") }

func TestExitStatusAfterCancellationOrClosedPipe(t *testing.T) {
	status := Run(t.Context(), []string{"search"}, nil, closedPipe{}, io.Discard)
	if status != ExitFailure {
		t.Errorf("status with a closed pipe = %d, expected %d", status, ExitFailure)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	status = Run(ctx, []string{"reproduce"}, nil, io.Discard, io.Discard)
	if status != ExitInterrupted {
		t.Errorf("status after cancellation = %d, expected %d", status, ExitInterrupted)
	}
}
