package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"overlook/model/compute"
	"overlook/sim/search"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

const sweepFileName = "sweep.json"

var defaultSweepRatios = []float64{0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200}

func (a *app) newSweepCommand() *cobra.Command {
	command := a.newCommand("sweep", "Measure blindness against the precision ratio, over many displays",
		"A trial is blind when the target is fixated before the singleton. "+
			"w is the singleton's TVA weight, by a link that is this project's hypothesis.",
		"overlook sweep\noverlook sweep --scene similarity --ratio 1 --ratio 100 --json",
		"write sweep.json and blindness.svg into `DIR`")
	sweepArgs := addFlags(command, flagset.Sweep)
	sceneArgs := addFlags(command, flagset.Scene)
	command.RunE = func(*cobra.Command, []string) error {
		if err := applySceneFile(sceneArgs, nil); err != nil {
			return err
		}
		return a.runSweep(command, *sceneArgs, *sweepArgs)
	}
	return command
}

func selectSweepRatios(args flagset.SweepArgs) []float64 {
	switch {
	case args.AddsSliderRatios:
		return slices.Concat(args.Ratios, search.Ratios)
	case args.Ratios == nil:
		return defaultSweepRatios
	}
	return args.Ratios
}

func (a *app) runSweep(command *cobra.Command, sceneArgs flagset.SceneArgs, sweepArgs flagset.SweepArgs) error {
	experiment, err := buildExperiment(sceneArgs, selectSweepRatios(sweepArgs)...)
	if err != nil {
		return err
	}
	experiment.TrialCount = flagset.ValueOr(sweepArgs.TrialCount, flagset.DefaultSweepTrialCount)
	experiment.Observer.IsNoisy = sweepArgs.IsNoisy
	err = validateSweepSize(experiment)
	if err != nil {
		return err
	}
	directory, err := a.checkOutputDirectory(command, []string{sweepFileName, "blindness.svg"}, sceneArgs.BasisPath)
	if err != nil {
		return err
	}
	observer, err := a.trainObserver(experiment)
	if err != nil {
		return err
	}
	sweep, err := computeWithProgress(a, "Searching", func(progress compute.Progress) (search.Sweep, error) {
		return experiment.Test(command.Context(), progress, observer)
	})
	if err != nil {
		return err
	}
	if a.outputPath != "" {
		outputs := report.NewFigureFiles(figure.NewSweepFigure(experiment, sweep))
		outputs = append(outputs, files.NewJSONFile(sweepFileName, sweep))
		err = directory.writeFiles(command.Context(), outputs...)
	}
	return printResult(a, sweep, err, func(p textPrinter) { printSweep(p, experiment, sweep) })
}

// validateSweepSize returns a usage error if experiment exceeds a limit on memory or time.
func validateSweepSize(experiment search.Experiment) error {
	const maxRatioCount = 1000
	const maxWork = 2e9 // admits search.MaxTrialCount trials of a 5 × 5 display with --fine
	ratioCount := len(experiment.Ratios)
	work := float64(experiment.TrialCount) * float64(experiment.Scene.Layout.CellCount()) * float64(ratioCount)
	switch {
	case experiment.TrialCount < 1 || experiment.TrialCount > search.MaxTrialCount:
		return newUsageError("invalid --trials %d: expected 1 to %d", experiment.TrialCount, search.MaxTrialCount)
	case ratioCount > maxRatioCount:
		return newUsageError("%d values of --ratio exceed the limit of %d", ratioCount, maxRatioCount)
	case work > maxWork:
		return newUsageError("trials × cells × ratios is %.4g and exceeds the limit of %g: "+
			"reduce --trials, or give fewer values of --ratio", work, maxWork)
	}
	return nil
}

func printSweep(p textPrinter, experiment search.Experiment, sweep search.Sweep) {
	p.printTable(report.NewSweepTable(experiment, sweep))
	if !sweep.HasSingleton() {
		return
	}
	p.printBlankLine()
	if description := report.DescribeCrossover(sweep.Crossover); description != "" {
		p.printf("The median display %s.", description)
	}
	p.printf("%s", sweep.DescribeCaptureEnd())
}
