// Package photo is the Image screen: the user's image, its saliency map and its scanpath, in free viewing or in a
// search for a target that the user marks.
package photo

import (
	"cmp"
	"image"

	"overlook/sim/search"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Screen implements screen.Screen.
type Screen struct {
	screen.Base
	workspace *workspace.Workspace
	search    *workspace.ImageSearch
	playback  *screen.Playback
	sliders   widget.SliderGroup
	// motion covers moves of the slider and of the box.
	motion       *screen.Motion
	isEditingBox bool
}

// New returns the screen.
func New(w *workspace.Workspace) screen.Screen {
	s := &Screen{workspace: w, search: w.ImageSearch, playback: screen.NewPlayback(w)}
	s.motion = screen.NewBurstMotion(w)
	s.sliders.List = func() []widget.Slider {
		return []widget.Slider{workspace.NewRatioSlider(s.search.Settings.Ratio, s.setRatio)}
	}
	s.search.OnChange(s.resetPlayback)
	return s
}

func (s *Screen) setRatio(ratio float64) {
	s.motion.RecordMove()
	s.search.SetRatio(ratio)
}

// resetPlayback shows the scanpath up to the target, or its start if the target is not found.
func (s *Screen) resetPlayback() {
	const defaultShownCount = 5
	trial := s.search.Trial
	shownCount := cmp.Or(trial.TargetRank, defaultShownCount)
	s.playback.Reset(len(trial.Scanpath), shownCount, trial.Saliency.ComputeHeatmap)
	if trial.TargetRank > 0 {
		s.playback.PlayedCount = trial.TargetRank
	}
}

// listShownFixations returns the scanpath up to the present step, in pixels of the scaled image.
func (s *Screen) listShownFixations() []image.Point {
	if s.search.Trial == nil {
		return nil
	}
	return s.search.Trial.Scanpath[:s.playback.ShownCount]
}

func (s *Screen) pickMethod() {
	methods := search.ImageMethods
	if s.search.Target != nil {
		methods = search.ListMethods(true)
	}
	screen.PickMethod(s.workspace, methods, s.search.Settings.SelectMethod(), s.search.SetMethod)
}

// Back implements screen.Screen.
func (s *Screen) Back() bool {
	wasEditingBox := s.isEditingBox
	s.isEditingBox = false
	return wasEditingBox
}

// SetVisible implements screen.Screen.
func (s *Screen) SetVisible(isVisible bool) {
	s.Base.SetVisible(isVisible)
	s.isEditingBox = false
}

// DescribeStatus implements screen.Screen.
func (s *Screen) DescribeStatus(int) string {
	method := s.search.Settings.SelectMethod()
	switch {
	case !s.search.HasImage():
		return "no image"
	case method.NeedsTarget():
		return "our adapted search · " + string(method)
	}
	return "free viewing · " + string(method)
}

// Help implements screen.Screen.
func (*Screen) Help() string {
	return "Drag a box around an object, or click on it, to make it the target. Then raise the ratio. " +
		screen.SaliencyHelp + " " + report.ImageSearchNote
}
