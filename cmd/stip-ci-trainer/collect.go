package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/trainer/collect"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

type collectFlags struct {
	repository, weights string
	alerts              bool
}

func newCollectCommand() *cobra.Command {
	var f collectFlags
	cmd := &cobra.Command{
		Use:   "collect [DIR]",
		Short: "Gather your team's verdicts into DIR/labels.jsonl",
		Long: `Gather your team's verdicts into DIR/labels.jsonl, keeping the rows that it has:

  - code scanning alerts that were dismissed as false positives, or fixed
  - suppressions whose reason says "false positive"
  - comments of the form '// stip-ci-missed RULE -- reason'

Alerts need the whole git history, and a token in GITHUB_TOKEN or GH_TOKEN.
For GitHub Enterprise, set GITHUB_API_URL.`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.repository, "repository", "", "`OWNER/NAME` on GitHub (default: $GITHUB_REPOSITORY)")
	flags.BoolVar(&f.alerts, "alerts", true, "read code scanning alerts, if a repository is named")
	flags.StringVar(&f.weights, "weights", "", "the weights `FILE` that you scan with, if the settings do not name it")
	return cmd
}

func (f *collectFlags) run(cmd *cobra.Command, args []string) (err error) {
	options := collect.Options{Dir: append(args, ".")[0]}
	if f.weights != "" {
		if options.Weights, err = filepath.Abs(f.weights); err != nil {
			return err
		}
	}
	labels := filepath.Join(options.Dir, "labels.jsonl")
	if options.Earlier, err = dataset.ReadRows(labels); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	repository := cmp.Or(f.repository, os.Getenv("GITHUB_REPOSITORY"))
	if f.alerts && repository != "" {
		config := api.Config{
			URL: os.Getenv("GITHUB_API_URL"), Repository: repository, Token: cmp.Or(os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN")),
		}
		if options.GitHub, err = api.New(config); err != nil {
			return err
		}
	}

	result, err := collect.Run(cmd.Context(), options)
	if err != nil {
		return err
	}
	if f.alerts && repository == "" {
		result.Notes = append(result.Notes, "no alerts were read: name the repository with --repository")
	}
	var out bytes.Buffer
	if err := dataset.WriteRows(&out, result.Rows); err != nil {
		return err
	}
	atomicfile.Release(labels)
	if err := atomicfile.Write(labels, out.Bytes()); err != nil {
		return err
	}
	for _, note := range result.Notes {
		cmd.PrintErrln(escape.Line(note))
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Found %s, %s, %s and %s. %s has %s, and had %d.\n",
		report.Count(result.Dismissed, "dismissed alert"), report.Count(result.Fixed, "fixed alert"),
		report.Count(result.Suppressed, "suppression"), report.Count(result.Missed, "missed flaw"),
		escape.Line(labels), report.Count(len(result.Rows), "row"), len(options.Earlier))
	return err
}
