package cli

import (
	"fmt"
	"io"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"overlook/model/compute"
)

const (
	progressInitialDelay    = 500 * time.Millisecond
	progressRefreshInterval = 100 * time.Millisecond
	progressBarWidth        = 30 // in cells
)

// progressBar shows the completed fraction of a task on one line of a terminal.
type progressBar struct {
	terminal io.Writer
	label    string
	start    time.Time
	mutex    sync.Mutex // guards fraction
	fraction float64
}

// runWithProgress runs task. If standard error is a terminal, it shows a progress bar after progressInitialDelay.
func runWithProgress[T any](a *app, label string, task func(compute.Progress) (T, error)) (T, error) {
	if measureTerminalWidth(a.stderr) == 0 {
		return task(nil)
	}
	bar := &progressBar{terminal: a.stderr, label: label, start: time.Now()}
	done := make(chan struct{})
	var renderer sync.WaitGroup
	renderer.Go(func() { bar.renderUntil(done) })
	defer renderer.Wait()
	defer close(done)
	return task(bar.setProgress)
}

// computeWithProgress is runWithProgress for a task that creates no files. It returns as soon as the command is
// interrupted, without waiting for task.
func computeWithProgress[T any](a *app, label string, task func(compute.Progress) (T, error)) (T, error) {
	return runWithProgress(a, label, func(progress compute.Progress) (T, error) {
		return compute.RunUntilCanceled(a.ctx, func() (T, error) { return task(progress) })
	})
}

func (b *progressBar) setProgress(completedCount, totalCount int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.fraction = min(1, float64(completedCount)/float64(totalCount))
}

// renderUntil redraws the bar until done is closed, and then erases it.
func (b *progressBar) renderUntil(done <-chan struct{}) {
	var isVisible bool
	for delay := progressInitialDelay; ; delay = progressRefreshInterval {
		select {
		case <-time.After(delay):
			b.renderLine()
			isVisible = true
		case <-done:
			if isVisible {
				fmt.Fprint(b.terminal, "\r"+ansi.EraseLineRight)
			}
			return
		}
	}
}

func (b *progressBar) renderLine() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	elapsed := time.Since(b.start)
	if b.fraction == 0 {
		fmt.Fprintf(b.terminal, "\r%s  %v elapsed%s", b.label, elapsed.Round(time.Second), ansi.EraseLineRight)
		return
	}
	filledWidth := int(b.fraction * progressBarWidth)
	cells := strings.Repeat("█", filledWidth) + strings.Repeat("░", progressBarWidth-filledWidth)
	fmt.Fprintf(b.terminal, "\r%s %s %3.0f%%%s%s",
		b.label, cells, 100*b.fraction, formatTimeLeft(elapsed, b.fraction), ansi.EraseLineRight)
}

// formatTimeLeft extrapolates from the completed fraction. It returns "" while both that and elapsed are too small
// for an estimate.
func formatTimeLeft(elapsed time.Duration, fraction float64) string {
	const minFraction = 0.01
	const minElapsed = 2 * time.Second
	if fraction < minFraction && elapsed < minElapsed {
		return ""
	}
	secondsLeft := math.Ceil(elapsed.Seconds() * (1 - fraction) / fraction)
	return fmt.Sprintf("  about %v left", time.Duration(secondsLeft)*time.Second)
}
