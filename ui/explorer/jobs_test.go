package explorer

import (
	"strings"
	"testing"
	"time"
)

func TestSamplerIsPacedToLastSeconds(t *testing.T) {
	runExplorer(t, newDefaultConfig(), 120, 40, func(t *testing.T, l *loop) {
		start := time.Now()
		l.runFor(time.Second + time.Millisecond)
		if !strings.Contains(l.renderText(), "warming up") {
			t.Errorf("after one second, expected warm-up:\n%s", l.renderText())
		}
		l.runUntilIdle()
		if elapsed := time.Since(start); elapsed < 4*time.Second || elapsed > 8*time.Second {
			t.Errorf("the run took %v, expected about 6 s", elapsed)
		}
	})
}

func TestPausedExplorerIsIdleAndStepsOnDemand(t *testing.T) {
	runExplorer(t, newDefaultConfig(), 120, 40, func(t *testing.T, l *loop) {
		l.runFor(time.Second + time.Millisecond)
		l.pressKeysAndWait("x")
		paused := l.renderText()
		l.pressKeysAndWait(".")
		stepped := l.renderText()
		if !strings.Contains(paused, "paused") || !strings.Contains(stepped, "paused") || stepped == paused {
			t.Errorf("expected two different paused screens:\n%s\n%s", paused, stepped)
		}
	})
}

func TestSupersededJobResultsAreDiscarded(t *testing.T) {
	// renderAfter moves the set size down and up again, with a delay between the keys.
	renderAfter := func(keys string, delay time.Duration) (screen string) {
		runExplorer(t, newGoldenConfig(), 120, 40, func(_ *testing.T, l *loop) {
			for key := range strings.FieldsSeq(keys) {
				l.pressKeys(key)
				l.runFor(delay)
			}
			l.runUntilIdle()
			screen = l.renderText()
		})
		return screen
	}
	expected := renderAfter("0 down down", 0) // the reset changes nothing, but can be undone too
	for _, delay := range []time.Duration{0, 31 * time.Millisecond, 401 * time.Millisecond} {
		if actual := renderAfter("down down left left left right right right", delay); actual != expected {
			t.Errorf("with a delay of %v:\n%s\nexpected:\n%s", delay, actual, expected)
		}
	}
}
