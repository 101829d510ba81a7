package chains

import (
	"fmt"

	"overlook/fit"
	"overlook/ui/canvas"
	"overlook/ui/report"
	"overlook/ui/screen"
)

// The meanings of the terms, for the strip, the help and the tour.
const (
	warmupText     = "In warm-up the chains leave their starts and tune their steps; those steps are thrown away."
	rHatText       = "R-hat compares the chains with each other. It falls to 1 as they agree, and must not exceed 1.01."
	essText        = "ESS, the effective sample size, is how many independent draws the chains are worth."
	divergenceText = "A divergence is a trajectory that flew off, " +
		"because its steps were too large for the posterior's shape."
)

// describeStatus says what the run is doing, in at most 58 cells, the width of a small window.
func (s *Screen) describeStatus(theme *canvas.Theme) (string, canvas.Style) {
	// Before this many draws, poor diagnostics are no sign of failure.
	const minJudgedDrawCount, maxHealthyRHat = 100, 1.1
	result := s.run.Result
	warning := canvas.Style{Fg: theme.Warning, Bold: true}
	status := result.Sampler
	isFailing := status.DrawCount >= minJudgedDrawCount && !(s.selectDiagnosedEstimate().RHat <= maxHealthyRHat)
	isFailing = isFailing || status.IsDone && !result.IsConverged
	switch {
	case status.DrawCount == 0:
		const format = "Warm-up, step %d of %d: these steps are not kept."
		return fmt.Sprintf(format, status.StepCount, status.WarmupStepCount), theme.BoldStyle()
	case result.ComputeDivergenceRate() > fit.MaxDivergenceRate:
		return fmt.Sprintf("Failing: %s of trajectories diverge. Steps are too large.",
			report.FormatPercent(result.ComputeDivergenceRate(), 0)), warning
	case isFailing && s.stepSizeFactor > 1:
		return "Failing: large steps are rejected, so the chains stick.", warning
	case isFailing:
		return "Failing: the chains crawl. R-hat is high, or ESS is low.", warning
	case status.IsDone:
		return "Converged: the chains agree. The slider makes them fail.", canvas.Style{Fg: theme.Good.Full, Bold: true}
	default:
		return "Sampling: each accepted trajectory ends in a new draw.", theme.BoldStyle()
	}
}

// explainFocus says what the focused pane shows.
func (s *Screen) explainFocus() string {
	result := s.run.Result
	switch s.Viewport().Focus {
	case rHatPane:
		return rHatText
	case essPane:
		return fmt.Sprintf("%s It must reach %.0f.", essText, result.Sampler.MinESS)
	case tracePane:
		return "Healthy traces overlap like noise. " +
			"The steps of warm-up, in which the chains tune themselves, are discarded."
	case densityPane:
		return "Each chain's own estimate of the posterior. They coincide once the chains have converged."
	case autocorrelationPane:
		return "How much a draw resembles the one so many steps before. The sooner this reaches 0, the higher the ESS."
	}
	switch {
	case result.Sampler.DrawCount == 0:
		return warmupText + " Lines are their paths."
	case result.DivergenceCount > 0:
		return divergenceText
	default:
		return "Dots are draws. Lines are the latest leapfrog trajectories, dashed if rejected. Tab explains each pane."
	}
}

// ListTourSteps implements screen.Screen.
func (s *Screen) ListTourSteps() []screen.TourStep {
	const tinyStepSizeFactor = 0.02
	resetStepSize := func() {
		s.debounceJob.Stop()
		s.isStale = s.isStale || s.stepSizeFactor != 1
		s.stepSizeFactor = 1
	}
	return []screen.TourStep{
		{
			Chapter: screen.ChainsChapter, Title: "Warm-up", Pane: jointPane, SecondPane: tracePane,
			Text: "This is the sampler at work. Four chains start far apart, and glide along trajectories towards " +
				"credible values of w and C. " + warmupText,
			Start: s.restart,
		},
		{
			Chapter: screen.ChainsChapter, Title: "Has it converged?", Pane: rHatPane, SecondPane: essPane,
			Text:  rHatText + " " + essText + " It must reach 1,000.",
			Start: func() { s.start(fit.WarmupStepCount) },
		},
		{
			Chapter: screen.ChainsChapter, Title: "How it fails", Pane: tracePane, SecondPane: rHatPane,
			Text: "With tiny steps the chains crawl: the traces stay apart, R-hat stays high and ESS low. " +
				"With huge steps they stick and diverge. The slider lets you try both.",
			Start: func() { s.setStepSizeFactor(tinyStepSizeFactor) },
			Stop:  resetStepSize,
		},
	}
}
