package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/cmd/stip-ci/internal/heap"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/rules"
)

type scanFlags struct {
	scan.Options
	format report.Format
	sarif  bool
	fix    bool
	output string
	failOn finding.Level
}

func newScanCommand() *cobra.Command {
	f := scanFlags{Options: scan.Options{Level: finding.Warning, Fixes: scan.ReportFixes}, format: report.Text, failOn: finding.Warning}
	cmd := &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "Scan folders or files (default: the working folder)",
		Long: `Scan folders or files (default: the working folder). In a folder, dependencies,
tests, scripts and build output are left out. A file that you name is always scanned.

Exit status: 0 if nothing is at or above --fail-on, 1 if something is, and 2 if the
job was not fully done.`,
		Example: `  stip-ci scan
  stip-ci scan --diff origin/main
  stip-ci scan --sarif --output stip-ci.sarif src`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.sarif, "sarif", false, "the same as --format sarif")
	flags.Var(&f.format, "format", "text, sarif, json, github, gitlab or markdown")
	completeWith(cmd, "format", report.Formats())
	addOutputFlag(cmd, &f.output)
	addLevelFlag(cmd, &f.Level, "level", "the least that is reported: note, warning or error")
	addLevelFlag(cmd, &f.failOn, "fail-on", "the least that gives exit status 1: note, warning, error or never", never)
	flags.Var((*nonEmpty)(&f.Diff), "diff", "report only findings that the merge base with `REF` does not have")
	flags.Var((*nonEmpty)(&f.Baseline), "baseline", "report only findings that `FILE` does not have")
	flags.Var((*ruleList)(&f.Rules), "rule", "apply only the rule `ID`; repeat it, or use commas, for more")
	completeWith(cmd, "rule", finding.RuleIDs(rules.Descriptions()))
	addExcludeFlag(cmd, &f.Exclude)
	flags.BoolVar(&f.fix, "fix", false, "make the suggested fixes in the files, and report what is left")
	addWeightsFlag(cmd, &f.Weights)
	flags.BoolVar(&f.PreCommit, "pre-commit", false, "leave out the named files that a folder scan would skip, and pass if none is left")
	return cmd
}

func (f *scanFlags) run(cmd *cobra.Command, paths []string) error {
	if f.sarif {
		if cmd.Flags().Changed("format") && f.format != report.SARIF {
			return errors.New("--sarif contradicts --format " + string(f.format))
		}
		f.format = report.SARIF
	}
	named := strings.TrimPrefix(filepath.Ext(f.output), ".")
	if !f.sarif && !cmd.Flags().Changed("format") && (named == string(report.SARIF) || named == string(report.JSON)) {
		fmt.Fprintf(os.Stderr, "stip-ci: warning: the report is written as text; add --format %s\n", named)
	}
	// What is asked to fail the run is shown too, unless --level says otherwise.
	if f.failOn != finding.Silent && !cmd.Flags().Changed("level") {
		f.Level = min(f.Level, f.failOn)
	}
	f.Paths = paths
	mended := true
	if f.fix {
		heap.FitToProject()
		var err error
		if mended, err = mend(cmd.Context(), f.Options); err != nil {
			return err
		}
	}
	if f.format == report.GitHub || f.format == report.GitLab {
		f.Fixes = 0 // these formats have no place for them
	}
	result, err := runScan(cmd.Context(), f.Options)
	if err != nil {
		return err
	}

	var out bytes.Buffer
	options := report.Options{Version: buildVersion(), Colour: f.output == "" && report.WantsColour(os.Stdout)}
	if err := report.Write(&out, f.format, result, options); err != nil {
		return err
	}
	if err := writeOutput(f.output, out.Bytes()); err != nil {
		return err
	}
	if f.output != "" {
		fmt.Fprintln(os.Stderr, report.Closing(result))
	}
	switch {
	case result.Incomplete() || !mended:
		return exitNotDone
	case result.Fails(f.failOn):
		return exitFindings
	}
	return nil
}
