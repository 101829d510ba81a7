package explore

import (
	"slices"

	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/plot"
	"overlook/ui/report"
	"overlook/ui/workspace"
)

// Export implements screen.Screen. It includes the posterior once the sampler has finished.
func (s *Screen) Export() workspace.Export {
	if s.search.IsBusy() {
		return workspace.Export{NotReadyReason: "The curve is being simulated."}
	}
	state := s.search.State
	sweep := s.search.Sweep
	ratio := s.search.Ratio
	method := state.Observer.Method
	export := workspace.Export{Commands: s.search.FormatCommands()}
	analysis := s.fit.NewAnalysis()
	isLinked := s.fit.Source == workspace.LinkedObservers
	if analysis.Sampler.IsDone {
		export.Commands = append(export.Commands, analysis.Command)
	}
	var pinned *figure.PinnedSweep
	if pinnedSweep, isComparable := s.findPinnedSweep(); isComparable {
		pinned = &figure.PinnedSweep{Sweep: pinnedSweep, Label: describePin(s.search.Pin.Settings, state.Settings)}
	}
	export.BuildFiles = func() []files.File {
		outputs := report.NewSlideFiles(
			report.NewTrialSlide(state.Evaluated, method, ratio, state.Settings.Edits),
			figure.NewSweepSlide(state.Settings.Experiment, sweep, ratio, pinned),
		)
		if analysis.Sampler.IsDone {
			figures := analysis.ListFigures()
			densities := figures[slices.IndexFunc(figures, func(f plot.Figure) bool { return f.Name == "densities" })]
			if isLinked {
				densities.Caption = report.DescribeMethod(method, ratio) + " " + densities.Caption
			}
			outputs = append(outputs, report.NewSlideFiles(densities.ToSlide())...)
			outputs = append(outputs, files.NewJSONFile("fit.json", analysis))
		}
		return append(outputs,
			files.NewJSONFile("search.json", report.NewTrialReport(state.Evaluated, method, ratio)),
			files.NewJSONFile("sweep.json", sweep),
		)
	}
	return export
}
