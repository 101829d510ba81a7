package workspace

import (
	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// SearchSettings is what the user has chosen for the search model.
type SearchSettings struct {
	search.Experiment // its Observer.Bank is set only once the filter bank has been loaded
	UsesPixels        bool
	DisplayIndex      int
	Edits             []display.Edit // of the generated display, in order
}

// SearchState is one display, as a trained observer sees it.
type SearchState struct {
	Settings  SearchSettings // from which it was computed
	Observer  *search.Observer
	Display   display.Display
	Evaluated search.EvaluatedDisplay
	Crossover float64 // NaN where the ratio has no effect
	// StandardScores holds the items' z-scores of saliency, indexed by step of search.Ratios and then by item.
	StandardScores [][]float64
}

// Search is the search model's shared state. A change of the ratio takes effect at once. Any other
// change trains and evaluates in the background, so State may lag behind Settings, and Sweep behind State.
type Search struct {
	Settings SearchSettings
	Display  display.Display // of Settings, so an edit is in it at once
	State    SearchState
	Ratio    float64
	Trial    search.Trial // of State at Ratio
	Sweep    search.Sweep // has no points while the first sweep of a scene runs
	Pin      *Pin         // nil unless the user has pinned a state

	workspace               *Workspace
	needsTraining           bool // and then a sweep
	evaluationJob, sweepJob Job
	pinJob                  Job
	savedSceneArgs          []string // of the scene at the start, or at the latest save
	history                 history
	initialChoices          searchChoices
	lastEdit                *editRecord // nil unless the latest change is an Edit
	listeners               []func()
}

// DefaultRatio is a ratio at which the singleton captures the eyes.
const DefaultRatio = 0.05

// newSearch evaluates the first display at once, because it is called before the update loop starts.
func newSearch(w *Workspace) *Search {
	s := &Search{workspace: w, Ratio: w.SelectInitialRatio(DefaultRatio), needsTraining: true}
	s.Settings = SearchSettings{Experiment: w.Config.Experiment, UsesPixels: w.Config.Experiment.Observer.Bank != nil}
	s.Settings.Ratios = search.Ratios
	s.Settings.DisplayIndex = w.Config.DisplayIndex
	s.Settings.Edits = w.Config.Edits
	s.applyState(evaluateDisplay(s.Settings, nil))
	s.initialChoices = s.captureChoices()
	s.savedSceneArgs = s.formatSceneArgs()
	return s
}

// SelectInitialRatio returns the slider's step nearest to the configured ratio, or else defaultRatio.
func (w *Workspace) SelectInitialRatio(defaultRatio float64) float64 {
	if w.Config.Ratio == nil {
		return defaultRatio
	}
	return search.Ratios[FindRatioIndex(*w.Config.Ratio)]
}

// NewRatioSlider returns a slider over search.Ratios.
func NewRatioSlider(ratio float64, set func(float64)) widget.Slider {
	return widget.Slider{
		Name: "ratio", Text: report.FormatRatio(ratio), Value: ratio, Values: search.Ratios,
		Scale: plot.LogScale, Set: set,
	}
}

// FindRatioIndex returns the index of the nearest of search.Ratios.
func FindRatioIndex(ratio float64) int { return NewRatioSlider(ratio, nil).Index() }

// OnChange calls listener whenever Trial changes.
func (s *Search) OnChange(listener func()) { s.listeners = append(s.listeners, listener) }

// Weights returns the precisions of the present trial.
func (s *Search) Weights() saliency.Weights { return s.State.Observer.Method.Weights(s.Ratio) }

// IsBusy reports whether State or Sweep lags behind Settings.
func (s *Search) IsBusy() bool { return s.evaluationJob.IsRunning() || s.sweepJob.IsRunning() }

// SetRatio repeats the trial at another ratio.
func (s *Search) SetRatio(ratio float64) {
	s.recordUndoStep("ratio")
	s.applyRatio(ratio)
}

func (s *Search) applyRatio(ratio float64) {
	s.Ratio = ratio
	s.updateTrial()
	s.workspace.Fit.updateLinkedObservers()
}

// changeSettings applies change to a copy of Settings, as an undo step of group.
func (s *Search) changeSettings(group string, change func(*SearchSettings)) {
	s.recordUndoStep(group)
	settings := s.Settings
	change(&settings)
	s.applySettings(settings)
}

// SetTrainingDisplayCount changes the observer's practice.
func (s *Search) SetTrainingDisplayCount(count int) {
	s.changeSettings("practice", func(settings *SearchSettings) { settings.Observer.TrainingDisplayCount = count })
}

// SetMemory changes the observer's search.ObserverConfig.Memory.
func (s *Search) SetMemory(memory int) {
	s.changeSettings("memory", func(settings *SearchSettings) { settings.Observer.Memory = memory })
}

// SetSetSize changes the number of distractors.
func (s *Search) SetSetSize(setSize int) {
	s.changeSettings("set size", func(settings *SearchSettings) { *settings = settings.withSetSize(setSize) })
}

// SetSingleton changes the scene's singleton, and the display's. Consecutive calls with the same
// sliderName are one undo step.
func (s *Search) SetSingleton(sliderName string, appearance display.Appearance) {
	edited := s.Display.Clone()
	if index := edited.SingletonIndex(); index >= 0 {
		edited.Items[index].Appearance = appearance
	}
	s.changeSettings(sliderName, func(settings *SearchSettings) {
		*settings = settings.withDisplay(settings.Scene.WithSingleton(appearance), edited)
	})
}

// SetScene replaces the scene, and drops all edits.
func (s *Search) SetScene(scene search.Scene) {
	s.changeSettings(separateStep, func(settings *SearchSettings) { settings.Scene, settings.Edits = scene, nil })
}

// SetLayout puts the scene on layout, which must have a cell for a distractor, and drops all edits.
func (s *Search) SetLayout(layout display.Layout) { s.SetScene(s.Settings.Scene.WithLayout(layout)) }

// SetMethod selects the feature level and the method.
func (s *Search) SetMethod(usesPixels bool, method search.Method) {
	s.changeSettings(separateStep, func(settings *SearchSettings) {
		settings.UsesPixels = usesPixels
		settings.Observer.Method = method
	})
}

// ShowNextDisplay replaces the display with another of the same scene.
func (s *Search) ShowNextDisplay() {
	s.changeSettings(separateStep, func(settings *SearchSettings) {
		settings.DisplayIndex++
		settings.Edits = nil
	})
}
