package race

import (
	"image"

	"overlook/ui/widget"
)

// The panes of the race's page, and from equationPane on those of the page of rates.
const (
	trialPane widget.PaneID = iota + 1
	psychometricPane
	encodingPane
	equationPane
	derivedEncodingPane
	derivedPsychometricPane
)

// minTwoPlotHeight is the height of the body from which a page has a second plot.
const minTwoPlotHeight = 30

// LayOut implements screen.Screen.
func (s *Screen) LayOut(body image.Rectangle) []widget.Page {
	return []widget.Page{s.layOutRace(body), s.layOutRates(body)}
}

func (s *Screen) layOutRace(body image.Rectangle) widget.Page {
	const psychometricPercent = 58
	panes, strip := widget.SplitTop(body, body.Dy()-raceSliderRowCount-1)
	left, right := widget.SplitLeft(panes, panes.Dx()/2)
	page := widget.Page{
		widget.NewPane(widget.NoPane, strip, s.drawRaceStrip),
		widget.NewPane(trialPane, left, s.drawTrial),
	}
	if body.Dy() < minTwoPlotHeight {
		return append(page, widget.NewPane(psychometricPane, right, s.drawPsychometric))
	}
	upper, lower := widget.SplitTop(right, right.Dy()*psychometricPercent/100)
	return append(page,
		widget.NewPane(psychometricPane, upper, s.drawPsychometric),
		widget.NewPane(encodingPane, lower, s.drawEncoding),
	)
}

func (s *Screen) layOutRates(body image.Rectangle) widget.Page {
	const equationPercent = 62
	panes, strip := widget.SplitTop(body, body.Dy()-rateSliderRowCount-1)
	left, right := widget.SplitLeft(panes, panes.Dx()*equationPercent/100)
	page := widget.Page{
		widget.NewPane(widget.NoPane, strip, s.drawRateStrip),
		widget.NewPane(equationPane, left, s.drawEquations),
	}
	if body.Dy() < minTwoPlotHeight {
		return append(page, widget.NewPane(derivedEncodingPane, right, s.drawDerivedEncoding))
	}
	return append(page,
		widget.NewPane(derivedEncodingPane, widget.SelectTile(right, 1, 2, 0), s.drawDerivedEncoding),
		widget.NewPane(derivedPsychometricPane, widget.SelectTile(right, 1, 2, 1), s.drawDerivedPsychometric),
	)
}

func (s *Screen) isOnRatesPage() bool { return s.Viewport().Focus >= equationPane }

func (s *Screen) togglePage() {
	s.stopPlayback()
	if s.isOnRatesPage() {
		s.Viewport().Focus = trialPane
	} else {
		s.Viewport().Focus = equationPane
	}
}
