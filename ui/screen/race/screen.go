// Package race is the Race screen: one TVA observer, its racing stimuli and its psychometric function,
// and a second page that derives its rates from the theory's equations.
package race

import (
	"math"
	"math/rand/v2"

	"overlook/sim/study"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// raceStream is the index of the seed that trials derive from the workspace's.
const raceStream = -5

// Screen implements screen.Screen.
type Screen struct {
	screen.Base
	workspace                *workspace.Workspace
	raceSliders, rateSliders widget.SliderGroup
	motion                   *screen.Motion

	log        study.RaceLog // holds the observer
	soa        float64
	event      study.Event
	rateInputs study.RateInputs
	// originText says where the observer's weight came from. It is empty once a slider has moved.
	originText string

	rng   *rand.Rand
	race  study.Race // the one that is shown
	phase trialPhase
	clock float64 // the shown time within race, in ms; +Inf once it has finished
	// isPlaying starts another trial after each one.
	isPlaying         bool
	trialJob, tourJob workspace.Job
}

var defaultObserver = study.RaceObserver{Weight: 0.65, Capacity: 40}

// New returns the screen.
func New(w *workspace.Workspace) screen.Screen {
	const defaultSOA = 20 // in ms
	s := &Screen{workspace: w, soa: defaultSOA, event: study.Flicker, rateInputs: defaultRateInputs}
	s.motion = screen.NewBurstMotion(w)
	s.rng = w.Search.Settings.Seed.DeriveSeed(raceStream).Rand()
	s.raceSliders.List = s.listRaceSliders
	s.rateSliders.List = s.listRateSliders
	s.setObserver(defaultObserver)
	w.Fit.OfferRaceTrials(s.getLog)
	return s
}

// getLog returns the finished trials, or nil if there are none.
func (s *Screen) getLog() *study.RaceLog {
	if s.log.TrialCount == 0 {
		return nil
	}
	return &s.log
}

// setObserver replaces the observer, and clears the trials.
func (s *Screen) setObserver(observer study.RaceObserver) {
	s.log = study.RaceLog{Observer: observer}
	s.originText = ""
	s.prepareTrial()
}

func (s *Screen) clearTrials() { s.setObserver(s.log.Observer) }

// adoptParameters sets the observer's weight and capacity, rounded so that a saved command is short.
func (s *Screen) adoptParameters(weight, capacity float64, originText string) {
	observer := s.log.Observer
	observer.Weight = math.Round(1000*weight) / 1000
	observer.Capacity = math.Round(10*capacity) / 10
	s.setObserver(observer)
	s.originText = originText
	s.raceSliders.Select(weightSliderIndex)
}

func (s *Screen) takeSingletonWeight() {
	weight, isKnown := s.workspace.Search.FindSingletonWeight()
	if !isKnown {
		s.workspace.ShowMessage("Not yet", "Explore is still simulating its scene. Try again in a moment.")
		return
	}
	originText := "w comes from Explore's singleton, by our hypothesis."
	if s.workspace.Search.Settings.Scene.Singleton == nil {
		originText = "Explore's scene has no singleton, so w is one half."
	}
	s.adoptParameters(weight, s.log.Observer.Capacity, originText)
}

func (s *Screen) takeDerivedRates() {
	derived := s.rateInputs.DeriveRates().Observer
	s.adoptParameters(derived.Weight, derived.Capacity, "w and C come from η, π and β.")
	s.Viewport().Focus = trialPane
	s.startTrial(s.soa)
}

func (s *Screen) selectNextEvent() {
	s.event = (s.event + 1) % study.EventCount
	s.startTrial(s.soa)
}

func (s *Screen) sendTrialsToFit() {
	s.finishTrial()
	if s.log.TrialCount == 0 {
		s.workspace.ShowMessage("No trials to fit", "Run some first: space runs many, and n runs one.")
		return
	}
	s.workspace.Fit.SetRaceTrials(&s.log)
	s.workspace.RequestScreen(workspace.FitScreenName)
}

// SetVisible implements screen.Screen.
func (s *Screen) SetVisible(isVisible bool) {
	s.Base.SetVisible(isVisible)
	s.stopJobs()
}

func (s *Screen) stopJobs() {
	s.tourJob.Stop()
	s.stopPlayback()
}

// Back implements screen.Screen. It leaves the page of rates.
func (s *Screen) Back() bool {
	if !s.isOnRatesPage() {
		return false
	}
	s.togglePage()
	return true
}

// ListOwnSliders implements screen.Screen.
func (s *Screen) ListOwnSliders() []widget.Slider {
	return append(s.listRaceSliders(), s.listRateSliders()...)
}

// DescribeStatus implements screen.Screen.
func (*Screen) DescribeStatus(int) string { return "simulated" }

// Help implements screen.Screen.
func (s *Screen) Help() string {
	if s.isOnRatesPage() {
		return "The TVA paper's Eq. 2 to 4, for two stimuli and two categories of our choosing: the odd tilt and " +
			"the common one. η is the sensory evidence that a stimulus has a tilt, π is how much that tilt " +
			"attracts attention, and β is the bias to report it. The paper estimates only w and C."
	}
	return "In the Theory of Visual Attention, TVA, probe P and reference R race at the rates vp = C·w and " +
		"vr = C·(1 − w). Whichever is encoded first is judged first. A latency τ delays the probe's start, and " +
		"within a window δ the order is guessed. Encoding times are random, so the faster stimulus can lose. " +
		"The event changes only the display. The paper's bars are white; the probe's color is ours."
}
