package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"overlook/ui/files"
	"overlook/ui/report"
)

// Export is what a screen saves.
type Export struct {
	// BuildFiles runs off the update loop.
	BuildFiles func() []files.File
	Commands   []string // that reproduce the files
	// NotReadyReason is a sentence that says why there are no figures to save yet, or else empty.
	NotReadyReason string
}

// Save writes a workspace file and an export into a new directory, and reports that in a dialog.
func (w *Workspace) Save(capture Capture, export Export) {
	if w.exportJob.IsRunning() {
		w.ShowMessage("Not yet", "The previous save is still being written. Try again in a moment.")
		return
	}
	sceneArgs := w.Search.formatSceneArgs()
	w.StartJob(&w.exportJob, 0, func(ctx context.Context) (func(), error) {
		outputs := export.listFiles()
		w.saveMutex.Lock()
		defer w.saveMutex.Unlock()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		directory, err := createNumberedDirectory("overlook-" + capture.Screen)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, capture.listFiles(directory)...)
		err = files.Policy{}.WriteDirectory(ctx, directory, files.Owner{Command: "explorer"}, outputs...)
		if err != nil {
			return nil, errors.Join(err, os.Remove(directory))
		}
		return func() {
			w.Search.savedSceneArgs = sceneArgs
			w.reportSave(directory, outputs, export)
		}, nil
	})
}

// WaitForSave blocks until a save in progress has published or removed its files. Call it after canceling the
// workspace's context, so that no other save starts.
func (w *Workspace) WaitForSave() {
	w.saveMutex.Lock()
	defer w.saveMutex.Unlock()
}

func (e Export) listFiles() []files.File {
	if e.NotReadyReason != "" {
		return nil
	}
	return append(e.BuildFiles(), files.NewTextFile("command.txt", strings.Join(e.Commands, "\n")))
}

func (w *Workspace) reportSave(directory string, outputs []files.File, export Export) {
	var names []string
	for _, file := range outputs {
		names = append(names, file.Name)
	}
	reopenCommand := report.FormatShellCommand(directory)
	text := strings.Join(names, ", ") + "\n\nTo reopen this workspace:\n" + reopenCommand + "\n\n"
	if export.NotReadyReason != "" {
		text += "No figures were saved. " + export.NotReadyReason
	} else {
		text += "To reproduce the figures:\n" + strings.Join(export.Commands, "\n")
	}
	w.ShowMessage("Saved in "+directory, text)
	w.Notes = append(w.Notes, "Saved "+directory+". To reopen it: "+reopenCommand)
}

// createNumberedDirectory creates the first of prefix-1, prefix-2, … that does not exist.
func createNumberedDirectory(prefix string) (string, error) {
	for number := 1; ; number++ {
		directory := fmt.Sprintf("%s-%d", prefix, number)
		if err := os.Mkdir(directory, 0o777); !errors.Is(err, fs.ErrExist) {
			return directory, err
		}
	}
}
