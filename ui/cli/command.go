package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"overlook/ui/flagset"
	"overlook/ui/report"
)

// newCommand returns a subcommand with the common flags. outputUsage is the help text of --out.
func (a *app) newCommand(use, short, long, example, outputUsage string) *cobra.Command {
	command := &cobra.Command{
		Use:     use,
		Short:   short,
		Long:    strings.TrimSpace(short + ".\n\n" + long),
		Example: "  " + strings.ReplaceAll(example, "\n", "\n  "),
		Args:    rejectOperands,
	}
	if _, operand, hasOperands := strings.Cut(use, " "); hasOperands {
		command.Args = func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fmt.Errorf("expected at least one %s", strings.TrimSuffix(operand, "…"))
			}
			return nil
		}
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&a.printsJSON, "json", false, "print JSON")
	flags.StringVarP(&a.outputPath, flagset.OutputFlagName, "o", "", outputUsage)
	flags.BoolVar(&a.forcesOverwrite, "force", false, "let --out replace existing files, other than inputs")
	flagset.Seed.Register(flags, &a.seedFlag)
	return command
}

// rejectOperands is like cobra.NoArgs, but suggests --scene to a command that has that flag.
func rejectOperands(command *cobra.Command, args []string) error {
	if len(args) > 0 && command.Flags().Lookup("scene") != nil {
		return fmt.Errorf("unexpected argument %q: for a scene or a saved workspace, use %s",
			args[0], report.FormatShellCommand(command.Name(), "--scene", args[0]))
	}
	return cobra.NoArgs(command, args)
}

// addFlags registers table and its completions, and returns the struct that parsing fills.
func addFlags[T any](command *cobra.Command, table flagset.Table[T]) *T {
	args := new(T)
	table.Register(command.Flags(), args)
	for _, flag := range table {
		if flag.Completions != nil {
			registerCompletions(command, flag.Name, flag.Completions...)
		}
	}
	return args
}

// registerCompletions makes values the shell completions of the flag flagName.
func registerCompletions(command *cobra.Command, flagName string, values ...string) {
	completion := cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flagName, completion))
}
