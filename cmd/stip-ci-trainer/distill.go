package main

import (
	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
)

func newDistillCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "distill TEACHER --out FILE",
		Aliases: []string{"distil"},
		Short:   "Make a student from a teacher's file alone, with none of its data",
		Args:    cobra.ExactArgs(1),
	}
	run := newTraining(cmd, trainer.PaperDefaults())
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := run.check(args[0]); err != nil {
			return err
		}
		learnedFrom, err := atomicfile.ReadFile(args[0])
		if err != nil {
			return err
		}
		return run.with(learnedFrom, func(method *trainer.Method) error {
			teacher, err := trainer.LoadTeacher(method.Session, args[0])
			if err != nil {
				return err
			}
			file, err := method.DistilFile(cmd.Context(), teacher)
			if err != nil {
				return err
			}
			return writeWeights(run.out, file)
		})
	}
	return cmd
}
