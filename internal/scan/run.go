package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/suppress"
)

// Run scans. A file that fails is one of the result's Problems; an error means that there is no result at all.
func Run(ctx context.Context, options Options) (_ *Result, err error) {
	options.Level = cmp.Or(options.Level, finding.Warning)
	w, err := project.Open(project.Options{Dir: options.Dir, Paths: options.Paths})
	if err != nil {
		return nil, err
	}
	var b, trusted *base
	if options.Diff != "" {
		if b, err = openBase(ctx, w, options); err != nil {
			return nil, fmt.Errorf("cannot compare with the base: %w", err)
		}
		defer func() { _ = b.close() }()
		if options.TrustBase {
			trusted = b
		}
	}
	config, err := loadConfig(w, options, trusted)
	if err != nil {
		return nil, err
	}
	scope := config.scope()
	scope.Screen = options.PreCommit
	selection := w.Select(scope)

	r := run{options: options, config: config, selection: selection, head: newAnalysis(w, config.classifier)}
	r.head.progress = options.Progress
	if b == nil {
		err = r.head.add(ctx, selection.Files)
	} else if r.diff, err = newComparison(ctx, b, r.head, selection.Files, scope, options.Everything); err == nil {
		err = r.diff.scan(ctx, options.Level, options.Everything)
	}
	if err == nil && b == nil && options.PreCommit {
		err = r.head.addImporters(ctx, config.scope())
	}
	if err != nil {
		return nil, err
	}
	result := r.result()
	if b != nil {
		if err := b.close(); err != nil {
			return nil, fmt.Errorf("cannot compare with the base: %w", err)
		}
	}
	return result, nil
}

// run turns a finished analysis into a Result.
type run struct {
	options   Options
	config    *config
	selection project.Selection
	head      *analysis
	diff      *comparison // nil without one
}

func (r *run) result() *Result {
	result := &Result{
		Root:      r.head.workspace.Root,
		Files:     r.selection.Files,
		Filtered:  r.diff != nil || r.config.baseline != nil,
		Rules:     slices.DeleteFunc(r.config.classifier.Rules(), func(rule finding.Rule) bool { return rule.Level == finding.Silent }),
		Scanned:   len(r.head.problems),
		Skipped:   r.selection.Skipped,
		Unchanged: len(r.selection.Files) - len(r.head.problems),
	}
	kept, silenced, comments := r.head.unsuppressed()
	r.addFindings(result, kept)
	for i, found := range silenced {
		if found.Level >= r.options.Level && r.concerns(&silenced[i]) {
			result.Suppressed++
		}
	}
	r.addProblems(result)
	r.addUnusedSuppressions(result, comments)
	if r.diff != nil {
		result.Changes = r.diff.changes(r.config, r.options)
	}
	slices.SortFunc(result.Problems, func(a, b finding.Problem) int {
		return cmp.Or(cmp.Compare(a.Location.Path, b.Location.Path), a.Location.Line-b.Location.Line, a.Location.Column-b.Location.Column,
			cmp.Compare(b.Level, a.Level), cmp.Compare(a.Message, b.Message))
	})
	result.Problems = slices.Compact(result.Problems)
	return result
}

func (r *run) addFindings(result *Result, findings []finding.Finding) {
	for i := range findings {
		switch {
		case !r.concerns(&findings[i]):
		case findings[i].Level >= r.options.Level:
			result.All = append(result.All, findings[i])
		case findings[i].Level == finding.Note:
			result.NotesHidden++
		default:
			result.WarningsHidden++
		}
	}
	result.entries = r.head.entries(result.All)
	inBaseline := baseline.Known(r.config.baseline, result.entries, func(path string) bool {
		return r.head.scanned(path) || !exists(r.head.workspace.Abs(path))
	})
	inBase := make([]bool, len(result.All))
	if r.diff != nil {
		inBase = r.diff.known(result.All)
	}
	for i, found := range result.All {
		if inBaseline[i] || inBase[i] {
			result.Known++
		} else {
			result.Findings = append(result.Findings, found)
		}
	}
}

// concerns is false, in a hook, for a flaw that a scanned contract merely inherits, or that lies wholly in a file that imports it.
func (r *run) concerns(found *finding.Finding) bool {
	if !r.options.PreCommit {
		return true
	}
	for path := range pathsOf(found) {
		if r.head.scanned(path) {
			return true
		}
	}
	return false
}

func (r *run) addProblems(result *Result) {
	w := r.head.workspace
	byFile := map[string][]finding.Problem{}
	for _, problem := range w.Problems() {
		level := finding.Warning
		if problem.Unscanned {
			level = finding.Error
		}
		at := finding.Location{Path: problem.Path, Line: problem.Line, Column: problem.Column, EndLine: problem.Line, EndColumn: problem.Column}
		byFile[at.Path] = append(byFile[at.Path], finding.Problem{Level: level, Message: problem.Message, Location: at})
	}
	for path, problems := range r.head.problems {
		byFile[path] = append(byFile[path], problems...)
	}
	for path, problems := range byFile {
		if r.diff != nil && slices.ContainsFunc(problems, isError) && r.diff.leftAlone(path) {
			result.Excused++
			for i := range problems {
				problems[i].Level = finding.Warning
			}
		}
		result.Problems = append(result.Problems, problems...)
	}

	if len(r.selection.Files) == 0 && !r.options.PreCommit && !result.Incomplete() {
		message := "no Solidity files were found"
		if r.selection.Skipped > 0 {
			message += " but tests, scripts and excluded ones; name a file or folder to scan it all the same"
		}
		result.Problems = append(result.Problems, fileProblem(finding.Error, w.Rel(w.Start), message))
	}
	result.Problems = append(result.Problems, r.config.problems...)
	if r.config.trusted != nil {
		result.Problems = append(result.Problems, r.diff.brokenSettings(r.options)...)
	}
}

func (r *run) addUnusedSuppressions(result *Result, comments *suppress.Set) {
	for _, path := range r.head.files() {
		for i, comment := range r.head.comments[path] {
			silenced := comments.Silenced(path, i)
			idle := filter.Where(comment.Rules, func(id string) bool {
				_, inForce := finding.FindRule(result.Rules, id)
				return inForce && !slices.Contains(silenced, id)
			})
			if len(idle) > 0 && comment.Scanner == "" && !r.head.failed(path) {
				message := "this suppression is unused: there is no finding of " + strings.Join(idle, " or ") + " here"
				result.Problems = append(result.Problems, finding.Problem{Level: finding.Warning, Message: message, Location: comment.Location})
			}
		}
	}
}
