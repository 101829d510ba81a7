package workspace

import (
	"slices"
	"strings"

	"overlook/ui/flagset"
	"overlook/ui/report"
)

// formatArgs returns the paths and flags that read the files.
func (f *Files) formatArgs() []string {
	var args []string
	for _, path := range f.Paths {
		if len(path) > 1 && strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		args = append(args, path)
	}
	return append(args, flagset.Reading.FormatArgs(f.Options)...)
}

// newArgs returns the arguments that reproduce the present trial.
func (s *Search) newArgs() (flagset.SceneArgs, flagset.TrialArgs) {
	settings := s.State.Settings
	trial := flagset.TrialArgs{
		Ratio: new(s.Ratio), DisplayNumber: new(settings.DisplayIndex + 1), Edits: settings.Edits,
	}
	return flagset.NewSceneArgs(settings.Experiment, s.workspace.Config.BasisPath), trial
}

// formatSceneArgs returns the explorer's arguments for the present scene and its edits, without the ratio.
func (s *Search) formatSceneArgs() []string {
	scene, trial := s.newArgs()
	trial.Ratio = nil
	return append(flagset.Scene.FormatArgs(scene), flagset.Trial.FormatArgs(trial)...)
}

// ListUnsavedNotes returns the command that reopens the scene, if that has changed and was not saved.
func (s *Search) ListUnsavedNotes() []string {
	args := s.formatSceneArgs()
	if slices.Equal(args, s.savedSceneArgs) {
		return nil
	}
	args = append(args, flagset.Trial.FormatArgs(flagset.TrialArgs{Ratio: new(s.Ratio)})...)
	return []string{"The scene was not saved. To reopen it: " + report.FormatShellCommand(args...)}
}

// FormatCommands returns the commands that reproduce the trial and the sweep.
func (s *Search) FormatCommands() []string {
	scene, trial := s.newArgs()
	sceneArgs := flagset.Scene.FormatArgs(scene)
	sweep := flagset.SweepArgs{TrialCount: new(s.State.Settings.TrialCount), AddsSliderRatios: true}
	return []string{
		formatCommand("search", sceneArgs, flagset.Trial.FormatArgs(trial), flagset.FormatOutputArgs("display.png")),
		formatCommand("sweep", sceneArgs, flagset.Sweep.FormatArgs(sweep)),
	}
}

// FormatCommand returns the command that reproduces the run.
func (f *Fit) FormatCommand() string {
	options := f.SelectOptions()
	fitArgs := flagset.Fit.FormatArgs(flagset.NewFitArgs(options))
	if f.Source == UserFiles {
		return formatCommand("fit", f.Files.formatArgs(), fitArgs)
	}
	simulation := flagset.NewSimulationArgs(f.selectDesign())
	simulation.Seed = new(options.Seed)
	simulateCommand := formatCommand("simulate", flagset.Simulation.FormatArgs(simulation))
	pipeline := simulateCommand + " | " + formatCommand("fit", []string{"-"}, fitArgs)
	if f.Source == RaceTrials {
		return pipeline + "  # fresh trials from this observer"
	}
	return pipeline
}

// formatCommand returns the shell command that runs the subcommand name with the concatenation of argLists.
func formatCommand(name string, argLists ...[]string) string {
	return report.FormatShellCommand(slices.Insert(slices.Concat(argLists...), 0, name)...)
}
