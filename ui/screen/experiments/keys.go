package experiments

import (
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

var keys = struct{ condition, open, people, tasks widget.Key }{
	condition: widget.Key{
		Groups: widget.VerticalArrows, Label: "↑↓", Summary: "display", Help: "another display of this task (or k, j)",
	},
	open: widget.Key{
		Groups: widget.Press("o", "enter"), Label: "o", Summary: "open in Explore",
		Help: "open the display in Explore, at this ratio (or enter)",
	},
	people: widget.NewKey("p", "people", "compare the model with people"),
	tasks:  widget.NewKey("p", "tasks", "go back to the paper's tasks"),
}

// ListBindings implements screen.Screen.
func (s *Screen) ListBindings() widget.Bindings {
	bindings := s.sliders.BindMovement()
	focused := s.getFocusedPanel()
	if len(focused.conditions) > 1 {
		bindings = append(bindings, keys.condition.BindDirection(focused.moveSelection))
	}
	return append(bindings, s.bindPageToggle(), keys.open.Bind(func() { s.openScene(focused) }))
}

func (s *Screen) isHumanDataFocused() bool { return s.Viewport().Focus >= firstHumanPane }

// bindPageToggle returns the key that moves the focus between the tasks and the human data.
func (s *Screen) bindPageToggle() widget.Binding {
	if s.isHumanDataFocused() {
		return keys.tasks.Bind(func() { s.Viewport().Focus = firstPanelPane })
	}
	return keys.people.Bind(func() { s.Viewport().Focus = firstHumanPane })
}

func (s *Screen) getFocusedPanel() *panel {
	return &s.panels[widget.Clamp(int(s.Viewport().Focus-firstPanelPane), 0, len(s.panels)-1)]
}

func (s *Screen) openScene(p *panel) {
	s.workspace.Search.SetScene(p.getSelectedCondition().scene)
	s.workspace.Search.SetRatio(s.ratio)
	s.workspace.RequestScreen(workspace.ExploreScreenName)
}
