package explore

import (
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

func (s *Screen) pickMethod() {
	settings := &s.search.Settings
	screen.PickMethod(s.workspace, search.ListMethods(true), settings.Observer.Method, func(method search.Method) {
		s.search.SetMethod(settings.UsesPixels || method.IsAIM(), method)
	})
}

func (s *Screen) toggleFeatureLevel() {
	method := s.search.Settings.Observer.Method
	if method.IsAIM() { // which needs pixels
		method = search.Unified
	}
	s.search.SetMethod(!s.search.Settings.UsesPixels, method)
}

// findSelectedIndex returns the index of the inspected item in the current display.
func (s *Screen) findSelectedIndex() int {
	d := s.search.State.Display
	if s.isSingletonSelected {
		return findDefaultIndex(d)
	}
	return min(s.selectedIndex, len(d.Items)-1)
}

// findDefaultIndex returns the index of the singleton or, without one, of the target.
func findDefaultIndex(d display.Display) int {
	if index := d.SingletonIndex(); index >= 0 {
		return index
	}
	return d.TargetIndex()
}

func (s *Screen) inspectItem(index int) {
	s.selectedIndex = index
	s.isSingletonSelected = index == s.search.State.Display.SingletonIndex()
	if !s.isInspecting {
		s.isInspecting = true
		s.editor.isOpen = false
		s.Viewport().Focus = mapsPane
		s.updateTermMaps()
	}
}

func (s *Screen) toggleInspector() {
	if s.isInspecting {
		s.isInspecting = false
		s.Viewport().Focus = ratioPane
		return
	}
	s.inspectItem(findDefaultIndex(s.search.State.Display))
}

// moveSelection inspects the next item in reading order, in the given direction.
func (s *Screen) moveSelection(direction int) {
	d := s.search.State.Display
	item := d.Items[s.findSelectedIndex()]
	cell := d.Layout.ComputeIndex(item.Cell)
	index := -1
	for index < 0 {
		cell = widget.WrapIndex(cell+direction, d.Layout.CellCount())
		index = d.FindItemIndex(d.Layout.ComputeCell(cell))
	}
	s.inspectItem(index)
}

// restyleSelectedItem changes the inspected item by one step, in this display only.
func (s *Screen) restyleSelectedItem(step appearanceStep, direction int) {
	cell := s.search.State.Display.Items[s.findSelectedIndex()].Cell
	index := s.search.Display.FindItemIndex(cell) // an earlier edit may not have reached State yet
	if index >= 0 {
		edit := display.Edit{Cell: cell, Appearance: step(s.search.Display.Items[index].Appearance, direction)}
		_ = s.search.Edit(edit, workspace.DisplayScope) // any appearance is valid
	}
}

func (s *Screen) rotateSelectedItem(direction int) { s.restyleSelectedItem(stepAngle, direction) }

func (s *Screen) recolorSelectedItem() {
	s.restyleSelectedItem(newColorStep(editorColors[:hueCount]), 1)
}
