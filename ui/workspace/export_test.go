package workspace

import (
	"context"
	"io"
	"os"
	"testing"

	"overlook/ui/files"
)

func TestCanceledSaveLeavesNoFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	render := func(io.Writer) error {
		cancel()
		<-t.Context().Done()
		return nil
	}
	buildFiles := func() []files.File { return []files.File{{Name: "figure.svg", Write: render}} }
	w := &Workspace{ctx: ctx}
	w.Search = &Search{workspace: w}
	w.Save(Capture{}, Export{BuildFiles: buildFiles})
	go w.TakeCommands()()
	<-ctx.Done()
	w.WaitForSave()
	entries, err := os.ReadDir(".")
	if err != nil || len(entries) > 0 {
		t.Errorf("the directory has %v (error: %v), expected no entries", entries, err)
	}
}
