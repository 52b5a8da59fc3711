package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

func newCrossValidateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cross-validate",
		Short: "Compare models by cross-validation, grouped by project",
		Long: `Deal the training and validation projects into folds, score each fold by models that trained on the others,
and print each rule's figures for findings. The test split is never read.`,
		Args: cobra.NoArgs,
	}
	source, flags := newCorpusSource(cmd).orStored(), cmd.Flags()
	options, settings := cliflags.Torch(flags), trainer.Defaults()
	var plan trainer.CrossValidation
	models := flags.StringSlice("models", []string{"gate", "linear", "pre"},
		"any of gate, linear, forest, teacher, pre (the student alone) and post (the distilled student)")
	flags.IntVar(&plan.Folds, "folds", 4, "shares into which the projects are dealt")
	flags.IntVar(&plan.Repeats, "repeats", 3, "runs, each with other folds and seeds")
	misses := flags.Bool("misses", false, "list what the last model got wrong in its last run")
	addStudentFlags(flags, &settings)
	addTeacherFlags(flags, &settings)
	addCorpusTrainingFlags(flags, &settings)
	cmd.RunE = func(*cobra.Command, []string) error {
		for _, model := range *models {
			plan.Models = append(plan.Models, trainer.Stage(model))
		}
		if err := errors.Join(plan.Check(), settings.Check(), torch.Load(options.Library)); err != nil {
			return err
		}
		if !slices.Contains(plan.Models, trainer.Post) {
			source.Unlabelled = 0
		}
		examples, err := source.load()
		if err != nil {
			return err
		}
		method := trainer.Method{Settings: settings, Jobs: trainer.Jobs{Torch: *options, Progress: trainer.NewProgress(cmd.ErrOrStderr())}}
		runs, err := method.CrossValidate(cmd.Context(), examples, plan)
		if err != nil {
			return err
		}
		var report bytes.Buffer
		last := runs[len(runs)-1]
		if *misses {
			for _, miss := range evaluate.Misses(last.Examples, last.Scores, last.Grades) {
				fmt.Fprintf(&report, "%-11s%s\n", miss.Example.Part(), miss)
			}
		}
		fmt.Fprintf(&report, "%s\n", evaluate.Compare(runs))
		_ = evaluate.TallyBySet(last.Examples, last.Grades).Write(&report, last.Model+", by set") // a buffer's writes do not fail
		report.WriteString(settings.Calibration.ForSets(examples.Sources).Reliability(last.Examples, last.Scores, last.Grades))
		_, err = report.WriteTo(cmd.OutOrStdout())
		return err
	}
	return cmd
}
