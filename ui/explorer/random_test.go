package explorer

import (
	"flag"
	"image"
	"runtime"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"overlook/sim/study"
	"overlook/ui/canvas"
	"overlook/ui/workspace"
)

// generateInput returns a random resize, mouse or key message for a window of windowSize.
func generateInput(t *rapid.T, windowSize image.Point) tea.Msg {
	const (
		// Fibonacci hashing turns rapid's values, which are biased toward zero, into uniform values from 0 to 15.
		hashMultiplier, hashShift = 0x9e3779b97f4a7c15, 60
		printableKeys             = "123456bOwcrefmdxnpztTRHL[].+-?sEEEaXoOCgSyvJKuU0P"
	)
	specialKeys := []rune{
		tea.KeyLeft, tea.KeyRight, tea.KeyUp, tea.KeyDown,
		tea.KeyTab, tea.KeyEnter, tea.KeyEscape, tea.KeySpace, tea.KeyBackspace,
	}
	generateInt := func(limit int) int { return rapid.IntRange(0, limit).Draw(t, "size") }
	generateMouse := func() tea.Mouse {
		return tea.Mouse{X: generateInt(windowSize.X), Y: generateInt(windowSize.Y), Button: tea.MouseLeft}
	}
	switch rapid.Uint64().Draw(t, "kind") * hashMultiplier >> hashShift {
	case 0:
		return tea.WindowSizeMsg{Width: generateInt(90), Height: generateInt(26)}
	case 1:
		return tea.WindowSizeMsg{Width: 80 + generateInt(140), Height: 24 + generateInt(50)}
	case 2, 3:
		return tea.MouseClickMsg(generateMouse())
	case 4:
		return tea.MouseMotionMsg(generateMouse())
	case 5, 6, 7, 8, 9:
		return tea.KeyPressMsg{Code: specialKeys[rapid.Uint32().Draw(t, "key")%uint32(len(specialKeys))]}
	}
	key := printableKeys[rapid.Uint32().Draw(t, "letter")%uint32(len(printableKeys))]
	return tea.KeyPressMsg{Code: rune(key), Text: string(key)}
}

// generateConfig returns a random appearance, with no input, an image, or data with wide and unprintable names.
func generateConfig(t *rapid.T) Config {
	config := newDefaultConfig()
	config.Depth = canvas.Depth(rapid.IntRange(0, 2).Draw(t, "depth"))
	config.HasBraille = rapid.Bool().Draw(t, "braille")
	config.Fit.DrawCount = 50
	switch rapid.IntRange(0, 3).Draw(t, "input") {
	case 1:
		config.Image = newTestImage()
	case 2:
		design := study.NewPaperDesign(2)
		weight := study.Moments{Mean: 0.5, SD: 0.05}
		capacity := study.Moments{Mean: 50, SD: 10}
		for _, name := range []string{"注意の条件", "a\x1b[2Jb", "👩\u200d🔬 e\u0301", strings.Repeat("long ", 40), "e", "f"} {
			design.Populations = append(design.Populations, study.NewTVAPopulation(name, weight, capacity))
		}
		config.Files = &workspace.Files{Paths: []string{"日本語.csv"}, Dataset: design.Simulate(1)}
	}
	return config
}

// setRapidDefaults sets those of rapid's flags that the command line has not set.
func setRapidDefaults() {
	checkCount := "40"
	if testing.Short() {
		checkCount = "6"
	}
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": checkCount, "rapid.nofailfile": "true"}
	for name, value := range defaults {
		if current := flag.Lookup(name); current.Value.String() == current.DefValue {
			_ = flag.Set(name, value)
		}
	}
}

// checkView fails if the view exceeds the window, or contains an injected escape sequence or an internal error.
func checkView(t *rapid.T, l *loop) {
	lines := strings.Split(l.model.View().Content, "\n")
	if len(lines) > max(1, l.size.Y) {
		t.Fatalf("%d lines in a window of %v", len(lines), l.size)
	}
	for _, line := range lines {
		if ansi.StringWidth(line) > l.size.X || strings.Contains(line, "\x1b[2J") {
			t.Fatalf("invalid line %q in a window of %v", line, l.size)
		}
	}
	if text := l.renderText(); strings.Contains(text, "internal error") {
		t.Fatal(text)
	}
}

func waitForGoroutineCount(t *testing.T, maxCount int) {
	const timeout, pollInterval = 10 * time.Second, 10 * time.Millisecond
	deadline := time.Now().Add(timeout)
	for runtime.NumGoroutine() > maxCount {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines after %v, expected at most %d", runtime.NumGoroutine(), timeout, maxCount)
		}
		time.Sleep(pollInterval)
	}
}

func TestRandomInputKeepsViewWithinWindow(t *testing.T) {
	const messageCount = 200
	t.Chdir(t.TempDir())
	setRapidDefaults()
	initialGoroutineCount := runtime.NumGoroutine()
	rapid.Check(t, func(t *rapid.T) {
		l := newLoop(generateConfig(t), 80, 24)
		defer l.close()
		l.pressKeys("+ +")
		for range messageCount {
			l.deliver(generateInput(t, l.size))
			l.deliverReadyResults()
			checkView(t, l)
		}
	})
	waitForGoroutineCount(t, initialGoroutineCount)
}
