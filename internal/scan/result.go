package scan

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// Result is all that one scan found. Every list is in a fixed order.
type Result struct {
	// Root is the absolute folder that paths are relative to.
	Root string

	// Findings are those to report: at or above Options.Level, not suppressed, and new to the baseline and the diff's base.
	Findings []finding.Finding
	// All is Findings before the baseline and the diff took theirs. After a diff it needs Options.Everything to be complete.
	All []finding.Finding
	// Filtered says that a baseline or a diff was applied to Findings.
	Filtered bool

	// Problems at level Error left the job undone. The others are imports not found, idle suppressions and the like.
	Problems []finding.Problem
	// Excused counts files that failed but that the diff left alone. They are warnings in Problems, and missing from All.
	Excused int

	Files []string       // all that the paths and the settings select
	Rules []finding.Rule // those in force, at the levels that the settings give

	Scanned        int // files
	Skipped        int // tests, scripts and excluded files; dependencies and build output are not counted
	Unchanged      int // files that a diff had no need to scan
	NotesHidden    int // notes below Options.Level
	WarningsHidden int // warnings below Options.Level
	Suppressed     int // findings silenced by a comment
	InTests        int // those of the hidden notes that are in mocks or tests
	DoublesSpared  int // scanned files that hold only mocks or tests, and were not searched for the notes that those can give
	FixesUntried   int // findings whose drafts were beyond Options.Fixes
	Known          int // findings that the baseline or the diff's base has

	// Changes are what a diff does to the scan itself, which a reviewer should see.
	Changes []Change

	// EntryPoints are those that change state and that a diff adds or leaves less guarded, the gravest first.
	EntryPoints []guardremoved.Exposure

	recorded baseline.File // of All
}

// ChangeKind tells apart the ways in which a diff can loosen a scan.
type ChangeKind string

// The kinds of Change.
const (
	SuppressionAdded  ChangeKind = "suppression"
	FindingSuppressed ChangeKind = "suppressed" // a comment that was there silences a finding that was not
	DependencyChanged ChangeKind = "dependency" // and its old files cannot be had
	BaselineChanged   ChangeKind = "baseline"
	SettingsChanged   ChangeKind = "settings"
	WeightsChanged    ChangeKind = "weights"
	FileLeftOut       ChangeKind = "scope" // the base scanned this file, and the project's configuration now skips it
)

// Change is one thing that a diff does to the scan itself.
type Change struct {
	Kind     ChangeKind
	Location finding.Location // Line is 0 when the whole file is meant
	Text     string           // a plain sentence, which may quote the repository
}

// Incomplete reports whether part of the job was not done.
func (r *Result) Incomplete() bool { return slices.ContainsFunc(r.Problems, isError) }

// Baseline gives the baseline file that holds All.
func (r *Result) Baseline() ([]byte, error) { return r.recorded.Encode() }

// Fails reports whether a finding is at or above level. Nothing fails at finding.Silent.
func (r *Result) Fails(level finding.Level) bool {
	return level != finding.Silent && slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Level >= level })
}
