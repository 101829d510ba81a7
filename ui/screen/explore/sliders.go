package explore

import (
	"cmp"
	"fmt"
	"strconv"

	"overlook/model/display"
	"overlook/ui/plot"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Indices among the sliders.
const ratioSliderIndex, practiceSliderIndex = 0, 1

var trainingDisplayCounts = []float64{0, 1, 2, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200}

func (s *Screen) listModelSliders() []widget.Slider {
	scene := s.search.Settings.Scene
	trainingDisplayCount := s.search.Settings.Observer.TrainingDisplayCount
	sliders := []widget.Slider{
		workspace.NewRatioSlider(s.search.Ratio, s.search.SetRatio),
		{
			Name: "practice", Text: strconv.Itoa(trainingDisplayCount), Value: float64(trainingDisplayCount),
			Values: trainingDisplayCounts, Scale: plot.SqrtScale,
			Set: func(count float64) { s.search.SetTrainingDisplayCount(int(count)) },
		},
		{
			Name: "set size", Text: strconv.Itoa(scene.SetSize), Value: float64(scene.SetSize),
			Values: widget.ListSteps(1, float64(scene.MaxSetSize()), 1),
			Set:    func(setSize float64) { s.search.SetSetSize(int(setSize)) },
		},
	}
	if scene.Singleton != nil {
		sliders = append(sliders, s.listSingletonSliders(*scene.Singleton)...)
	}
	return append(sliders, s.newMemorySlider())
}

// listSingletonSliders returns the angle of a bar, and then the hue or the gray level.
func (s *Screen) listSingletonSliders(singleton display.Appearance) (sliders []widget.Slider) {
	const minAngle, maxAngle, angleStep, grayLevelStep = -85, 90, 5, 5
	addSlider := func(slider widget.Slider, convert func(value float64) display.Appearance) {
		slider.Set = func(value float64) { s.search.SetSingleton(slider.Name, convert(value)) }
		sliders = append(sliders, slider)
	}
	if singleton.Shape == display.Bar {
		addSlider(widget.Slider{
			Name: "S angle", Text: fmt.Sprintf("%g°", singleton.Angle), Value: singleton.Angle,
			Values: widget.ListSteps(minAngle, maxAngle, angleStep),
		}, singleton.WithAngle)
	}
	color := singleton.Color
	slider := widget.Slider{
		Name: "S hue", Text: color.String(), Value: float64(color.Hue), Values: widget.ListSteps(0, hueCount-1, 1),
	}
	if color.IsGray {
		slider.Name = "S gray"
		slider.Value = float64(color.GrayLevel)
		slider.Values = widget.ListSteps(display.BlackLevel, display.WhiteLevel, grayLevelStep)
	}
	addSlider(slider, func(value float64) display.Appearance {
		changed := singleton
		changed.Color = display.Color{Hue: display.Hue(value)}
		if color.IsGray {
			changed.Color = display.NewGray(int(value))
		}
		return changed
	})
	return sliders
}

// unlimitedMemory is the last value of the memory slider, which stands for no forgetting.
const unlimitedMemory = 2000

var memoryValues = []float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, unlimitedMemory}

func (s *Screen) newMemorySlider() widget.Slider {
	memory := s.search.Settings.Observer.Memory
	return widget.Slider{
		Name: "memory", Text: formatMemory(memory), Value: float64(cmp.Or(memory, unlimitedMemory)),
		Values: memoryValues, Scale: plot.LogScale,
		Set: func(value float64) {
			if value == unlimitedMemory {
				value = 0
			}
			s.search.SetMemory(int(value))
		},
	}
}

func formatMemory(memory int) string {
	if memory == 0 {
		return "all"
	}
	return strconv.Itoa(memory)
}

// listSliders returns sliders that record their motion.
func (s *Screen) listSliders() []widget.Slider {
	sliders := s.listModelSliders()
	for i, slider := range sliders {
		sliders[i].Set = func(value float64) {
			s.recordMotion()
			slider.Set(value)
		}
	}
	return sliders
}

func (s *Screen) recordMotion() {
	if !s.motion.IsActive() {
		s.resultSnapshot = s.fit.Result
	}
	s.motion.RecordMove()
}

// newSingleSliderGroup returns a group with only the slider at index.
func (s *Screen) newSingleSliderGroup(index int) *widget.SliderGroup {
	return &widget.SliderGroup{List: func() []widget.Slider { return s.listSliders()[index : index+1] }}
}

// selectSliderGroup returns the sliders of the visible page.
func (s *Screen) selectSliderGroup() *widget.SliderGroup {
	switch {
	case !s.isInspecting:
		return &s.sliders
	case s.Viewport().Focus == beliefsPane:
		return s.newSingleSliderGroup(practiceSliderIndex)
	default:
		return s.newSingleSliderGroup(ratioSliderIndex)
	}
}
