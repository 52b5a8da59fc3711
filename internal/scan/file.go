package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/internal/suppress"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxErrors is how many of one kind are reported of one file. Later ones mostly follow from the first.
const maxErrors = 10

// fileResult is what scanning one file gives. Nothing in it keeps a source alive.
type fileResult struct {
	findings []finding.Finding
	sites    baseline.Sites
	comments map[string][]suppress.Comment // its own, and those of the user's other files that its findings pass through
	problems []finding.Problem
	missing  []string // imports that were not found, as written
	spared   bool     // it holds only test doubles, and was not analysed
	steps    int      // what its analysis took
}

func (s *Session) scanFile(batch *Batch, path string) (result *fileResult) {
	result = &fileResult{}
	fail := func(format string, args ...any) {
		result.problems = append(result.problems, fileProblem(finding.Error, path, fmt.Sprintf(format, args...)))
	}
	defer func() {
		if cause := recover(); cause != nil {
			fail("was not fully scanned, because of a bug in stip-ci: %v", cause)
		}
	}()
	source, err := s.load(batch, path)
	if err != nil {
		fail("cannot be read: %v", err)
		return result
	}
	comments, malformed := suppress.Find(source, s.config.rules)
	result.comments = map[string][]suppress.Comment{path: comments}
	result.problems = append(sourceProblems(batch.Loader, source), malformed...)
	for i, imported := range source.Imports {
		if imported == nil {
			result.missing = append(result.missing, strings.Clone(source.Tree.Imports[i].Path))
		}
	}
	if s.sparesDoubles && holdsOnlyDoubles(batch.Program.Unit(source)) {
		result.spared = true
		return result
	}

	flags, err := s.flagged(batch.Program, source)
	result.problems = append(result.problems, refusals(path, err)...)
	result.findings, result.steps = s.config.classifier.Findings(flags.Sequences, s.options.Level), flags.Steps
	result.sites = baseline.HashSites(batch.Program, filter.Where(result.findings, s.needsSite), flags.Sequences)
	if slices.ContainsFunc(result.findings, s.restsOnVersion) && resolve.VersionIsGuessed(source) {
		result.problems = append(result.problems, fileProblem(finding.Warning, path, versionGuessed))
	}
	for i := range result.findings {
		for passed := range pathsOf(&result.findings[i]) {
			if _, known := result.comments[passed]; known {
				continue
			}
			// A library's comments speak of the library, not of how the user calls it.
			if other, err := batch.Load(passed); err == nil && !other.Dependency {
				result.comments[passed], _ = suppress.Find(other, s.config.rules)
			}
		}
	}
	return result
}

// flagged applies the rules that are wanted, or all of them where a finding of one may give way to another's.
func (s *Session) flagged(program *resolve.Program, source *project.Source) (classify.Flags, error) {
	if s.only != nil {
		flags, err := s.config.classifier.Only(s.only).Flagged(program, source, s.draftsFrom())
		if !slices.ContainsFunc(flags.Sequences, func(flagged segment.Sequence) bool { return flagged.Evidence.YieldsTo != "" }) {
			return flags, err
		}
	}
	return s.config.classifier.Flagged(program, source, s.draftsFrom())
}

// needsSite is false for a finding that is neither shown nor matched with old ones.
func (s *Session) needsSite(found finding.Finding) bool {
	return !s.once || s.config.baseline != nil || found.Level >= s.options.Level
}

// draftsFrom gives the least level of a finding for which a fix can be offered, or Silent if none can.
func (s *Session) draftsFrom() finding.Level {
	if s.options.Fixes == 0 {
		return finding.Silent
	}
	return s.options.Level
}

const versionGuessed = "its pragma allows compilers with and without overflow checks, and no configuration says which is used, " +
	"so arithmetic that could wrap there gives a note; narrow the pragma or name the version"

// restsOnVersion matches a finding about arithmetic that wraps, even a note that is not shown.
func (s *Session) restsOnVersion(found finding.Finding) bool {
	const integerOverflow = 190 // in CWE
	rule, _ := finding.FindRule(s.config.rules, found.Rule)
	return slices.Contains(rule.CWE, integerOverflow)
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

func isError(problem finding.Problem) bool { return problem.Level == finding.Error }
