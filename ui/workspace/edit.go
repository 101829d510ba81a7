package workspace

import (
	"slices"

	"overlook/model/display"
	"overlook/sim/search"
)

// Scope is what an edit changes besides the item in the present display.
type Scope int

// The scopes. A scene has no positions, so a move changes only the display in any scope.
const (
	// KindScope changes the scene. A distractor's new appearance goes to all that look like it.
	KindScope Scope = iota
	// ItemScope changes one item of the scene.
	ItemScope
	// DisplayScope leaves the scene as it is.
	DisplayScope
	// ScopeCount is the number of scopes.
	ScopeCount = iota
)

// editRecord is an edit with the scene and the display before it.
type editRecord struct {
	edit    display.Edit
	scope   Scope
	scene   search.Scene
	display display.Display
}

// dragGroup is the undo group of a move and of the calls of RedirectMove that follow it.
const dragGroup = "drag"

// Edit applies edit to Display. It changes nothing, and returns an error, if the result would be invalid.
func (s *Search) Edit(edit display.Edit, scope Scope) error {
	record := editRecord{edit: edit, scope: scope, scene: s.Settings.Scene, display: s.Display}
	// Successive appearances of one item all replace its first, so that a kind does not merge with
	// another whose appearance it has only in between.
	last := s.lastEdit
	if last != nil && last.scope == scope && last.isRestyling(edit.Cell) && record.isRestyling(edit.Cell) {
		record.scene, record.display = last.scene, last.display
	}
	err := s.commitEdit(record, separateStep)
	if err == nil && edit.Operation == display.MoveItem {
		s.history.openGroup = dragGroup
	}
	return err
}

// RedirectMove gives the latest change another destination, within its undo step, if that change is a move.
func (s *Search) RedirectMove(destination display.Cell) error {
	if s.lastEdit == nil || s.lastEdit.edit.Operation != display.MoveItem {
		return nil
	}
	record := *s.lastEdit
	record.edit.Destination = destination
	return s.commitEdit(record, dragGroup)
}

// isRestyling reports whether the edit changes the appearance of an existing item in cell.
func (r editRecord) isRestyling(cell display.Cell) bool {
	return r.edit.Operation == display.SetAppearance && r.edit.Cell == cell && r.display.FindItemIndex(cell) >= 0
}

func (s *Search) commitEdit(record editRecord, group string) error {
	scene, edited, err := record.computeResult()
	if err != nil {
		return err
	}
	s.recordUndoStep(group)
	s.applySettings(s.Settings.withDisplay(scene, edited))
	s.lastEdit = &record
	return nil
}

// computeResult returns the scene and the display after the edit.
func (r editRecord) computeResult() (search.Scene, display.Display, error) {
	edited, err := r.display.ApplyEdits(r.edit)
	if err != nil || r.scope == DisplayScope {
		return r.scene, edited, err
	}
	if r.scope == KindScope && r.isRestyling(r.edit.Cell) {
		item := r.display.Items[r.display.FindItemIndex(r.edit.Cell)]
		for _, index := range ListKindIndices(r.display, item) {
			edited.Items[index].Appearance = r.edit.Appearance
		}
		if item.Role == display.Distractor && slices.Contains(r.scene.Distractors, item.Appearance) {
			return r.scene.ReplaceDistractor(item.Appearance, r.edit.Appearance), edited, nil
		}
	}
	scene := r.scene.FollowEdit(r.display, edited)
	return scene, edited, scene.Validate()
}

// ListKindIndices returns the indices of the items of d that have the role and the appearance of item.
func ListKindIndices(d display.Display, item display.Item) (indices []int) {
	for i := range d.Items {
		if d.Items[i].Role == item.Role && d.Items[i].Appearance == item.Appearance {
			indices = append(indices, i)
		}
	}
	return indices
}

// withDisplay returns settings that have scene, and the edits that turn its display into edited.
func (s SearchSettings) withDisplay(scene search.Scene, edited display.Display) SearchSettings {
	s.Scene = scene
	s.Edits = s.GenerateDisplay(s.DisplayIndex).ComputeEdits(edited)
	return s
}

// buildDisplay returns the generated display after the edits. Edits that do not suit it are all dropped.
func (s SearchSettings) buildDisplay() (display.Display, []display.Edit) {
	generated := s.GenerateDisplay(s.DisplayIndex)
	edited, err := generated.ApplyEdits(s.Edits...)
	if err != nil {
		return generated, nil
	}
	return edited, s.Edits
}

// withSetSize adds or removes generated distractors, and keeps the edits of the other items.
func (s SearchSettings) withSetSize(setSize int) SearchSettings {
	edited, _ := s.buildDisplay()
	before := s.GenerateDisplay(s.DisplayIndex)
	s.Scene.SetSize = setSize
	after := s.GenerateDisplay(s.DisplayIndex)
	// A generated item keeps its cell at any set size, and its noise wherever it is moved.
	for _, item := range before.Items {
		if after.FindItemIndex(item.Cell) < 0 {
			isSameItem := func(other display.Item) bool { return other.Noise == item.Noise }
			edited.Items = slices.DeleteFunc(edited.Items, isSameItem)
		}
	}
	for _, item := range after.Items {
		if before.FindItemIndex(item.Cell) >= 0 {
			continue
		}
		if cell, isFound := edited.FindEmptyCell(item.Cell); isFound {
			item.Cell = cell
			edited.Items = append(edited.Items, item)
		}
	}
	return s.withDisplay(s.Scene, edited)
}
