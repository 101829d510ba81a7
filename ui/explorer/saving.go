package explorer

import (
	"slices"

	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// capture returns the state that a workspace file holds.
func (m *Model) capture() workspace.Capture {
	names := ListScreenNames()
	capture := m.workspace.Capture()
	capture.Screen = names[m.screenIndex]
	for i, s := range m.screens {
		for _, slider := range s.ListOwnSliders() {
			value := workspace.SliderValue{Screen: names[i], Name: slider.Name, Value: slider.Value}
			capture.Sliders = append(capture.Sliders, value)
		}
	}
	return capture
}

func (m *Model) saveScreen() { m.workspace.Save(m.capture(), m.currentScreen().Export()) }

// WaitForSave blocks until a save in progress has ended. Call it after canceling the model's context.
func (m *Model) WaitForSave() { m.workspace.WaitForSave() }

// restoreSlider sets a slider to a stored value, within its range. It ignores a slider that no screen has.
func (m *Model) restoreSlider(stored workspace.SliderValue) {
	screenIndex := slices.Index(ListScreenNames(), stored.Screen)
	if screenIndex < 0 {
		return
	}
	sliders := m.screens[screenIndex].ListOwnSliders()
	index := slices.IndexFunc(sliders, func(slider widget.Slider) bool { return slider.Name == stored.Name })
	if index >= 0 && sliders[index].Value != stored.Value {
		steps := sliders[index].Values
		sliders[index].Set(min(max(stored.Value, steps[0]), steps[len(steps)-1]))
	}
}
