package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"overlook/fit/trials"
	"overlook/ui/explorer"
	"overlook/ui/flagset"
)

const noTerminalMessage = `the explorer needs a terminal. Without one, use the commands:
  overlook search      one display, in fixation order
  overlook sweep       blindness against the ratio
  overlook fit PATH    the posterior of temporal-order data
  overlook --help      all of them`

// explorerFlags are the flags of the root command.
type explorerFlags struct {
	explorer *flagset.ExplorerArgs
	scene    *flagset.SceneArgs
	trial    *flagset.TrialArgs
	fit      *flagset.FitArgs
	reading  *trials.Options
	image    *flagset.ImageArgs
}

func (a *app) newExplorerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "overlook [PATH…]",
		Short: "Explore two models of visual attention, and fit temporal-order judgments",
		Long: "Explore two models of visual attention, and fit temporal-order judgments.\n\n" +
			"Without a command, overlook opens the explorer. " +
			"PATH is temporal-order data, one image, or a saved workspace.",
		Example: "  overlook\n  overlook simulate --experiment 3 --out study.csv && overlook study.csv",
		Args:    cobra.ArbitraryArgs, SuggestionsMinimumDistance: 2,
	}
	flags := addExplorerFlags(command)
	command.RunE = func(_ *cobra.Command, paths []string) error { return a.runExplorer(command, paths, flags) }
	return command
}

func addExplorerFlags(command *cobra.Command) explorerFlags {
	command.Flags().SortFlags = false
	flags := explorerFlags{
		explorer: addFlags(command, flagset.Explorer),
		scene:    addFlags(command, flagset.Scene),
		trial:    addFlags(command, flagset.ExplorerTrial),
		fit:      addFlags(command, flagset.Fit),
		reading:  addFlags(command, flagset.Reading),
		image:    addFlags(command, flagset.ImageTarget),
	}
	registerCompletions(command, "screen", explorer.ListScreenNames()...)
	return flags
}

func (a *app) runExplorer(command *cobra.Command, paths []string, flags explorerFlags) error {
	config, err := a.buildExplorerConfig(command, paths, flags)
	if err != nil {
		return err
	}
	if measureTerminalWidth(a.stdout) == 0 {
		return newUsageError(noTerminalMessage)
	}
	return a.runProgram(command.Context(), config, flagset.ValueOr(flags.explorer.Color, flagset.Auto))
}

// checkMisspelledCommand returns an error if the first of paths is a bare word that names no file.
func checkMisspelledCommand(command *cobra.Command, paths []string) error {
	if len(paths) == 0 || strings.ContainsAny(paths[0], `./\`) || paths[0] == "-" {
		return nil
	}
	word := paths[0]
	_, err := os.Stat(word)
	if err == nil {
		return nil
	}
	if suggestions := command.SuggestionsFor(word); suggestions != nil {
		return fmt.Errorf("%q is neither a command nor a file. Did you mean %s?",
			word, strings.Join(suggestions, " or "))
	}
	return fmt.Errorf("%q is neither a command nor a file", word)
}
