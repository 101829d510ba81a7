// Package explore is the Explore screen: a search display, its saliency and saccades, blindness
// against the ratio, and the posterior of the linked observers.
package explore

import (
	"fmt"

	"overlook/fit"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

const (
	ratioPane widget.PaneID = iota + 1
	posteriorPane
	displayPane
	saliencyPane
	saccadesPane
	editorPane
	// Each page of the inspector has one pane that takes the focus.
	mapsPane
	beliefsPane
	filtersPane
	numbersPane
)

// Screen implements screen.Screen.
type Screen struct {
	screen.Base
	workspace *workspace.Workspace
	search    *workspace.Search
	fit       *workspace.Fit
	sliders   widget.SliderGroup
	playback  *screen.Playback
	motion    *screen.Motion
	// resultSnapshot is the sampler's result when the motion began. The posterior's images show it until that ends.
	resultSnapshot fit.Result

	editor       editor
	isInspecting bool
	// The inspected item is the singleton, wherever that is among the items, or else selectedIndex.
	selectedIndex       int
	isSingletonSelected bool
	termMaps            []termMap // up to date only while isInspecting is set

	animationJob workspace.Job
}

// New returns the screen.
func New(w *workspace.Workspace) screen.Screen {
	s := &Screen{workspace: w, search: w.Search, fit: w.Fit, playback: screen.NewPlayback(w)}
	s.motion = screen.NewImmediateMotion(w)
	s.sliders.List = s.listSliders
	s.Viewport().Focus = ratioPane
	s.search.OnChange(s.resetPlayback)
	s.search.OnChange(s.updateTermMaps)
	s.resetPlayback()
	return s
}

// resetPlayback shows the fixations up to the target.
func (s *Screen) resetPlayback() {
	trial := s.search.Trial
	s.playback.Reset(len(trial.Fixations), trial.TargetRank(), s.computeHeatmap)
	s.playback.PlayedCount = s.playback.ShownCount
}

// findTargetIndex returns the target's index among the items of the evaluated display.
func (s *Screen) findTargetIndex() int { return s.search.State.Display.TargetIndex() }

// DescribeStatus implements screen.Screen.
func (s *Screen) DescribeStatus(int) string {
	settings := s.search.State.Settings
	observer := settings.Observer
	return fmt.Sprintf("%s · %ss · %s", formatSceneStatus(settings.Scene), observer.FeatureLevel(), observer.Method)
}

// Help implements screen.Screen.
func (*Screen) Help() string {
	return screen.SaliencyHelp + " The ratio is the observer's trust in the task (nT) over everything else (nα). " +
		"T marks the target, S the singleton, and numbers the order of fixations. A trial is blind if T comes " +
		"before S. Capture is S coming first, and has ended where it is under 5% of trials.\n\n" +
		"In TVA, w is the share of attention that a bar gets against another (.5 is no advantage), and " +
		"C is the processing capacity in items per second. That saliency sets w is our hypothesis."
}

// SetVisible implements screen.Screen.
func (s *Screen) SetVisible(isVisible bool) {
	s.Base.SetVisible(isVisible)
	s.animationJob.Stop()
}

// Back implements screen.Screen.
func (s *Screen) Back() bool {
	switch {
	case s.isInspecting:
		s.toggleInspector()
	case s.editor.isOpen:
		s.toggleEditor()
	default:
		return false
	}
	return true
}
