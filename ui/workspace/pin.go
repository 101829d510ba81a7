package workspace

import (
	"context"
	"reflect"

	"overlook/fit"
	"overlook/sim/search"
	"overlook/sim/study"
)

// Pin holds earlier curves and an earlier posterior, to compare the present ones with.
type Pin struct {
	Settings SearchSettings
	Ratio    float64
	Sweep    search.Sweep // has no points while it is computed
	// Result is empty while the pinned run is still the present one, so that it gets all of that run's draws.
	Result fit.Result

	runState pinRunState
}

// pinRunState says how a Pin relates to the shared run.
type pinRunState int

const (
	separateRun pinRunState = iota // Result is computed for the pin alone
	pendingRun                     // like separateRun, but a shared run of the pinned state may yet start
	currentRun                     // the shared run is the pinned one
	replacedRun                    // Result is the last of a shared run
)

// TogglePin pins the present state or, if that is what is pinned, removes the pin. Results that lag behind
// the present settings are computed for the pin in the background, so later changes do not affect it.
func (s *Search) TogglePin() {
	s.pinJob.Stop()
	if s.IsPinCurrent() {
		s.Pin = nil
		return
	}
	s.history.openGroup = separateStep
	sharedFit := s.workspace.Fit
	isLinked := sharedFit.Source == LinkedObservers
	isRunStale := isLinked && (s.IsBusy() || sharedFit.debounceJob.IsRunning())
	s.Pin = &Pin{Settings: s.Settings, Ratio: s.Ratio, runState: currentRun}
	if isRunStale {
		s.Pin.runState = pendingRun
	}
	if !s.IsBusy() {
		s.Pin.Sweep = s.Sweep
	}
	if s.IsBusy() || isRunStale {
		s.startPinJob(isRunStale)
	}
}

// IsPinCurrent reports whether there is a pin, and it has the present scene, observer and ratio.
func (s *Search) IsPinCurrent() bool {
	return s.Pin != nil && s.Pin.Ratio == s.Ratio && s.Pin.Settings.hasSameObserver(s.Settings) &&
		reflect.DeepEqual(s.Pin.Settings.Scene, s.Settings.Scene)
}

// updatePinRun must precede each restart of the shared run. It stores the last result of a pinned run, or
// makes the new run the pinned one if that has the pinned state.
func (s *Search) updatePinRun() {
	if s.Pin == nil {
		return
	}
	sharedFit := s.workspace.Fit
	weight, isKnown := s.FindSingletonWeight()
	hasPresentWeight := isKnown && weight == sharedFit.linkedWeight
	switch {
	case s.Pin.runState == currentRun:
		s.Pin.Result = sharedFit.Result
		s.Pin.runState = replacedRun
	case s.Pin.runState == pendingRun && hasPresentWeight && s.IsPinCurrent():
		s.Pin.Result = fit.Result{}
		s.Pin.runState = currentRun
	}
}

// restorePin sets a pin from a workspace file, of which only Settings and Ratio are known.
func (s *Search) restorePin(pin Pin) {
	s.Pin = &pin
	s.startPinJob(s.workspace.Fit.Source == LinkedObservers)
}

// startPinJob computes the sweep of Pin if it has none and, if needsFit, the linked observers' posterior.
// A failure removes the pin.
func (s *Search) startPinJob(needsFit bool) {
	pin := *s.Pin
	options := s.workspace.Fit.SelectOptions()
	loadFilterBank := s.workspace.Config.LoadFilterBank
	s.workspace.StartJob(&s.pinJob, 0, func(ctx context.Context) (func(), error) {
		err := pin.ensureSweep(ctx, loadFilterBank)
		if err == nil && needsFit {
			data := study.NewSaliencyLinkedDesign(selectWeight(pin.Sweep, pin.Ratio)).Simulate(options.Seed)
			pin.Result, err = fit.Fit(ctx, data, options, nil)
		}
		return func() {
			if err != nil {
				s.Pin = nil
				s.workspace.showError(err)
				return
			}
			s.Pin.Settings = pin.Settings
			s.Pin.Sweep = pin.Sweep
			if s.Pin.runState == separateRun || s.Pin.runState == pendingRun {
				s.Pin.Result = pin.Result
			}
		}, nil
	})
}

// ensureSweep computes Sweep from Settings, unless it has points. It runs off the update loop.
func (p *Pin) ensureSweep(ctx context.Context, loadFilterBank filterBankLoader) error {
	if p.Sweep.Points != nil {
		return nil
	}
	err := p.Settings.updateFilterBank(loadFilterBank)
	if err != nil {
		return err
	}
	p.Settings.Ratios = search.Ratios
	p.Settings.TrialCount = p.Settings.selectTrialCount()
	p.Sweep, err = p.Settings.Test(ctx, nil, p.Settings.TrainObserver())
	return err
}
