package experiments

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"overlook/ui/figure"
	"overlook/ui/plot"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// The panes of the first panel, and of the first with human data. The panes of the others follow.
const (
	firstPanelPane widget.PaneID = 1
	firstHumanPane               = firstPanelPane + simulatedPanelCount
)

// pendingTitle is the title of a pane whose results are being simulated.
const pendingTitle = "simulating…"

// LayOut implements screen.Screen. The tasks, the predictions and the human data each take as many pages as the
// window needs.
func (s *Screen) LayOut(body image.Rectangle) []widget.Page {
	const stripHeight, simulatedColumnCount, humanColumnCount = 3, 3, 2
	grid, strip := widget.SplitTop(body, body.Dy()-stripHeight)
	panes := s.listSimulatedPanes()
	pages := slices.Concat(
		arrangePanes(grid, panes[:taskCount], simulatedColumnCount),
		arrangePanes(grid, panes[taskCount:], simulatedColumnCount),
		arrangePanes(grid, s.listHumanPanes(), humanColumnCount),
	)
	for i := range pages {
		pages[i] = append(pages[i], widget.NewPane(widget.NoPane, strip, s.drawStrip))
	}
	return pages
}

func (s *Screen) listSimulatedPanes() []widget.Pane {
	listPlots := sync.OnceValue(func() []plot.Plot {
		return figure.NewTaskSuitePlots(s.results[workspace.FindRatioIndex(s.ratio)])
	})
	var panes []widget.Pane
	for i := range simulatedPanelCount {
		panes = append(panes, widget.Pane{ID: firstPanelPane + widget.PaneID(i), Draw: func(f widget.Frame) {
			if s.results == nil {
				f.DrawBorder(pendingTitle)
				return
			}
			s.drawPanel(f, &s.panels[i], listPlots()[i])
		}})
	}
	return panes
}

// arrangePanes spreads panes over pages, each of which fills bounds.
func arrangePanes(bounds image.Rectangle, panes []widget.Pane, maxColumnCount int) []widget.Page {
	const minPaneWidth, minPaneHeight, maxRowCount = 39, 17, 2
	columnCount := widget.Clamp(bounds.Dx()/minPaneWidth, 1, maxColumnCount)
	rowCount := widget.Clamp(bounds.Dy()/minPaneHeight, 1, maxRowCount)
	var pages []widget.Page
	for page := range slices.Chunk(panes, columnCount*rowCount) {
		rows := slices.Collect(slices.Chunk(page, columnCount))
		for rowIndex, row := range rows {
			for i := range row {
				row[i].Bounds = widget.SelectTile(widget.SelectTile(bounds, 1, len(rows), rowIndex), len(row), 1, i)
			}
		}
		pages = append(pages, page)
	}
	return pages
}

// drawStrip draws the focused panel's claim above the slider.
func (s *Screen) drawStrip(f widget.Frame) {
	const nameWidth, maxWidth, noteMargin = 5, 76, 2
	c := f.SubCanvas(1, 0, f.W-2, f.H)
	claimEnd := c.Print(1, 0, c.BoldStyle(), s.getFocusedPanel().claim)
	slider := c.SubCanvas(0, 1, maxWidth, c.H)
	track := s.sliders.Draw(f.Regions, slider, 0, nameWidth)
	figure.RatioAxis.DrawTicks(track.Row(1), c.DimStyle())
	notes := []string{
		"error bars: 95%",
		fmt.Sprintf("%d simulated trials a point", trialCount),
		fmt.Sprintf("after %d displays of practice", s.observer.TrainingDisplayCount),
	}
	if s.isHumanDataFocused() {
		notes = humanNotes
	}
	for y, note := range notes {
		start := slider.W
		if y == 0 {
			start = claimEnd
		}
		if start+noteMargin+len(note) <= c.W {
			c.PrintRight(c.W, y, c.DimStyle(), note)
		}
	}
}
