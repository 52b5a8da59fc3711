package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/chart"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/trainer/study"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

func newStudyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "study",
		Short: "Measure how well retraining works; run it in the root of the checkout",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("name a study: corrections, rule or transfer") },
	}
	cmd.AddCommand(newCorrectionsStudy(), newRuleStudy(), newTransferStudy())
	return cmd
}

// newStudy makes a command that prints the table which measure gives.
func newStudy(use, short string, measure func(*cobra.Command, *study.Study, *dataFlags) (string, error)) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}
	options, data, s := torchFlags(cmd), addDataFlags(cmd), &study.Study{}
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

func newCorrectionsStudy() *cobra.Command {
	var from, splitName string
	cmd := newStudy("corrections", "Correct 20 verdicts of one kind, and see what follows", func(cmd *cobra.Command, s *study.Study, data *dataFlags) (string, error) {
		base, errBase := weightsOrShipped(from)
		split, errSplit := dataset.ParseSplit(splitName)
		manifest, err := data.read()
		if err := errors.Join(errBase, errSplit, err); err != nil {
			return "", err
		}
		set, err := findSet(manifest, "forge")
		if err != nil {
			return "", err
		}
		segmenter := segmenterUntil(cmd.Context())
		labelled, err := manifest.Gather(segmenter)
		if err != nil {
			return "", err
		}
		calls, err := study.ListedTokenCalls(set, labelled.Splits, segmenter)
		if err := errors.Join(err, cmd.Context().Err()); err != nil {
			return "", err
		}
		return s.Corrections(cmd.Context(), base, calls, labelled.Examples, split)
	})
	cmd.Flags().StringVar(&from, "from", "", fromUsage)
	cmd.Flags().StringVar(&splitName, "split", "test", "the projects to score on: validation while tuning")
	return cmd
}

func newRuleStudy() *cobra.Command {
	const walkThrough, realLabels = "docs/tx-origin", "trainer/study/tx-origin.jsonl"
	var from string
	cmd := newStudy("rule", "Teach the tx-origin rule from 40 examples, and score it on other projects", func(cmd *cobra.Command, s *study.Study, data *dataFlags) (string, error) {
		base, errBase := weightsOrShipped(from)
		rule, errRule := finetune.ReadRule(filepath.Join(walkThrough, "rule.toml"))
		_, errData := data.read()
		if err := errors.Join(errBase, errRule, errData); err != nil {
			return "", err
		}
		var sets [2][]dataset.Example
		for i, source := range [][2]string{{walkThrough, filepath.Join(walkThrough, "labels.jsonl")}, {data.data, realLabels}} {
			rows, err := dataset.ReadRows(source[1])
			if err != nil {
				return "", err
			}
			labelled, err := finetune.Locate(cmd.Context(), source[0], rows, []weights.TaughtRule{rule})
			if err != nil {
				return "", err
			}
			for _, l := range labelled {
				if l.Problem != nil {
					return "", l.Problem
				}
				sets[i] = append(sets[i], l.Example)
			}
		}
		return s.Rule(cmd.Context(), &base.Student, rule, sets[0], sets[1])
	})
	cmd.Flags().StringVar(&from, "from", "", fromUsage)
	return cmd
}

func newTransferStudy() *cobra.Command {
	var corpusPath, plotPath string
	cmd := newStudy("transfer", "Repeat the paper's transfer to a rule that the student never saw", func(cmd *cobra.Command, s *study.Study, data *dataFlags) (string, error) {
		if err := checkOutput(plotPath, corpusPath); err != nil {
			return "", err
		}
		corpus, err := readOrBuildCorpus(cmd, corpusPath, data)
		if err != nil {
			return "", err
		}
		table, curves, err := s.Transfer(cmd.Context(), corpus, trainer.Defaults())
		if err == nil && plotPath != "" {
			err = chart.Save(plotPath, curves)
		}
		return table, err
	})
	cmd.Flags().StringVar(&corpusPath, "corpus", "", "a `file` from the corpus command (default: built from the manifest)")
	cmd.Flags().StringVar(&plotPath, "plot", "", "draw the learning curves to this .svg or .png `file`")
	return cmd
}
