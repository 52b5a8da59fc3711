// Command stip-ci scans Solidity for vulnerabilities.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/report"
)

// exitCode is the error of a command that has already said all it has to say.
type exitCode int

const (
	exitFindings exitCode = 1
	exitNotDone  exitCode = 2
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// version is set by the linker in a release.
var version string

func main() {
	// With SIGPIPE ignored, a closed pipe is a write error like any other.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	err := newRootCommand().ExecuteContext(ctx)
	if err == nil {
		return
	}
	code := exitNotDone
	if !errors.As(err, &code) {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		fmt.Fprintln(os.Stderr, "stip-ci:", escape.Lines(err.Error()))
	}
	os.Exit(int(code))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "stip-ci",
		Short:         "Find vulnerabilities in Solidity, with no compiler, build or configuration",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		Args:          refuseUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		// Cobra sets this itself only where it is left to refuse the command.
		SuggestionsMinimumDistance: 2,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && cmd.Flag("format") != nil {
			if format := unknown.GetSpecifiedName(); slices.Contains(report.Formats(), format) {
				return fmt.Errorf("%w; did you mean --format %s?", err, format)
			}
		}
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newScanCommand(), newBaselineCommand(), newTokensCommand(), newExplainCommand(),
		newLSPCommand(), newActionCommand(), newTrainerCommand())
	return root
}

// refuseUnknownCommand knows the habits of other scanners, which take a path with no command.
func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	advice := "see 'stip-ci --help'"
	_, err := os.Stat(args[0])
	switch similar := root.SuggestionsFor(args[0]); {
	case err == nil:
		advice = fmt.Sprintf("did you mean 'stip-ci scan %s'?", strings.Join(args, " "))
	case len(similar) > 0:
		advice = fmt.Sprintf("did you mean 'stip-ci %s'?", similar[0])
	case args[0] == "version":
		advice = "did you mean 'stip-ci --version'?"
	}
	return fmt.Errorf("unknown command %q; %s", args[0], advice)
}

// buildVersion falls back on what the go command recorded, since `go install` sets no linker flags.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "0.0.0-devel"
}
