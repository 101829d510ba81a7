package explore

import (
	"fmt"
	"image"

	"overlook/ui/canvas"
	"overlook/ui/widget"
)

// inspectorPage is one way of showing why the selected item is as salient as it is.
type inspectorPage struct {
	id   widget.PaneID
	name string
	draw func(widget.Frame) // inside the border
}

func (s *Screen) listInspectorPages() []inspectorPage {
	pages := []inspectorPage{{mapsPane, "maps", s.drawMaps}}
	hasBeliefs := !s.search.State.Observer.Method.IsAIM()
	if hasBeliefs {
		pages = append(pages, inspectorPage{beliefsPane, "beliefs", s.drawBeliefs})
	}
	if s.search.State.Settings.UsesPixels {
		pages = append(pages, inspectorPage{filtersPane, "filters", s.drawFilters})
	}
	if hasBeliefs {
		pages = append(pages, inspectorPage{numbersPane, "numbers", s.drawContributions})
	}
	return pages
}

// layOutInspector keeps the explanation and the display on every page. Neither takes the focus, so
// that tab selects the next page.
func (s *Screen) layOutInspector(body image.Rectangle) []widget.Page {
	const minTwoLineWidth, displayPercent = 100, 36
	lineCount := 3
	if body.Dx() >= minTwoLineWidth {
		lineCount = 2
	}
	sentence, rest := widget.SplitTop(body, lineCount)
	height := max(minFieldHeight, min(rest.Dy(), body.Dx()*displayPercent/200)-borderWidth+1)
	size := s.measureFieldPane(min(height, rest.Dy()-borderWidth))
	left, right := widget.SplitLeft(rest, max(size.X, 2*minFieldHeight+borderWidth))
	leftPane := widget.NewPane(widget.NoPane, left, func(f widget.Frame) { s.drawDisplayColumn(f, size.Y) })
	var pages []widget.Page
	for _, page := range s.listInspectorPages() {
		pages = append(pages, widget.Page{
			widget.NewPane(widget.NoPane, sentence, s.drawExplanation),
			leftPane,
			widget.NewPane(page.id, right, func(f widget.Frame) {
				s.drawInspectorBorder(f, page.id)
				page.draw(f)
			}),
		})
	}
	return pages
}

// drawInspectorBorder draws the title at the top, and lists the pages at the bottom.
func (s *Screen) drawInspectorBorder(f widget.Frame, currentID widget.PaneID) {
	index := s.findSelectedIndex()
	item := s.search.State.Display.Items[index]
	f.DrawBorder(fmt.Sprintf("Why is the %s %s %s?", item.Describe(), item.Role, s.formatRank(index)))
	border := f.SubCanvas(0, f.H-1, f.W-1, 1)
	x := border.Print(1, 0, f.BoldStyle(), " tab ")
	for _, page := range s.listInspectorPages() {
		label := " " + page.name + " "
		style := f.DimStyle()
		if page.id == currentID {
			label = "▸" + page.name + " "
			style = f.AccentStyle()
		}
		f.OnClick(border.SubCanvas(x, 0, canvas.Width(label), 1), func() { s.Viewport().Focus = page.id })
		x = border.Print(x, 0, style, label)
	}
}
