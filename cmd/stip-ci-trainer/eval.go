package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/weights"
)

// evaluation is one run of `eval`.
type evaluation struct {
	cmd *cobra.Command

	manifest, corpus, split, only, plot string
	labels                              []string
	notes, misses, edits                bool

	weights *cliflags.Weights
	rules   dataset.Selection
	file    *weights.File
	report  bytes.Buffer
}

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval {FOLDER | --corpus FILE}",
		Short: "Print precision and recall on a labelled folder or a corpus",
		Long: `Scan FOLDER and print precision and recall on its labels.jsonl, beside those of the gate alone.
A row is flagged when a result of its rule has its location, or a step of its flow, in the row's span.
Rows labelled "grey" are not scored. For a folder with no labels, print the results in 10,000 lines.`,
		Args: cobra.MaximumNArgs(1),
	}
	e, flags := &evaluation{cmd: cmd}, cmd.Flags()
	cliflags.Manifest(flags, &e.manifest)
	cliflags.Rules(cmd.Flags(), &e.rules)
	flags.StringVar(&e.corpus, "corpus", "", "score the real examples of a corpus `file`, with no sources")
	flags.BoolVar(&e.edits, "edits", false, "with --corpus: score the edited and written examples instead, by kind")
	e.weights = cliflags.Student(flags)
	flags.StringSliceVar(&e.labels, "labels", nil, "label `files` to use in place of FOLDER/labels.jsonl")
	flags.StringVar(&e.split, "split", "",
		"only train, validation or test; FOLDER must be a set of the manifest (default for a corpus: validation)")
	flags.StringVar(&e.only, "only", "", "only the rows whose path starts with `prefix`; in a corpus, SET/PATH")
	flags.BoolVar(&e.notes, "notes", false, "count notes as findings")
	flags.BoolVar(&e.misses, "misses", false, "list what came out wrong")
	flags.StringVar(&e.plot, "plot", "", "draw precision against recall in this .svg or .png `file`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if (len(args) == 1) == (e.corpus != "") {
			return errors.New("name either a folder or --corpus FILE")
		}
		file, err := e.weights.Load()
		if err != nil {
			return err
		}
		e.file = file
		if e.corpus != "" {
			err = e.scoreCorpus()
		} else {
			err = e.scoreFolder(args[0])
		}
		_, writeErr := e.report.WriteTo(cmd.OutOrStdout())
		return errors.Join(err, writeErr)
	}
	return cmd
}

func (e *evaluation) scoreCorpus() error {
	name := "validation"
	if e.edits {
		name = "train"
	}
	split, err := dataset.ParseSplit(cmp.Or(e.split, name))
	if err != nil {
		return err
	}
	corpus, err := dataset.ReadCorpus(e.corpus)
	if err != nil {
		return err
	}
	examples := slices.DeleteFunc(corpus.Examples, func(x dataset.Example) bool {
		wanted := e.rules.Has(x.Rule) && strings.HasPrefix(x.Origin.Set+"/"+x.Origin.Path, e.only)
		return !wanted || x.Split != split || x.Origin.Real() == e.edits
	})
	if len(examples) == 0 {
		return fmt.Errorf("%s has no such examples", e.corpus)
	}
	scores, grades, err := evaluate.Score(e.file, examples)
	if err != nil {
		return err
	}
	misses := evaluate.Misses(examples, scores, grades)
	if e.misses {
		for _, miss := range misses {
			fmt.Fprintln(&e.report, miss)
		}
	}
	if e.edits {
		e.report.WriteString(evaluate.ByKind(examples, misses))
	}
	return errors.Join(
		evaluate.Tally(examples, grades, dataset.Finding).Write(&e.report, "findings"),
		evaluate.Tally(examples, grades, dataset.Note).Write(&e.report, "at least a note"),
		e.draw(examples, scores),
	)
}

func (e *evaluation) draw(examples []dataset.Example, scores []detector.Scores) error {
	if e.plot == "" {
		return nil
	}
	if e.notes {
		return evaluate.Plot(e.plot, "Notes and findings", evaluate.Curves(examples, scores, dataset.Note))
	}
	return evaluate.Plot(e.plot, "Findings", evaluate.Curves(examples, scores, dataset.Finding))
}
