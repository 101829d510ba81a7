package explorer

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"overlook/ui/widget"
)

var keys = struct{ nextStep, focus, enlarge, theme, back, suspend, save, tour, help, quit widget.Key }{
	nextStep: widget.Key{
		Groups: widget.Pair("backspace", "enter"), Label: "enter", Summary: "next",
		Help: "next step of the tour; backspace goes back",
	},
	focus: widget.Key{
		Groups: widget.Pair("shift+tab", "tab"), Label: "tab", Summary: "pane",
		Help: "next pane; with shift, the one before",
	},
	enlarge: widget.NewKey("z", "enlarge", "enlarge the pane, or restore it"),
	theme:   widget.NewKey("T", "", "switch between the dark and light themes"),
	back:    widget.NewKey("esc", "", "back"),
	suspend: widget.Key{Groups: widget.Press("ctrl+z")},
	save:    widget.NewKey("s", "save", "save the workspace, and this screen's figures"),
	tour:    widget.NewKey("t", "tour", "a guided tour of both models"),
	help:    widget.NewKey("?", "help", "this help"),
	quit:    widget.NewKey("q", "quit", "quit"),
}

// listBindings returns the keys that apply now: the tour's, the screen's, and those of every screen.
func (m *Model) listBindings() widget.Bindings {
	var bindings widget.Bindings
	if m.tour.isActive() {
		bindings = append(bindings, keys.nextStep.BindDirection(m.moveTour))
	}
	bindings = append(bindings, m.currentScreen().ListBindings()...)
	bindings = append(bindings,
		keys.focus.BindDirection(m.moveFocus),
		keys.enlarge.Bind(func() { m.isEnlarged = !m.isEnlarged }),
		m.bindScreenNumbers(),
		keys.theme.Bind(func() { m.setTheme(!m.isDark) }),
		keys.back.Bind(m.goBack),
		keys.suspend.Bind(func() { m.workspace.QueueCommand(suspendProcess()) }),
		keys.save.Bind(m.saveScreen),
		keys.tour.Bind(m.startTour),
	)
	return append(bindings, keys.help.Bind(m.showHelp), keys.quit.Bind(m.quit)).WithoutShadowed()
}

func (m *Model) bindScreenNumbers() widget.Binding {
	key := widget.Key{Label: fmt.Sprintf("1-%d", len(m.screens)), Help: "go to a screen"}
	for i := range m.screens {
		key.Groups = append(key.Groups, []string{strconv.Itoa(i + 1)})
	}
	return widget.Binding{Key: key, Run: m.showScreen}
}

func (m *Model) handleKey(key string) {
	switch {
	case key == "ctrl+c":
		m.quit()
	case m.workspace.Dialog.IsOpen():
		m.workspace.Dialog.HandleKey(key, m.size)
	default:
		m.listBindings().Dispatch(key)
	}
}

func (m *Model) quit() { m.workspace.QueueCommand(tea.Quit) }

// goBack leaves the innermost mode, or else returns to the first screen.
func (m *Model) goBack() {
	switch {
	case m.tour.isActive():
		m.endTour()
	case m.isEnlarged:
		m.isEnlarged = false
	case !m.currentScreen().Back():
		m.showScreen(0)
	}
}

func (m *Model) showHelp() {
	text := m.currentScreen().Help() + "\n" + m.listBindings().FormatHelp()
	m.workspace.ShowMessage("Help: "+tabDefinitions[m.screenIndex].name, text)
}

func (m *Model) moveFocus(direction int) {
	m.currentScreen().Viewport().MoveFocus(m.layOutPages(), direction)
}
