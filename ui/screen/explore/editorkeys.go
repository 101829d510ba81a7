package explore

import (
	"overlook/model/display"
	"overlook/ui/widget"
)

// arrowOffsets holds the direction of each group of the cursor's and the move's keys.
var arrowOffsets = []display.Cell{{Column: -1}, {Row: -1}, {Row: 1}, {Column: 1}}

var editorKeys = struct {
	cursor, move, add, remove, color, angle, shape, target, singleton, layout, scope, done widget.Key
}{
	cursor: widget.Key{
		Groups: [][]string{{"left", "h"}, {"up", "k"}, {"down", "j"}, {"right", "l"}},
		Label:  "←↑↓→", Summary: "cell", Help: "select a cell, or click it; on a ring, → is clockwise",
	},
	move: widget.Key{
		Groups: [][]string{{"shift+left", "H"}, {"shift+up", "K"}, {"shift+down", "J"}, {"shift+right", "L"}},
		Label:  "HJKL", Help: "move the item in this display (or shift and an arrow, or drag it)",
	},
	add: widget.NewKey("a", "", "add a distractor"),
	remove: widget.Key{
		Groups: widget.Press("X", "delete", "backspace"), Label: "X", Help: "delete the item (or the delete key)",
	},
	color:     widget.Key{Groups: widget.Pair("C", "c"), Label: "c", Help: "next color; with shift, the one before"},
	angle:     widget.Key{Groups: widget.Pair("[", "]"), Label: "[ ]", Help: "turn the bar"},
	shape:     widget.Key{Groups: widget.Pair("O", "o"), Label: "o", Help: "next shape; with shift, the one before"},
	target:    widget.NewKey("g", "", "make the item the target"),
	singleton: widget.NewKey("S", "", "make the item the singleton, or a distractor again"),
	layout:    widget.NewKey("y", "", "pick the layout: a ring or a grid"),
	scope: widget.Key{
		Groups: widget.Pair("V", "v"), Label: "v",
		Help: "edit the scene's whole kind, one item of the scene, or this display only",
	},
	done: widget.NewKey("E", "done", "close the editor"),
}

// listEditorBindings returns the keys of the editor, which precede the screen's others. The editor's pane
// shows those that the footer lacks. The arrows keep their usual meaning in the other panes.
func (s *Screen) listEditorBindings() widget.Bindings {
	var bindings widget.Bindings
	if focus := s.Viewport().Focus; focus == displayPane || focus == editorPane {
		bindings = widget.Bindings{
			{Key: editorKeys.cursor, Run: func(group int) { s.setCursor(s.findAdjacentCell(arrowOffsets[group])) }},
			{Key: editorKeys.move, Run: func(group int) { s.moveItem(s.findAdjacentCell(arrowOffsets[group])) }},
		}
	} else {
		bindings = append(s.sliders.BindMovement(), s.bindVerticalArrows())
	}
	bindings = append(bindings, editorKeys.done.Bind(s.toggleEditor))
	for _, control := range s.listEditorControls() {
		bindings = append(bindings, control.binding)
	}
	return bindings
}
