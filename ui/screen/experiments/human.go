package experiments

import (
	"context"
	"fmt"
	"sync"

	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// humanTrialCount is the number of simulated trials per point of the search times.
const humanTrialCount = 1000

// humanNotes accompany the slider on the pages of human data.
var humanNotes = []string{
	"error bars: ± 1 SE",
	fmt.Sprintf("%d simulated trials a point", humanTrialCount),
	"points: people; lines: simulated",
}

// listHumanPanels returns one panel per plot of figure.NewHumanPlots.
func listHumanPanels() []panel {
	return []panel{
		newPanel("People slow down with each item, unless a feature pops out.", search.HumanConjunction),
		newPanel("The model matches people's conjunction slope near the ratio 1.", search.HumanConjunction),
		newPanel("At the ratio 1, the model overlearns unless it forgets.", search.HumanConjunction),
		newPanel("In free viewing, our link runs high, and more so on 17×17.", search.TVALuminance),
	}
}

// startHumanComparison simulates every ratio at once, so that a slider move only selects a result.
func (s *Screen) startHumanComparison() {
	if s.comparisons != nil || s.comparisonJob.IsRunning() {
		return
	}
	experiment := search.Experiment{
		Ratios: search.Ratios, TrialCount: humanTrialCount, Seed: s.workspace.Search.Settings.Seed,
	}
	s.workspace.StartJob(&s.comparisonJob, 0, func(ctx context.Context) (func(), error) {
		comparisons, err := experiment.CompareWithHumans(ctx)
		return func() { s.comparisons = comparisons }, err
	})
}

func (s *Screen) selectComparison() search.HumanComparison {
	return s.comparisons[workspace.FindRatioIndex(s.ratio)]
}

func (s *Screen) listHumanPanes() []widget.Pane {
	listPlots := sync.OnceValue(func() []figure.HumanPlot { return figure.NewHumanPlots(s.selectComparison()) })
	var panes []widget.Pane
	for i := range s.panels[simulatedPanelCount:] {
		panes = append(panes, widget.Pane{ID: firstHumanPane + widget.PaneID(i), Draw: func(f widget.Frame) {
			if s.comparisons == nil {
				f.DrawBorder(pendingTitle)
				return
			}
			s.drawHumanPanel(f, listPlots()[i])
		}})
	}
	return panes
}

// drawHumanPanel draws what was fitted below the plot, and the credit in the bottom border.
func (s *Screen) drawHumanPanel(f widget.Frame, chart figure.HumanPlot) {
	f.DrawBorder(chart.Title)
	f.DrawCaption(chart.Credit)
	c := f.Inset(1)
	note := "Fitted: " + chart.Fitted + "."
	plotHeight := c.H - len(canvas.Wrap(note, c.W))
	chart.Draw(s.motion.SelectCanvas(c.SubCanvas(0, 0, c.W, plotHeight)))
	c.PrintParagraph(plotHeight, c.DimStyle(), note)
}
