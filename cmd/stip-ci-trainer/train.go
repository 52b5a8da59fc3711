package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/weights"
)

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --out FILE",
		Short: "Train teachers, and distil them into a student that the scanner can use",
		Long: `Train an ensemble of teachers on the training and validation splits, each without one share of the projects, and distil
it into a student. Calibrate the student on the teachers' held-out scores. The data comes from --corpus, or else from the manifest.`,
		Args: cobra.NoArgs,
	}
	run, source, flags := newTraining(cmd, trainer.Defaults()), newCorpusSource(cmd).orStored(), cmd.Flags()
	teacherPath := flags.String("teacher-out", "", "also write the teacher's `file`, for the distill command")
	flags.BoolVar(&run.settings.StudentOnly, "student-only", false,
		"train the student on the training split's labels alone, and calibrate it on the validation split: many times quicker")
	misses := flags.Bool("misses", false, "list the examples that come out wrong, and the inputs whose labels disagree")
	addTeacherFlags(flags, &run.settings)
	addCorpusTrainingFlags(flags, &run.settings)
	cmd.MarkFlagsMutuallyExclusive("student-only", "teacher-out")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := errors.Join(run.check(source.path, *teacherPath), atomicfile.Check(*teacherPath, source.path)); err != nil {
			return err
		}
		if run.settings.StudentOnly {
			source.Unlabelled = 0
		}
		examples, err := source.load()
		if err != nil {
			return err
		}
		var learnedFrom bytes.Buffer
		if err := examples.Write(&learnedFrom); err != nil {
			return err
		}
		return run.with(learnedFrom.Bytes(), func(method *trainer.Method) error {
			trained, err := method.Train(cmd.Context(), examples)
			if err != nil {
				return err
			}
			if err := writeWeights(run.out, trained.Weights); err != nil {
				return err
			}
			if *teacherPath != "" {
				if err := trained.Teacher.Save(*teacherPath); err != nil {
					return err
				}
			}
			if *misses {
				if err := listMisses(cmd.OutOrStdout(), trained, examples); err != nil {
					return err
				}
			}
			_, err = io.WriteString(cmd.OutOrStdout(), trained.Scores)
			return err
		})
	}
	return cmd
}

// listMisses leaves the test split alone.
func listMisses(out io.Writer, trained *trainer.Trained, all *dataset.Corpus) error {
	file, err := trained.Weights.Ready()
	if err != nil {
		return err
	}
	examples := filter.Where(all.Examples, func(e dataset.Example) bool {
		return e.Split != dataset.Test && slices.ContainsFunc(file.Heads, func(head weights.Head) bool { return head.Rule == e.Rule })
	})
	scores, grades, err := evaluate.Score(file, examples)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for _, miss := range evaluate.Misses(examples, scores, grades) {
		fmt.Fprintf(&text, "%-11s%s\n", miss.Example.Part(), miss)
	}
	if trained.Teacher != nil {
		for _, miss := range trained.Misses {
			fmt.Fprintf(&text, "%-11s%s\n", "held-out", miss)
		}
	}
	for _, contradiction := range dataset.Contradictions(examples) {
		fmt.Fprintf(&text, "%-11s%s\n", "conflict", contradiction)
	}
	fmt.Fprintf(&text, "\n%s\n", all.Summary())
	_, err = text.WriteTo(out)
	return err
}
