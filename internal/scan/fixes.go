package scan

import (
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// FixBudget is how many bytes of source may be scanned again to check fixes. The gravest findings are served first.
type FixBudget int

// The budgets for an editor, which asks on each keystroke, for a report, and for applying fixes.
const (
	EditorFixes FixBudget = 200 << 10
	ReportFixes FixBudget = 4 << 20
	AllFixes    FixBudget = math.MaxInt
)

// leastCost is what a check counts for however small its files are, since it also follows their imports.
const leastCost = 20 << 10

// stepsPerByte is about the most analysis that a byte of ordinary code takes. A file that takes more counts as larger than it is.
const stepsPerByte = 100

// checksPerBatch bounds the parsed files that checks share.
const checksPerBatch = 200

// fixCheck is the drafts of one finding, and the files whose scan shows what they do.
type fixCheck struct {
	found *finding.Finding
	files []string
}

// addFixes offers those drafts of the findings to be shown that pass their check, as far as the budget goes.
func (r *run) addFixes(result *Result) {
	var drafted []*finding.Finding
	for i := range result.Findings {
		if found := &result.Findings[i]; r.options.Fixes > 0 && len(found.Drafts) > 0 {
			drafted = append(drafted, found)
		}
	}
	if len(drafted) == 0 {
		return
	}
	slices.SortStableFunc(drafted, func(a, b *finding.Finding) int { return int(b.Level) - int(a.Level) })
	reporters, budget := r.reporters(), r.options.Fixes
	for some := range slices.Chunk(drafted, checksPerBatch) {
		batch := r.NewBatch(nil)
		var checks errgroup.Group
		checks.SetLimit(runtime.GOMAXPROCS(0))
		for _, found := range some {
			if budget <= 0 || r.ctx.Err() != nil {
				result.FixesUntried++
				continue
			}
			check := r.checkOf(found, reporters[flawOf(*found)])
			budget -= r.costOf(check, batch)
			checks.Go(func() error {
				found.Fixes = r.passing(r.ctx, batch, check)
				return nil
			})
		}
		_ = checks.Wait() // none fails
	}
}

// reporters gives the files whose scan found each flaw. An heir's does for a flaw in its base.
func (r *run) reporters() map[flaw][]string {
	files := map[flaw][]string{}
	for path, scanned := range r.head.results {
		for _, found := range scanned.findings {
			files[flawOf(found)] = append(files[flawOf(found)], path)
		}
	}
	return files
}

func (r *run) checkOf(found *finding.Finding, reporters []string) fixCheck {
	if r.isComparison(found.Rule) {
		reporters = r.among(r.graph.importers([]string{found.Location.Path}))
	}
	files := slices.Clone(reporters)
	for _, draft := range found.Drafts {
		files = append(files, draft.Edits[0].Location.Path)
	}
	slices.Sort(files)
	return fixCheck{found, slices.Compact(files)}
}

func (r *run) costOf(check fixCheck, batch *Batch) FixBudget {
	size, steps := 0, 0
	for _, path := range check.files {
		if scanned := r.head.results[path]; scanned != nil {
			steps += scanned.steps
		}
		if source, err := batch.Load(path); err == nil {
			size += len(source.Tree.Text)
		}
	}
	return FixBudget(max(size, steps/stepsPerByte, leastCost))
}

// passing gives the first draft whose text parses, loses the finding and gains none.
func (r *run) passing(ctx context.Context, batch *Batch, check fixCheck) []finding.Fix {
	before, ok := r.remembered(check)
	if !ok {
		before, ok = r.findingsOf(batch, check)
	}
	for _, draft := range check.found.Drafts {
		path := draft.Edits[0].Location.Path
		source, err := batch.Load(path)
		if !ok || err != nil || ctx.Err() != nil {
			return nil
		}
		text, err := fix.Apply(source.Tree.Text, draft.Edits)
		if err != nil {
			continue
		}
		revised := &Batch{Loader: batch.Revised(path, text), Program: resolve.NewProgram()}
		if patched, err := revised.Load(path); err != nil || len(patched.Tree.Errors) > 0 {
			continue
		}
		if after, ok := r.findingsOf(revised, check); ok && fix.Lost(*check.found, before, after) && len(gainedByFixes(before, after)) == 0 {
			draft.Preview = fix.Preview(source.Tree.Text, draft.Edits)
			return []finding.Fix{draft}
		}
	}
	return nil
}

// remembered gives what findingsOf would for the files as they are, if the scan has it at hand.
func (r *run) remembered(check fixCheck) ([]finding.Finding, bool) {
	if r.isComparison(check.found.Rule) || len(filter.Where(check.files, r.head.scanned)) < len(check.files) {
		return nil, false
	}
	return gather(r.head.results, check.files).findings, true
}

// findingsOf scans the files of a check as a batch has them. It is false if that cannot be done in full.
func (r *run) findingsOf(batch *Batch, check fixCheck) (findings []finding.Finding, ok bool) {
	defer func() { ok = recover() == nil && ok }() // a scan that crashes vouches for no fix
	var entries []guardremoved.EntryPoint
	for _, path := range check.files {
		source, err := batch.Load(path)
		if err != nil {
			return nil, false
		}
		flags, err := r.config.classifier.Flagged(batch.Program, source, finding.Silent)
		if err != nil {
			return nil, false
		}
		findings = append(findings, r.config.classifier.Findings(flags.Sequences, r.options.Level)...)
		if r.isComparison(check.found.Rule) {
			entries = append(entries, guardremoved.Inventory(batch.Program, source)...)
		}
	}
	if len(entries) > 0 {
		opened, _ := guardremoved.Compare(r.diff.oldEntries, entries, r.config.guardLevel)
		findings = append(findings, opened...)
	}
	return finding.Merge(findings), true
}
