package main

import (
	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/gpucheck"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

func newGPUCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gpu-check",
		Short: "Compare the GPU's loss with the CPU's, and its speed with PyTorch's",
		Args:  cobra.NoArgs,
	}
	options := cliflags.Torch(cmd.Flags())
	python := cmd.Flags().String("python", "python3", "the `interpreter` that has PyTorch; empty to leave that comparison out")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if options.Device == torch.Auto { // the CPU agreeing with itself must not pass for a check of the GPU
			options.Device = torch.CUDA
		}
		return gpucheck.Run(cmd.Context(), *options, *python, cmd.OutOrStdout())
	}
	return cmd
}
