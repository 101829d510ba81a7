package explorer

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"overlook/fit/trials"
	"overlook/ui/workspace"
)

func TestRatioSliderUpdatesTrialAndPosterior(t *testing.T) {
	terminal := startTerminal(t, newDefaultConfig(), 120, 40)
	terminal.waitForText("singleton first")
	terminal.waitForText("◆ this display flips at 0.5")
	terminal.pressKeys("+", "+")
	terminal.waitForText("✓ converged")
	terminal.waitForText(" .63")
	terminal.pressKeys(strings.Repeat(keyRight, 26))
	terminal.waitForText("= 20 ")
	terminal.waitForText("overlooked")
	terminal.waitForText(" .50")
	terminal.dragText("━●", -30)
	terminal.waitForText("singleton first")
}

func TestSaccadeKeysStepAndPlayScanpath(t *testing.T) {
	runIdleExplorer(t, newGoldenConfig(), 80, 24, func(t *testing.T, l *loop) {
		l.requireText(t, "▸ 2 T")
		l.requireTextAfterKeys(t, "n n", "▸ 4")
		l.requireTextAfterKeys(t, "p", "▸ 3")
		l.pressKeys("space")
		l.requireText(t, "▸ 1 S")
		l.requireTextAfterKeys(t, "", "▸ 2 T")
	})
}

func TestSamplerContinuesAfterResizeToOneCell(t *testing.T) {
	terminal := startTerminal(t, newDefaultConfig(), 120, 40)
	terminal.waitForText("neutral") // the run has a result
	terminal.resize(1, 1)
	terminal.pressKeys("+", "+", "\t", "?", "?")
	terminal.resize(120, 40)
	terminal.waitForText("4 chains × 2500 draws")
}

func TestSamplerPausesStepsAndResumes(t *testing.T) {
	runExplorer(t, newDefaultConfig(), 120, 40, func(t *testing.T, l *loop) {
		l.pressKeys("-")
		l.runFor(time.Second)
		l.requireText(t, "warming up ¼×")
		l.requireTextAfterKeys(t, "x", "paused")
		l.requireTextAfterKeys(t, ". x + + +", "✓ converged")
	})
}

func TestInspectorEditsSelectedItem(t *testing.T) {
	runExplorer(t, newGoldenConfig(), 120, 40, func(t *testing.T, l *loop) {
		l.requireTextAfterKeys(t, "w", "Why is the blue -70° singleton 1st?")
		l.requireTextAfterKeys(t, "c [ [ [ [ [", "Why is the red 60° singleton", "Target found at fixation 1.")
	})
}

func TestPickersSetSceneFeatureLevelAndMethod(t *testing.T) {
	runExplorer(t, newGoldenConfig(), 120, 40, func(t *testing.T, l *loop) {
		l.pressKeys("e down enter f")
		l.runUntilText(t, "conjunction scene · pixels · unified")
		l.pressKeys("m down down down enter")
		l.runUntilText(t, "pixels · aim")
		l.requireTextAfterKeys(t, "f", "objects · unified")
	})
}

func TestFitExperimentsAndRaceScreensRespond(t *testing.T) {
	runExplorer(t, newGoldenConfig(), 120, 40, func(t *testing.T, l *loop) {
		l.clickText(t, "2 Fit")
		l.requireTextAfterKeys(t, "+ + m down down down enter d down enter", "simulated Experiment 1 · logistic")
		l.requireTextAfterKeys(t, "] ]", "Contrasts: pss minus neutral")
		l.requireTextAfterKeys(t, "w r", "sim01")
		l.requireTextAfterKeys(t, "4 right n n", "w 0.70", "2 simulated trials")
		l.pressKeys("3")
		l.runUntilText(t, "Task 6: Mixtures")
	})
}

func TestTourShowsEveryStep(t *testing.T) {
	terminal := startTerminal(t, newDefaultConfig(), 80, 24)
	terminal.pressKeys("t")
	for _, step := range New(t.Context(), newDefaultConfig()).tour.steps {
		terminal.waitForText(step.Title)
		if step.Title == "Going blind" {
			terminal.waitForText("overlooked")
		}
		terminal.pressKeys(keyEnter)
	}
	terminal.waitForText("←→ slide")
}

func TestAmbiguousFileIsResolvedFittedAndExported(t *testing.T) {
	t.Chdir(t.TempDir())
	content := "soa,response\n" + strings.Repeat("-3,left\n-3,left\n-3,right\n3,right\n", 20)
	err := os.WriteFile("lab.csv", []byte(content), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	config := newDefaultConfig()
	config.Files = &workspace.Files{Paths: []string{"lab.csv"}}
	config.Screen = "fit"
	config.Fit.HDILevel = 0.9
	_, _, err = trials.Read(t.Context(), config.Files.Paths, nil, trials.Options{})
	if !errors.As(err, &config.Files.Question) {
		t.Fatal(err)
	}
	terminal := startTerminal(t, config, 120, 40)
	terminal.dragText("  60Hz", 0)
	terminal.dragText("▸ left", 0)
	terminal.waitForText("overlook lab.csv --probe-first left --soa-unit 60Hz")
	terminal.pressKeys(keyEnter, "+", "+")
	terminal.waitForText("✓ converged")
	for _, directory := range []string{"overlook-fit-1", "overlook-fit-2"} {
		terminal.pressKeys("s")
		terminal.waitForText("Saved in " + directory)
		terminal.pressKeys(keyEnter)
		const expectedCommand = "overlook fit lab.csv --probe-first left --soa-unit 60Hz --seed 1 --hdi 0.9"
		html, err := os.ReadFile(directory + "/report.html")
		if err != nil || !strings.Contains(string(html), expectedCommand) {
			t.Errorf("%s: expected %q in report.html (read error: %v)", directory, expectedCommand, err)
		}
	}
}
