// Command stip-ci-trainer trains the scanner's student. `stip-ci trainer` hands over to it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
)

const exitNotDone = 2

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		fmt.Fprintln(os.Stderr, "stip-ci trainer:", err)
		os.Exit(exitNotDone)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:              "stip-ci-trainer",
		Short:            "Teach the scanner your team's verdicts, or train its student afresh",
		Annotations:      map[string]string{cobra.CommandDisplayNameAnnotation: "stip-ci trainer"},
		SilenceUsage:     true,
		SilenceErrors:    true,
		PersistentPreRun: func(*cobra.Command, []string) { atomicfile.ForgetInputs() },
	}
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	cobra.EnableCommandSorting = false
	addGroup(root, "For a team:", newCollectCommand(), newFinetuneCommand())
	addGroup(root, "To make a student:", newTrainCommand(), newDistillCommand())
	addGroup(root, "To prepare data:", newCorpusCommand(), newMineCommand(), newPairsCommand(), newSplitCommand())
	addGroup(root, "To measure:", newEvalCommand(), newCrossValidateCommand(), newReproduceCommand(), newGPUCheckCommand())
	root.AddCommand(&cobra.Command{
		Use: "study", Hidden: true, DisableFlagParsing: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("the studies run from the root of a checkout: go run -tags bench ./bench/studies --help")
		},
	})
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}
