// Package slippage finds a trade with a pool whose result nothing bounds.
package slippage

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule missing-slippage.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "missing-slippage",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.0,
		CWE:              []int{1284},
	},
	Slice: slice,
}
