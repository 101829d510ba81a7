package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

func (a *app) newSearchCommand() *cobra.Command {
	command := a.newCommand("search", "Search one display, and list its items in fixation order",
		"An item's saliency is the ratio times its task term, plus its generic term.",
		"overlook search --ratio 20\noverlook search --scene conjunction --features pixel --out display.png",
		"draw the display and its scanpath into `FILE.png`")
	trialArgs := addFlags(command, flagset.Trial)
	sceneArgs := addFlags(command, flagset.Scene)
	command.RunE = func(*cobra.Command, []string) error {
		if err := applySceneFile(sceneArgs, trialArgs); err != nil {
			return err
		}
		return a.runSearch(command.Context(), *sceneArgs, *trialArgs)
	}
	return command
}

func (a *app) runSearch(ctx context.Context, sceneArgs flagset.SceneArgs, trialArgs flagset.TrialArgs) error {
	ratio := flagset.ValueOr(trialArgs.Ratio, flagset.DefaultTrialRatio)
	experiment, err := buildExperiment(sceneArgs, ratio)
	switch {
	case err != nil:
		return err
	case a.outputPath != "" && !strings.EqualFold(filepath.Ext(a.outputPath), ".png"):
		return newUsageError("invalid --out %s: expected a .png file", a.outputPath)
	}
	shown, err := buildDisplay(experiment, trialArgs)
	if err != nil {
		return err
	}
	observer, err := a.trainObserver(experiment)
	if err != nil {
		return err
	}
	var evaluated search.EvaluatedDisplay
	var result report.TrialReport
	err = compute.CallUntilCanceled(ctx, func() error {
		evaluated = observer.EvaluateDisplay(shown)
		result = report.NewTrialReport(evaluated, experiment.Observer.Method, ratio)
		return nil
	})
	if err != nil {
		return err
	}
	if a.outputPath != "" {
		slide := report.NewTrialSlide(evaluated, experiment.Observer.Method, ratio, trialArgs.Edits)
		file := files.File{Name: a.outputPath, Write: slide.WritePNG}
		err = a.newOutputPolicy(sceneArgs.BasisPath).WriteFile(ctx, file)
	}
	return printResult(a, result, err, func(p textPrinter) { printTrial(p, result) })
}

// buildDisplay returns the display that args select, with its edits.
func buildDisplay(experiment search.Experiment, args flagset.TrialArgs) (display.Display, error) {
	displayNumber := flagset.ValueOr(args.DisplayNumber, flagset.DefaultDisplayNumber)
	if displayNumber < 1 {
		return display.Display{}, newUsageError("invalid --display %d: expected at least 1", displayNumber)
	}
	edited, err := experiment.GenerateDisplay(displayNumber - 1).ApplyEdits(args.Edits...)
	if err != nil {
		return edited, newUsageError("invalid --item: %w", err)
	}
	return edited, nil
}

func printTrial(p textPrinter, trial report.TrialReport) {
	p.printTable(trial.TabulateItems())
	p.printBlankLine()
	p.printf("%s", trial.Summary)
	if description := report.DescribeCrossover(trial.Crossover); description != "" {
		p.printf("This display %s.", description)
	}
}
