package action

import (
	"context"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// excuseTrunk takes out of a push's result what the default branch has too. A rebase or a merge brings that branch's
// commits along, and their findings are not the push's doing. If the comparison fails, the result stands.
func (j *job) excuseTrunk(ctx context.Context, result *scan.Result, options scan.Options) {
	if j.trunk == "" || len(result.Findings) == 0 && !result.Incomplete() {
		return
	}
	base, err := j.mergeBase(ctx, j.trunk, j.commit)
	if err != nil || base == j.base || j.checkout.need(ctx, base) != nil || j.checkout.fillIn(ctx, base) != nil {
		return
	}
	options.Diff, options.Everything, options.Fixes = base, false, 0
	branch, err := scan.Run(ctx, options)
	if err != nil || branch.Incomplete() {
		return
	}

	before := len(result.Findings)
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		isSame := func(own finding.Finding) bool { return own.Rule == f.Rule && own.Location == f.Location }
		return !slices.ContainsFunc(branch.Findings, isSame)
	})
	result.Known += before - len(result.Findings)

	// The branch's own changes were scanned whole, so a file that failed is as the default branch has it.
	excused := map[string]bool{}
	for i, problem := range result.Problems {
		if problem.Level == finding.Error && slices.Contains(result.Files, problem.Location.Path) {
			result.Problems[i].Level, excused[problem.Location.Path] = finding.Warning, true
		}
	}
	result.Excused += len(excused)
}
