// Package workspace holds the state that the explorer's screens share, and the background jobs that
// change it. Only the update loop may touch it.
package workspace

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"

	"overlook/fit"
	"overlook/model/display"
	"overlook/model/feature"
	"overlook/sim/search"
	"overlook/ui/widget"
)

// Config is what the command line decides about the models and their inputs.
type Config struct {
	Experiment   search.Experiment // the scene, the observer and the seed
	Ratio        *float64          // nil for each screen's default
	DisplayIndex int
	Edits        []display.Edit // of that display
	Pin          *Pin           // only its Settings and Ratio are set; may be nil
	// LoadFilterBank is called off the update loop, when pixels are first needed.
	LoadFilterBank func() (*feature.FilterBank, error)
	BasisPath      string

	Files  *Files // nil without data files
	Image  *Image // nil without an image
	Fit    fit.Options
	Source *Source // of the data that are fitted first; nil for Files, or else the linked observers
	// IsLapseExplicit applies Fit's choice of lapses to the built-in simulations too, which have none.
	IsLapseExplicit bool
}

// Workspace is the state of one instance of the explorer.
type Workspace struct {
	Config      Config
	Search      *Search
	Fit         *Fit
	ImageSearch *ImageSearch
	// Dialog is the latest dialog, which may be nil or closed.
	Dialog *widget.Dialog
	// Notes are printed after the explorer has left the screen.
	Notes []string

	ctx        context.Context
	commands   []tea.Cmd
	exportJob  Job
	saveMutex  sync.Mutex // held while exportJob has files on disk that are not published
	showScreen func(name string)
}

// New returns a workspace whose jobs end with ctx.
func New(ctx context.Context, config Config) *Workspace {
	w := &Workspace{Config: config, ctx: ctx}
	w.Search = newSearch(w)
	w.Fit = newFit(w)
	w.ImageSearch = newImageSearch(w)
	if config.Pin != nil {
		w.Search.restorePin(*config.Pin)
	}
	return w
}

// ShowMessage opens a dialog with text to read.
func (w *Workspace) ShowMessage(title, text string) {
	w.Dialog = &widget.Dialog{Title: title, Text: text}
}

func (w *Workspace) showError(err error) { w.ShowMessage("That did not work", err.Error()) }
