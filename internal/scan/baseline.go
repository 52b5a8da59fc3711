package scan

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxNamed is how many stale entries, or packages, one warning names.
const maxNamed = 5

// matcher compares old findings with those of the session's files.
func (s *Session) matcher(vacated func(path string) bool) baseline.Matcher {
	trees := map[string]*solparser.File{}
	return baseline.Matcher{Vacated: vacated, Declared: func(old baseline.Entry) bool {
		tree, read := trees[old.Path]
		if !read && s.Selects(old.Path) {
			tree = s.outline(old.Path)
			trees[old.Path] = tree
		}
		return tree != nil && old.DeclaredIn(tree)
	}}
}

// inBaseline reports for each finding whether the baseline has it, and warns of what is amiss with the baseline.
func (r *run) inBaseline(findings []finding.Finding) (known []bool, problems []finding.Problem) {
	stored, w := r.config.baseline, r.Workspace
	if stored == nil {
		return make([]bool, len(findings)), nil
	}
	sparse := sync.OnceValue(func() map[string]gittree.File {
		index, _ := gittree.ReadIndex(r.ctx, w.Root) // outside git there is no sparse checkout
		return index.Sparse
	})
	isGone := func(path string) bool { return !diff.Exists(w.Abs(path)) && sparse()[path].ID == "" }
	matcher := r.matcher(func(path string) bool { return r.head.scanned(path) || isGone(path) })
	difference := r.differenceInPackages()
	matcher.ByFunction = difference != ""
	known, spent := matcher.Match(stored.Entries, r.head.sites.Entries(findings))

	var stale []string
	for i, entry := range stored.Entries {
		rule, _ := finding.FindRule(r.config.rules, entry.Rule)
		looked := r.whole() && (r.head.scanned(entry.Path) && !r.head.failed(entry.Path) || r.covers(entry.Path) && isGone(entry.Path))
		if !spent[i] && rule.Level != finding.Silent && entry.Level >= r.options.Level && looked {
			stale = append(stale, escape.Clip(fmt.Sprintf("%s in %s (%s)", entry.Rule, entry.Function, entry.Path), 200))
		}
	}
	warn := func(message string) {
		problems = append(problems, fileProblem(finding.Warning, w.Rel(r.config.baselinePath), message))
	}
	if len(stale) > 0 {
		warn("has stale entries, which match no finding and could hide a new one: " + some(stale) + "; 'stip-ci baseline' writes it afresh")
	}
	anyNew := false
	for i, found := range findings {
		anyNew = anyNew || !known[i] && found.Level >= r.options.Level
	}
	if difference != "" && (anyNew || len(stale) > 0) {
		warn(difference + ", so findings that rest on that code differ; record it with the dependencies that your scans have")
	}
	return known, problems
}

// some joins the first few of a list.
func some(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}

// missingPackages gives, by name, the first import of each package that the scanned files did not find.
func (a *analysis) missingPackages() map[string]baseline.Import {
	missing := map[string]baseline.Import{}
	for _, path := range slices.Backward(a.files()) {
		for _, written := range slices.Backward(a.results[path].missing) {
			if name := diff.PackageOf(written, "").Name; name != "" {
				missing[name] = baseline.Import{Path: written, In: path}
			}
		}
	}
	return missing
}

// record gives the baseline that holds some of the findings.
func (a *analysis) record(findings []finding.Finding) baseline.File {
	file, missing := baseline.File{Entries: a.sites.Entries(findings)}, a.missingPackages()
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		file.Missing = append(file.Missing, missing[name])
	}
	return file
}

// differenceInPackages says how what is installed differs from when the baseline was made. It is empty if nothing does.
func (r *run) differenceInPackages() string {
	missing := r.head.missingPackages()
	var installed, parts []string
	for _, lacked := range r.config.baseline.Missing {
		name := diff.PackageOf(lacked.Path, "").Name
		delete(missing, name)
		if _, err := r.Workspace.Resolve(lacked.In, lacked.Path); err == nil {
			installed = append(installed, name)
		}
	}
	if len(installed) > 0 {
		parts = append(parts, "was made without dependencies that are now installed ("+some(installed)+")")
	}
	if len(missing) > 0 {
		names := slices.Sorted(maps.Keys(missing))
		parts = append(parts, "may have been made with dependencies that are not installed now ("+some(names)+")")
	}
	return strings.Join(parts, ", and ")
}
