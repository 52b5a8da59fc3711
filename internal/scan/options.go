// Package scan runs the whole pipeline, from paths to findings, and applies settings, suppressions, baselines and diffs.
package scan

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
)

const defaultLevel = finding.Warning

// Options say what to scan and what to report. The zero value scans the working folder for warnings and errors.
type Options struct {
	Dir   string   // the working folder; empty for the process's own
	Paths []string // files and folders, relative to Dir
	// FS holds the projects' files in place of the disk. Settings, baselines and weights are always read from the disk.
	FS project.FS

	// Rules, unless empty, are the only ones to apply.
	Rules []string
	// Exclude adds patterns to those of the settings. They start at Dir.
	Exclude []string

	// Level is the least that is reported. Zero means finding.Warning.
	Level finding.Level

	// Baseline and Weights are files, relative to Dir. They override those that the settings name.
	Baseline string
	Weights  string
	// NoBaseline ignores the baseline that the settings name.
	NoBaseline bool

	// Diff is a git ref. Only findings that its merge base with HEAD does not have are reported.
	Diff string
	// ExactBase compares with Diff itself, for shallow checkouts, where git cannot find the merge base.
	ExactBase bool
	// Everything makes a Diff scan cover unchanged files too, so that Result.All is complete.
	Everything bool
	// TrustBase takes the settings, and a baseline or weights inside the repository, from the base commit,
	// so that the change under review cannot loosen them.
	TrustBase bool
	// WithoutDependencies accepts a Diff that bumps an imported package which is not installed. That is then a warning, not an error.
	WithoutDependencies bool

	// PreCommit leaves out the named files that a folder scan would skip, and accepts that none may be left.
	PreCommit bool

	// Fixes is what may be spent on checking fixes. With zero, findings have none.
	Fixes FixBudget

	// Starting, if set, is told by Run how many files are selected, before any is read.
	Starting func(files int)
	// Progress, if set, is called after each file, one call at a time.
	Progress func(done, total int)
}
