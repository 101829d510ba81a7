package chains

import (
	"overlook/ui/screen"
	"overlook/ui/widget"
)

var keys = struct{ condition, parameter, pause widget.Key }{
	condition: widget.Key{
		Groups: widget.VerticalArrows, Label: "↑↓", Summary: "condition", Help: "another condition (or k, j)",
	},
	parameter: widget.NewKey("p", "parameter", "diagnose the next parameter"),
	pause: widget.Key{
		Groups: widget.Press("space", "x"), Label: "space", Summary: "pause", Help: screen.SamplerKeys.Pause.Help,
	},
}

// ListBindings implements screen.Screen.
func (s *Screen) ListBindings() widget.Bindings {
	bindings := append(s.sliders.BindMovement(), keys.pause.Bind(s.run.TogglePause))
	bindings = append(bindings, screen.BindPacing(s.run, s.restart)...)
	if len(s.run.Result.Data.Conditions) > 1 {
		bindings = append(bindings, keys.condition.BindDirection(s.moveCondition))
	}
	return append(bindings,
		keys.parameter.Bind(s.selectNextParameter),
		screen.SamplerKeys.Data.Bind(s.workspace.Fit.PickSource),
	)
}

func (s *Screen) moveCondition(direction int) {
	s.conditionIndex = widget.WrapIndex(s.conditionIndex+direction, len(s.run.Result.Data.Conditions))
	s.trajectories = nil
	s.run.Reinspect()
}

func (s *Screen) selectNextParameter() { s.parameterIndex++ }
