package explorer

import (
	"image"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"

	"overlook/ui/canvas"
)

// runExplorer calls test with a newly started explorer, in a bubble whose timers take no real time.
func runExplorer(t *testing.T, config Config, width, height int, test func(*testing.T, *loop)) {
	synctest.Test(t, func(t *testing.T) {
		l := newLoop(config, width, height)
		defer l.close()
		if config.AllowsGraphics {
			l.enableGraphics()
		}
		test(t, l)
	})
}

// runIdleExplorer is like runExplorer, but first lets all background work finish.
func runIdleExplorer(t *testing.T, config Config, width, height int, test func(*testing.T, *loop)) {
	runExplorer(t, config, width, height, func(t *testing.T, l *loop) {
		l.runUntilIdle()
		test(t, l)
	})
}

// runOnScreen calls test with an idle explorer of 120 × 40 cells that shows the named screen.
func runOnScreen(t *testing.T, screenName string, test func(*testing.T, *loop)) {
	config := newGoldenConfig()
	config.Screen = screenName
	runIdleExplorer(t, config, 120, 40, test)
}

// findText returns the first cell of the first occurrence of text in screen.
func findText(screen, text string) (cell image.Point, isFound bool) {
	before, _, isFound := strings.Cut(screen, text)
	lineStart := strings.LastIndex(before, "\n") + 1
	return image.Pt(canvas.Width(before[lineStart:]), strings.Count(before, "\n")), isFound
}

// locateText returns the first cell of text, and fails the test if the screen lacks it.
func (l *loop) locateText(t *testing.T, text string) image.Point {
	t.Helper()
	screen := l.renderText()
	cell, isFound := findText(screen, text)
	if !isFound {
		t.Fatalf("expected %q in:\n%s", text, screen)
	}
	return cell
}

// requireText fails the test unless the screen has each of texts.
func (l *loop) requireText(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		l.locateText(t, text)
	}
}

// pressKeysAndWait presses all of keys, and then lets all background work finish.
func (l *loop) pressKeysAndWait(keys string) {
	l.pressKeys(keys)
	l.runUntilIdle()
}

func (l *loop) requireTextAfterKeys(t *testing.T, keys string, texts ...string) {
	t.Helper()
	l.pressKeysAndWait(keys)
	l.requireText(t, texts...)
}

// clickText presses the left button on the first cell of text.
func (l *loop) clickText(t *testing.T, text string) {
	t.Helper()
	cell := l.locateText(t, text)
	l.deliver(tea.MouseClickMsg{X: cell.X, Y: cell.Y, Button: tea.MouseLeft})
}

// dragThrough presses the left button at the first of points, moves through the others, and releases it.
func (l *loop) dragThrough(points ...image.Point) {
	l.deliver(tea.MouseClickMsg{X: points[0].X, Y: points[0].Y, Button: tea.MouseLeft})
	for _, point := range points[1:] {
		l.deliver(tea.MouseMotionMsg{X: point.X, Y: point.Y, Button: tea.MouseLeft})
	}
	l.deliver(tea.MouseReleaseMsg{})
}

// runUntilText delivers results until the screen has text. It fails the test if all work finishes first.
func (l *loop) runUntilText(t *testing.T, text string) {
	t.Helper()
	for l.pendingCount > 0 && !strings.Contains(l.renderText(), text) {
		l.deliverResult(<-l.results)
	}
	l.requireText(t, text)
}
