package explore

import (
	"overlook/ui/screen"
	"overlook/ui/widget"
)

var keys = struct {
	selectItem, rotate, recolor, inspect, newDisplay, scene, features, edit, pin, undo, redo, reset widget.Key
}{
	selectItem: widget.Key{
		Groups: widget.VerticalArrows, Label: "↑↓", Summary: "item", Help: "select another item",
	},
	rotate: widget.Key{
		Groups: widget.Pair("[", "]"), Label: "[ ]", Summary: "turn", Help: "turn the selected bar",
	},
	recolor:    widget.NewKey("c", "hue", "change the selected bar's hue"),
	inspect:    widget.NewKey("w", "why", "why is an item salient? Or click it"),
	newDisplay: widget.NewKey("r", "new display", "draw a new display"),
	scene:      widget.NewKey("e", "scene", "pick the scene"),
	features:   widget.NewKey("f", "features", "switch between object and pixel features"),
	edit:       widget.NewKey("E", "edit", "edit the scene and the display"),
	pin:        widget.NewKey("P", "pin", "pin the curves and the posterior, to compare; again to unpin"),
	undo:       widget.NewKey("u", "undo", "undo an edit or a slider's move"),
	redo:       widget.Key{Groups: widget.Press("U", "ctrl+r"), Label: "U", Summary: "redo", Help: "redo"},
	reset:      widget.NewKey("0", "reset", "reset the scene and the sliders"),
}

// ListBindings implements screen.Screen.
func (s *Screen) ListBindings() widget.Bindings {
	bindings := append(s.selectSliderGroup().BindMovement(), s.bindVerticalArrows())
	if s.editor.isOpen {
		bindings = append(s.listEditorBindings(), s.listHistoryBindings()...)
	} else if s.isInspecting {
		bindings = append(bindings,
			keys.rotate.BindDirection(s.rotateSelectedItem),
			keys.recolor.Bind(s.recolorSelectedItem),
		)
	}
	bindings = append(bindings, keys.inspect.Bind(s.toggleInspector), keys.edit.Bind(s.toggleEditor))
	bindings = append(bindings, s.listHistoryBindings()...) // the editor's earlier copies shadow these
	bindings = append(bindings,
		screen.PlaybackKeys.Play.Bind(s.playback.Toggle),
		screen.PlaybackKeys.Step.BindDirection(s.playback.Step),
		keys.newDisplay.Bind(s.search.ShowNextDisplay),
		keys.scene.Bind(s.pickScene),
		keys.features.Bind(s.toggleFeatureLevel),
		screen.MethodKey.Bind(s.pickMethod),
		screen.SamplerKeys.Data.Bind(s.fit.PickSource),
		screen.SamplerKeys.Pause.Bind(s.fit.TogglePause),
	)
	return append(bindings, screen.BindPacing(s.fit.PacedRun, s.fit.Restart)...)
}

// listHistoryBindings keeps undo, redo and reset out of the footer while they have no effect.
func (s *Screen) listHistoryBindings() widget.Bindings {
	pin := keys.pin
	undo := keys.undo
	redo := keys.redo
	reset := keys.reset
	if s.search.IsPinCurrent() {
		pin.Summary = "unpin"
	}
	if !s.search.CanUndo() {
		undo.Summary = ""
	}
	if !s.search.CanRedo() {
		redo.Summary = ""
	}
	if !s.search.CanUndo() || !s.editor.isOpen {
		reset.Summary = ""
	}
	return widget.Bindings{
		pin.Bind(s.search.TogglePin), undo.Bind(s.search.Undo), redo.Bind(s.search.Redo), reset.Bind(s.search.Reset),
	}
}

// bindVerticalArrows gives the up and down keys the meaning that suits the focused pane.
func (s *Screen) bindVerticalArrows() widget.Binding {
	switch focus := s.Viewport().Focus; {
	case focus == posteriorPane:
		return screen.ScrollKey.BindDirection(s.Viewport().Scroll)
	case focus == saccadesPane:
		return screen.PlaybackKeys.Arrows.BindDirection(s.playback.Step)
	case focus == displayPane || s.isInspecting:
		return keys.selectItem.BindDirection(s.moveSelection)
	default:
		return s.sliders.BindSelection()
	}
}
