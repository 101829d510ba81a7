package photo

import (
	"fmt"

	"overlook/sim/search"
	"overlook/ui/figure"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// drawStrip draws the ratio's slider, its ticks, and the sentence.
func (s *Screen) drawStrip(f widget.Frame) {
	const name, sentenceRow = "ratio", 2
	c := f.SubCanvas(1, 0, f.W-2, f.H)
	track := s.sliders.Draw(f.Regions, c, 0, len(name))
	figure.RatioAxis.DrawTicks(track.Row(1), c.DimStyle())
	c.PrintParagraph(sentenceRow, c.TextStyle(), s.describeState())
}

// describeState returns what has happened, and what to do next.
func (s *Screen) describeState() string {
	switch {
	case s.isEditingBox:
		return "Move the box onto an object with the arrows, size it with - and +, and press enter."
	case s.search.Trial == nil || s.search.IsBusy():
		return "Computing the map…"
	case s.search.Target == nil:
		return "Free viewing: the eyes go to what stands out. To search for an object, drag a box around it or press b."
	}
	return s.describeOutcome() + " " + s.describeCause()
}

func (s *Screen) describeOutcome() string {
	trial := s.search.Trial
	target := s.search.Target
	switch {
	case len(trial.Scanpath) == 0:
		return "Nothing stands out."
	case target.HasPosition():
		return report.DescribeTargetRank(trial.TargetRank, len(trial.Scanpath))
	}
	first := s.search.MapToOriginal(trial.Scanpath[0])
	return fmt.Sprintf("For the target of %s, the eyes go first to %d, %d.",
		formatFileName(target.Path), first.X, first.Y)
}

func (s *Screen) describeCause() string {
	settings := s.search.Settings
	switch {
	case settings.Method != search.Unified:
		return fmt.Sprintf("The method %s ignores the ratio: m picks another.", settings.Method)
	case s.search.Trial.TargetRank == 1 && settings.Ratio < 1:
		return "It stands out even at this low ratio."
	case s.search.Trial.TargetRank == 1:
		return "The task outweighs what stands out. ← returns to free viewing."
	case !s.search.Target.HasPosition():
		return "The higher the ratio, the more the match counts."
	case settings.Ratio == search.MaxSweepRatio:
		return "Other regions match its mean features too: try another box."
	}
	return "What stands out still draws the eyes: raise the ratio with →."
}
