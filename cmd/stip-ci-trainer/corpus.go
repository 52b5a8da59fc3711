package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/pairs"
)

func newCorpusCommand() *cobra.Command {
	var (
		out            string
		edits          pairs.Options
		without        []string
		contradictions bool
	)
	cmd := &cobra.Command{
		Use:   "corpus --out FILE",
		Short: "Build the examples that training needs from the manifest's sets",
		Args:  cobra.NoArgs,
	}
	data, flags := cliflags.Data(cmd.Flags()), cmd.Flags()
	flags.StringVar(&out, "out", "", "the corpus `file` to write")
	flags.StringSliceVar(&without, "without", nil, "leave out the `kinds` of edit that start with these")
	addCorpusFlags(cmd, &edits)
	flags.BoolVar(&contradictions, "contradictions", false, "list the equal inputs whose labels disagree")
	_ = cmd.MarkFlagRequired("out")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		manifest, err := data.Read()
		if err != nil {
			return err
		}
		corpus, err := buildCorpus(cmd, manifest, edits, without...)
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := corpus.Write(&file); err != nil {
			return err
		}
		if err := atomicfile.Write(out, file.Bytes()); err != nil {
			return err
		}
		found := dataset.Contradictions(corpus.Examples)
		cmd.PrintErrf("%s\n%d examples contradict others with the same input\n", corpus.Summary(), len(found))
		if !contradictions {
			return nil
		}
		var list bytes.Buffer
		for _, c := range found {
			fmt.Fprintln(&list, c)
		}
		_, err = list.WriteTo(cmd.OutOrStdout())
		return err
	}
	return cmd
}

func addCorpusFlags(cmd *cobra.Command, edits *pairs.Options) {
	cliflags.Rules(cmd.Flags(), &edits.Rules)
	cmd.Flags().Float64Var(&edits.Scale, "edits", 1, "`factor` on the number of edited functions; 0 for none")
}

func buildCorpus(cmd *cobra.Command, manifest *dataset.Manifest, edits pairs.Options, without ...string) (*dataset.Corpus, error) {
	ctx := cmd.Context()
	if err := edits.Rules.Check(); err != nil {
		return nil, err
	}
	gathered, err := manifest.Gather(ctx, edits.Rules)
	if err != nil {
		return nil, err
	}
	if gathered.TestProblems > 0 {
		cmd.PrintErrf("%d test rows left out, as their code is missing or has changed\n", gathered.TestProblems)
	}
	for _, problem := range gathered.Problems {
		cmd.PrintErrln("left out:", problem)
	}
	cmd.PrintErrf("%d training rows left out as near copies of held-out ones\n", gathered.Copies)

	corpus := &dataset.Corpus{Examples: gathered.Examples}
	edits.Splits, edits.HeldOut = gathered.Splits, gathered.HeldOut
	for _, set := range manifest.Sets {
		corpus.Sources = append(corpus.Sources, set.Source)
		if set.EditWeight <= 0 || edits.Scale <= 0 {
			continue
		}
		examples, err := editedExamples(ctx, set, edits)
		if err != nil {
			return nil, err
		}
		corpus.Examples = append(corpus.Examples, examples...)
	}
	for _, prefix := range without {
		count := len(corpus.Examples)
		corpus.Examples = slices.DeleteFunc(corpus.Examples, func(e dataset.Example) bool {
			return e.Origin.Edit != "" && strings.HasPrefix(e.Origin.Edit, prefix)
		})
		if len(corpus.Examples) == count {
			return nil, fmt.Errorf("--without: no kind of edit starts with %q; `stip-ci trainer pairs` lists them", prefix)
		}
	}
	corpus.Examples = dataset.Merge(corpus.Examples)
	return corpus, nil
}

func editedExamples(ctx context.Context, set *dataset.Set, options pairs.Options) ([]dataset.Example, error) {
	examples, err := pairs.Generate(set, options, func(edit *pairs.Edit) (dataset.Example, error) {
		example, _ := edit.Example(rules.CutOne) // one that fails has an empty bag; `pairs` counts those
		example.Weight = set.EditWeight
		return example, ctx.Err()
	})
	return slices.DeleteFunc(examples, func(e dataset.Example) bool { return len(e.Bag) == 0 }), err
}
