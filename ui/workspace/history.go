package workspace

import "slices"

// searchChoices is what undo and redo restore. Its slices are never modified in place.
type searchChoices struct {
	settings SearchSettings
	ratio    float64
}

// history holds the states before and after the present one. It is a value: a copy is not affected by
// later changes of the original.
type history struct {
	undoStack, redoStack []searchChoices
	// openGroup names the control that made the latest step. Its further changes belong to that step.
	openGroup string
}

// separateStep is the group of a change that is always an undo step of its own.
const separateStep = ""

// maxUndoStepCount bounds the history's memory.
const maxUndoStepCount = 1000

func pushChoices(stack []searchChoices, choices searchChoices) []searchChoices {
	return append(slices.Clip(stack[max(0, len(stack)+1-maxUndoStepCount):]), choices)
}

func (s *Search) captureChoices() searchChoices {
	return searchChoices{settings: s.Settings, ratio: s.Ratio}
}

// recordUndoStep must precede every change that the user makes. Consecutive changes with the same group,
// such as those of one slider, are one step.
func (s *Search) recordUndoStep(group string) {
	if group == separateStep || group != s.history.openGroup {
		s.history = history{undoStack: pushChoices(s.history.undoStack, s.captureChoices()), openGroup: group}
	}
	s.lastEdit = nil
}

// CanUndo reports whether Undo has an effect.
func (s *Search) CanUndo() bool { return len(s.history.undoStack) > 0 }

// CanRedo reports whether Redo has an effect.
func (s *Search) CanRedo() bool { return len(s.history.redoStack) > 0 }

// Undo returns to the state before the latest step.
func (s *Search) Undo() { s.moveInHistory(&s.history.undoStack, &s.history.redoStack) }

// Redo repeats the latest step that was undone.
func (s *Search) Redo() { s.moveInHistory(&s.history.redoStack, &s.history.undoStack) }

func (s *Search) moveInHistory(source, destination *[]searchChoices) {
	lastIndex := len(*source) - 1
	if lastIndex < 0 {
		return
	}
	choices := (*source)[lastIndex]
	*source = (*source)[:lastIndex]
	*destination = pushChoices(*destination, s.captureChoices())
	s.history.openGroup = separateStep
	s.restoreChoices(choices)
}

// Reset returns to the state in which the explorer started. It can be undone.
func (s *Search) Reset() {
	s.recordUndoStep(separateStep)
	s.restoreChoices(s.initialChoices)
}

func (s *Search) restoreChoices(choices searchChoices) {
	s.lastEdit = nil
	s.applySettings(choices.settings)
	s.applyRatio(choices.ratio)
}
