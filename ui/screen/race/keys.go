package race

import (
	"overlook/ui/canvas"
	"overlook/ui/widget"
)

var keys = struct{ play, runOne, event, weight, fit, clear, ratesPage, racePage, useRates, resetRates widget.Key }{
	play:       widget.NewKey("space", "play", "run trials at every SOA, or pause"),
	runOne:     widget.NewKey("n", "one trial", "run one trial at the slider's SOA"),
	event:      widget.NewKey("e", "event", "the bars appear, vanish or flicker"),
	weight:     widget.NewKey("w", "from Explore", "take w from the singleton on Explore"),
	fit:        widget.NewKey("f", "fit", "send the trials to Fit"),
	clear:      widget.NewKey("r", "clear", "clear the trials"),
	ratesPage:  widget.NewKey("v", "rates", "derive w and the rates from η, π and β"),
	racePage:   widget.NewKey("v", "race", "back to the race"),
	useRates:   widget.NewKey("u", "use in the race", "race with the derived w and C"),
	resetRates: widget.NewKey("r", "reset", "reset η, π and β"),
}

// ListBindings implements screen.Screen.
func (s *Screen) ListBindings() widget.Bindings {
	if s.isOnRatesPage() {
		return append(s.rateSliders.BindMovement(),
			s.rateSliders.BindSelection(),
			keys.useRates.Bind(s.takeDerivedRates),
			keys.racePage.Bind(s.togglePage),
			keys.resetRates.Bind(func() { s.rateInputs = defaultRateInputs }),
		)
	}
	return append(s.raceSliders.BindMovement(),
		s.raceSliders.BindSelection(),
		keys.play.Bind(s.togglePlayback),
		keys.runOne.Bind(func() { s.startTrial(s.soa) }),
		keys.clear.Bind(s.clearTrials),
		keys.event.Bind(s.selectNextEvent),
		keys.weight.Bind(s.takeSingletonWeight),
		keys.fit.Bind(s.sendTrialsToFit),
		keys.ratesPage.Bind(s.togglePage),
	)
}

// drawButtons draws bindings as clickable labels in one row, as far as they fit.
func drawButtons(regions *widget.Regions, row canvas.Canvas, bindings ...widget.Binding) {
	const gap = 2
	x := 0
	for _, binding := range bindings {
		width := canvas.Width(binding.Label + " " + binding.Summary)
		button := row.SubCanvas(x, 0, width, 1)
		if button.W < width {
			return
		}
		labelEnd := button.Print(0, 0, row.AccentStyle(), binding.Label)
		button.Print(labelEnd+1, 0, row.DimStyle(), binding.Summary)
		regions.OnClick(button, func() { binding.Run(0) })
		x += button.W + gap
	}
}
