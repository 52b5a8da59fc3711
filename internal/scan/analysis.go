package scan

import (
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/suppress"
)

// analysis is the results of some files taken together, with one finding for each flaw.
type analysis struct {
	results  map[string]*fileResult // of the files that count as scanned
	findings []finding.Finding
	sites    baseline.Sites
	comments map[string][]suppress.Comment
}

func gather(results map[string]*fileResult, files []string) *analysis {
	a := &analysis{results: map[string]*fileResult{}, sites: baseline.Sites{}, comments: map[string][]suppress.Comment{}}
	for _, path := range files {
		result := results[path]
		a.results[path] = result
		a.findings = append(a.findings, result.findings...)
		maps.Copy(a.sites, result.sites)
		maps.Copy(a.comments, result.comments)
	}
	a.findings = finding.Merge(a.findings)
	return a
}

// absorb takes in what other files found. They do not come to count as scanned.
func (a *analysis) absorb(other *analysis) {
	a.findings = finding.Merge(append(a.findings, other.findings...))
	maps.Copy(a.sites, other.sites)
	maps.Copy(a.comments, other.comments)
}

// unsuppressed splits findings by whether a comment silences them. The set knows which comment did.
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

func (a *analysis) scanned(path string) bool { return a.results[path] != nil }

// files lists what has been scanned, sorted.
func (a *analysis) files() []string { return slices.Sorted(maps.Keys(a.results)) }

func (a *analysis) failed(path string) bool {
	return a.scanned(path) && slices.ContainsFunc(a.results[path].problems, isError)
}
