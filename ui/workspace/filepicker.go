package workspace

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"overlook/fit/trials"
	"overlook/model/plaintext"
	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// directoryListing holds the names of a directory's subdirectories and files, without hidden ones.
type directoryListing struct {
	path                      string // relative if it is within the working directory
	absolutePath              string
	directoryNames, fileNames []string
}

// listDirectory lists path or, if that is a file, its directory. isListed selects files by name.
func listDirectory(path string, isListed func(name string) bool) (directoryListing, error) {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		path = filepath.Dir(path)
	}
	absolutePath, err := filepath.Abs(path)
	if err != nil {
		return directoryListing{}, err
	}
	listing := directoryListing{path: shortenPath(absolutePath), absolutePath: absolutePath}
	entries, err := os.ReadDir(absolutePath)
	for _, entry := range entries {
		info, statErr := os.Stat(filepath.Join(absolutePath, entry.Name())) // follows a symbolic link
		switch {
		case statErr != nil || strings.HasPrefix(entry.Name(), "."):
		case info.IsDir():
			listing.directoryNames = append(listing.directoryNames, entry.Name())
		case info.Mode().IsRegular() && isListed(entry.Name()):
			listing.fileNames = append(listing.fileNames, entry.Name())
		}
	}
	return listing, err
}

// shortenPath makes absolutePath relative if it is within the working directory.
func shortenPath(absolutePath string) string {
	workingDirectory, err := os.Getwd()
	if err != nil {
		return absolutePath
	}
	relativePath, err := filepath.Rel(workingDirectory, absolutePath)
	if err != nil || !filepath.IsLocal(relativePath) {
		return absolutePath
	}
	return relativePath
}

// filePicker is a dialog that browses directories, and opens files.
type filePicker struct {
	workspace *Workspace
	title     string
	isListed  func(name string) bool
	// allowsMultiple offers to open several marked files, or a whole directory.
	allowsMultiple bool
	// openPaths replaces the dialog. It calls onError with the message of a failure.
	openPaths func(paths []string, onError func(message string))

	listing     directoryListing
	markedPaths []string
	listingJob  Job
}

// PickFiles opens a file picker in the directory of the present files, or else in the working directory.
func (f *Fit) PickFiles() {
	picker := &filePicker{
		workspace: f.workspace, title: "Open data", isListed: trials.IsTablePath, allowsMultiple: true,
	}
	picker.openPaths = func(paths []string, onError func(message string)) { f.readFiles(&Files{Paths: paths}, onError) }
	if f.Files == nil || f.Files.Paths[0] == stdinPath {
		picker.browse(".")
	} else {
		picker.browse(f.Files.Paths[0])
	}
}

// browse lists a directory off the update loop. Meanwhile the dialog shows the previous listing.
func (p *filePicker) browse(path string) {
	p.show(0, "")
	p.workspace.StartJob(&p.listingJob, 0, func(context.Context) (func(), error) {
		listing, err := listDirectory(path, p.isListed)
		return func() {
			if err == nil || p.listing.path == "" { // the first listing has a parent to go to, even if it failed
				p.listing = listing
			}
			message := ""
			if err != nil {
				message = plaintext.Sanitize(err.Error())
			}
			p.show(0, message)
		}, nil
	})
}

func (p *filePicker) browseParent() { p.browse(filepath.Dir(p.listing.absolutePath)) }

func (p *filePicker) open(paths ...string) {
	cursor := p.workspace.Dialog.Cursor
	p.listingJob.Stop()
	p.openPaths(slices.Clone(paths), func(message string) { p.show(cursor, message) })
}

func (p *filePicker) toggleMark(path string) {
	if index := slices.Index(p.markedPaths, path); index >= 0 {
		p.markedPaths = slices.Delete(p.markedPaths, index, index+1)
	} else {
		p.markedPaths = append(p.markedPaths, path)
	}
}

// show opens the dialog of the present listing. errorMessage, unless empty, says what has just failed.
func (p *filePicker) show(cursor int, errorMessage string) {
	const maxPathWidth = 54
	dialog := &widget.Dialog{
		Title: p.title, Hint: "enter opens · ← parent · esc",
		Cursor: cursor, OnCancel: p.listingJob.Stop,
		Text: canvas.Abbreviate(plaintext.Sanitize(p.listing.path), maxPathWidth) + "\n",
	}
	if p.allowsMultiple {
		dialog.Hint = "enter opens · space marks · ← parent · esc"
	}
	if p.listing.path == "." {
		dialog.Text = "the working directory\n"
	}
	if errorMessage != "" {
		dialog.Text = "! " + errorMessage + "\n\n" + dialog.Text
	}
	dialog.AddAction("../", p.browseParent)
	for _, name := range p.listing.directoryNames {
		dialog.AddAction(plaintext.Sanitize(name)+"/", func() { p.browse(filepath.Join(p.listing.path, name)) })
	}
	firstFileIndex := len(dialog.Choices)
	p.addFileChoices(dialog)
	dialog.OnKey = func(key string, cursor int) bool {
		fileIndex := cursor - firstFileIndex
		switch {
		case key == "left" || key == "h" || key == "backspace":
			p.browseParent()
		case key == "space" && p.allowsMultiple && fileIndex >= 0 && fileIndex < len(p.listing.fileNames):
			p.toggleMark(filepath.Join(p.listing.path, p.listing.fileNames[fileIndex]))
			p.show(cursor+1, "")
		default:
			return false
		}
		return true
	}
	p.workspace.Dialog = dialog
}

// addFileChoices adds the files, and then the choice that opens the marked files or the whole directory.
func (p *filePicker) addFileChoices(dialog *widget.Dialog) {
	for _, name := range p.listing.fileNames {
		path := filepath.Join(p.listing.path, name)
		label := plaintext.Sanitize(name)
		if slices.Contains(p.markedPaths, path) {
			dialog.AddAction("✓ "+label, func() { p.open(p.markedPaths...) })
		} else {
			dialog.AddAction(label, func() { p.open(path) })
		}
	}
	switch {
	case !p.allowsMultiple:
	case len(p.markedPaths) > 0:
		label := "[open " + plaintext.FormatCount(len(p.markedPaths), "marked file") + "]"
		dialog.AddAction(label, func() { p.open(p.markedPaths...) })
	case len(p.listing.fileNames) > 1 || len(p.listing.directoryNames) > 0:
		dialog.AddAction("[open this whole directory]", func() { p.open(p.listing.path) })
	}
}
