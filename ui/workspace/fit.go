package workspace

import (
	"context"

	"overlook/fit"
	"overlook/model/dataset"
	"overlook/model/psychometric"
	"overlook/sim/study"
	"overlook/ui/files"
	"overlook/ui/report"
)

// Fit is the shared fit: its data, its model and its run.
type Fit struct {
	*PacedRun
	Source  Source
	Files   *Files // nil without data files
	Options fit.Options
	// Dataset is that of the run. It has no conditions while the source is not ready.
	Dataset dataset.Dataset
	// Participants belongs to Result. It is nil unless that has curves.
	Participants []fit.ParticipantFit
	Comparison   Comparison

	workspace *Workspace
	// isLapseExplicit reports that the user chose whether to fit lapses.
	isLapseExplicit bool
	// isDetailed adds participants and curves to each result, which takes longer.
	isDetailed   bool
	linkedWeight float64 // of the linked observers' singleton; zero until it is known
	race         raceTrials
	getRaceLog   func() *study.RaceLog
	isSimulated  bool
	trueMeans    map[psychometric.Quantity][]float64

	dataListeners, filesListeners       []func()
	loadingJob, debounceJob, readingJob Job
}

// fitPacing makes a run last about six seconds.
var fitPacing = Pacing{InitialRate: 50, Growth: 0.85}

func newFit(w *Workspace) *Fit {
	f := &Fit{
		Files: w.Config.Files, Options: w.Config.Fit,
		workspace: w, isLapseExplicit: w.Config.IsLapseExplicit, isSimulated: true,
		getRaceLog: func() *study.RaceLog { return nil },
	}
	f.PacedRun = NewPacedRun(w, fitPacing, f.newInspector)
	if w.Config.Source != nil {
		f.SetSource(*w.Config.Source)
	} else if f.Files != nil {
		f.SetSource(UserFiles)
	}
	return f
}

// OnDataChange calls listener whenever Dataset is replaced, which a change of the model also does.
func (f *Fit) OnDataChange(listener func()) { f.dataListeners = append(f.dataListeners, listener) }

func (f *Fit) setDataset(data dataset.Dataset) {
	f.Dataset = data
	for _, listener := range f.dataListeners {
		listener()
	}
}

// Restart starts a new run, if its data are ready.
func (f *Fit) Restart() {
	const initialStepCount = 2
	f.workspace.Search.updatePinRun()
	f.loadingJob.Stop()
	f.Stop()
	f.Participants = nil
	f.setDataset(dataset.Dataset{})
	loadData, isReady := f.prepareData()
	if !isReady {
		return
	}
	f.workspace.StartJob(&f.loadingJob, 0, func(context.Context) (func(), error) {
		data, trueMeans := loadData()
		isSimulated := study.IsSimulated(data)
		return func() {
			f.trueMeans = trueMeans
			f.isSimulated = isSimulated
			f.Start(data, f.SelectOptions(), initialStepCount)
			f.setDataset(data)
		}, nil
	})
}

func (f *Fit) newInspector() Inspector {
	isDetailed := f.isDetailed
	return func(ctx context.Context, run *fit.Run) (fit.Result, func(), error) {
		if !isDetailed && !run.IsDone() {
			result, err := run.SummarizePopulation(ctx)
			return result, f.discardParticipants, err
		}
		result, err := run.Summarize(ctx)
		if err != nil {
			return result, nil, err
		}
		participants, err := run.SummarizeParticipants(ctx, result)
		return result, func() { f.Participants = participants }, err
	}
}

// discardParticipants follows a result without details, which may have been asked for in the meantime.
func (f *Fit) discardParticipants() {
	f.Participants = nil
	f.SetDetailed(f.isDetailed)
}

// SetDetailed selects whether results include participants and curves while the run lasts.
func (f *Fit) SetDetailed(isDetailed bool) {
	f.isDetailed = isDetailed
	if isDetailed && f.IsPaused {
		f.Reinspect()
	}
}

// SetSpec fits another model.
func (f *Fit) SetSpec(spec psychometric.Spec) {
	f.Options.Spec = spec
	f.isLapseExplicit = true
	f.Restart()
}

// SetFactors splits the names of the user's conditions into the given factors, or into none for nil.
func (f *Fit) SetFactors(factors []string) {
	f.Options.Factors = factors
	f.Restart()
}

// SelectOptions returns the options for the present source. The built-in simulations have
// conditions of their own, and are fitted without lapses unless the user chose otherwise.
func (f *Fit) SelectOptions() fit.Options {
	options := f.Options
	if f.Source == UserFiles {
		return options
	}
	options.Baseline = ""
	options.Factors = nil
	options.WeightedSums = nil
	withoutLapses := f.addRaceModifiers(options.Spec)
	withoutLapses.Modifiers[psychometric.Lapse] = false
	// Building fails if a prior or a shared parameter is the lapse rate's.
	if _, err := withoutLapses.Build(dataset.Order); err == nil && !f.isLapseExplicit {
		options.Spec = withoutLapses
	}
	return options
}

// Task returns the task of the present data.
func (f *Fit) Task() dataset.Task {
	if f.Source == UserFiles {
		return f.Files.Dataset.Task
	}
	return dataset.Order
}

// BuildModel returns the model that is fitted or, if the options do not suit the data, the default model.
func (f *Fit) BuildModel() psychometric.Model {
	model, err := f.SelectOptions().Spec.Build(f.Task())
	if err != nil { // Restart reports it
		model, _ = psychometric.DefaultSpec().Build(f.Task())
	}
	return model
}

// NewAnalysis returns the latest result, with where its data came from.
func (f *Fit) NewAnalysis() report.Analysis {
	source := report.Source{Simulated: f.IsSimulated(), Command: f.FormatCommand()}
	if f.Source == UserFiles {
		source.Audit = f.Files.Audit
	}
	return report.NewAnalysis(f.Result, source)
}

// Export returns the files of a finished run.
func (f *Fit) Export() Export {
	if !f.Result.Sampler.IsDone {
		return Export{NotReadyReason: "The sampler has not finished; on Explore or Fit, + speeds it up."}
	}
	analysis := f.NewAnalysis()
	buildFiles := func() []files.File {
		outputs := analysis.ListFiles()
		for _, figure := range analysis.ListFigures() {
			outputs = append(outputs, report.NewPNGFile(figure.ToSlide()))
		}
		return outputs
	}
	return Export{Commands: []string{analysis.Command}, BuildFiles: buildFiles}
}
