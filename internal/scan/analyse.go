package scan

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/internal/suppress"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxErrors is how many of one kind are reported of one file. Later ones mostly follow from the first.
const maxErrors = 10

// analysis gathers what the files of one workspace give. Nothing in it keeps a source alive.
type analysis struct {
	workspace  *project.Workspace
	classifier *classify.Classifier
	rules      []finding.Rule
	progress   func(done, total int)

	// ahead holds files that were scanned while the import graph was read, for add to take in.
	ahead map[string]fileResult

	mu       sync.Mutex
	findings []finding.Finding
	code     map[site]siteCode
	comments map[string][]suppress.Comment // of each scanned file, and of the user's other files that findings pass through
	problems map[string][]finding.Problem  // by scanned file; it has a key for each
}

func newAnalysis(w *project.Workspace, d *classify.Classifier) *analysis {
	return &analysis{
		workspace: w, classifier: d, rules: d.Rules(), ahead: map[string]fileResult{},
		code: map[site]siteCode{}, comments: map[string][]suppress.Comment{}, problems: map[string][]finding.Problem{},
	}
}

// fileResult is one file's share of an analysis.
type fileResult struct {
	findings []finding.Finding
	code     map[site]siteCode
	comments map[string][]suppress.Comment
	problems []finding.Problem
}

// add scans sorted files.
func (a *analysis) add(ctx context.Context, files []string) error {
	total := len(a.problems) + len(files)
	err := inBatches(ctx, files, func(batch []string) func(string) {
		loader, program := a.workspace.NewLoader(batch), resolve.NewProgram()
		return func(path string) {
			result, scanned := a.ahead[path]
			if !scanned {
				result = a.scanFile(loader, program, path)
			}
			a.mu.Lock()
			defer a.mu.Unlock()
			a.findings = append(a.findings, result.findings...)
			maps.Copy(a.code, result.code)
			maps.Copy(a.comments, result.comments)
			a.problems[path] = result.problems
			if a.progress != nil && ctx.Err() == nil {
				a.progress(len(a.problems), total)
			}
		}
	})
	if err != nil {
		return err
	}
	a.findings = finding.Merge(a.findings)
	return nil
}

// scanAhead gives a way to scan a batch now, with the loader that reads it, so that no file is read twice.
func (a *analysis) scanAhead(batch []string) (*project.Loader, func(path string)) {
	loader, program := a.workspace.NewLoader(batch), resolve.NewProgram()
	return loader, func(path string) {
		result := a.scanFile(loader, program, path)
		a.mu.Lock()
		defer a.mu.Unlock()
		a.ahead[path] = result
	}
}

// absorb takes in an analysis of other files.
func (a *analysis) absorb(other *analysis) {
	for _, found := range other.findings {
		found.Flows = slices.Clone(found.Flows) // merging sorts them in place
		a.findings = append(a.findings, found)
	}
	a.findings = finding.Merge(a.findings)
	maps.Copy(a.code, other.code)
	maps.Copy(a.comments, other.comments)
	maps.Copy(a.problems, other.problems)
}

func (a *analysis) scanFile(loader *project.Loader, program *resolve.Program, path string) (result fileResult) {
	fail := func(format string, args ...any) {
		result.problems = append(result.problems, fileProblem(finding.Error, path, fmt.Sprintf(format, args...)))
	}
	defer func() {
		if cause := recover(); cause != nil {
			fail("was not fully scanned, because of a bug in stip-ci: %v", cause)
		}
	}()
	source, err := loader.Load(path)
	if err != nil {
		fail("cannot be read: %v", err)
		return result
	}
	comments, malformed := suppress.Find(source, a.rules)
	result.comments = map[string][]suppress.Comment{path: comments}
	result.problems = append(sourceProblems(loader, source), malformed...)

	sequences, err := a.classifier.Flagged(program, source)
	result.problems = append(result.problems, refusals(path, err)...)
	result.findings = a.classifier.Findings(sequences)
	result.code = siteCodes(result.findings, sequences)
	for i := range result.findings {
		for passed := range pathsOf(&result.findings[i]) {
			if _, known := result.comments[passed]; known {
				continue
			}
			// A library's comments speak of the library, not of how the user calls it.
			if other, err := loader.Load(passed); err == nil && !other.Dependency {
				result.comments[passed], _ = suppress.Find(other, a.rules)
			}
		}
	}
	return result
}

func fileProblem(level finding.Level, path, message string) finding.Problem {
	return finding.Problem{Level: level, Message: message, Location: finding.Location{Path: path}}
}

// refusals gives a problem for each contract that a segmenter's error names, one on each of its lines.
func refusals(path string, err error) (problems []finding.Problem) {
	if err == nil {
		return nil
	}
	causes := strings.Split(err.Error(), "\n")
	for _, cause := range causes[:min(len(causes), maxErrors)] {
		problems = append(problems, fileProblem(finding.Error, path, "was not fully scanned: "+escape.Clip(cause, 500)))
	}
	return problems
}

func sourceProblems(loader *project.Loader, source *project.Source) (problems []finding.Problem) {
	add := func(level finding.Level, span solparser.Span, message string) {
		at := segment.Place{Source: source, Span: span}.Location()
		problems = append(problems, finding.Problem{Level: level, Message: strings.Clone(message), Location: at})
	}
	faults := source.Tree.Errors
	for _, fault := range faults[:min(len(faults), maxErrors)] {
		add(finding.Error, fault.Span, fault.Message)
	}
	for _, missing := range loader.Missing(source) {
		add(finding.Warning, missing.Import.Span, fmt.Sprintf(missingImport+"%q %s", escape.Clip(missing.Import.Path, 300), missing.Why))
	}
	return problems
}

const missingImport = "import "

// IsMissingImport tells the one kind of problem that comes by the hundred, where dependencies are not installed.
func IsMissingImport(problem finding.Problem) bool {
	return problem.Level == finding.Warning && strings.HasPrefix(problem.Message, missingImport)
}

// pathsOf gives the files that a finding and its flows lie in.
func pathsOf(f *finding.Finding) map[string]bool {
	paths := map[string]bool{f.Location.Path: true}
	for _, flow := range f.Flows {
		for _, step := range flow.Steps {
			paths[step.Location.Path] = true
		}
	}
	return paths
}

// unsuppressed splits the findings by whether a comment silences them. The set knows which comment did.
func (a *analysis) unsuppressed() (kept, silenced []finding.Finding, comments *suppress.Set) {
	comments = suppress.NewSet(a.comments)
	for i, found := range a.findings {
		if comments.Silences(&a.findings[i]) {
			silenced = append(silenced, found)
		} else {
			kept = append(kept, found)
		}
	}
	return kept, silenced, comments
}

func (a *analysis) scanned(path string) bool {
	_, scanned := a.problems[path]
	return scanned
}

// files lists what has been scanned, sorted.
func (a *analysis) files() []string { return slices.Sorted(maps.Keys(a.problems)) }

func (a *analysis) failed(path string) bool { return slices.ContainsFunc(a.problems[path], isError) }

func isError(problem finding.Problem) bool { return problem.Level == finding.Error }
