package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/pairs"
)

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --out FILE",
		Short: "Train a teacher, and distil it into a student that the scanner can use",
		Long: `Train word vectors and a teacher on the training split, then a student on the teacher's pseudo-samples and
on that split, and set its thresholds on the validation split. The data comes from --corpus, or else from the manifest.`,
		Args: cobra.NoArgs,
	}
	run, data, flags := newTraining(cmd), addDataFlags(cmd), cmd.Flags()
	corpusPath := flags.String("corpus", "", "a `file` from the corpus command; training then needs no sources")
	teacherPath := flags.String("teacher-out", "", "also write the teacher's `file`, for the distill command")
	flags.BoolVar(&run.settings.StudentOnly, "student-only", false, "train the student on the labels alone: several times quicker")
	addTeacherFlags(flags, &run.settings)
	cmd.MarkFlagsMutuallyExclusive("corpus", "manifest")
	cmd.MarkFlagsMutuallyExclusive("student-only", "teacher-out")
	cmd.RunE = func(*cobra.Command, []string) error {
		err := errors.Join(run.check(*corpusPath, *teacherPath), atomicfile.Check(*teacherPath, *corpusPath))
		if err != nil {
			return err
		}
		corpus, err := readOrBuildCorpus(cmd, *corpusPath, data)
		if err != nil {
			return err
		}
		var learnedFrom bytes.Buffer
		if err := corpus.Write(&learnedFrom); err != nil {
			return err
		}
		return run.with(learnedFrom.Bytes(), func(method *trainer.Method) error {
			trained, err := method.Train(cmd.Context(), corpus)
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
			_, err = fmt.Fprint(cmd.OutOrStdout(), "On the real validation examples:\n\n", trained.Scores)
			return err
		})
	}
	return cmd
}

func readOrBuildCorpus(cmd *cobra.Command, path string, data *dataFlags) (*dataset.Corpus, error) {
	if path != "" {
		return dataset.ReadCorpus(path)
	}
	manifest, err := data.read()
	if err != nil {
		return nil, err
	}
	return buildCorpus(cmd, manifest, pairs.Options{Scale: 1})
}
