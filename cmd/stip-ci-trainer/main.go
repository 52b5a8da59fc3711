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
	"github.com/stip-ci/stip-ci/trainer/torch"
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
		Short:            "Train, distil and measure the scanner's student",
		Annotations:      map[string]string{cobra.CommandDisplayNameAnnotation: "stip-ci trainer"},
		SilenceUsage:     true,
		SilenceErrors:    true,
		PersistentPreRun: func(*cobra.Command, []string) { atomicfile.ForgetInputs() },
	}
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newSplitCommand(), newCorpusCommand(), newPairsCommand(), newMineCommand(), newEvalCommand())
	root.AddCommand(newCollectCommand(), newTrainCommand(), newDistillCommand(), newReproduceCommand(), newGPUCheckCommand())
	root.AddCommand(newFinetuneCommand(), newStudyCommand())
	return root
}

// torchFlags adds the flags of a command that runs libtorch.
func torchFlags(cmd *cobra.Command) *torch.Options {
	options := &torch.Options{Device: torch.Auto}
	flags := cmd.Flags()
	flags.Var(&options.Device, "device", "where to train")
	flags.StringVar(&options.Library, "libtorch", "", "libtorch's `folder` or conda prefix (default: $"+torch.EnvLibrary+", or a PyTorch or conda install)")
	flags.IntVar(&options.Threads, "threads", 0, "CPU threads (default: all cores)")
	flags.BoolVar(&options.Eager, "no-cuda-graphs", false, "launch each GPU kernel by itself: slower, for debugging")
	return options
}
