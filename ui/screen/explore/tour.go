package explore

import (
	"overlook/sim/search"
	"overlook/ui/screen"
	"overlook/ui/workspace"
)

// blindRatio is a ratio at which the default scene's singleton is overlooked.
const blindRatio = 20

// ListTourSteps implements screen.Screen.
func (s *Screen) ListTourSteps() []screen.TourStep {
	steps := []screen.TourStep{
		{
			Title: "A search", Pane: displayPane, SecondPane: ratioPane,
			Text: "A simulated observer has practised finding the steep red bar, T, among shallower ones. " +
				"Today the display also holds a glaring blue bar, S, that it has never seen.",
			Start: func() {
				s.search.SetScene(search.Default)
				s.search.SetMethod(false, search.Unified)
				s.resetForTour(workspace.DefaultRatio)
			},
		},
		{
			Title: "Saliency moves the eyes", Pane: saliencyPane, SecondPane: displayPane,
			Text: "The eyes go to the hottest spot first. Heat has two parts: standing out from the neighbours " +
				"(generic), and looking like the target (task). For now the blue bar wins.",
			Start: func() {
				s.resetForTour(workspace.DefaultRatio)
				s.playback.Toggle()
			},
		},
		{
			Title: "Going blind", Pane: ratioPane, SecondPane: saliencyPane,
			Text: "The ratio nT/nα is trust in the task (nT) over all else (nα). As it rises, the blue bar cools " +
				"and the target is found first: inattentional blindness.",
			Start: s.raiseRatio,
		},
		{
			Title: "Why", Pane: mapsPane,
			Text: "The blue bar stands out as ever (generic), but the ratio multiplies only the task map. " +
				"After the tour, click any bar to ask about it.",
			Start: func() {
				s.resetForTour(blindRatio)
				s.toggleInspector()
			},
		},
		{
			Chapter: screen.LinkChapter, Title: "Both together", Pane: posteriorPane, SecondPane: ratioPane,
			Text: "Our hypothesis joins the two: saliency sets w. As the ratio rises, the blue bar's w falls to .5, " +
				"like any bar's. Now try the sliders yourself.",
			Start: func() {
				s.resetForTour(workspace.DefaultRatio)
				s.raiseRatio()
			},
		},
	}
	for i := range steps {
		steps[i].Stop = func() {
			s.isInspecting = false
			s.animationJob.Stop()
			s.Viewport().Focus = ratioPane
		}
	}
	return steps
}

func (s *Screen) resetForTour(ratio float64) {
	s.isInspecting = false
	s.editor.isOpen = false
	s.search.SetRatio(ratio)
}

func (s *Screen) raiseRatio() {
	screen.AnimateSlider(s.workspace, &s.animationJob, &s.sliders, ratioSliderIndex, blindRatio)
}
