package photo

import (
	"image"
	"slices"

	"overlook/ui/screen"
	"overlook/ui/widget"
)

var keys = struct{ open, openForTarget, editBox, clearTarget, moveBox, resizeBox, scaleBox, finishBox widget.Key }{
	open:          widget.NewKey("o", "open", "open an image"),
	openForTarget: widget.NewKey("O", "", "search another image for this target"),
	editBox:       widget.NewKey("b", "box", "place and size the target's box by keys"),
	clearTarget:   widget.NewKey("x", "no target", "remove the target, for free viewing"),
	moveBox: widget.Key{
		Groups: slices.Concat(widget.HorizontalArrows, widget.VerticalArrows),
		Label:  "←→↑↓", Summary: "move", Help: "move the box (or h, l, k, j)",
	},
	resizeBox: widget.Key{
		Groups: [][]string{{"shift+left", "H"}, {"shift+right", "L"}, {"shift+up", "K"}, {"shift+down", "J"}},
		Label:  "HLKJ", Help: "make the box narrower, wider, shorter or taller (or shift and an arrow)",
	},
	scaleBox: widget.Key{
		Groups: [][]string{{"-"}, {"+", "="}}, Label: "-/+", Summary: "size", Help: "shrink or enlarge the box",
	},
	finishBox: widget.Key{
		Groups: widget.Press("enter", "b"), Label: "enter", Summary: "done", Help: "finish the box",
	},
}

// arrowDirections has the unit vector of each group of keys.moveBox and keys.resizeBox.
var arrowDirections = [...]image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}

// ListBindings implements screen.Screen.
func (s *Screen) ListBindings() widget.Bindings {
	switch {
	case !s.search.HasImage():
		return widget.Bindings{keys.open.Bind(s.search.PickImage)}
	case s.isEditingBox:
		return s.listBoxBindings()
	}
	bindings := append(s.sliders.BindMovement(), keys.editBox.Bind(s.startEditingBox))
	if s.search.Target != nil {
		bindings = append(bindings,
			keys.clearTarget.Bind(s.search.ClearTarget),
			keys.openForTarget.Bind(s.search.PickImageForTarget),
		)
	}
	return append(bindings,
		keys.open.Bind(s.search.PickImage),
		screen.PlaybackKeys.Play.Bind(s.playback.Toggle),
		screen.PlaybackKeys.Arrows.BindDirection(s.playback.Step),
		screen.MethodKey.Bind(s.pickMethod),
		screen.PlaybackKeys.Step.BindDirection(s.playback.Step),
	)
}

func (s *Screen) listBoxBindings() widget.Bindings {
	return widget.Bindings{
		{Key: keys.moveBox, Run: func(groupIndex int) { s.moveBox(arrowDirections[groupIndex]) }},
		keys.scaleBox.BindDirection(func(direction int) { s.resizeBox(image.Pt(direction, direction)) }),
		{Key: keys.resizeBox, Run: func(groupIndex int) { s.resizeBox(arrowDirections[groupIndex]) }},
		keys.finishBox.Bind(func() { s.isEditingBox = false }),
	}
}
