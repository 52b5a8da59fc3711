package main

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/pairs"
)

// editSample is an edit as a reader sees it.
type editSample struct {
	example dataset.Example
	failure error
	code    string
}

func newPairsCommand() *cobra.Command {
	var (
		options  pairs.Options
		kind     string
		show     int
		sinkless bool
	)
	cmd := &cobra.Command{
		Use:   "pairs",
		Short: "Count the pair generator's edits by kind, and show some to check their labels",
		Args:  cobra.NoArgs,
	}
	data, flags := cliflags.Data(cmd.Flags()), cmd.Flags()
	flags.StringVar(&kind, "kind", "", "only the kinds that start with `prefix`")
	flags.IntVar(&show, "show", 0, "print this many edits of each kind, drawn at random")
	flags.BoolVar(&sinkless, "no-sink", false, "show only edits that gave no sequence")
	flags.Float64Var(&options.Scale, "edits", 1, "`factor` on the number of edited functions")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		manifest, err := data.Read()
		if err != nil {
			return err
		}
		if options.Splits, err = manifest.ReadSplits(); err != nil {
			return err
		}
		byKind := map[string][]editSample{}
		for _, set := range manifest.Sets {
			if set.EditWeight <= 0 {
				continue
			}
			samples, err := pairs.Generate(set, options, func(edit *pairs.Edit) (sample editSample, err error) {
				if strings.HasPrefix(edit.Origin.Edit, kind) {
					sample.example, sample.failure = edit.Example(rules.CutOne)
					sample.code = edit.Show()
				}
				return sample, cmd.Context().Err()
			})
			if err != nil {
				return err
			}
			for _, sample := range samples {
				if name := sample.example.Origin.Edit; name != "" {
					byKind[name] = append(byKind[name], sample)
				}
			}
		}
		_, err = describeEdits(byKind, show, sinkless).WriteTo(cmd.OutOrStdout())
		return err
	}
	return cmd
}

func describeEdits(byKind map[string][]editSample, show int, sinkless bool) *bytes.Buffer {
	var text, counts bytes.Buffer
	fmt.Fprintf(&counts, "%-48s%8s%8s%8s\n", "kind", "edits", "failed", "no sink")
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		samples, failed, empty, shown := byKind[kind], 0, 0, 0
		for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(samples)) {
			sample := samples[i]
			if sample.failure != nil {
				failed++
				sample.code += sample.failure.Error() + "\n"
			} else if len(sample.example.Bag) == 0 {
				empty++
			}
			if shown < show && (!sinkless || len(sample.example.Bag) == 0) {
				shown++
				fmt.Fprintf(&text, "== %s: %s\n%s\n", sample.example.Origin, sample.example.Label, sample.code)
			}
		}
		fmt.Fprintf(&counts, "%-48s%8d%8d%8d\n", kind, len(samples), failed, empty)
	}
	text.Write(counts.Bytes())
	return &text
}
