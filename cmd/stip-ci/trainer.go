package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"
)

const trainerProgram = "stip-ci-trainer"

// newTrainerCommand hands over to a second program, so that the scanner itself needs no libtorch.
func newTrainerCommand() *cobra.Command {
	return &cobra.Command{
		Use:                "trainer ...",
		Short:              "Train, distil and evaluate models (runs " + trainerProgram + ")",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := findTrainer()
			if err != nil {
				return err
			}
			trainer := exec.CommandContext(cmd.Context(), program, args...)
			trainer.Stdin, trainer.Stdout, trainer.Stderr = os.Stdin, os.Stdout, os.Stderr
			// A signal and not a kill, so that the trainer can finish the file that it is writing.
			trainer.Cancel = func() error { return trainer.Process.Signal(os.Interrupt) }
			err = trainer.Run()
			if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
				return exitCode(exit.ExitCode())
			}
			if err != nil {
				return fmt.Errorf("%s: %w", trainerProgram, err)
			}
			return nil
		},
	}
}

func findTrainer() (string, error) {
	if self, err := os.Executable(); err == nil {
		if program, err := exec.LookPath(filepath.Join(filepath.Dir(self), trainerProgram)); err == nil {
			return program, nil
		}
	}
	program, err := exec.LookPath(trainerProgram)
	if err != nil {
		return "", fmt.Errorf("%s is neither beside stip-ci nor on PATH; "+
			"install it with 'go install github.com/stip-ci/stip-ci/cmd/%[1]s@latest'", trainerProgram)
	}
	return program, nil
}
