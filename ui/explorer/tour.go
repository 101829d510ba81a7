package explorer

import (
	"cmp"
	"fmt"
	"slices"

	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// tour is the guided tour, assembled from the screens' steps.
type tour struct {
	steps     []tourStep
	stepIndex int // noTourStep unless the tour is active
	// before holds what the tour replaces with its own scene and data.
	before workspace.Snapshot
}

const noTourStep = -1

type tourStep struct {
	screen.TourStep
	screenIndex int
}

func newTour(screens []screen.Screen) tour {
	t := tour{stepIndex: noTourStep}
	for screenIndex, s := range screens {
		for _, step := range s.ListTourSteps() {
			t.steps = append(t.steps, tourStep{step, screenIndex})
		}
	}
	slices.SortStableFunc(t.steps, func(a, b tourStep) int { return cmp.Compare(a.Chapter, b.Chapter) })
	return t
}

func (t *tour) isActive() bool { return t.stepIndex != noTourStep }

// stopStep ends what the present step began, if there is one.
func (t *tour) stopStep() {
	if t.isActive() && t.steps[t.stepIndex].Stop != nil {
		t.steps[t.stepIndex].Stop()
	}
}

func (m *Model) startTour() {
	if !m.tour.isActive() {
		m.tour.before = m.workspace.TakeSnapshot()
	}
	m.showTourStep(0)
}

func (m *Model) moveTour(direction int) {
	if next := m.tour.stepIndex + direction; next < len(m.tour.steps) {
		m.showTourStep(max(0, next))
		return
	}
	m.endTour()
}

func (m *Model) showTourStep(index int) {
	m.tour.stopStep()
	m.tour.stepIndex = index
	step := m.tour.steps[index]
	m.showScreen(step.screenIndex)
	step.Start()
	m.focusPane(step.Pane)
}

// endTour gives the user back their scene, ratio and data.
func (m *Model) endTour() {
	m.tour.stopStep()
	m.tour.stepIndex = noTourStep
	m.workspace.Restore(m.tour.before)
	m.currentScreen().SetVisible(true)
}

// maxTourWidth keeps the lines of a step short enough to read.
const maxTourWidth = 120

// measureTourHeight returns the number of rows of the tour's box, which is the same for every step so
// that the layout stays still.
func (m *Model) measureTourHeight() int {
	if !m.tour.isActive() {
		return 0
	}
	lineCount := 0
	for _, step := range m.tour.steps {
		lineCount = max(lineCount, len(canvas.Wrap(step.Text, min(m.size.X, maxTourWidth)-widget.BorderSize.X)))
	}
	return lineCount + widget.BorderSize.Y
}

// pairTourPanes shows the step's second pane beside its first, where each has a page of its own.
func (m *Model) pairTourPanes(pages []widget.Page) []widget.Page {
	step := m.tour.steps[m.tour.stepIndex]
	findPage := func(id widget.PaneID) int {
		return slices.IndexFunc(pages, func(page widget.Page) bool { return page[0].ID == id })
	}
	firstIndex, secondIndex := findPage(step.Pane), findPage(step.SecondPane)
	if step.screenIndex != m.screenIndex || firstIndex < 0 || secondIndex < 0 {
		return pages
	}
	first, second := &pages[firstIndex][0], pages[secondIndex][0]
	first.Bounds, second.Bounds = widget.SplitLeft(first.Bounds, first.Bounds.Dx()/2)
	pages[firstIndex] = append(pages[firstIndex], second)
	return slices.Delete(pages, secondIndex, secondIndex+1)
}

// drawTour draws the box above the footer, in rows that the screen has left free.
func (m *Model) drawTour(window canvas.Canvas, regions *widget.Regions) {
	step := m.tour.steps[m.tour.stepIndex]
	width, height := min(window.W, maxTourWidth), m.measureTourHeight()
	box := window.SubCanvas((window.W-width)/2, window.H-1-height, width, height)
	title := fmt.Sprintf("%d/%d %s", m.tour.stepIndex+1, len(m.tour.steps), step.Title)
	widget.DrawBox(box, title, "enter goes on · esc ends").PrintParagraph(0, box.TextStyle(), step.Text)
	regions.OnClick(box, func() { m.moveTour(1) })
}
