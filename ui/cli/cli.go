// Package cli holds the commands, one to a file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"overlook/model/compute"
	"overlook/model/psychometric"
	"overlook/ui/flagset"
)

// Exit statuses.
const (
	ExitOK           = 0
	ExitFailure      = 1
	ExitUsage        = 2
	ExitNotConverged = 3
	ExitInterrupted  = 130
)

// usageError is an error in the command line, rather than in the input.
type usageError struct{ error }

// wrapUsageError marks err as an error in the command line. It returns nil for nil.
func wrapUsageError(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func newUsageError(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// isUsageError reports whether err is an error in the command line, including one that only the data reveal.
func isUsageError(err error) bool {
	return errors.As(err, new(usageError)) || errors.As(err, new(*psychometric.SpecError))
}

var errNotConverged = errors.New("the sampler did not converge")

// app holds the streams and the common flags of one invocation.
type app struct {
	ctx             context.Context // canceled by a signal
	args            []string
	stdin           io.Reader
	stdout, stderr  io.Writer
	seedFlag        *compute.Seed // nil without --seed
	printsJSON      bool
	outputPath      string
	forcesOverwrite bool
}

func (a *app) seed() compute.Seed { return flagset.ValueOr(a.seedFlag, flagset.DefaultSeed) }

// Run runs a command line, and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{ctx: ctx, args: args, stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.newRootCommand()
	var isParsed bool // an error before this is set is cobra's, about the command line
	root.PersistentPreRun = func(*cobra.Command, []string) { isParsed = true }
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return ExitOK
	}
	if ctx.Err() != nil {
		a.printStderr("overlook: interrupted")
		return ExitInterrupted
	}
	a.printStderr("overlook: " + err.Error())
	switch {
	case !isParsed || isUsageError(err):
		a.printStderr(fmt.Sprintf("See '%s --help'.", command.CommandPath()))
		return ExitUsage
	case errors.Is(err, errNotConverged):
		return ExitNotConverged
	}
	return ExitFailure
}

// newRootCommand returns the explorer's command, with all others as its subcommands.
func (a *app) newRootCommand() *cobra.Command {
	root := a.newExplorerCommand()
	root.Version = readVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(a.newSearchCommand(), a.newSweepCommand(), a.newSaliencyCommand(), a.newBasisCommand(),
		a.newFitCommand(), a.newCompareCommand(), a.newSimulateCommand(), a.newPowerCommand(), a.newReproduceCommand())
	requireDecimalIntegers(root)
	for _, command := range root.Commands() {
		command.Version = root.Version
	}
	root.SetVersionTemplate("overlook {{.Version}}\n")
	root.SetArgs(append([]string{}, a.args...)) // cobra replaces nil by os.Args
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	return root
}

func readVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
