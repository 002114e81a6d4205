// Package cmd is the passerby command line. A custom build calls [Main] with the
// modules that it adds.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results/manifest"
	"github.com/passerby-sim/passerby/ned"
)

// Exit statuses.
const (
	statusDone        = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

// Main runs the command line with the built-in types and those that the options
// add, and exits.
func Main(extra ...fx.Option) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(Execute(ctx, os.Args[1:], os.Stdout, os.Stderr, extra...))
}

// Execute runs one command line and returns its exit status.
func Execute(ctx context.Context, args []string, stdout, stderr io.Writer, extra ...fx.Option) int {
	app := &app{extra: extra, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "passerby",
		Short: "passerby simulates opportunistic networks, from its own scenarios or the ONE's settings",
		Long: "passerby simulates opportunistic networks, from its own scenarios or the ONE's settings.\n\n" +
			"Exit status: 0 done, 1 a run failed, 2 bad input or usage, 130 interrupted.",
		Version: manifest.PasserbyVersion(), SilenceErrors: true, SilenceUsage: true,
	}
	root.PersistentFlags().Var(&app.logLevel, "log-level", "what to log to standard error: debug, info, warn or error")
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	root.AddCommand(app.runCommand(), app.checkCommand(), app.typesCommand(), app.compareCommand(), app.initCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return statusDone
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "passerby: interrupted; the unfinished run left no files")
		return statusInterrupted
	case !understood:
		fmt.Fprintf(stderr, "passerby: %v\nSee '%s --help'.\n", err, command.CommandPath())
		return statusBadInput
	}
	fmt.Fprintln(stderr, "passerby:", err)
	if isBadInput(err) {
		return statusBadInput
	}
	return statusFailed
}

func isBadInput(err error) bool {
	_, inInput := errors.AsType[*ned.Error](err)
	_, whileRunning := errors.AsType[*kernel.Error](err)
	return inInput && !whileRunning
}

func usageErrorf(format string, args ...any) error { return ned.Origin{}.Errorf(format, args...) }
