package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/corpus"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

func newCorpusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "corpus --out FILE",
		Short: "Build the examples that training needs from the manifest's sets",
		Args:  cobra.NoArgs,
	}
	source, flags := newCorpusSource(cmd), cmd.Flags()
	out := flags.String("out", "", "the corpus `file` to write")
	flags.StringSliceVar(&source.Without, "without", nil, "leave out the `kinds` of edit that start with these")
	contradictions := flags.Bool("contradictions", false, "list the equal inputs whose labels disagree")
	_ = cmd.MarkFlagRequired("out")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := atomicfile.Check(*out); err != nil {
			return err
		}
		built, err := source.load()
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := built.Write(&file); err != nil {
			return err
		}
		if err := atomicfile.Write(*out, file.Bytes()); err != nil {
			return err
		}
		found := dataset.Contradictions(built.Examples)
		cmd.PrintErrf("%s\n%d unlabelled sinks\n", built.Summary(), len(built.Unlabelled))
		cmd.PrintErrf("%d examples contradict others with the same input\n", len(found))
		if !*contradictions {
			return nil
		}
		var list bytes.Buffer
		for _, contradiction := range found {
			fmt.Fprintln(&list, contradiction)
		}
		_, err = list.WriteTo(cmd.OutOrStdout())
		return err
	}
	return cmd
}

// corpusSource holds the flags that say where a command's corpus comes from.
type corpusSource struct {
	corpus.Options
	cmd  *cobra.Command
	sets *cliflags.Sets
	path string // of a stored corpus, which takes the place of the sets
}

func newCorpusSource(cmd *cobra.Command) *corpusSource {
	flags := cmd.Flags()
	s := &corpusSource{cmd: cmd, sets: cliflags.Data(flags)}
	cliflags.Rules(flags, &s.Rules)
	flags.Float64Var(&s.Edits, "edits", 1, "`factor` on the number of edited functions; 0 for none")
	flags.Float64Var(&s.Unlabelled, "unlabelled", 1, "`factor` on the number of projects that lend unlabelled sinks; 0 for none")
	return s
}

// orStored adds --corpus.
func (s *corpusSource) orStored() *corpusSource {
	s.cmd.Flags().StringVar(&s.path, "corpus", "", "a `file` from the corpus command, in place of the manifest and its sets")
	for _, other := range []string{"manifest", "edits", "unlabelled"} {
		s.cmd.MarkFlagsMutuallyExclusive("corpus", other)
	}
	return s
}

func (s *corpusSource) load() (*dataset.Corpus, error) {
	if s.path == "" {
		manifest, err := s.sets.Read()
		if err != nil {
			return nil, err
		}
		return corpus.Build(s.cmd.Context(), manifest, s.Options, trainer.NewProgress(s.cmd.ErrOrStderr()))
	}
	stored, err := dataset.ReadCorpus(s.path)
	if err != nil {
		return nil, err
	}
	stored.Examples, stored.Unlabelled = s.Rules.Of(stored.Examples), s.Rules.Of(stored.Unlabelled)
	return stored, s.Rules.Check()
}
