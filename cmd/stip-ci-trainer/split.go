package main

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
)

func newSplitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "split",
		Short: "Split the manifest's projects into train, validation and test",
		Long:  "Split the manifest's projects, keeping near copies together, and write the file that the manifest names.",
		Args:  cobra.NoArgs,
	}
	data := addDataFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		manifest, err := data.read()
		if err != nil {
			return err
		}
		splits, err := manifest.DrawSplits()
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := splits.Write(&text); err != nil {
			return err
		}
		return atomicfile.Write(manifest.Split, text.Bytes())
	}
	return cmd
}
