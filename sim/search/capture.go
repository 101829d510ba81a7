package search

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// MaxResidualCapture is the fraction of trials with the singleton first below which capture has ended.
const MaxResidualCapture = 0.05

// HasSingleton reports whether the sweep has points, and is of a scene with a singleton.
func (s Sweep) HasSingleton() bool { return len(s.Points) > 0 && !math.IsNaN(s.Points[0].Blind) }

// SortPoints returns a copy of the points, by ascending ratio.
func (s Sweep) SortPoints() []Point {
	return slices.SortedFunc(slices.Values(s.Points), func(a, b Point) int { return cmp.Compare(a.Ratio, b.Ratio) })
}

// FindCaptureEnd returns the lowest ratio from which capture has ended at every point. It returns 0 if that
// holds throughout, and +Inf if it does not hold at the highest ratio. The sweep must have a singleton.
func (s Sweep) FindCaptureEnd() float64 {
	end := math.Inf(1)
	for _, point := range slices.Backward(s.SortPoints()) {
		if point.SingletonFirst >= MaxResidualCapture {
			return end
		}
		end = point.Ratio
	}
	return 0
}

// DescribeCaptureEnd returns a sentence for FindCaptureEnd, or an empty string without a singleton.
func (s Sweep) DescribeCaptureEnd() string {
	if !s.HasSingleton() {
		return ""
	}
	threshold := fmt.Sprintf("%g%% of trials", 100*MaxResidualCapture)
	switch end := s.FindCaptureEnd(); {
	case end == 0:
		return "There is no capture at these ratios: the singleton is first in under " + threshold + "."
	case math.IsInf(end, 1):
		return "Capture does not end at these ratios: at the highest, the singleton is first in at least " +
			threshold + "."
	default:
		return fmt.Sprintf("Capture ends at ratio %g: from there on, the singleton is first in under %s.",
			end, threshold)
	}
}
