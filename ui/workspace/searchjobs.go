package workspace

import (
	"context"
	"math"
	"reflect"
	"time"

	"gonum.org/v1/gonum/stat"

	"overlook/model/feature"
	"overlook/model/saliency"
	"overlook/sim/search"
)

// hasSameObserver compares the observers' configurations, whether or not the filter bank has been loaded.
func (s SearchSettings) hasSameObserver(other SearchSettings) bool {
	other.Observer.Bank = s.Observer.Bank
	return s.Observer == other.Observer && s.UsesPixels == other.UsesPixels && s.Seed == other.Seed
}

// filterBankLoader is the type of Config.LoadFilterBank.
type filterBankLoader func() (*feature.FilterBank, error)

// updateFilterBank makes Observer.Bank agree with UsesPixels. It runs off the update loop.
func (s *SearchSettings) updateFilterBank(load filterBankLoader) error {
	var err error
	if !s.UsesPixels {
		s.Observer.Bank = nil
	} else if s.Observer.Bank == nil {
		s.Observer.Bank, err = load()
	}
	return err
}

// applySettings replaces Settings and Display at once, and starts the work that the change needs.
// A sweep of another named scene or method is discarded; any other stays until its successor is ready.
func (s *Search) applySettings(settings SearchSettings) {
	previous := s.Settings
	s.Display, settings.Edits = settings.buildDisplay()
	s.Settings = settings
	if !settings.hasSameObserver(previous) || !reflect.DeepEqual(settings.Scene, previous.Scene) {
		s.needsTraining = true
	}
	isSameMethod := settings.UsesPixels == previous.UsesPixels && settings.Observer.Method == previous.Observer.Method
	if !isSameMethod || settings.Scene.Name != previous.Scene.Name {
		s.Sweep = search.Sweep{}
	}
	s.startEvaluation()
}

// Item counts above which a scene gets proportionally fewer trials in a sweep, and its training is debounced.
const maxSmallObjectScene, maxSmallPixelScene = 100, 36

// debounceDelay exceeds the interval at which a held key repeats.
const debounceDelay = 60 * time.Millisecond

// selectTrialCount returns the number of trials of a sweep that takes at most a few seconds.
func (s SearchSettings) selectTrialCount() int {
	const objectTrialCount, pixelTrialCount = 1000, 100
	itemCount := s.Scene.SetSize + 1
	if s.UsesPixels {
		return pixelTrialCount * maxSmallPixelScene / max(itemCount, maxSmallPixelScene)
	}
	return objectTrialCount * maxSmallObjectScene / max(itemCount, maxSmallObjectScene)
}

// startEvaluation brings State up to date with Settings, in the background.
func (s *Search) startEvaluation() {
	settings := s.Settings
	observer := s.State.Observer
	loadFilterBank := s.workspace.Config.LoadFilterBank
	var delay time.Duration
	if s.needsTraining {
		observer = nil
		s.sweepJob.Stop()
		if settings.Scene.SetSize > maxSmallObjectScene { // training cannot be canceled
			delay = debounceDelay
		}
	}
	s.workspace.StartJob(&s.evaluationJob, delay, func(context.Context) (func(), error) {
		err := settings.updateFilterBank(loadFilterBank)
		if err != nil {
			return func() {
				s.applyState(s.State) // restores the settings that worked
				s.workspace.showError(err)
			}, nil
		}
		state := evaluateDisplay(settings, observer)
		return func() { s.applyState(state) }, nil
	})
}

// evaluateDisplay trains an observer if it is given none.
func evaluateDisplay(settings SearchSettings, observer *search.Observer) SearchState {
	settings.TrialCount = settings.selectTrialCount()
	if observer == nil {
		observer = settings.TrainObserver()
	}
	state := SearchState{Settings: settings, Observer: observer}
	state.Display, state.Settings.Edits = settings.buildDisplay()
	state.Evaluated = observer.EvaluateDisplay(state.Display)
	state.Crossover = observer.Method.ComputeCrossover(state.Evaluated)
	for _, ratio := range search.Ratios {
		terms := state.Evaluated.AppendTerms(observer.Method.Weights(ratio), nil)
		state.StandardScores = append(state.StandardScores, computeStandardScores(terms))
	}
	return state
}

// computeStandardScores returns each item's saliency in SDs above the mean of the display.
func computeStandardScores(itemTerms []saliency.Terms) []float64 {
	const minSD = 1e-12 // gives equally salient items the score 0
	scores := make([]float64, len(itemTerms))
	for i, terms := range itemTerms {
		scores[i] = terms.Sum()
	}
	mean, sd := stat.PopMeanStdDev(scores, nil)
	for i := range scores {
		scores[i] = (scores[i] - mean) / max(sd, minSD)
	}
	return scores
}

func (s *Search) applyState(state SearchState) {
	s.State = state
	s.Settings = state.Settings
	s.Display = state.Display
	if s.needsTraining {
		s.startSweep()
	}
	s.needsTraining = false
	s.updateTrial()
}

func (s *Search) updateTrial() {
	s.Trial = s.State.Evaluated.Search(s.Weights())
	for _, listener := range s.listeners {
		listener()
	}
}

func (s *Search) startSweep() {
	experiment := s.State.Settings.Experiment
	observer := s.State.Observer
	s.workspace.StartJob(&s.sweepJob, debounceDelay, func(ctx context.Context) (func(), error) {
		sweep, err := experiment.Test(ctx, nil, observer)
		return func() {
			s.Sweep = sweep
			s.workspace.Fit.updateLinkedObservers()
		}, err
	})
}

// FindSingletonWeight returns the singleton's TVA weight at the present ratio, and reports whether
// an up-to-date sweep gives it.
func (s *Search) FindSingletonWeight() (weight float64, isKnown bool) {
	if s.needsTraining || s.sweepJob.IsRunning() || s.Sweep.Points == nil {
		return 0, false
	}
	return selectWeight(s.Sweep, s.Ratio), true
}

// selectWeight returns the singleton's TVA weight at ratio. Without a singleton it is one half.
func selectWeight(sweep search.Sweep, ratio float64) float64 {
	const neutralWeight = 0.5
	weight := sweep.Points[FindRatioIndex(ratio)].Weight
	if math.IsNaN(weight) {
		return neutralWeight
	}
	return weight
}
