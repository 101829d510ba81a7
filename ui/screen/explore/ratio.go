package explore

import (
	"cmp"
	"math"

	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// Sizes in cells.
const (
	axisMargin      = 5 // left of the ratio's track
	sliderNameWidth = 8
)

// arrowHint labels the ratio's track while its slider is selected.
const arrowHint = "▸ ←→"

// drawRatio draws, from the bottom up, the other sliders, the ratio's ticks and track, and the curves.
func (s *Screen) drawRatio(f widget.Frame) {
	const axisRowCount, minCurvesHeight = 2, 7
	c := f.SubCanvas(1, 1, f.W-borderWidth-1, f.H-borderWidth)
	otherCount := len(s.listSliders()) - 1
	trackY := c.H - axisRowCount - otherCount
	if trackY < minCurvesHeight {
		s.drawShortRatio(f, c)
		return
	}
	s.drawRatioBorder(f, f.W)
	if notes := s.listCrossoverNotes(); notes != nil {
		f.DrawCaption(canvas.SelectFitting(f.W-widget.CaptionMargin, notes...))
	}
	s.drawSweep(f.Regions, c.SubCanvas(0, 0, c.W, trackY))
	s.drawRatioTrack(f.Regions, c.Row(trackY), &s.sliders, arrowHint)
	figure.RatioAxis.DrawTicks(cropCurveField(c.Row(trackY+1)), c.DimStyle())
	for i := range otherCount {
		s.sliders.Draw(f.Regions, c.Row(trackY+axisRowCount+i), i+1, sliderNameWidth)
	}
}

// listCrossoverNotes describes the current display's crossover, from the longest text on. A note has the
// track's ◆ only if the track does. There are no notes where the ratio has no effect.
func (s *Screen) listCrossoverNotes() []string {
	crossover := s.search.State.Crossover
	description := report.DescribeCrossover(crossover)
	switch {
	case description == "":
		return nil
	case s.hasCrossover():
		short := "flips at " + report.FormatRatio(crossover)
		return []string{"◆ this display " + description, "◆ this display " + short, "◆ " + short}
	case crossover == 0:
		return []string{"this one display " + description, "this display: always blind"}
	}
	return []string{"this one display " + description, "this display: never flips"}
}

// drawShortRatio moves the crossover and the ticks into the border. Another slider gets a row of c
// only while it is selected.
func (s *Screen) drawShortRatio(f widget.Frame, c canvas.Canvas) {
	const reservedWidth = 31 // for the title "Task trust nT/nα", the ratio, and the note's spaces
	var note string
	if notes := s.listCrossoverNotes(); notes != nil {
		note = " " + canvas.SelectFittingOrLast(f.W-reservedWidth, notes...) + " "
	}
	titleEnd := s.drawRatioBorder(f, f.W-canvas.Width(note))
	if titleEnd+canvas.Width(note) < f.W {
		f.PrintRight(f.W-1, 0, f.DimStyle(), note)
	}
	top := 0
	if selected := s.sliders.Selected(); selected != ratioSliderIndex {
		s.sliders.Draw(f.Regions, c.Row(0), selected, sliderNameWidth)
		top++
	}
	s.drawSweep(f.Regions, c.SubCanvas(0, top, c.W, max(0, c.H-1-top)))
	s.drawRatioTrack(f.Regions, c.Row(c.H-1), &s.sliders, arrowHint)
	f.SubCanvas(axisMargin, f.H-1, c.W-axisMargin+2, 1).Clear(0)
	figure.RatioAxis.DrawTicks(cropCurveField(f.SubCanvas(1, f.H-1, c.W, 1)), c.DimStyle())
}

// drawRatioBorder fits the title and the ratio into width, and returns the x after them.
func (s *Screen) drawRatioBorder(f widget.Frame, width int) int {
	const reservedWidth = 13 // for the longest value, the corners and the spaces
	title := canvas.SelectFitting(width-reservedWidth,
		"Trust in the task over all else, nT/nα", "Trust in the task, nT/nα", "Task trust nT/nα")
	titleEnd := f.DrawBorder(cmp.Or(title, "nT/nα"))
	return f.SubCanvas(0, 0, f.W-1, 1).Print(titleEnd, 0, f.AccentStyle(), "= "+report.FormatRatio(s.search.Ratio)+" ")
}

// hasCrossover reports whether the display turns blind at some positive, finite ratio.
func (s *Screen) hasCrossover() bool {
	return s.search.State.Crossover > 0 && !math.IsInf(s.search.State.Crossover, 0)
}

// drawRatioTrack draws the first of sliders, which is the ratio, and marks the display's crossover on it.
// label shows while that slider is selected.
func (s *Screen) drawRatioTrack(regions *widget.Regions, row canvas.Canvas, sliders *widget.SliderGroup, label string) {
	track := cropCurveField(row)
	sliders.DrawTrack(regions, track, ratioSliderIndex)
	if sliders.Selected() == ratioSliderIndex {
		row.Print(0, 0, row.AccentStyle(), label)
	}
	if !s.hasCrossover() {
		return
	}
	x := figure.RatioAxis.Column(s.search.State.Crossover, track.W)
	if x != figure.RatioAxis.Column(s.search.Ratio, track.W) {
		track.Set(x, 0, '◆', row.TextStyle())
	}
}
