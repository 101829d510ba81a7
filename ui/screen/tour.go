package screen

import (
	"time"

	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// TourChapter orders the guided tour, whose steps come from several screens.
type TourChapter int

// The chapters, in order.
const (
	SearchChapter TourChapter = iota
	RaceChapter
	FitChapter
	ChainsChapter
	LinkChapter
)

// TourStep is one box of the guided tour.
type TourStep struct {
	Chapter     TourChapter
	Title, Text string
	// Pane takes the focus. A small window shows only it and SecondPane.
	Pane, SecondPane widget.PaneID
	// Start moves the real controls. Stop, which may be nil, ends what Start began.
	Start, Stop func()
}

// AnimateSlider selects a slider, and raises it one step at a time until it reaches target.
func AnimateSlider(w *workspace.Workspace, job *workspace.Job, sliders *widget.SliderGroup, index int, target float64) {
	const stepInterval = 130 * time.Millisecond
	sliders.Select(index)
	w.Schedule(job, stepInterval, func() {
		if slider := sliders.List()[index]; slider.Value < target {
			slider.MoveTo(slider.Index() + 1)
			AnimateSlider(w, job, sliders, index, target)
		}
	})
}
