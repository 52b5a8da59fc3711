package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/reproduce"
)

func newReproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce DIR --out OUT",
		Short: "Repeat the paper's experiments on its data set",
		Long: `For each rule of DIR/labels.jsonl: undersample, hold out a fifth, and train the teacher, three students and an n-gram model.
Write results.md, predictions.jsonl, curves.png and words.png into OUT.`,
		Args: cobra.ExactArgs(1),
	}
	options, torchOptions, flags := reproduce.Options{Settings: reproduce.Defaults()}, cliflags.Torch(cmd.Flags()), cmd.Flags()
	flags.StringVar(&options.Out, "out", "", "the `folder` to write into")
	flags.StringVar(&options.Rule, "rule", "", "only this rule")
	flags.IntVar(&options.Repeats, "repeats", 5, "random splits for each rule")
	flags.BoolVar(&options.Ablations, "ablations", false, "also leave out or change each part of the method: several times the work")
	flags.BoolVar(&options.Validate, "validate", false, "score a fifth of each training part, not the test part: for choosing settings")
	flags.BoolVar(&options.Resume, "resume", false, "reuse the trials that an earlier run into --out finished")
	flags.IntVar(&options.Jobs, "jobs", 0, "trials at a time (default: one for each thread, and at most 5 on a GPU)")
	addStudentFlags(flags, &options.Settings)
	addTeacherFlags(flags, &options.Settings)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if options.Out == "" {
			return errors.New("--out must name the folder to write into")
		}
		options.Dir, options.Torch, options.Progress = args[0], *torchOptions, trainer.NewProgress(cmd.ErrOrStderr())
		tables, err := reproduce.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), tables)
		return err
	}
	return cmd
}
