package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
)

func newBaselineCommand() *cobra.Command {
	options := scan.Options{Level: finding.Note, NoBaseline: true}
	var output string
	cmd := &cobra.Command{
		Use:     "baseline [PATH...]",
		Short:   "Record today's findings, so that 'scan --baseline' reports only new ones",
		Example: "  stip-ci baseline --output stip-ci-baseline.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			options.Paths = paths
			result, err := runScan(cmd.Context(), options)
			if err != nil {
				return err
			}
			if result.Incomplete() {
				return errors.New("no baseline was written, since it would lack what could not be scanned; mend or exclude those files")
			}
			content, err := result.Baseline()
			if err != nil {
				return err
			}
			if err := writeOutput(output, content); err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "Recorded %s from %s.\n", report.Count(len(result.All), "finding"), report.Count(result.Scanned, "file"))
			if output != "" && output != "-" {
				fmt.Fprintln(os.Stderr, "To use it, give it to 'scan --baseline', or name it as baseline in stip-ci.toml.")
			}
			return nil
		},
	}
	addOutputFlag(cmd, &output)
	addLevelFlag(cmd, &options.Level, "level", "the least that is recorded: note, warning or error")
	addExcludeFlag(cmd, &options.Exclude)
	addWeightsFlag(cmd, &options.Weights)
	return cmd
}
