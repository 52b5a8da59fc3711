// Command stip-ci scans Solidity for vulnerabilities.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/escape"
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
	go prepareHeap()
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
		fmt.Fprintln(os.Stderr, "stip-ci:", escape.Lines(strings.ReplaceAll(err.Error(), "\n\t", "\n  "))) // cobra indents with tabs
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
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newScanCommand(), newBaselineCommand(), newTokensCommand(), newExplainCommand(),
		newLSPCommand(), newActionCommand(), newTrainerCommand())
	return root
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
