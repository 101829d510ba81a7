// Package experiments is the Experiments screen: the search paper's six tasks, its
// predictions and human data, under a ratio slider of their own.
package experiments

import (
	"context"
	"slices"

	"overlook/sim/search"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

const (
	trialCount = 400 // per point
	// paperRatio is the ratio at which the paper's tasks are run.
	paperRatio = 1
)

// Screen implements screen.Screen.
type Screen struct {
	screen.Base
	workspace *workspace.Workspace
	sliders   widget.SliderGroup
	motion    *screen.Motion
	ratio     float64
	panels    []panel

	observer search.ObserverConfig    // of results
	results  []search.TaskSuiteResult // by ratio index; nil while they are simulated
	job      workspace.Job

	comparisons   []search.HumanComparison // by ratio index; nil while they are simulated
	comparisonJob workspace.Job
}

// New returns the screen.
func New(w *workspace.Workspace) screen.Screen {
	s := &Screen{workspace: w, ratio: w.SelectInitialRatio(paperRatio)}
	s.motion = screen.NewBurstMotion(w)
	s.panels = slices.Concat(listPanels(), listHumanPanels())
	s.sliders.List = func() []widget.Slider {
		return []widget.Slider{workspace.NewRatioSlider(s.ratio, s.setRatio)}
	}
	return s
}

func (s *Screen) setRatio(ratio float64) {
	s.ratio = ratio
	s.motion.RecordMove()
}

// SetVisible implements screen.Screen. It starts the simulations that have no current results.
func (s *Screen) SetVisible(isVisible bool) {
	s.Base.SetVisible(isVisible)
	if isVisible {
		s.startTaskSuite()
		s.startHumanComparison()
	}
}

// startTaskSuite does nothing if the results have the present practice.
func (s *Screen) startTaskSuite() {
	settings := s.workspace.Search.Settings
	observer := search.ObserverConfig{
		Method: search.Unified, TrainingDisplayCount: settings.Observer.TrainingDisplayCount,
	}
	if observer == s.observer {
		return
	}
	s.observer = observer
	s.results = nil
	experiment := search.Experiment{
		Observer: observer, Ratios: search.Ratios, TrialCount: trialCount, Seed: settings.Seed,
	}
	s.workspace.StartJob(&s.job, 0, func(ctx context.Context) (func(), error) {
		results, err := experiment.RunTaskSuite(ctx, nil)
		return func() { s.results = results }, err
	})
}

// ListOwnSliders implements screen.Screen.
func (s *Screen) ListOwnSliders() []widget.Slider {
	return s.sliders.List()
}

// DescribeStatus implements screen.Screen.
func (s *Screen) DescribeStatus(int) string {
	if s.isHumanDataFocused() {
		return "lines simulated"
	}
	return "simulated"
}

// Help implements screen.Screen.
func (*Screen) Help() string {
	return "The search paper's six tasks and its predictions, simulated at the object level. “10° in 50°” is a " +
		"10° target among 50° distractors, red unless stated. A flat line means that the target pops out. In a " +
		"thumbnail, which may show fewer bars than the scene, T is the target, S the singleton, and g, y and b " +
		"are green, yellow and blue. Error bars are 95% intervals over the trials; for foils they are an upper " +
		"bound. The last panes show people as points, ± 1 standard error for slopes, and the model as lines. " +
		search.HumanDataCredit
}

// ListTourSteps implements screen.Screen.
func (s *Screen) ListTourSteps() []screen.TourStep {
	return []screen.TourStep{{
		Chapter: screen.SearchChapter, Title: "One model, six tasks", Pane: firstPanelPane,
		Text: "The same model does the classic search tasks, each shown with one of its displays. Here, the more " +
			"the target T differs from the distractors, the less each of them costs, until it pops out.",
		Start: func() {},
	}}
}

// Export implements screen.Screen.
func (s *Screen) Export() workspace.Export {
	if s.results == nil || s.comparisons == nil {
		return workspace.Export{NotReadyReason: "The experiments are being simulated."}
	}
	result := s.results[workspace.FindRatioIndex(s.ratio)]
	comparison := s.selectComparison()
	ratioText := report.DescribeMethod(search.Unified, s.ratio)
	return workspace.Export{
		Commands: []string{s.formatCommand()},
		BuildFiles: func() []files.File {
			tasks := figure.NewTaskSuiteFigure(result)
			human := figure.NewHumanFigure(comparison)
			tasks.Caption = ratioText + " The search paper's six tasks, and its predictions."
			human.Caption = ratioText + " The search model beside published human data."
			figureFiles := report.NewSlideFiles(tasks.ToSlide(), human.ToSlide())
			return append(figureFiles,
				files.NewJSONFile("experiments.json", result), files.NewJSONFile("human-data.json", comparison))
		},
	}
}

func (s *Screen) formatCommand() string {
	explorer := flagset.ExplorerArgs{Screen: new("experiments")}
	trial := flagset.TrialArgs{Ratio: new(s.ratio)}
	scene := flagset.SceneArgs{
		TrainingDisplayCount: new(s.observer.TrainingDisplayCount), Seed: new(s.workspace.Search.Settings.Seed),
	}
	args := slices.Concat(
		flagset.Explorer.FormatArgs(explorer), flagset.Trial.FormatArgs(trial), flagset.Scene.FormatArgs(scene),
	)
	return report.FormatShellCommand(args...)
}
