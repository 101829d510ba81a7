package explorer

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// Window sizes in cells.
const (
	minFullWidth, minFullHeight = 80, 24 // below which panes show one at a time
	minStripHeight              = 16     // below which a single pane takes the strip's rows too
)

// layOutPages lays out the visible screen between the header and the tour's box or the footer.
func (m *Model) layOutPages() []widget.Page {
	width, height := m.size.X, m.size.Y-m.measureTourHeight()
	body := image.Rect(0, 1, max(width, minFullWidth), max(height, minFullHeight)-1)
	pages := m.currentScreen().LayOut(body)
	if !m.isEnlarged && width >= minFullWidth && height >= minFullHeight {
		return pages
	}
	body = image.Rect(0, 1, width, max(1, height-1))
	pages = widget.SplitIntoSinglePanes(pages, body, height >= minStripHeight)
	if m.tour.isActive() && !m.isEnlarged && width >= minFullWidth {
		return m.pairTourPanes(pages)
	}
	return pages
}

// findRegions returns the input regions of the present state. They do not depend on graphics.
func (m *Model) findRegions() *widget.Regions {
	return m.render(canvas.New(m.size.X, m.size.Y, m.theme))
}

// render draws the window, and returns its input regions. It changes no state.
func (m *Model) render(window canvas.Canvas) *widget.Regions {
	regions := new(widget.Regions)
	pages := m.layOutPages()
	viewport := m.currentScreen().Viewport()
	page := pages[viewport.FindPage(pages)]
	viewport.DrawPage(window, page, regions)
	m.drawFooter(window.Row(window.H-1), regions)
	m.drawHeader(window.Row(0), regions, pages)
	if m.tour.isActive() {
		m.drawTour(window, regions)
	}
	if m.workspace.Dialog.IsOpen() {
		m.workspace.Dialog.Draw(window, regions)
	}
	return regions
}

func (m *Model) drawHeader(c canvas.Canvas, regions *widget.Regions, pages []widget.Page) {
	const minStatusWidth, minSpacedWidth = 13, 140
	c.Clear(c.Panel)
	x := 0
	for i, definition := range tabDefinitions {
		style := c.DimStyle()
		start := x
		if i == m.screenIndex {
			style = c.AccentStyle()
			style.Reverse = c.Depth == canvas.NoColor
		}
		label := fmt.Sprintf(" %d %s ", i+1, definition.name)
		if i != m.screenIndex && c.W < minFullWidth { // which leaves room for the page and the status
			label = fmt.Sprintf(" %d ", i+1)
		}
		x = c.Print(x, 0, style, label)
		regions.OnClick(c.SubCanvas(start, 0, x-start, 1), func() { m.showScreen(i) })
		if c.W >= minSpacedWidth {
			x++
		}
	}
	viewport := m.currentScreen().Viewport()
	end := c.W - 1
	pageIndex := viewport.FindPage(pages)
	if label := fmt.Sprintf("tab: page %d/%d", pageIndex+1, len(pages)); len(pages) > 1 && x+len(label) < end {
		end = c.PrintRight(end, 0, c.AccentStyle(), label)
		regions.OnClick(c.SubCanvas(end, 0, len(label), 1), func() {
			viewport.Focus = widget.ListFocusOrder(pages[(pageIndex+1)%len(pages):])[0]
		})
		end -= 2
	}
	if status := c.SubCanvas(x+1, 0, max(0, end-x-1), 1); status.W >= minStatusWidth {
		text := m.currentScreen().DescribeStatus(status.W)
		status.PrintRight(status.W, 0, c.DimStyle(), shortenStatus(text, status.W))
	}
}

// shortenStatus drops the last items of status until it fits into width, but keeps the first.
func shortenStatus(status string, width int) string {
	const separator = " · "
	for canvas.Width(status) > width && strings.Contains(status, separator) {
		status = status[:strings.LastIndex(status, separator)]
	}
	return status
}

// footerGap is the number of cells between two bindings of the footer.
const footerGap = 2

// fitFooter drops whole bindings until the rest fit into width. The last few go last.
func fitFooter(bindings widget.Bindings, width int) widget.Bindings {
	const reservedCount = 4
	bindings = slices.DeleteFunc(bindings, func(b widget.Binding) bool { return b.Summary == "" })
	measure := func() int {
		total := 0
		for _, binding := range bindings {
			total += canvas.Width(binding.Label+" "+binding.Summary) + footerGap
		}
		return total
	}
	for len(bindings) > 0 && measure() > width {
		index := max(0, len(bindings)-reservedCount-1)
		if index == 0 && len(bindings) >= reservedCount { // the screen's first key is worth more than saving
			index = 1
		}
		bindings = slices.Delete(bindings, index, index+1)
	}
	return bindings
}

func (m *Model) drawFooter(c canvas.Canvas, regions *widget.Regions) {
	x := 1
	for _, binding := range fitFooter(m.listBindings(), c.W) {
		start := x
		x = c.Print(x, 0, c.BoldStyle(), binding.Label)
		x = c.Print(x+1, 0, c.DimStyle(), binding.Summary)
		regions.OnClick(c.SubCanvas(start, 0, x-start, 1), func() { binding.Run(len(binding.Groups) - 1) })
		x += footerGap
	}
}
