package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/mine"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

func newMineCommand() *cobra.Command {
	var (
		options mine.Options
		pick    string
		teacher string
		splits  []string
	)
	cmd := &cobra.Command{
		Use:   "mine SET",
		Short: "List sinks of a set that are worth labelling",
		Long:  "List sinks of a set that are worth labelling, as label rows that lack only `label` and `why`.",
		Args:  cobra.ExactArgs(1),
	}
	data, flags := cliflags.Data(cmd.Flags()), cmd.Flags()
	flags.StringVar(&pick, "pick", "random",
		"random, findings, notes (and findings), close (the student is least sure), or disputed (the teachers disagree most)")
	flags.StringVar(&teacher, "teacher", "", "for --pick disputed: a `file` from train --teacher-out")
	device := cliflags.Torch(flags)
	student := cliflags.Student(flags)
	flags.StringSliceVar(&splits, "split", []string{"train", "validation"}, "the `splits` to look in")
	cliflags.Rules(cmd.Flags(), &options.Rules)
	flags.IntVar(&options.Projects, "projects", 0, "look at this many projects, drawn at random (default: all)")
	flags.IntVar(&options.Limit, "limit", 100, "the most rows for each rule")
	flags.Uint64Var(&options.Seed, "seed", 1, "of the random draws")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		manifest, err := data.Read()
		if err != nil {
			return err
		}
		set, err := manifest.Find(args[0])
		if err != nil {
			return err
		}
		for _, name := range splits {
			split, err := dataset.ParseSplit(name)
			if err != nil {
				return err
			}
			options.Splits = append(options.Splits, split)
		}
		if pick != "random" && slices.Contains(options.Splits, dataset.Test) {
			return errors.New("test rows that the student picked would bias its figures: use --pick random there")
		}
		if err := options.Rules.Check(); err != nil {
			return err
		}
		if options.Rank, err = ranking(pick, student); err != nil {
			return err
		}
		if (pick == "disputed") != (teacher != "") {
			return errors.New("--pick disputed and --teacher go together")
		}
		if teacher != "" {
			options.Rerank = byDisagreement(*device, teacher)
		}
		leads, err := mine.Leads(manifest, set, options.Rules.Segmenter(cmd.Context()), options)
		if err := cmp.Or(cmd.Context().Err(), err); err != nil {
			return err
		}
		var rows bytes.Buffer
		encoder := json.NewEncoder(&rows)
		encoder.SetEscapeHTML(false)
		for _, lead := range leads {
			if err := encoder.Encode(lead); err != nil {
				return err
			}
		}
		_, err = rows.WriteTo(cmd.OutOrStdout())
		return err
	}
	return cmd
}

func ranking(pick string, weights *cliflags.Weights) (func(*segment.Sequence) (float64, bool), error) {
	if pick == "random" {
		return func(*segment.Sequence) (float64, bool) { return 0, true }, nil
	}
	file, err := weights.Load()
	if err != nil {
		return nil, err
	}
	student, err := classify.New(file, nil)
	if err != nil {
		return nil, err
	}
	switch pick {
	case "findings", "notes":
		least := map[string]finding.Level{"findings": finding.Warning, "notes": finding.Note}[pick]
		return func(sequence *segment.Sequence) (float64, bool) { return 0, student.Judge(sequence).Level >= least }, nil
	case "disputed": // the teachers are slow, so they see only what the student does not rule out
		const plainlySafe = 0.1
		return func(sequence *segment.Sequence) (float64, bool) {
			return 0, student.Judge(sequence).Finding > plainlySafe
		}, nil
	case "close":
		return func(sequence *segment.Sequence) (float64, bool) {
			verdict := student.Judge(sequence)
			distance := min(math.Abs(float64(verdict.Note)-0.5), math.Abs(float64(verdict.Finding)-0.5))
			return -distance, distance < 0.45
		}, nil
	}
	return nil, fmt.Errorf("--pick is %q: use random, findings, notes, close or disputed", pick)
}

func byDisagreement(device torch.Options, teacherFile string) func([]dataset.Example) ([]float64, error) {
	return func(sinks []dataset.Example) (ranks []float64, err error) {
		err = torch.Run(device, func(session *torch.Session) error {
			teacher, err := trainer.LoadTeacher(session, teacherFile)
			if err == nil {
				ranks = teacher.Disagreement(sinks)
			}
			return err
		})
		return ranks, err
	}
}
