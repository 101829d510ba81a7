package screen

import (
	"strconv"
	"time"

	"overlook/model/saliency"
	"overlook/ui/canvas"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Playback steps through a scanpath.
type Playback struct {
	ShownCount, FixationCount int
	// PlayedCount is the number of fixations after which playing stops. Stepping can go further.
	PlayedCount int
	// Heatmap is the one from which the latest shown fixation was chosen.
	Heatmap saliency.Map

	workspace      *workspace.Workspace
	job            workspace.Job
	computeHeatmap func(fixationCount int) saliency.Map
}

// PlaybackKeys control a Playback.
var PlaybackKeys = struct{ Arrows, Play, Step widget.Key }{
	Arrows: widget.Key{
		Groups: widget.VerticalArrows, Label: "↑↓", Summary: "saccade", Help: "previous or next saccade",
	},
	Play: widget.NewKey("space", "play", "play or pause the saccades"),
	Step: widget.Key{
		Groups: widget.Pair("p", "n"), Label: "p/n", Summary: "saccade", Help: "previous or next saccade",
	},
}

// NewPlayback returns a playback without a scanpath.
func NewPlayback(w *workspace.Workspace) *Playback { return &Playback{workspace: w} }

// Reset shows the first shownCount fixations of a new scanpath, over a heatmap without inhibition.
// computeHeatmap returns the heatmap that remains after a number of fixations.
func (p *Playback) Reset(fixationCount, shownCount int, computeHeatmap func(fixationCount int) saliency.Map) {
	p.job.Stop()
	p.FixationCount = fixationCount
	p.ShownCount = min(shownCount, fixationCount)
	p.computeHeatmap = computeHeatmap
	p.PlayedCount = fixationCount
	p.Heatmap = computeHeatmap(0)
}

func (p *Playback) seek(shownCount int) {
	p.ShownCount = widget.Clamp(shownCount, 0, p.FixationCount)
	if p.computeHeatmap != nil {
		p.Heatmap = p.computeHeatmap(max(0, p.ShownCount-1))
	}
}

// Step stops playing, and moves by the given number of fixations.
func (p *Playback) Step(fixationCount int) {
	p.job.Stop()
	p.seek(p.ShownCount + fixationCount)
}

// Toggle plays the scanpath from its start, or stops playing.
func (p *Playback) Toggle() {
	if p.job.IsRunning() {
		p.job.Stop()
		return
	}
	p.ShownCount = 0
	p.playNext()
}

func (p *Playback) playNext() {
	const dwellTime = 450 * time.Millisecond
	p.seek(p.ShownCount + 1)
	if p.ShownCount < min(p.PlayedCount, p.FixationCount) {
		p.workspace.Schedule(&p.job, dwellTime, p.playNext)
	}
}

// DrawList draws a numbered list that keeps the present fixation in view. drawRow fills the rest of a row.
func (p *Playback) DrawList(f widget.Frame, drawRow func(row canvas.Canvas, index int, style canvas.Style)) {
	const minDigitCount, paddingWidth = 2, 2
	numberWidth := max(minDigitCount, len(strconv.Itoa(p.FixationCount))) + paddingWidth
	c := f.Inset(0)
	upcomingCount := widget.Clamp(c.H-2, 0, 1) // the previous fixation matters more than the next
	first := widget.Clamp(p.ShownCount-c.H+upcomingCount, 0, p.FixationCount-c.H)
	for i := first; i < min(p.FixationCount, first+c.H); i++ {
		row := c.Row(i - first)
		style := c.DimStyle()
		if i < p.ShownCount {
			style = c.TextStyle()
		}
		if i == p.ShownCount-1 {
			row.Clear(c.Panel)
			row.Set(0, 0, '▸', c.AccentStyle())
		}
		row.PrintRight(numberWidth-1, 0, style, strconv.Itoa(i+1))
		drawRow(row.SubCanvas(numberWidth, 0, row.W-numberWidth, 1), i, style)
		f.OnClick(row, func() { p.Step(i + 1 - p.ShownCount) })
	}
}
