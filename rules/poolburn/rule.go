// Package poolburn finds a token that lets outsiders take its units out of a trading pool.
package poolburn

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule pool-burn.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "pool-burn",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.9,
		CWE:              []int{841},
	},
	Slice: func(p *segment.Pass) { slicer{p}.slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
}
