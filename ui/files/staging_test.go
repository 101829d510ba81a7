package files

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestCancellationDoesNotWaitForRendering(t *testing.T) {
	directory := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	render := func(io.Writer) error {
		cancel()
		<-t.Context().Done()
		return nil
	}
	err := Policy{}.WriteFile(ctx, File{Name: filepath.Join(directory, "figure.svg"), Write: render})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v, expected %v", err, context.Canceled)
	}
	entries, err := os.ReadDir(directory)
	if err != nil || len(entries) > 0 {
		t.Errorf("the directory has %v (error: %v), expected no entries", entries, err)
	}
}
