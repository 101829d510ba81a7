package fitting

import (
	"image"

	"overlook/ui/screen"
	"overlook/ui/widget"
)

// The indices of the pages.
const (
	curvesPage = iota
	estimatesPage
	effectsPage
	participantsPage
	checksPage
	modelsPage
)

var pageNames = [...]string{
	curvesPage: "Curves", estimatesPage: "Estimates", effectsPage: "Effects",
	participantsPage: "Participants", checksPage: "Checks", modelsPage: "Models",
}

// panesPerPage spaces the pane IDs, so that an ID determines its page.
const panesPerPage = 100

const (
	curvesPane        widget.PaneID = curvesPage*panesPerPage + iota + 1
	firstQuantityPane               // the panes of further quantities follow
)

const (
	estimatesPane widget.PaneID = estimatesPage*panesPerPage + iota + 1
	densityPane
	tracePane
)

const (
	contrastsPane widget.PaneID = effectsPage*panesPerPage + iota + 1
	effectsPane
	differencesPane
)

const (
	participantListPane widget.PaneID = participantsPage*panesPerPage + iota + 1
	participantCurvesPane
	participantValuesPane
)

const (
	checksPane widget.PaneID = checksPage*panesPerPage + iota + 1
	auditPane
	residualsPane
)

const (
	comparisonPane widget.PaneID = modelsPage*panesPerPage + iota + 1
	modelCurvesPane
)

func (s *Screen) findPageIndex() int { return int(s.Viewport().Focus) / panesPerPage }

func (s *Screen) showPage(pageIndex int) {
	s.Viewport().Focus = widget.PaneID(pageIndex*panesPerPage + 1)
}

// LayOut implements screen.Screen. A large window adds panes to the same pages.
func (s *Screen) LayOut(body image.Rectangle) []widget.Page {
	const minLargeHeight, stripHeight = 32, 2
	isLarge := body.Dy() >= minLargeHeight
	bounds, stripBounds := widget.SplitTop(body, body.Dy()-stripHeight)
	pages := []widget.Page{
		curvesPage:       s.layOutCurves(bounds, isLarge),
		estimatesPage:    s.layOutEstimates(bounds),
		effectsPage:      s.layOutEffects(bounds, isLarge),
		participantsPage: s.layOutParticipants(bounds, isLarge),
		checksPage:       s.layOutChecks(bounds, isLarge),
		modelsPage:       s.layOutModels(bounds, isLarge),
	}
	for i := range pages {
		pages[i] = append(pages[i], widget.NewPane(widget.NoPane, stripBounds, s.drawStrip))
	}
	return pages
}

// newPane returns a pane that calls draw once the chains have started, and until then has the given title.
func (s *Screen) newPane(id widget.PaneID, title string, bounds image.Rectangle, draw func(widget.Frame)) widget.Pane {
	return widget.NewPane(id, bounds, func(f widget.Frame) {
		if s.fit.HasResult() && s.fit.Participants != nil {
			draw(f)
			return
		}
		f.DrawBorder(title)
		screen.DrawLoadingState(f.Inset(1), s.fit)
	})
}

func (s *Screen) layOutCurves(bounds image.Rectangle, isLarge bool) widget.Page {
	const curvesPercent, minDensityWidth = 59, 38
	if !isLarge {
		return widget.Page{s.newPane(curvesPane, "Curves", bounds, s.drawCurves)}
	}
	top, bottom := widget.SplitTop(bounds, bounds.Dy()*curvesPercent/100)
	page := widget.Page{s.newPane(curvesPane, "Curves", top, s.drawCurves)}
	quantities := s.listQuantities()
	paneCount := min(len(quantities), bottom.Dx()/minDensityWidth)
	firstIndex := max(0, s.quantityIndex%len(quantities)-paneCount+1)
	for i, quantity := range quantities[firstIndex:][:paneCount] {
		draw := func(f widget.Frame) { s.drawDensities(f, quantity) }
		tile := widget.SelectTile(bottom, paneCount, 1, i)
		page = append(page, s.newPane(firstQuantityPane+widget.PaneID(i), quantity.Name, tile, draw))
	}
	return page
}

func (s *Screen) layOutEstimates(bounds image.Rectangle) widget.Page {
	const minTableWidth, maxTableWidth, tablePercent, densityPercent = 48, 76, 54, 58
	left, right := widget.SplitLeft(bounds, widget.Clamp(bounds.Dx()*tablePercent/100, minTableWidth, maxTableWidth))
	top, bottom := widget.SplitTop(right, right.Dy()*densityPercent/100)
	return widget.Page{
		s.newPane(estimatesPane, "Estimates", left, s.drawEstimates),
		s.newPane(densityPane, "Posterior", top, func(f widget.Frame) { s.drawDensities(f, s.selectQuantity()) }),
		s.newPane(tracePane, "Trace", bottom, s.drawTrace),
	}
}

func (s *Screen) layOutEffects(bounds image.Rectangle, isLarge bool) widget.Page {
	const plotPercent = 60
	top, bottom := bounds, image.Rectangle{}
	if isLarge {
		top, bottom = widget.SplitTop(bounds, bounds.Dy()*plotPercent/100)
	}
	drawContrasts := func(f widget.Frame) { s.drawContrasts(f, s.selectQuantity()) }
	page := widget.Page{
		s.newPane(contrastsPane, "Contrasts", widget.SelectTile(top, 2, 1, 0), drawContrasts),
		s.newPane(effectsPane, "Effects", widget.SelectTile(top, 2, 1, 1), s.drawEffects),
	}
	if isLarge {
		page = append(page, s.newPane(differencesPane, "All differences", bottom, s.drawDifferences))
	}
	return page
}

func (s *Screen) layOutParticipants(bounds image.Rectangle, isLarge bool) widget.Page {
	const minListWidth, listPercent, curvesPercent = 31, 28, 62
	left, right := widget.SplitLeft(bounds, max(minListWidth, bounds.Dx()*listPercent/100))
	page := widget.Page{s.newPane(participantListPane, "Participants", left, s.drawParticipantList)}
	if !isLarge {
		return append(page, s.newPane(participantCurvesPane, "Curves", right, s.drawParticipantCurves))
	}
	top, bottom := widget.SplitTop(right, right.Dy()*curvesPercent/100)
	return append(page,
		s.newPane(participantCurvesPane, "Curves", top, s.drawParticipantCurves),
		s.newPane(participantValuesPane, "Parameters", bottom, s.drawParticipantValues),
	)
}

func (s *Screen) layOutChecks(bounds image.Rectangle, isLarge bool) widget.Page {
	const minTextHeight, textPercent = 20, 45
	top, bottom := bounds, image.Rectangle{}
	if isLarge {
		top, bottom = widget.SplitTop(bounds, max(minTextHeight, bounds.Dy()*textPercent/100))
	}
	page := widget.Page{
		s.newPane(checksPane, "Checks", widget.SelectTile(top, 2, 1, 0), s.drawChecks),
		s.newPane(auditPane, "Audit", widget.SelectTile(top, 2, 1, 1), s.drawAudit),
	}
	if isLarge {
		page = append(page, s.newPane(residualsPane, "Residuals", bottom, s.drawResiduals))
	}
	return page
}

func (s *Screen) layOutModels(bounds image.Rectangle, isLarge bool) widget.Page {
	const comparisonHeight = 15
	if !isLarge {
		return widget.Page{widget.NewPane(comparisonPane, bounds, s.drawComparison)}
	}
	top, bottom := widget.SplitTop(bounds, comparisonHeight)
	return widget.Page{
		widget.NewPane(comparisonPane, top, s.drawComparison),
		s.newPane(modelCurvesPane, "Curves", bottom, s.drawCurves),
	}
}
