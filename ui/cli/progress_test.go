package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressBarShowsTheTimeLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		bar := &progressBar{terminal: &terminal, label: "Sampling", start: time.Now()}
		bar.renderLine()
		if strings.Contains(terminal.String(), "left") {
			t.Errorf("got %q, expected no estimate before any progress", terminal.String())
		}
		time.Sleep(30 * time.Second)
		bar.setProgress(1, 4)
		bar.renderLine()
		assertContains(t, terminal.String(), " 25%  about 1m30s left")
	})
}

func TestProgressBarOfLongTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		bar := &progressBar{terminal: &terminal, label: "Searching", start: time.Now()}
		time.Sleep(4 * time.Second)
		bar.renderLine()
		assertContains(t, terminal.String(), "Searching  4s elapsed")
		bar.setProgress(1, 1024)
		bar.renderLine()
		assertContains(t, terminal.String(), "0%  about 1h8m12s left")
	})
}
