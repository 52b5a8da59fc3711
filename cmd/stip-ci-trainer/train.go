package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/pairs"
	"github.com/stip-ci/stip-ci/weights"
)

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train --out FILE",
		Short: "Train a teacher, and distil it into a student that the scanner can use",
		Long: `Train word vectors and a teacher on the training split, then a student on the teacher's pseudo-samples and
on that split, and set its thresholds on the validation split. The data comes from --corpus, or else from the manifest.`,
		Args: cobra.NoArgs,
	}
	run, data, flags := newTraining(cmd), cliflags.Data(cmd.Flags()), cmd.Flags()
	corpusPath := flags.String("corpus", "", "a `file` from the corpus command; training then needs no sources")
	teacherPath := flags.String("teacher-out", "", "also write the teacher's `file`, for the distill command")
	flags.BoolVar(&run.settings.StudentOnly, "student-only", false, "train the student on the labels alone: several times quicker")
	misses := flags.Bool("misses", false, "list the examples that the new student gets wrong, and the inputs whose labels disagree")
	var edits pairs.Options
	addCorpusFlags(cmd, &edits)
	addTeacherFlags(flags, &run.settings)
	cmd.MarkFlagsMutuallyExclusive("corpus", "manifest")
	cmd.MarkFlagsMutuallyExclusive("student-only", "teacher-out")
	cmd.RunE = func(*cobra.Command, []string) error {
		err := errors.Join(run.check(*corpusPath, *teacherPath), atomicfile.Check(*teacherPath, *corpusPath))
		if err != nil {
			return err
		}
		corpus, err := readOrBuildCorpus(cmd, *corpusPath, data, edits)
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
			if *misses {
				if err := listMisses(cmd.OutOrStdout(), run.out, corpus); err != nil {
					return err
				}
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), "On the real validation examples:\n\n", trained.Scores)
			return err
		})
	}
	return cmd
}

func readOrBuildCorpus(cmd *cobra.Command, path string, data *cliflags.Sets, edits pairs.Options) (*dataset.Corpus, error) {
	if path != "" {
		corpus, err := dataset.ReadCorpus(path)
		if err != nil {
			return nil, err
		}
		corpus.Examples = slices.DeleteFunc(corpus.Examples, func(e dataset.Example) bool { return !edits.Rules.Has(e.Rule) })
		return corpus, edits.Rules.Check()
	}
	manifest, err := data.Read()
	if err != nil {
		return nil, err
	}
	return buildCorpus(cmd, manifest, edits)
}

// listMisses leaves the test split alone.
func listMisses(out io.Writer, weightsPath string, corpus *dataset.Corpus) error {
	file, err := weights.Load(weightsPath)
	if err != nil {
		return err
	}
	examples := slices.DeleteFunc(slices.Clone(corpus.Examples), func(e dataset.Example) bool {
		return e.Split == dataset.Test || !slices.ContainsFunc(file.Heads, func(head weights.Head) bool { return head.Rule == e.Rule })
	})
	scores, grades, err := evaluate.Score(file, examples)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for _, miss := range evaluate.Misses(examples, scores, grades) {
		fmt.Fprintf(&text, "%-11s%s\n", miss.Example.Part(), miss)
	}
	for _, contradiction := range dataset.Contradictions(examples) {
		fmt.Fprintf(&text, "%-11s%s\n", "conflict", contradiction)
	}
	fmt.Fprintf(&text, "\n%s\n", corpus.Summary())
	_, err = text.WriteTo(out)
	return err
}
