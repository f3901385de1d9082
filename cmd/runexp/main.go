// Runexp runs experiments that compare networks, as a YAML spec declares them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	_ "github.com/runexp/runexp/cmd/runexp/internal/addressspace"
	"github.com/runexp/runexp/runner"
	"github.com/runexp/runexp/spec"
)

// Exit codes.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitDifferent   = 3
	exitInterrupted = 130
)

func main() {
	os.Exit(execute(untilSignal(), os.Args[1:], os.Stdout, os.Stderr))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "runexp",
		Short: "Compare networks from a YAML spec, with the same numbers on every rerun",
		Long: `runexp compares networks from a YAML spec, with the same numbers on every rerun.

To start:
  runexp init
  runexp run experiment.yaml

Exit codes: 0 done, 1 failed, 2 bad spec, input or usage, 3 verify or --strict
found a difference, 130 interrupted.`,
		Version:       release,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(
		newRunCommand(),
		newPlanCommand(),
		newVerifyCommand(),
		newDistCommand(),
		newInspectCommand(),
		newCacheCommand(),
		newInitCommand(),
		newListCommand(),
		newSchemaCommand(),
		newVersionCommand(),
		newTaskCommand(),
	)
	return root
}

// execute runs a command line, and is the one place where errors become exit codes.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	parsed := false
	root.PersistentPreRun = func(*cobra.Command, []string) { parsed = true }
	cmd, err := root.ExecuteContextC(ctx)

	code := exitFailed
	fault, inSpec := errors.AsType[*spec.Diagnostic](err)
	coded, hasCode := errors.AsType[exitError](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		message := "runexp: interrupted"
		if cmd.Name() == "run" || cmd.Name() == taskCommand {
			message += "; finished results are cached, and the same command goes on from there"
		}
		fmt.Fprintln(stderr, message)
		return exitInterrupted
	case !parsed:
		err, code = fmt.Errorf("%s\n%s", strings.TrimSpace(err.Error()), usageHint(cmd, args)), exitBadInput
	case hasCode:
		code = coded.code
	case inSpec:
		code = exitBadInput
	}
	if inSpec && fault.At.File != "" {
		fmt.Fprintln(stderr, err) // it starts with its place, where editors look for one
		fmt.Fprint(stderr, pathHints(cmd, filepath.Dir(fault.At.File)))
	} else {
		fmt.Fprintln(stderr, "runexp:", err)
	}
	return code
}

// exitError is an error that chooses its exit code.
type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// badInput marks an error, if there is one, as the fault of the command line or of a file that it names.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return exitError{err, exitBadInput}
}

// untilSignal returns a context that the first signal ends. A second one kills the process.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		received := <-signals
		signal.Stop(signals)
		if received == os.Interrupt {
			cancel(runner.ErrInterrupted)
		}
		cancel(errors.New(received.String()))
		time.Sleep(3 * time.Second) // a parser, or a wait for the cache's lock, cannot be interrupted
		fmt.Fprintln(os.Stderr, "runexp: still stopping; press Ctrl-C again to quit at once")
	}()
	return ctx
}
