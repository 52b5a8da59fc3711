//go:build bench

// Studies measures how well retraining works, and prints Markdown tables. Run it from the root of the checkout:
//
//	go run -tags bench ./bench/studies {corrections | rule | transfer --corpus FILE}
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/bench/study"
	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/chart"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

func main() {
	root := &cobra.Command{Use: "studies", Short: "Measure how well retraining works", SilenceUsage: true}
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(newCorrectionsStudy(), newRuleStudy(), newTransferStudy())
	if root.Execute() != nil {
		os.Exit(1)
	}
}

// measurement runs a study and gives its table.
type measurement func(*cobra.Command, *study.Study, *cliflags.Sets) (string, error)

// newStudy makes a command that prints the table which measure gives.
func newStudy(use, short string, measure measurement) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}
	options, data, s := cliflags.Torch(cmd.Flags()), cliflags.Data(cmd.Flags()), &study.Study{}
	cmd.Flags().IntVar(&s.Repeats, "repeats", 5, "runs, each with another seed")
	cmd.Flags().Uint64Var(&s.Seed, "seed", 1, "the first run's seed")
	cmd.RunE = func(*cobra.Command, []string) error {
		if s.Repeats < 1 {
			return errors.New("--repeats must be at least 1")
		}
		return torch.Run(*options, func(session *torch.Session) error {
			s.Session, s.Progress = session, trainer.NewProgress(cmd.ErrOrStderr())
			table, err := measure(cmd, s, data)
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), table)
			}
			return err
		})
	}
	return cmd
}

// scoring holds the flags of the studies that retrain stored weights.
type scoring struct {
	from  *cliflags.Weights
	split string
}

func (s *scoring) addFlags(cmd *cobra.Command) *cobra.Command {
	s.from = cliflags.From(cmd.Flags())
	cmd.Flags().StringVar(&s.split, "split", "test", "the projects to score on: validation while tuning")
	return cmd
}

func (s *scoring) read(data *cliflags.Sets) (*weights.File, dataset.Split, *dataset.Manifest, error) {
	base, errBase := s.from.Load()
	split, errSplit := dataset.ParseSplit(s.split)
	if errSplit == nil && split == dataset.Train {
		errSplit = errors.New("the training projects give the examples: score on validation or test")
	}
	manifest, err := data.Read()
	return base, split, manifest, errors.Join(errBase, errSplit, err)
}

func newCorrectionsStudy() *cobra.Command {
	var flags scoring
	measure := func(cmd *cobra.Command, s *study.Study, data *cliflags.Sets) (string, error) {
		base, split, manifest, err := flags.read(data)
		if err != nil {
			return "", err
		}
		segmenter := dataset.Selection{}.Segmenter(cmd.Context())
		labelled, err := manifest.Gather(cmd.Context(), nil)
		if err != nil {
			return "", err
		}
		functions := map[string][]dataset.Example{}
		for _, scenario := range study.Scenarios {
			set, err := manifest.Find(scenario.Set)
			if err == nil && functions[scenario.Set] == nil {
				functions[scenario.Set], err = study.Functions(set, labelled.Splits, segmenter)
			}
			if err := errors.Join(err, cmd.Context().Err()); err != nil {
				return "", err
			}
		}
		kinds, err := s.Corrections(cmd.Context(), base, functions, labelled.Examples, split)
		if err != nil {
			return "", err
		}
		dismissals, err := s.Dismissals(cmd.Context(), base, labelled.Examples, split)
		return kinds + "\n" + dismissals, err
	}
	return flags.addFlags(newStudy("corrections", "Correct 20 verdicts of one kind, and see what follows", measure))
}

func newRuleStudy() *cobra.Command {
	var flags scoring
	measure := func(cmd *cobra.Command, s *study.Study, data *cliflags.Sets) (string, error) {
		base, split, _, err := flags.read(data)
		if err != nil {
			return "", err
		}
		tasks, err := study.ReadTasks(cmd.Context(), data.Folder())
		if err != nil {
			return "", err
		}
		return s.Rules(cmd.Context(), base, tasks, split == dataset.Test)
	}
	return flags.addFlags(newStudy("rule", "Teach new rules from 40 examples each, and score them on other projects", measure))
}

func newTransferStudy() *cobra.Command {
	var corpusPath, plotPath string
	measure := func(cmd *cobra.Command, s *study.Study, _ *cliflags.Sets) (string, error) {
		if err := atomicfile.Check(plotPath, corpusPath); err != nil {
			return "", err
		}
		corpus, err := dataset.ReadCorpus(corpusPath)
		if err != nil {
			return "", err
		}
		table, curves, err := s.Transfer(cmd.Context(), corpus, trainer.Defaults())
		if err == nil && plotPath != "" {
			err = chart.Save(plotPath, curves)
		}
		return table, err
	}
	cmd := newStudy("transfer", "Repeat the paper's transfer to a rule that the student never saw", measure)
	cmd.Flags().StringVar(&corpusPath, "corpus", "", "a `file` from the corpus command")
	_ = cmd.MarkFlagRequired("corpus")
	cmd.Flags().StringVar(&plotPath, "plot", "", "draw the learning curves to this .svg or .png `file`")
	return cmd
}
