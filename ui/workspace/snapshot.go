package workspace

// Snapshot holds the user's choices of scene, ratio and data, so that they can be restored.
type Snapshot struct {
	choices searchChoices
	history history
	source  Source
}

// TakeSnapshot returns the present choices.
func (w *Workspace) TakeSnapshot() Snapshot {
	return Snapshot{choices: w.Search.captureChoices(), history: w.Search.history, source: w.Fit.Source}
}

// Restore returns to earlier choices, and to their undo history.
func (w *Workspace) Restore(snapshot Snapshot) {
	w.Search.restoreChoices(snapshot.choices)
	w.Search.history = snapshot.history
	if w.Fit.Source != snapshot.source {
		w.Fit.SetSource(snapshot.source)
	}
}
