package explorer

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/cvt"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"overlook/assets"
	"overlook/fit"
	"overlook/fit/ica"
	"overlook/model/feature"
	"overlook/model/psychometric"
	"overlook/sim/search"
)

var loadTestFilterBank = sync.OnceValues(func() (*feature.FilterBank, error) {
	basis, err := ica.ReadBasis(bytes.NewReader(assets.Basis))
	if err != nil {
		return nil, err
	}
	return feature.NewFilterBank(basis), nil
})

func newDefaultConfig() Config {
	const trainingDisplayCount = 100
	observer := search.ObserverConfig{Method: search.Unified, TrainingDisplayCount: trainingDisplayCount}
	config := Config{Theme: "dark", HasBraille: true, UsesMouse: true}
	config.Experiment = search.Experiment{Scene: search.Default, Observer: observer, Seed: 1}
	config.LoadFilterBank = loadTestFilterBank
	config.Fit = fit.Options{Spec: psychometric.DefaultSpec(), ChainCount: fit.DefaultChainCount, Seed: 1}
	return config
}

// testTerminal runs the real program against an emulated terminal. That takes real time, so a test may wait only
// for text that stays until the next input. Use a loop for transient states.
type testTerminal struct {
	testing.TB
	program  *tea.Program
	keyboard io.Writer
	mutex    sync.Mutex
	emulator *cvt.Emulator
}

// Write translates LF to CR LF, as a terminal driver does.
func (t *testTerminal) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	_, err := t.emulator.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}

// startTerminal runs the explorer until the test ends, and waits for its first frame.
func startTerminal(tb testing.TB, config Config, width, height int) *testTerminal {
	ctx, cancel := context.WithCancel(context.Background())
	input, keyboard := io.Pipe()
	t := &testTerminal{TB: tb, keyboard: keyboard, emulator: cvt.NewEmulator(width, height)}
	t.program = tea.NewProgram(New(ctx, config),
		tea.WithInput(input), tea.WithOutput(t), tea.WithWindowSize(width, height),
		tea.WithColorProfile(colorprofile.TrueColor), tea.WithEnvironment([]string{"TERM=xterm-256color"}),
		tea.WithoutSignalHandler())
	var goroutines sync.WaitGroup
	goroutines.Go(func() { _, _ = io.Copy(io.Discard, t.emulator) }) // discards the emulator's responses to queries
	goroutines.Go(func() {
		_, err := t.program.Run()
		if err != nil {
			tb.Error(err)
		}
		_ = input.Close()
		_ = t.emulator.InputPipe().(io.Closer).Close()
	})
	tb.Cleanup(func() {
		t.pressKeys(keyCtrlC)
		goroutines.Wait()
		cancel()
		if t.emulator.IsAltScreen() {
			tb.Error("the alternate screen is still active")
		}
	})
	t.waitForText("1 Explore")
	return t
}

const (
	keyRight = "\x1b[C"
	keyCtrlC = "\x03"
	keyEnter = "\r"
)

func (t *testTerminal) pressKeys(keys ...string) {
	for _, key := range keys {
		_, err := io.WriteString(t.keyboard, key)
		if err != nil {
			t.Error(err)
		}
	}
}

func (t *testTerminal) resize(width, height int) {
	t.mutex.Lock()
	t.emulator.Resize(width, height)
	t.mutex.Unlock()
	t.program.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// waitForText waits until the screen shows text, and returns the coordinates of its first cell.
func (t *testTerminal) waitForText(text string) (x, y int) {
	t.Helper()
	const timeout, pollInterval = 2 * time.Minute, 20 * time.Millisecond
	var screen string
	deadline := time.Now().Add(timeout)
	for time.Now().Before(deadline) {
		t.mutex.Lock()
		screen = ansi.Strip(t.emulator.Render())
		t.mutex.Unlock()
		if cell, isFound := findText(screen, text); isFound {
			return cell.X, cell.Y
		}
		time.Sleep(pollInterval)
	}
	t.Fatalf("timeout after %v waiting for %q:\n%s", timeout, text, screen)
	return 0, 0
}

// dragText presses the left mouse button on text, moves by columnOffset, and releases the button.
func (t *testTerminal) dragText(text string, columnOffset int) {
	t.Helper()
	const pressFormat, motionFormat, releaseFormat = "\x1b[<0;%d;%dM", "\x1b[<32;%d;%dM", "\x1b[<0;%d;%dm"
	x, y := t.waitForText(text)
	column, row := x+1, y+1 // SGR mouse coordinates count from 1
	t.pressKeys(
		fmt.Sprintf(pressFormat, column, row),
		fmt.Sprintf(motionFormat, column+columnOffset, row),
		fmt.Sprintf(releaseFormat, column+columnOffset, row),
	)
}
