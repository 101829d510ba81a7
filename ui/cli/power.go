package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"overlook/fit"
	"overlook/model/compute"
	"overlook/model/psychometric"
	"overlook/sim/study"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

const (
	powerHelp = "Each simulated study is fitted in full, and must meet all goals. A --quantity goal needs an HDI " +
		"beyond the smallest effect of interest, on the side of the true effect. A --rope goal needs an HDI " +
		"inside the ROPE. One population is tested against w = 0.5."
	powerExample = `overlook power --participants 12,25 \
  --population neutral:w_mean=0.5,w_sd=0.02,C_mean=60,C_sd=18 \
  --population salient:w_mean=0.53,w_sd=0.04,C_mean=60,C_sd=18
overlook power --experiment 3 --correlation C=0.8 --quantity w --rope C=10 --studies 50`
	defaultStudyCount = 200
	powerFileName     = "power.json"
)

// powerFlags are the flags of the power command.
type powerFlags struct {
	design            *designFlags
	goals             *goalFlags
	fit               *flagset.FitArgs
	participantCounts []int
	studyCount        int
}

// powerPlan is a validated power analysis that has not run.
type powerPlan struct {
	design            study.Design
	participantCounts []int // ascending
	studyCount        int
	options           fit.Options
	power             study.Power // without points
}

func (a *app) newPowerCommand() *cobra.Command {
	command := a.newCommand("power", "Estimate the probability that a study meets its goals", powerHelp, powerExample,
		"write power.json and power.svg into `DIR`")
	flags := &powerFlags{design: addDesignFlags(command, flagset.Simulation.SelectFlags("population"))}
	command.Flags().IntSliceVar(&flags.participantCounts, "participants", nil,
		"the sample sizes to simulate (default: 25, or the experiment's)")
	command.Flags().IntVar(&flags.studyCount, "studies", defaultStudyCount, "simulated studies at each sample size")
	flags.goals = addGoalFlags(command)
	flags.fit = addFlags(command, flagset.Fit.WithDefault("chains", fit.ReducedChainCount))
	command.RunE = func(command *cobra.Command, _ []string) error { return a.runPower(command, flags) }
	return command
}

func (a *app) runPower(command *cobra.Command, flags *powerFlags) error {
	plan, err := flags.parsePlan()
	if err != nil {
		return err
	}
	directory, err := a.checkOutputDirectory(command, []string{powerFileName, "power.svg"}, flags.design.pilotPath)
	if err != nil {
		return err
	}
	if flags.design.pilot != nil {
		a.printStderr(flags.design.describePilot(plan.design))
	}
	power, err := computeWithProgress(a, "Fitting simulated studies", func(p compute.Progress) (study.Power, error) {
		return plan.measurePower(command.Context(), p)
	})
	if err != nil {
		return err
	}
	if a.outputPath != "" {
		outputs := append(report.NewFigureFiles(figure.NewPowerFigure(power)), files.NewJSONFile(powerFileName, power))
		err = directory.writeFiles(command.Context(), outputs...)
	}
	if plan.participantCounts[0] == 1 {
		a.printStderr("With one participant, an effect describes only that participant.")
	}
	if a.printsJSON && power.IsFalseAlarm {
		a.printStderr(describeFalseAlarms(power))
	}
	err = printResult(a, power, err, func(p textPrinter) { printPower(p, power, plan.options) })
	return cmp.Or(err, checkPowerConvergence(power))
}

func (f *powerFlags) parsePlan() (powerPlan, error) {
	if f.studyCount < 1 || f.studyCount > study.MaxStudyCount {
		return powerPlan{}, newUsageError("invalid --studies %d: expected 1 to %d", f.studyCount, study.MaxStudyCount)
	}
	design, err := f.design.parseDesign()
	if err != nil {
		return powerPlan{}, err
	}
	plan := powerPlan{design: design, studyCount: f.studyCount, participantCounts: []int{design.ParticipantCount}}
	if len(f.participantCounts) > 0 {
		plan.participantCounts = slices.Compact(slices.Sorted(slices.Values(f.participantCounts)))
	}
	for _, participantCount := range plan.participantCounts {
		design.ParticipantCount = participantCount
		if err := design.Validate(); err != nil {
			return plan, wrapUsageError(err)
		}
	}
	defaults := selectFitDefaults(design.Populations, f.design.pilot)
	plan.options, _, err = buildFitOptions(*f.fit, defaults)
	if err != nil {
		return plan, err
	}
	if err := study.ValidateCost(design, plan.participantCounts, plan.studyCount, plan.options); err != nil {
		return plan, newUsageError("%w: reduce --studies or --participants", err)
	}
	model, err := plan.options.Spec.Build(design.Task)
	if err != nil {
		return plan, err
	}
	rules, err := f.goals.parseRules(model)
	if err != nil {
		return plan, err
	}
	plan.power, err = study.NewPower(design, rules, plan.options)
	return plan, wrapUsageError(err)
}

func (p powerPlan) measurePower(ctx context.Context, progress compute.Progress) (study.Power, error) {
	for i, participantCount := range p.participantCounts {
		p.design.ParticipantCount = participantCount
		subtask := progress.Subtask(i, len(p.participantCounts))
		err := p.power.MeasurePoint(ctx, p.design, p.studyCount, p.options, subtask)
		if err != nil {
			return study.Power{}, err
		}
	}
	return p.power, nil
}

// checkPowerConvergence returns an error that wraps errNotConverged if a sample size has no estimate.
func checkPowerConvergence(power study.Power) error {
	for _, point := range power.Points {
		if !point.HasEstimate() {
			return fmt.Errorf("%w in any study of sample size %d, so it has no estimate",
				errNotConverged, point.ParticipantCount)
		}
	}
	return nil
}

// selectFitDefaults returns the options that fit the populations' own base function, latency and window. Lapses are
// fitted, as they will be in the real study. If pilot is not nil, it sets the lapses, shared parameters and baseline.
func selectFitDefaults(populations []study.Population, pilot *study.Pilot) fit.Options {
	options := flagset.NewDefaultFitOptions()
	options.ChainCount = fit.ReducedChainCount
	spec := &options.Spec
	spec.Function = populations[0].Model.Function.Name
	for _, population := range populations {
		for modifier, isPresent := range population.Model.Modifiers {
			spec.Modifiers[modifier] = spec.Modifiers[modifier] || isPresent
		}
	}
	if pilot != nil {
		spec.Modifiers[psychometric.Lapse] = pilot.Populations[0].Model.Modifiers[psychometric.Lapse]
		spec.Shared = pilot.Shared
		options.Baseline = pilot.Baseline
	}
	return options
}
