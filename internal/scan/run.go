package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/suppress"
)

// Run scans once. A file that fails is one of the result's Problems; an error means that there is no result at all.
func Run(ctx context.Context, options Options) (*Result, error) {
	if options.Diff != "" {
		return runDiff(ctx, options)
	}
	s, err := Open(options)
	if err != nil {
		return nil, err
	}
	s.once, s.sparesDoubles = true, s.canSpareDoubles()
	s.announce()
	result, err := s.runWhole(ctx)
	if err == nil && result.needsDoubles() {
		s.stopSparingDoubles()
		return s.runWhole(ctx)
	}
	return result, err
}

// needsDoubles reports whether a comment seems unused that may be there for a note which only a test double shows.
func (r *Result) needsDoubles() bool {
	return r.DoublesSpared > 0 && slices.ContainsFunc(r.Problems, IsUnusedSuppression)
}

func (s *Session) runWhole(ctx context.Context) (*Result, error) {
	head, err := s.analyse(ctx, s.Files)
	if err == nil && s.options.PreCommit {
		err = s.addDependents(ctx, head)
	}
	if err != nil {
		return nil, err
	}
	return (&run{Session: s, ctx: ctx, head: head}).result(), nil
}

func runDiff(ctx context.Context, options Options) (*Result, error) {
	w, err := project.Open(project.Options{Dir: options.Dir, Paths: options.Paths, FS: options.FS})
	if err != nil {
		return nil, err
	}
	// git takes about as long as listing the files does.
	openBase := sync.OnceValues(func() (*diff.Base, error) { return diff.Open(ctx, w, options.Diff, options.ExactBase) })
	go func() { _, _ = openBase() }()
	var s *Session
	if !options.TrustBase {
		s, err = openIn(w, options, nil)
	}
	base, baseErr := openBase()
	if baseErr != nil {
		return nil, fmt.Errorf("cannot compare with the base: %w", baseErr)
	}
	defer func() { _ = base.Close() }()
	if options.TrustBase {
		s, err = openIn(w, options, base)
	}
	if err != nil {
		return nil, err
	}
	s.sparesDoubles = s.canSpareDoubles()
	s.announce()
	c, err := compare(ctx, base, s)
	if err != nil {
		return nil, err
	}
	result := (&run{Session: s, ctx: ctx, head: c.head, diff: c}).result()
	if result.needsDoubles() {
		if err := c.scanWithDoubles(ctx); err != nil {
			return nil, err
		}
		result = (&run{Session: s, ctx: ctx, head: c.head, diff: c}).result()
	}
	if err := base.Close(); err != nil {
		return nil, fmt.Errorf("cannot compare with the base: %w", err)
	}
	return result, nil
}

func (s *Session) announce() {
	if s.options.Starting != nil {
		s.options.Starting(len(s.Files))
	}
}

// run turns a finished analysis into a Result.
type run struct {
	*Session
	ctx  context.Context
	head *analysis
	diff *comparison // nil without one
	// partial is set where the caller picked some of the files, and asks about those alone.
	partial bool
}

// whole reports whether every file of some folders was scanned, so that a finding which is not here is nowhere in them.
func (r *run) whole() bool {
	return len(r.head.results) == len(r.Files) && !r.namesFile() && !r.options.PreCommit && !r.partial
}

func (r *run) applies(rule finding.Rule) bool {
	return rule.Level != finding.Silent && (r.diff != nil || !r.isComparison(rule.ID))
}

func (r *run) result() *Result {
	result := &Result{
		Root:      r.Workspace.Root,
		Files:     r.Files,
		Filtered:  r.diff != nil || r.config.baseline != nil,
		Rules:     filter.Where(r.config.rules, r.applies),
		Scanned:   len(r.head.results),
		Skipped:   r.Skipped,
		Unchanged: len(r.Files) - len(r.head.results),
	}
	for _, scanned := range r.head.results {
		if scanned.spared {
			result.DoublesSpared++
		}
	}
	kept, silenced, comments := r.head.unsuppressed()
	r.addFindings(result, kept, silenced)
	r.addProblems(result)
	r.addUnusedSuppressions(result, comments)
	if r.diff != nil {
		result.EntryPoints = r.diff.exposures
		r.dropRepeatedGuards(result)
		result.Changes = r.diff.changes()
		result.Changes = append(result.Changes, r.diff.newlySilenced(silenced, result.Changes)...)
	}
	r.addFixes(result)
	slices.SortFunc(result.Problems, func(a, b finding.Problem) int {
		return cmp.Or(cmp.Compare(a.Location.Path, b.Location.Path), a.Location.Line-b.Location.Line, a.Location.Column-b.Location.Column,
			cmp.Compare(b.Level, a.Level), cmp.Compare(a.Message, b.Message))
	})
	result.Problems = slices.Compact(result.Problems)
	return result
}

func (r *run) addFindings(result *Result, kept, silenced []finding.Finding) {
	var hidden []finding.Finding
	for _, found := range kept {
		switch {
		case found.Level >= r.options.Level:
			result.All = append(result.All, found)
			continue
		case found.Level == finding.Note:
			result.NotesHidden++
			if found.InTest {
				result.InTests++
			}
		default:
			result.WarningsHidden++
		}
		hidden = append(hidden, found)
	}
	result.Suppressed = len(filter.Where(silenced, func(found finding.Finding) bool { return found.Level >= r.options.Level }))
	result.recorded = r.head.record(result.All)

	// What is not shown takes its old self too, which would otherwise be left to answer for a copy.
	current := slices.Concat(result.All, silenced, hidden)
	inBaseline, problems := r.inBaseline(current)
	result.Problems = append(result.Problems, problems...)
	inBase := make([]bool, len(current))
	if r.diff != nil {
		inBase = r.diff.known(current)
	}
	for i, found := range result.All {
		if inBaseline[i] || inBase[i] {
			result.Known++
		} else {
			result.Findings = append(result.Findings, found)
		}
	}
}

func (r *run) addProblems(result *Result) {
	byFile := map[string][]finding.Problem{}
	for _, problem := range r.Workspace.Problems() {
		level := finding.Warning
		if problem.Unscanned {
			level = finding.Error
		}
		at := finding.Location{Path: problem.Path, Line: problem.Line, Column: problem.Column}
		at.EndLine, at.EndColumn = at.Line, at.Column
		byFile[at.Path] = append(byFile[at.Path], finding.Problem{Level: level, Message: problem.Message, Location: at})
	}
	for path, scanned := range r.head.results {
		byFile[path] = append(byFile[path], scanned.problems...)
	}
	if r.diff != nil {
		r.excuse(result, byFile)
	}
	if !r.partial {
		isUntold := func(problem finding.Problem) bool { return byFile[problem.Location.Path] == nil }
		result.Problems = append(result.Problems, filter.Where(r.emptySubmodules(), isUntold)...)
	}
	for _, problems := range byFile {
		result.Problems = append(result.Problems, problems...)
	}

	deleted := r.diff != nil && r.diff.deletes(r.Workspace.Start)
	if len(r.Files) == 0 && !r.options.PreCommit && !deleted && !result.Incomplete() {
		message := "no Solidity files were found"
		if r.Skipped > 0 {
			message += " but tests, scripts and excluded ones; name a file or folder to scan it all the same"
		}
		result.Problems = append(result.Problems, fileProblem(finding.Error, r.Workspace.Rel(r.Workspace.Start), message))
	}
	result.Problems = append(result.Problems, r.config.problems...)
}

// excuse makes warnings of the errors that are not the change's doing, or that its deleting a path explains. It adds the diff's own.
func (r *run) excuse(result *Result, byFile map[string][]finding.Problem) {
	missing := r.missingPaths()
	for path, problems := range byFile {
		switch {
		case !slices.ContainsFunc(problems, isError):
			continue
		case missing[path] != "" && r.diff.deletes(missing[path]):
		case r.diff.leftAlone(path):
			result.Excused++
		default:
			continue
		}
		for i := range problems {
			problems[i].Level = finding.Warning
		}
	}
	own := r.diff.problems
	if r.config.trusted != nil {
		own = append(own, r.diff.brokenSettings()...)
	}
	for _, problem := range own {
		byFile[problem.Location.Path] = append(byFile[problem.Location.Path], problem)
	}
}

const unusedSuppression = "this suppression is unused: there is no finding of "

// IsUnusedSuppression tells the one kind of problem that scanning more files can take away.
func IsUnusedSuppression(problem finding.Problem) bool {
	return strings.HasPrefix(problem.Message, unusedSuppression)
}

func (r *run) addUnusedSuppressions(result *Result, comments *suppress.Set) {
	for _, path := range r.head.files() {
		for i, comment := range r.head.comments[path] {
			idle := filter.Where(idleRules(comment, comments.Silenced(path, i)), func(id string) bool {
				_, inForce := finding.FindRule(result.Rules, id)
				// A comment about a removed guard outlives the change that needed it.
				return inForce && !r.isComparison(id)
			})
			if len(idle) > 0 && !r.head.failed(path) {
				message := unusedSuppression + strings.Join(idle, " or ") + " here"
				unused := finding.Problem{Level: finding.Warning, Message: message, Location: comment.Location}
				result.Problems = append(result.Problems, unused)
			}
		}
	}
}

// idleRules gives the rules that a comment of ours names, and of which it has silenced no finding.
func idleRules(comment suppress.Comment, silenced []string) []string {
	if comment.Scanner != "" {
		return nil
	}
	return filter.Where(comment.Rules, func(id string) bool { return !slices.Contains(silenced, id) })
}
