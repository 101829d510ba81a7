package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"overlook/fit"
	"overlook/fit/trials"
	"overlook/model/compute"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

// fitFlags are the flags of the fit command.
type fitFlags struct {
	fit               *flagset.FitArgs
	reading           *trials.Options
	ropes             []string
	printsIndividuals bool
}

func (a *app) newFitCommand() *cobra.Command {
	command := a.newCommand("fit PATH…", "Fit judgments of temporal order or simultaneity", pathHelp,
		"overlook simulate --experiment 3 --out study.csv\noverlook fit study.csv --out results",
		"write fit.json, summary.csv, the draws, the figures and report.html into `DIR`")
	flags := &fitFlags{fit: addFlags(command, flagset.Fit)}
	command.Flags().StringArrayVar(&flags.ropes, "rope", nil,
		"report the fraction of a contrast within ±HALF, as `NAME=HALF`; repeatable")
	command.Flags().BoolVar(&flags.printsIndividuals, "individuals", false,
		"also print each participant's estimates (JSON and --out always have them)")
	flags.reading = addFlags(command, flagset.Reading)
	command.RunE = func(_ *cobra.Command, paths []string) error { return a.runFit(command, paths, flags) }
	return command
}

func (f *fitFlags) buildOptions() (fit.Options, error) {
	options, model, err := buildFitOptions(*f.fit, flagset.NewDefaultFitOptions())
	if err != nil {
		return options, err
	}
	for _, text := range f.ropes {
		rope, err := parseROPE(text, model)
		if err != nil {
			return options, err
		}
		options.ROPEs = append(options.ROPEs, rope)
	}
	return options, nil
}

func (a *app) runFit(command *cobra.Command, paths []string, flags *fitFlags) error {
	ctx := command.Context()
	options, err := flags.buildOptions() // before reading, which may be slow
	if err != nil {
		return err
	}
	data, source, err := a.readDataset(ctx, paths, *flags.reading)
	if err != nil {
		return err
	}
	err = validateForTask(*flags.fit, options, data.Task)
	if err != nil {
		return err
	}
	directory, err := a.checkOutputDirectory(command, report.ListFitFileNames(), source.Audit.Files...)
	if err != nil {
		return err
	}
	options.OmitIndividuals = !flags.printsIndividuals && !a.printsJSON && a.outputPath == ""
	result, err := computeWithProgress(a, "Sampling", func(progress compute.Progress) (fit.Result, error) {
		return fit.Fit(ctx, data, options, progress)
	})
	if err != nil {
		return err
	}
	analysis := report.NewAnalysis(result, source)
	if a.outputPath != "" {
		_, err = runWithProgress(a, "Writing", func(compute.Progress) (struct{}, error) {
			outputs, err := compute.RunUntilCanceled(ctx, func() ([]files.File, error) {
				return analysis.ListFiles(), nil
			})
			if err != nil {
				return struct{}{}, err
			}
			return struct{}{}, directory.writeFiles(ctx, outputs...)
		})
	}
	err = printResult(a, analysis, err, func(p textPrinter) { printAnalysis(p, analysis, flags.printsIndividuals) })
	if errors.Is(err, context.Canceled) {
		return err
	}
	for _, warning := range analysis.Warnings {
		a.printStderr("Warning: " + warning)
	}
	if !analysis.IsConverged {
		return cmp.Or(err, errNotConverged)
	}
	return err
}
