package explore

import (
	"image"
	"slices"

	"overlook/model/display"
	"overlook/ui/canvas"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// editor is the state of the mode in which the scene and the display are edited.
type editor struct {
	isOpen bool
	cursor display.Cell // read it with findCursor
	scope  workspace.Scope
	// errorMessage says why the latest edit had no effect, or is empty.
	errorMessage string
}

func (s *Screen) toggleEditor() {
	s.editor.isOpen = !s.editor.isOpen
	s.editor.errorMessage = ""
	s.isInspecting = false
	s.Viewport().Focus = ratioPane
	if s.editor.isOpen {
		s.resetCursor()
		s.Viewport().Focus = displayPane
	}
}

// findCursor returns the cursor's cell, within the current layout.
func (s *Screen) findCursor() display.Cell {
	layout := s.search.Display.Layout
	cursor := s.editor.cursor
	return display.Cell{Row: min(cursor.Row, layout.RowCount-1), Column: min(cursor.Column, layout.ColumnCount-1)}
}

// findCursorItem returns the item under the cursor, and reports whether there is one.
func (s *Screen) findCursorItem() (item display.Item, isFound bool) {
	index := s.search.Display.FindItemIndex(s.findCursor())
	if index < 0 {
		return display.Item{}, false
	}
	return s.search.Display.Items[index], true
}

// findAdjacentCell returns the cell at an offset from the cursor, wrapping at the edges. On a ring, right
// and down are clockwise.
func (s *Screen) findAdjacentCell(offset display.Cell) display.Cell {
	layout := s.search.Display.Layout
	cursor := s.findCursor()
	if layout.IsRing {
		offset.Column += offset.Row
	}
	return display.Cell{
		Row:    widget.WrapIndex(cursor.Row+offset.Row, layout.RowCount),
		Column: widget.WrapIndex(cursor.Column+offset.Column, layout.ColumnCount),
	}
}

func (s *Screen) setCursor(cell display.Cell) {
	s.editor.cursor = cell
	s.editor.errorMessage = ""
}

// resetCursor moves the cursor to the singleton or, without one, to the target.
func (s *Screen) resetCursor() {
	d := s.search.Display
	s.setCursor(d.Items[findDefaultIndex(d)].Cell)
}

func (s *Screen) changeScope(direction int) {
	s.editor.scope = workspace.Scope(widget.WrapIndex(int(s.editor.scope)+direction, workspace.ScopeCount))
	s.editor.errorMessage = ""
}

// applyEdit applies edit in the editor's scope, and reports whether it was valid.
func (s *Screen) applyEdit(edit display.Edit) bool {
	s.editor.errorMessage = ""
	err := s.search.Edit(edit, s.editor.scope)
	if err != nil {
		s.editor.errorMessage = "Not done: " + err.Error() + "."
	}
	return err == nil
}

// editCursorItem applies the edit that newEdit returns for the item under the cursor, and reports whether it did.
func (s *Screen) editCursorItem(newEdit func(display.Item) display.Edit) bool {
	item, isFound := s.findCursorItem()
	if !isFound {
		s.editor.errorMessage = "This cell is empty: a adds an item."
		return false
	}
	edit := newEdit(item)
	edit.Cell = item.Cell
	return s.applyEdit(edit)
}

// addItem adds the scene's next distractor under the cursor or, if that cell is occupied, in the next empty one.
func (s *Screen) addItem() {
	cell, isFound := s.search.Display.FindEmptyCell(s.findCursor())
	if !isFound {
		s.editor.errorMessage = "The layout is full: y changes it."
		return
	}
	scene := s.search.Settings.Scene
	s.setCursor(cell)
	s.applyEdit(display.Edit{Cell: cell, Appearance: scene.Distractors[scene.SetSize%len(scene.Distractors)]})
}

func (s *Screen) deleteItem() {
	s.editCursorItem(func(display.Item) display.Edit { return display.Edit{Operation: display.DeleteItem} })
}

// moveItem moves the cursor and its item to destination, and reports whether there was an item.
func (s *Screen) moveItem(destination display.Cell) bool {
	isMoved := s.editCursorItem(func(display.Item) display.Edit {
		return display.Edit{Operation: display.MoveItem, Destination: destination}
	})
	if isMoved {
		s.setCursor(destination)
	}
	return isMoved
}

// toggleRole gives the item under the cursor role or, if it has that already, makes it a distractor.
func (s *Screen) toggleRole(role display.Role) {
	s.editCursorItem(func(item display.Item) display.Edit {
		if item.Role == role {
			role = display.Distractor
		}
		return display.Edit{Operation: display.SetRole, Role: role}
	})
}

// bindAppearanceStep returns an action that changes the appearance under the cursor by one step.
func (s *Screen) bindAppearanceStep(step appearanceStep) func(direction int) {
	return func(direction int) {
		s.editCursorItem(func(item display.Item) display.Edit {
			return display.Edit{Appearance: step(item.Appearance, direction)}
		})
	}
}

// makeItemsDraggable moves the cursor to a press on field, and the item there with the mouse until its release.
func (s *Screen) makeItemsDraggable(regions *widget.Regions, field canvas.Canvas) {
	var isPressed, hasMoved bool // of one drag, which calls only this rendering's action
	regions.OnDrag(field, func(point image.Point) {
		cell := findNearestCell(s.search.Display, canvas.Position{
			X: (float64(point.X) + 0.5) / float64(field.W), Y: (float64(point.Y) + 0.5) / float64(field.H),
		})
		switch {
		case !isPressed:
			isPressed = true
			s.setCursor(cell)
		case cell == s.findCursor():
		case !hasMoved:
			hasMoved = s.moveItem(cell)
		case s.search.RedirectMove(cell) == nil:
			s.setCursor(cell)
		}
	})
}

// listedLayouts are the choices of the layout picker. The --layout flag takes any other.
var listedLayouts = []display.Layout{
	display.NewRing(4), display.NewRing(6), display.NewRing(8), display.NewRing(12), display.NewRing(16),
	display.NewRing(32), display.NewRing(64),
	display.NewGrid(3, 3), display.NewGrid(4, 4), display.NewGrid(5, 5), display.NewGrid(6, 6), display.NewGrid(4, 8),
	display.NewGrid(8, 8), display.NewGrid(10, 10), display.NewGrid(17, 17), display.NewGrid(32, 32),
}

func (s *Screen) pickLayout() {
	dialog := &widget.Dialog{
		Title:  "Layout",
		Text:   "This changes the scene, and drops the edits of this display.\n",
		Cursor: max(0, slices.Index(listedLayouts, s.search.Display.Layout)),
		OnChoose: func(index int) {
			s.search.SetLayout(listedLayouts[index])
			s.resetCursor()
		},
	}
	for _, layout := range listedLayouts {
		dialog.Choices = append(dialog.Choices, describeLayout(layout))
	}
	s.workspace.Dialog = dialog
}
