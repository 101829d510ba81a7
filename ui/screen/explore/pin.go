package explore

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"overlook/fit"
	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/workspace"
)

// pinMark is the legend's key for the dashed lines of the pin.
const pinMark = "┄ pin"

// findPinnedSweep returns the pinned sweep, and reports whether there is one with the outcome of the current sweep.
func (s *Screen) findPinnedSweep() (sweep search.Sweep, isComparable bool) {
	pin := s.search.Pin
	if pin == nil || pin.Sweep.Points == nil {
		return search.Sweep{}, false
	}
	return pin.Sweep, pin.Sweep.HasSingleton() == s.search.Sweep.HasSingleton()
}

// listPinnedMeans returns the pinned estimates of the parameter with the given name, except a baseline's.
func (s *Screen) listPinnedMeans(name string) []fit.Estimate {
	if s.search.Pin == nil {
		return nil
	}
	means := slices.Clone(s.search.Pin.Result.SelectMeans(name))
	if len(means) == 1 {
		return means
	}
	return slices.DeleteFunc(means, func(e fit.Estimate) bool { return e.ConditionRank == fit.BaselineRank })
}

// formatPinnedMedian returns the label of the pinned posterior of the parameter with the given name, or "".
func (s *Screen) formatPinnedMedian(name string) string {
	means := s.listPinnedMeans(name)
	switch len(means) {
	case 0:
		return ""
	case 1:
		return pinMark + " " + report.RoundSummary(means[0].Summary).TrimLeadingZeros().Median
	default:
		return pinMark
	}
}

// describePin names the first respect in which the pinned settings differ from the current ones.
func describePin(pin, current workspace.SearchSettings) string {
	scene := pin.Scene
	observer := pin.Observer
	switch {
	case scene.Name != current.Scene.Name:
		return formatSceneTitle(scene.Name)
	case scene.Layout != current.Scene.Layout:
		return describeLayout(scene.Layout)
	case scene.Target != current.Scene.Target:
		return "T " + scene.Target.Describe()
	case !slices.Equal(scene.Distractors, current.Scene.Distractors):
		return scene.Describe()
	case scene.SetSize != current.Scene.SetSize:
		return fmt.Sprintf("set size %d", scene.SetSize)
	case observer.TrainingDisplayCount != current.Observer.TrainingDisplayCount:
		return fmt.Sprintf("practice %d", observer.TrainingDisplayCount)
	case observer.Memory != current.Observer.Memory:
		return "memory " + formatMemory(observer.Memory)
	case observer.Method != current.Observer.Method || pin.UsesPixels != current.UsesPixels:
		return fmt.Sprintf("%ss, %s", observer.FeatureLevel(), observer.Method)
	case scene.Singleton == nil:
		return "no singleton"
	}
	return "S " + scene.Singleton.Describe()
}

// drawPinLabel says what is pinned, and at which ratio its capture ends. A narrow row truncates the former.
func (s *Screen) drawPinLabel(row canvas.Canvas) {
	pin := s.search.Pin
	width := row.W - 1
	label := pinMark + " " + describePin(pin.Settings, s.search.Settings)
	if pin.Sweep.HasSingleton() {
		long, short := describeCaptureEnd(pin.Sweep)
		shortest := " " + strings.Replace(short, " at", "", 1)
		truncated := ansi.Truncate(label, max(canvas.Width(pinMark), width-canvas.Width(shortest)), "…")
		label = canvas.SelectFittingOrLast(width, label+": "+long, label+": "+short, truncated+shortest)
	}
	row.Print(1, 0, row.TextStyle(), label)
}

// describeCaptureEnd returns a long and a short phrase for search.Sweep.FindCaptureEnd.
func describeCaptureEnd(sweep search.Sweep) (long, short string) {
	switch end := sweep.FindCaptureEnd(); {
	case end == 0:
		return "no capture at any ratio", "never over 5%"
	case math.IsInf(end, 1):
		return "capture never ends", "never ends"
	default:
		return "capture ends at " + report.FormatRatio(end), "ends at " + report.FormatRatio(end)
	}
}
