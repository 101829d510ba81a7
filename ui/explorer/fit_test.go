package explorer

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"overlook/fit/trials"
	"overlook/ui/canvas"
	"overlook/ui/workspace"
)

var crossedConditions = []string{"Aligned_Crossed", "Aligned_Uncrossed", "Misaligned_Crossed", "Misaligned_Uncrossed"}

// formatCounts returns a count table of logistic observers. The curves of participant p3 are not monotonic.
func formatCounts(participantCount int, conditions ...string) string {
	const trialCount = 24
	var table strings.Builder
	table.WriteString("participant,condition,soa,probe_first,trials\n")
	for participant := 1; participant <= participantCount; participant++ {
		for k, condition := range conditions {
			for i, soa := range []float64{-100, -60, -30, 0, 30, 60, 100} {
				probability := 1 / (1 + math.Exp((soa-float64(6*k+participant%7))/float64(22+3*(participant%5))))
				if participant == 3 && (i == 2 || i == 4) {
					probability = 1 - probability
				}
				count := trialCount * probability
				fmt.Fprintf(&table, "p%d,%s,%g,%.0f,%d\n", participant, condition, soa, count, trialCount)
			}
		}
	}
	return table.String()
}

// newFilesConfig writes study.csv and further files into a new working directory, and opens study.csv.
func newFilesConfig(tb testing.TB, study string, otherFiles map[string]string) Config {
	tb.Chdir(tb.TempDir())
	writeFile := func(path, content string) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	writeFile("study.csv", study)
	for path, content := range otherFiles {
		writeFile(path, content)
	}
	files := &workspace.Files{Paths: []string{"study.csv"}}
	var err error
	files.Dataset, files.Audit.Audit, err = trials.Read(tb.Context(), files.Paths, nil, files.Options)
	if err != nil {
		tb.Fatal(err)
	}
	config := newGoldenConfig()
	config.Files = files
	config.Screen = "fit"
	return config
}

// fitDriver operates the explorer, and lets background work finish after each input.
type fitDriver struct {
	*loop
	t   *testing.T
	fit *workspace.Fit
}

func runOnFit(t *testing.T, config Config, test func(d fitDriver)) {
	runIdleExplorer(t, config, 80, 24, func(t *testing.T, l *loop) {
		test(fitDriver{loop: l, t: t, fit: l.model.workspace.Fit})
	})
}

// pressEachAndWait lets all background work finish after each of keys.
func (d fitDriver) pressEachAndWait(keys string) {
	for key := range strings.FieldsSeq(keys) {
		d.pressKeysAndWait(key)
	}
}

func (d fitDriver) clickAndWait(text string) {
	d.t.Helper()
	d.clickText(d.t, text)
	d.runUntilIdle()
}

func (d fitDriver) checkParticipantCount(expected int) {
	d.t.Helper()
	if actual := len(d.fit.Participants); actual != expected {
		d.t.Fatalf("got %d participants, expected %d:\n%s", actual, expected, d.renderText())
	}
}

func TestFitMatchesGoldenFiles(t *testing.T) {
	packageDirectory, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	config := newFilesConfig(t, formatCounts(6, crossedConditions...), nil)
	t.Chdir(packageDirectory)
	script := []scriptStep{
		{"", "curves"}, {"] right", "estimates"}, {"f", "effects"}, {"w", "participants"}, {"]", "checks"},
		{"w c down", "participant-in-condition"}, {"C", "models"},
	}
	config.Depth = canvas.NoColor
	runScript(t, config, 80, 24, "fit", script)
	config.AllowsGraphics = true
	config.Depth = canvas.TrueColor
	runScript(t, config, 120, 40, "fit-sixel", script[:5])
}

func TestFitPagesRenderAtEverySize(t *testing.T) {
	var manyConditions []string
	for i := range 14 {
		manyConditions = append(manyConditions, fmt.Sprint("condition", i))
	}
	for _, conditions := range [][]string{{"only"}, manyConditions} {
		runOnFit(t, newFilesConfig(t, formatCounts(2, conditions...), nil), func(d fitDriver) {
			for _, size := range [][2]int{{0, 0}, {1, 1}, {5, 4}, {20, 7}, {60, 20}, {80, 34}, {200, 60}} {
				d.deliver(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
				for range 20 {
					d.pressKeys("tab c down right")
					d.renderText()
				}
			}
		})
	}
}

func TestFitDrawsCurvesDuringWarmup(t *testing.T) {
	runOnFit(t, newFilesConfig(t, formatCounts(4, "cued"), nil), func(d fitDriver) {
		d.pressKeys("R")
		for !d.fit.HasResult() {
			d.deliverResult(<-d.results)
		}
		d.requireText(d.t, "warming up")
		d.requireText(d.t, "100%")
		d.pressKeys("w")
		d.requireText(d.t, "misfit")
		d.requireText(d.t, "100%")
	})
}

func TestFitFindsAndExcludesTheWorstParticipant(t *testing.T) {
	runOnFit(t, newFilesConfig(t, formatCounts(6, "neutral", "cued"), nil), func(d fitDriver) {
		d.clickAndWait("Checks!")
		if text := d.renderText(); strings.Contains(text, "overlook compare") || strings.Contains(text, "--where") {
			t.Errorf("expected advice that names keys:\n%s", text)
		}
		d.clickAndWait("worst fit")
		d.requireText(d.t, "Participant p3")
		d.pressEachAndWait("r")
		d.requireText(d.t, "Participant p1")
		d.clickAndWait("p3")
		d.pressEachAndWait("e enter")
		d.checkParticipantCount(5)
		if command := d.fit.FormatCommand(); !strings.Contains(command, "participant!=p3") {
			t.Errorf("got the command %q, expected it to exclude p3", command)
		}
		d.pressEachAndWait("a enter")
		d.checkParticipantCount(6)
	})
}

func TestFilePickerOpensFilesAndDirectories(t *testing.T) {
	header, rows, _ := strings.Cut(formatCounts(2, "cued"), "\n")
	config := newFilesConfig(t, formatCounts(4, crossedConditions...), map[string]string{
		"lab/a.csv": formatCounts(1, "cued"),
		"lab/b.csv": header + "\n" + strings.ReplaceAll(rows, "p", "q"),
		"lab/c.csv": header + "\n" + strings.ReplaceAll(rows, "p", "r"),
	})
	config.Fit.Baseline = "Aligned_Uncrossed" // which the other files lack
	runOnFit(t, config, func(d fitDriver) {
		d.pressEachAndWait("d")
		d.clickAndWait("open a file")
		d.clickAndWait("lab/")
		d.clickAndWait("[open this whole directory]")
		d.checkParticipantCount(5)
		d.pressEachAndWait("o down space space")
		d.clickAndWait("[open 2 marked files]")
		d.checkParticipantCount(3)
		d.pressEachAndWait("o left")
		d.clickAndWait("study.csv")
		d.checkParticipantCount(4)
	})
}

// ambiguousTable raises two questions: the unit of its SOAs, and the response that means "probe first".
var ambiguousTable = "soa,response\n" + strings.Repeat("-3,left\n-3,left\n-3,right\n3,right\n", 20)

func TestFailedOrAbandonedReadKeepsTheFit(t *testing.T) {
	otherFiles := map[string]string{"empty.csv": "", "ambiguous.csv": ambiguousTable}
	runOnFit(t, newFilesConfig(t, formatCounts(4, "cued"), otherFiles), func(d fitDriver) {
		expected := d.renderText()
		d.pressEachAndWait("o")
		d.clickAndWait("empty.csv")
		d.requireText(d.t, "! empty.csv")
		d.clickAndWait("ambiguous.csv")
		d.clickAndWait("60Hz")
		d.pressEachAndWait("esc")
		if actual := d.renderText(); actual != expected {
			t.Errorf("got:\n%s\nexpected:\n%s", actual, expected)
		}
	})
}

func TestWrongAnswerCanBeRedone(t *testing.T) {
	config := newFilesConfig(t, formatCounts(2, "cued"), map[string]string{"ambiguous.csv": ambiguousTable})
	runOnFit(t, config, func(d fitDriver) {
		checkSOAs := func(expected ...float64) {
			t.Helper()
			if actual := d.fit.Dataset.Conditions[0].SOAs(); !slices.Equal(actual, expected) {
				t.Errorf("got the SOAs %v, expected %v", actual, expected)
			}
		}
		d.pressEachAndWait("o")
		d.clickAndWait("ambiguous.csv")
		d.clickAndWait("  120Hz")
		d.clickAndWait("← undo")
		d.clickAndWait("  60Hz")
		d.pressEachAndWait("enter enter")
		checkSOAs(-50, 50)
		d.pressEachAndWait("a up enter")
		d.clickAndWait("  120Hz")
		d.pressEachAndWait("enter enter")
		checkSOAs(-25, 25)
	})
}

func TestComparisonCanBeCanceledAndFitsTheChosenModel(t *testing.T) {
	runOnFit(t, newFilesConfig(t, formatCounts(2, "cued"), nil), func(d fitDriver) {
		d.pressKeys("C")
		d.requireText(d.t, "Fitting 6 models")
		d.pressEachAndWait("esc")
		d.requireText(d.t, "Press C, or click here")
		d.pressEachAndWait("C")
		d.clickAndWait("logistic+lapse")
		if actual := d.fit.Result.Model.Name(); actual != "logistic+lapse" {
			t.Errorf("fitted %q, expected logistic+lapse", actual)
		}
		d.requireText(d.t, "✓ logistic+lapse")
		d.pressEachAndWait("d up enter")
		d.requireText(d.t, "Press C, or click here") // the ranking was of other data
	})
}

func TestFilePickerInTerminal(t *testing.T) {
	config := newFilesConfig(t, formatCounts(2, "cued"), map[string]string{"other.csv": formatCounts(4, "cued")})
	terminal := startTerminal(t, config, 120, 40)
	terminal.waitForText("2 participants")
	terminal.pressKeys("o")
	terminal.dragText("other.csv", 0)
	terminal.waitForText("4 participants")
	terminal.pressKeys("w")
	terminal.waitForText("Participant p3")
}

// BenchmarkFitKey measures a key and its frame, with 200 participants in two conditions.
func BenchmarkFitKey(b *testing.B) {
	config := newFilesConfig(b, formatCounts(200, "neutral", "cued"), nil)
	config.Fit.DrawCount = 500
	l := newLoop(config, 120, 40)
	defer l.close()
	l.pressKeysAndWait("+ +")
	for _, renderer := range []string{"cells", "sixel"} {
		if renderer == "sixel" {
			l.enableGraphics()
		}
		for _, benchmark := range []struct{ name, setupKeys, forwardKey, backwardKey string }{
			{"condition", "w [ [ [", "c", "esc"},
			{"quantity", "w [ [", "right", "left"},
			{"participant", "w", "down", "up"},
		} {
			b.Run(renderer+"/"+benchmark.name, func(b *testing.B) {
				l.pressKeys(benchmark.setupKeys)
				encodeFrame := newFrameEncoder(l)
				keys := [2]string{benchmark.forwardKey, benchmark.backwardKey}
				for i := 0; b.Loop(); i++ {
					l.pressKeys(keys[i%2])
					encodeFrame()
				}
			})
		}
	}
}

func TestHeaderShowsParentDirectoryWhereItFits(t *testing.T) {
	config := newFilesConfig(t, formatCounts(2, "cued"), nil)
	config.Files.Paths = []string{filepath.Join("data", "first-session", "counts.csv")}
	runOnFit(t, config, func(d fitDriver) {
		d.deliver(tea.WindowSizeMsg{Width: 96, Height: 40})
		d.requireText(d.t, " counts.csv")
		d.deliver(tea.WindowSizeMsg{Width: 120, Height: 40})
		d.requireText(d.t, " "+filepath.Join("first-session", "counts.csv"))
	})
}
