package cli

import (
	"context"
	"io"
	"io/fs"
	"strings"
	"syscall"
	"testing"
	"time"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(content []byte) (int, error) { return f(content) }

func TestInterruptDoesNotWaitForTraining(t *testing.T) {
	// Training takes seconds, so a command that waits for it would exceed this timeout.
	const timeout = time.Second
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, command := range []string{"search", "sweep"} {
		start := time.Now()
		args := strings.Fields(command + " --layout 32x32 --set-size 1022 --practice 10000")
		status := Run(ctx, args, nil, io.Discard, io.Discard)
		elapsed := time.Since(start)
		if status != ExitInterrupted || elapsed > timeout {
			t.Errorf("%s: status %d in %v, expected %d in %v", command, status, elapsed, ExitInterrupted, timeout)
		}
	}
}

func TestInterruptDoesNotWaitForBlockedStdout(t *testing.T) {
	for _, line := range []string{"search", smallStudyCommand, smallStudyCommand + " --json"} {
		ctx, cancel := context.WithCancel(t.Context())
		stdout := writerFunc(func([]byte) (int, error) {
			cancel()
			<-t.Context().Done()
			return 0, io.ErrClosedPipe
		})
		status := Run(ctx, strings.Fields(line), nil, stdout, io.Discard)
		if status != ExitInterrupted {
			t.Errorf("%s: status %d, expected %d", line, status, ExitInterrupted)
		}
	}
}

func TestFullStdoutReportsOnlyTheWriteError(t *testing.T) {
	writeErr := &fs.PathError{Op: "write", Path: "/dev/stdout", Err: syscall.ENOSPC}
	stdout := writerFunc(func([]byte) (int, error) { return 0, writeErr })
	var stderr strings.Builder
	status := Run(t.Context(), []string{"search", "--json"}, nil, stdout, &stderr)
	expected := "overlook: " + writeErr.Error() + "\n"
	if status != ExitFailure || stderr.String() != expected {
		t.Errorf("status %d with %q, expected %d with %q", status, stderr.String(), ExitFailure, expected)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buffer []byte) (int, error) { return f(buffer) }

func TestInterruptDoesNotWaitForReading(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stdin := readerFunc(func([]byte) (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, io.EOF
	})
	status := Run(ctx, []string{"compare", "-"}, stdin, io.Discard, io.Discard)
	if status != ExitInterrupted {
		t.Errorf("status %d, expected %d", status, ExitInterrupted)
	}
}
