package race

import (
	"fmt"

	"overlook/model/display"
	"overlook/model/plaintext"
	"overlook/sim/study"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/widget"
)

var (
	eventVerbs = [study.EventCount]string{
		study.Onset: "appears", study.Offset: "vanishes", study.Flicker: "flickers",
	}
	stimulusMarks = [study.StimulusCount]string{study.Probe: "P", study.Reference: "R"}
)

func newStimulusStyle(theme *canvas.Theme, stimulus study.Stimulus) canvas.Style {
	return canvas.Style{Fg: figure.SelectStimulusStyle(stimulus).Colors(theme).Full, Bold: true}
}

// drawTrial draws the display, a meter for each stimulus, and the outcome.
func (s *Screen) drawTrial(f widget.Frame) {
	const minSpacedHeight, minThickMeterHeight = 24, 40
	titleEnd := f.DrawBorder(fmt.Sprintf("Which bar %s first?", eventVerbs[s.event]))
	f.OnClick(f.SubCanvas(0, 0, titleEnd, 1), s.selectNextEvent)
	caption := fmt.Sprintf("the paper's Exp. %d found w %.2f", s.event+1, s.event.FindPublishedWeight())
	f.DrawCaption(caption)
	f.OnClick(f.Row(f.H-1), s.selectNextEvent)

	c := f.Inset(1)
	f.OnClick(f.Inset(0), func() { s.startTrial(s.soa) })
	meterHeight := 1
	gap := 0
	if c.H >= minSpacedHeight {
		gap = 1
	}
	if c.H >= minThickMeterHeight {
		meterHeight = 2
	}
	laneHeight := gap + 1 + meterHeight
	displayHeight := max(0, c.H-study.StimulusCount*laneHeight-gap-1)
	s.drawDisplay(f.Inset(0).SubCanvas(0, 0, f.W, displayHeight))
	for stimulus := range study.Stimulus(study.StimulusCount) {
		s.drawLane(c.SubCanvas(0, displayHeight+int(stimulus)*laneHeight+gap, c.W, laneHeight-gap), stimulus)
	}
	c.Print(0, c.H-1, c.BoldStyle(), s.describeOutcome())
}

// drawDisplay sketches the paper's display at the present time: a fixation cross between a probe that
// differs from the background by 90° and a reference that does not differ.
func (s *Screen) drawDisplay(c canvas.Canvas) {
	const backgroundAngle, probeAngle, minItemHeight, maxItemHeight, targetRowCount = 45, -45, 2, 5, 7
	c.Clear(c.DisplayBackground)
	itemHeight := widget.Clamp(c.H/targetRowCount, minItemHeight, maxItemHeight)
	if itemHeight == minItemHeight && c.H >= 3*(minItemHeight+1) {
		itemHeight++
	}
	roundDownToOdd := func(count int) int { return count - 1 + count%2 }
	columnCount, rowCount := roundDownToOdd(c.W/(2*itemHeight)), roundDownToOdd(c.H/itemHeight)
	if columnCount < 3 || rowCount < 1 {
		return
	}
	width, height := 2*itemHeight*columnCount, itemHeight*rowCount
	field := c.SubCanvas((c.W-width)/2, (c.H-height)/2, width, height)
	centerIndex := columnCount * rowCount / 2
	eccentricity := (columnCount + 1) / 4
	for i := range columnCount * rowCount {
		item := widget.CropTile(field, columnCount, rowCount, i)
		switch i {
		case centerIndex:
			item.Set(item.W/2, item.H/2, '+', canvas.Style{Fg: c.White, Bold: true})
		case centerIndex - eccentricity:
			s.drawStimulus(item, study.Probe, probeAngle, c.Hues[int(display.Blue)])
		case centerIndex + eccentricity:
			s.drawStimulus(item, study.Reference, backgroundAngle, c.InactiveBar)
		default:
			item.DrawBar(backgroundAngle, c.InactiveBar)
		}
	}
}

func (s *Screen) drawStimulus(c canvas.Canvas, stimulus study.Stimulus, angle float64, color canvas.Color) {
	c.Clear(c.SelectionBackground)
	if s.event.IsVisible(s.clock - s.race.Encodings[stimulus].EventTime) {
		c.DrawBar(angle, color)
	}
	markX := 0 // a corner that the bar leaves free
	if angle < 0 {
		markX = c.W - 1
	}
	c.Print(markX, 0, canvas.Style{Fg: c.White, Bold: true}, stimulusMarks[stimulus])
}

// drawLane draws a stimulus's name and state above its meter. Both meters stop when the winner's is full.
func (s *Screen) drawLane(c canvas.Canvas, stimulus study.Stimulus) {
	encoding := s.race.Encodings[stimulus]
	style := newStimulusStyle(c.Theme, stimulus)
	nameEnd := c.Print(0, 0, style, stimulusMarks[stimulus]+" "+stimulus.String())
	state := fmt.Sprintf("starts at %.0f ms", encoding.StartTime)
	winner := s.race.FindWinner()
	winningTime := s.race.Encodings[winner].FinishTime
	switch {
	case s.clock >= winningTime && stimulus == winner:
		state = fmt.Sprintf("at %.0f ms", winningTime)
		c.Print(nameEnd+1, 0, c.AccentStyle(), "★ encoded")
	case s.clock >= winningTime:
		state = fmt.Sprintf("%.0f ms behind", s.race.ComputeMargin())
	case s.clock >= encoding.StartTime:
		state = fmt.Sprintf("racing at %.0f Hz", s.log.Observer.ComputeRates()[stimulus])
	}
	c.PrintRight(c.W, 0, c.DimStyle(), state)
	c.SubCanvas(0, 1, c.W, c.H-1).DrawMeter(encoding.ComputeProgress(min(s.clock, winningTime)), style.Fg)
}

func (s *Screen) describeOutcome() string {
	switch {
	case s.phase == preparedPhase:
		return "Press n, or click, for one trial."
	case s.phase == runningPhase:
		return "Slow motion: " + plaintext.FormatFixed(s.clock, 0) + " ms"
	case s.race.IsGuess:
		return fmt.Sprintf("Within δ: guessed “%s first”.", s.race.Response)
	default:
		return fmt.Sprintf("Judged “%s first”.", s.race.Response)
	}
}
