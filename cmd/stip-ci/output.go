package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/stip-ci/stip-ci/cmd/stip-ci/internal/heap"
	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// runScan scans with what every command shows on standard error: progress, and then the problems.
func runScan(ctx context.Context, options scan.Options) (*scan.Result, error) {
	options.Starting = heap.Fit
	if term.IsTerminal(int(os.Stderr.Fd())) {
		options.Progress = newProgress()
	}
	result, err := scan.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	showProblems(result.Problems)
	return result, nil
}

// newProgress draws nothing for a scan that is over before anyone could read it.
func newProgress() func(done, total int) {
	var bar *progressbar.ProgressBar
	start := time.Now()
	return func(done, total int) {
		if bar == nil && done < total && time.Since(start) > 300*time.Millisecond {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("scanning"),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		if bar != nil {
			_ = bar.Set(done)
		}
		if done == total {
			bar = nil
		}
	}
}

// maxMissingImports is how many are named on standard error, where more would bury the findings.
const maxMissingImports = 5

// showProblems names only the first of the missing imports that have one remedy, such as installing one package.
func showProblems(problems []finding.Problem) {
	missing, remedies := 0, map[string]bool{}
	problems = slices.DeleteFunc(slices.Clone(problems), func(problem finding.Problem) bool {
		if !scan.IsMissingImport(problem) {
			return false
		}
		missing++
		_, remedy, _ := strings.Cut(problem.Message, `" `) // after the quoted path
		if remedies[remedy] || len(remedies) == maxMissingImports {
			return true
		}
		remedies[remedy] = true
		return false
	})
	// A failure here has nowhere to be reported, and the exit status tells of the problems all the same.
	_ = report.WriteProblems(os.Stderr, problems, report.WantsColour(os.Stderr))
	if missing > len(remedies) {
		fmt.Fprintf(os.Stderr, "In all, %d imports are missing; --format json lists them.\n", missing)
	}
}

func writeOutput(path string, content []byte) error {
	if path != "" && path != "-" {
		if err := atomicfile.Check(path); err != nil {
			return err
		}
		if !isStandardOutput(path) {
			return atomicfile.Write(path, content)
		}
	}
	if _, err := os.Stdout.Write(content); err != nil {
		return fmt.Errorf("cannot write to standard output: %w", project.Cause(err))
	}
	return nil
}

// isStandardOutput knows /dev/stdout, and a log that the shell has opened, which must not be replaced.
func isStandardOutput(path string) bool {
	named, namedErr := os.Stat(path)
	open, openErr := os.Stdout.Stat()
	return namedErr == nil && openErr == nil && os.SameFile(named, open)
}
