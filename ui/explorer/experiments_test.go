package explorer

import (
	"strings"
	"testing"
)

// waitForExperiments delivers results until the Experiments screen, if it is visible, has its plots.
func (l *loop) waitForExperiments() {
	for {
		l.model.limiter = frameLimiter{}
		if !strings.Contains(l.renderText(), "╭ simulating…") {
			return
		}
		l.deliverResult(<-l.results)
	}
}

func TestExperimentsMatchGoldenFiles(t *testing.T) {
	script := []scriptStep{
		{"3", "tasks"}, {"tab down", "selected"}, {"tab tab tab tab tab L L L L", "predictions"},
		{"p", "human-data"}, {"tab tab H H H H H", "human-learning"},
	}
	runScriptInCellsAndPixels(t, "experiments", script)
}

// TestExperimentsFollowInput shares one explorer among its checks, because the simulations take seconds.
func TestExperimentsFollowInput(t *testing.T) {
	runOnScreen(t, "experiments", func(t *testing.T, l *loop) {
		checkHumanDataFollowRatioWithoutSimulating(t, l)
		l.pressKeysAndWait("right right right right right") // restores the ratio
		checkSelectedSceneOpensInExplore(t, l)
	})
}

func checkSelectedSceneOpensInExplore(t *testing.T, l *loop) {
	requireScene := func(expectedName string, expectedRatio float64) {
		t.Helper()
		l.runUntilIdle()
		search := l.model.workspace.Search
		screenName := ListScreenNames()[l.model.screenIndex]
		name := search.State.Settings.Scene.Name
		if screenName != "explore" || name != expectedName || search.Ratio != expectedRatio {
			t.Fatalf("%s shows %s at ratio %g, expected explore with %s at %g",
				screenName, name, search.Ratio, expectedName, expectedRatio)
		}
	}
	l.pressKeys("down right o")
	requireScene("task1-25", 1.25)

	l.pressKeys("3")
	l.clickText(t, "20° in 0°, 40°")
	l.clickText(t, "o opens it in Explore")
	requireScene("task3-c", 1.25)

	l.pressKeys("3 tab tab tab tab")
	l.requireText(t, "Similarity captures", "fixations to the singleton")
	l.clickText(t, "T") // the target in the first thumbnail
	requireScene("similarity-near", 1.25)
}

func checkHumanDataFollowRatioWithoutSimulating(t *testing.T, l *loop) {
	l.pressKeysAndWait("p")
	l.requireText(t, "Search slopes", "Wolfe, Palmer and Horowitz (2010)", "Fitted: 86 ms", "─ simulated")
	readPanes := func() string {
		l.model.limiter = frameLimiter{}
		text := l.renderText()
		return text[:strings.LastIndex(text, "╯")]
	}
	initialPanes := readPanes()
	l.pressKeys("left left left left left")
	if panes := readPanes(); panes == initialPanes || strings.Contains(panes, "simulating…") {
		t.Errorf("expected new lines at once after a slider move:\n%s", panes)
	}
	l.pressKeysAndWait("p")
	l.requireText(t, "Task 1: Pop-out")
}

func TestExperimentsInEmulatedTerminal(t *testing.T) {
	terminal := startTerminal(t, newDefaultConfig(), 120, 40)
	terminal.pressKeys("3")
	terminal.waitForText("error bars: 95%")
	terminal.dragText("display 5 of 12", 0)
	terminal.waitForText("0° in 25°")
	terminal.pressKeys("o")
	terminal.waitForText("T target")
}
