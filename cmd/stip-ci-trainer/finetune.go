package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// finetuning is one run of the command.
type finetuning struct {
	cmd       *cobra.Command
	torch     *torch.Options
	out       string
	from      *cliflags.Weights
	rulePaths []string
	seed      uint64
}

func newFinetuneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "finetune DIR --out FILE",
		Short: "Retrain the student on DIR/labels.jsonl, or teach it a new rule",
		Long: `Start from the shipped student and learn DIR/labels.jsonl, with none of the data that it was trained on.
List each verdict in DIR's code that changes. Write no weights that are clearly worse, or that hide a finding
which no label dismisses and no reported pattern covers.`,
		Args: cobra.ExactArgs(1),
	}
	f, flags := &finetuning{cmd: cmd, torch: cliflags.Torch(cmd.Flags())}, cmd.Flags()
	flags.StringVar(&f.out, "out", "", "the weights `file` to write")
	f.from = cliflags.From(flags)
	flags.StringArrayVar(&f.rulePaths, "rule", nil, "a TOML `file` that defines a new rule; may be repeated")
	flags.Uint64Var(&f.seed, "seed", 1, "decides every random choice")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return f.run(args[0]) }
	return cmd
}

func (f *finetuning) run(dir string) error {
	labelsPath := filepath.Join(dir, "labels.jsonl")
	if f.out == "" {
		return errors.New("--out must name the weights file to write")
	}
	if err := atomicfile.Check(f.out, append(f.rulePaths, labelsPath, f.from.Path)...); err != nil {
		return err
	}
	base, rules, err := f.start()
	if err != nil {
		return err
	}
	rows, err := dataset.ReadRows(labelsPath)
	if err != nil {
		return err
	}
	labels, err := finetune.ReadLabels(f.cmd.Context(), dir, rows, rules)
	if err != nil {
		return err
	}
	for _, reason := range labels.LeftOut {
		f.cmd.PrintErrln("left out:", escape.Line(reason))
	}
	for _, reason := range labels.Unscanned {
		f.cmd.PrintErrln("not compared before and after:", escape.Line(reason.Error()))
	}
	return torch.Run(*f.torch, func(s *torch.Session) error {
		tuner := finetune.Tuner{Session: s, Seed: f.seed, Progress: trainer.NewProgress(f.cmd.ErrOrStderr())}
		file, report, err := tuner.Run(f.cmd.Context(), base, rules, labels)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprint(f.cmd.OutOrStdout(), report); err != nil {
			return err
		}
		if err := report.Refusal(); err != nil {
			return err
		}
		return writeWeights(f.out, file)
	})
}

func (f *finetuning) start() (*weights.File, []weights.TaughtRule, error) {
	base, err := f.from.Load()
	if err != nil {
		return nil, nil, err
	}
	added := make([]weights.TaughtRule, len(f.rulePaths))
	for i, path := range f.rulePaths {
		if added[i], err = finetune.ReadRule(path); err != nil {
			return nil, nil, err
		}
	}
	rules, err := finetune.Rules(base, added)
	return base, rules, err
}
