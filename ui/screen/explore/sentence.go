package explore

import (
	"strings"

	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// drawSentence says what happened in the trial.
func (s *Screen) drawSentence(f widget.Frame) {
	const minAbbreviatedWidth = 79 // a narrower window wraps or cuts the sentence anyway
	const hint = "Hold → to raise the ratio."
	trial := s.search.Trial
	style := f.BoldStyle()
	if trial.IsBlind() {
		style = f.AccentStyle()
	}
	c := f.SubCanvas(1, 0, f.W-1, f.H)
	text := report.DescribeTrial(trial)
	if canvas.Width(text) > c.W && c.W >= minAbbreviatedWidth {
		text = strings.Replace(text, "at fixation", "at", 1)
	}
	c.PrintParagraph(0, style, text)
	canTurnBlind := !s.editor.isOpen && !trial.IsBlind() && s.search.Ratio < s.search.State.Crossover
	if canTurnBlind && s.sliders.Selected() == ratioSliderIndex && canvas.Width(text+hint)+2 <= c.W {
		c.PrintRight(c.W-1, 0, c.DimStyle(), hint)
	}
}
