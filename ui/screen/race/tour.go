package race

import (
	"overlook/sim/study"
	"overlook/ui/screen"
)

// ListTourSteps implements screen.Screen.
func (s *Screen) ListTourSteps() []screen.TourStep {
	return []screen.TourStep{
		s.newTourStep(screen.TourStep{
			Title: "Attention as a race", Pane: trialPane,
			Text: "The Theory of Visual Attention, TVA, measures attention. Two bars flicker almost together, " +
				"and race to be seen first. They share a capacity C, and the probe gets the share w of it.",
			Start: func() { s.startTrial(s.soa) },
		}),
		s.newTourStep(screen.TourStep{
			Title: "From trials to a curve", Pane: psychometricPane,
			Text: "Each trial asks which came first, at some delay, the SOA. The answers pile up on a curve: " +
				"w shifts it, and C makes it steeper. So the curve reveals both.",
			Start: func() {
				for range animatedTrialCount {
					s.log.RecordRace(s.log.Observer.RunRace(s.soa, s.rng))
				}
				s.togglePlayback()
			},
		}),
		s.newTourStep(screen.TourStep{
			Title: "Where w comes from", Pane: equationPane,
			Text: "TVA derives w from the evidence η that a bar has a feature, and that feature's pertinence π. " +
				"As the odd tilt gains pertinence, the probe gains weight and speed.",
			Start: func() {
				const maxPertinence = 1
				s.rateInputs.Pertinence[0] = s.rateInputs.Pertinence[1]
				screen.AnimateSlider(s.workspace, &s.tourJob, &s.rateSliders, firstPertinenceIndex, maxPertinence)
			},
		}),
	}
}

// newTourStep makes step start from the defaults, and restore the user's settings and trials when it stops.
func (s *Screen) newTourStep(step screen.TourStep) screen.TourStep {
	start := step.Start
	var restore func()
	step.Chapter = screen.RaceChapter
	step.Start = func() {
		s.stopJobs()
		log := s.log
		event := s.event
		rateInputs := s.rateInputs
		restore = func() {
			s.log = log
			s.event = event
			s.rateInputs = rateInputs
			s.prepareTrial()
		}
		s.event = study.Flicker
		s.rateInputs = defaultRateInputs
		s.setObserver(defaultObserver)
		start()
	}
	step.Stop = func() {
		s.stopJobs()
		restore()
		s.Viewport().Focus = trialPane
	}
	return step
}
