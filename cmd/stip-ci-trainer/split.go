package main

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

func newSplitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "split",
		Short: "Split the manifest's projects into train, validation and test",
		Long:  "Split the manifest's projects, keeping near copies together, and write the file that the manifest names.",
		Args:  cobra.NoArgs,
	}
	data := cliflags.Data(cmd.Flags())
	added := cmd.Flags().StringSlice("add", nil, "draw only these `sets`, and keep the split of the others")
	cmd.RunE = func(*cobra.Command, []string) error {
		manifest, err := data.Read()
		if err != nil {
			return err
		}
		splits, err := drawSplits(manifest, *added)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := splits.Write(&text); err != nil {
			return err
		}
		atomicfile.Release(manifest.Split)
		return atomicfile.Write(manifest.Split, text.Bytes())
	}
	return cmd
}

func drawSplits(manifest *dataset.Manifest, added []string) (dataset.Splits, error) {
	if len(added) == 0 {
		return manifest.DrawSplits()
	}
	sets := make([]*dataset.Set, len(added))
	for i, name := range added {
		var err error
		if sets[i], err = manifest.Find(name); err != nil {
			return nil, err
		}
	}
	return manifest.ExtendSplits(sets)
}
