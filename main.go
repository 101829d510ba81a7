// Overlook is a terminal explorer for two models of visual attention, and a fast fitter of
// temporal-order judgments.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"overlook/ui/cli"
)

// shutdownTimeout is the time that a command has to clean up after a signal. A blocked read exceeds it.
const shutdownTimeout = time.Second

func main() {
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		time.Sleep(shutdownTimeout)
		os.Exit(cli.ExitInterrupted)
	})
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
