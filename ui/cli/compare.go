package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"overlook/fit"
	"overlook/fit/trials"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

const comparisonFileName = "compare.json"

// comparison is the JSON output of the compare command.
type comparison struct {
	fit.Comparison
	report.Source
}

func (a *app) newCompareCommand() *cobra.Command {
	command := a.newCommand("compare PATH…", "Rank the psychometric models by PSIS-LOO", pathHelp,
		"overlook simulate --experiment 3 --out study.csv\noverlook compare study.csv", "write compare.json into `DIR`")
	fitArgs := addFlags(command, flagset.Comparison)
	reading := addFlags(command, flagset.Reading)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return a.runCompare(command, paths, *fitArgs, *reading)
	}
	return command
}

func (a *app) runCompare(command *cobra.Command, paths []string, args flagset.FitArgs, reading trials.Options) error {
	ctx := command.Context()
	options, err := args.BuildOptions(flagset.NewDefaultFitOptions())
	if err != nil {
		return wrapUsageError(err)
	}
	// The ternary task has every parameter that another task has.
	_, err = fit.ListComparedSpecs(dataset.Ternary, options.Spec.Shared)
	if err != nil {
		return wrapUsageError(err)
	}
	data, source, err := a.readDataset(ctx, paths, reading)
	if err != nil {
		return err
	}
	directory, err := a.checkOutputDirectory(command, []string{comparisonFileName}, source.Audit.Files...)
	if err != nil {
		return err
	}
	ranking, err := computeWithProgress(a, "Fitting the models", func(p compute.Progress) (fit.Comparison, error) {
		return fit.Compare(ctx, data, options, p)
	})
	if err != nil {
		return err
	}
	result := comparison{Comparison: ranking, Source: source}
	if a.outputPath != "" {
		err = directory.writeFiles(ctx, files.NewJSONFile(comparisonFileName, result))
	}
	err = printResult(a, result, err, func(p textPrinter) { printComparison(p, result) })
	for _, warning := range source.Audit.ListWarnings() {
		a.printStderr("Warning: " + warning)
	}
	if !result.IsConverged() {
		return cmp.Or(err, errNotConverged)
	}
	return err
}
