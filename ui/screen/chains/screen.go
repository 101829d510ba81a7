// Package chains is the Chains screen, for watching MCMC converge. It has a run of its own, on the
// shared data, so that its step-size slider never touches a result that is saved or reported.
package chains

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"overlook/fit"
	"overlook/ui/plot"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Screen implements screen.Screen.
type Screen struct {
	screen.Base
	workspace *workspace.Workspace
	run       *workspace.PacedRun
	sliders   widget.SliderGroup

	// isStale reports that the shared data or model have changed since run started.
	isStale        bool
	stepSizeFactor float64
	conditionIndex int
	parameterIndex int // among the base function's parameters
	trajectories   []fit.Trajectory
	history        history
	debounceJob    workspace.Job
}

// pacing starts slowly enough to follow single trajectories.
var pacing = workspace.Pacing{InitialRate: 4, Growth: 0.45}

var stepSizeFactors = []float64{0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1.5, 2, 3, 5}

// New returns the screen.
func New(w *workspace.Workspace) screen.Screen {
	s := &Screen{workspace: w, isStale: true, stepSizeFactor: 1, conditionIndex: -1}
	s.run = workspace.NewPacedRun(w, pacing, s.newInspector)
	s.sliders.List = func() []widget.Slider {
		return []widget.Slider{{
			Name: "step size", Text: fmt.Sprintf("%g×", s.stepSizeFactor), Value: s.stepSizeFactor,
			Values: stepSizeFactors, Scale: plot.LogScale, Set: s.setStepSizeFactor,
		}}
	}
	w.Fit.OnDataChange(func() {
		s.isStale = true
		s.startIfStale()
	})
	return s
}

// SetVisible implements screen.Screen. A hidden run that has not finished is dropped, to free the processor.
func (s *Screen) SetVisible(isVisible bool) {
	s.Base.SetVisible(isVisible)
	if !isVisible && !s.run.Result.Sampler.IsDone && !s.run.IsPaused {
		s.debounceJob.Stop()
		s.run.Stop()
		s.isStale = true
	}
	s.startIfStale()
}

func (s *Screen) startIfStale() {
	if s.isStale && s.IsVisible {
		s.restart()
	}
}

func (s *Screen) restart() { s.start(1) }

func (s *Screen) start(initialStepCount int) {
	s.run.Stop()
	s.trajectories = nil
	s.history = history{}
	data := s.workspace.Fit.Dataset
	options := s.workspace.Fit.SelectOptions()
	if data.Conditions == nil {
		return
	}
	s.isStale = false
	if s.conditionIndex < 0 || s.conditionIndex >= len(data.Conditions) {
		s.conditionIndex = len(data.Conditions) - 1
	}
	options.StepSizeFactor = s.stepSizeFactor
	s.run.Start(data, options, initialStepCount)
}

// setStepSizeFactor starts the draws again. It skips through warm-up, which the factor does not affect.
func (s *Screen) setStepSizeFactor(factor float64) {
	const debounceDelay = 200 * time.Millisecond
	s.stepSizeFactor = factor
	if !s.IsVisible {
		s.isStale = true
		return
	}
	s.run.Abandon() // its further draws would be discarded, and redrawing them would slow the slider
	s.workspace.Schedule(&s.debounceJob, debounceDelay, func() { s.start(fit.WarmupStepCount) })
}

func (s *Screen) newInspector() workspace.Inspector {
	conditionIndex := s.conditionIndex
	earlier := s.history
	return func(ctx context.Context, run *fit.Run) (fit.Result, func(), error) {
		result, err := run.SummarizePopulation(ctx)
		trajectories := run.TraceTrajectories(conditionIndex)
		extended := earlier.extend(result)
		return result, func() {
			s.trajectories = trajectories
			s.history = extended
			if conditionIndex != s.conditionIndex { // it changed while the batch ran
				s.trajectories = nil
			}
		}, err
	}
}

// findEstimateIndex returns the index, among the result's estimates, of a parameter's mean in the selected condition.
func (s *Screen) findEstimateIndex(parameterIndex int) int {
	result := s.run.Result
	return slices.IndexFunc(result.Estimates, func(e fit.Estimate) bool {
		isSelected := e.ConditionIndex == s.conditionIndex || e.ConditionIndex == fit.NoCondition
		return e.Kind == fit.Mean && e.Quantity == result.Model.Parameters[parameterIndex].Quantity && isSelected
	})
}

func (s *Screen) selectEstimate(parameterIndex int) fit.Estimate {
	return s.run.Result.Estimates[s.findEstimateIndex(parameterIndex)]
}

// getParameterIndex returns the index of the parameter whose diagnostics show.
func (s *Screen) getParameterIndex() int {
	return s.parameterIndex % len(s.run.Result.Model.Parameters)
}

// ListOwnSliders implements screen.Screen.
func (s *Screen) ListOwnSliders() []widget.Slider {
	return s.sliders.List()
}

// DescribeStatus implements screen.Screen.
func (s *Screen) DescribeStatus(width int) string {
	return s.workspace.Fit.DescribeSourceWithin(width)
}

// Help implements screen.Screen.
func (*Screen) Help() string {
	return "Four Markov chains explore the posterior by Hamiltonian Monte Carlo. " +
		strings.Join([]string{warmupText, rHatText, essText, "It must reach 1,000.", divergenceText}, " ") +
		" The slider changes only this screen's run, never a result that is saved or reported."
}

// Export implements screen.Screen. It saves the shared run, whose step size is untouched.
func (s *Screen) Export() workspace.Export { return s.workspace.Fit.Export() }
