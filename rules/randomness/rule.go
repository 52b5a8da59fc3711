// Package randomness finds draws that block values decide.
package randomness

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule weak-randomness.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "weak-randomness",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.5,
		CWE:              []int{330},
		SWC:              120,
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "weak-prng", AtSteps: true},
			{Scanner: finding.ForgeLint, Check: "weak-prng", AtSteps: true},
			{Scanner: finding.Solhint, Check: "not-rely-on-block-hash", AtSteps: true},
			{Scanner: finding.Aderyn, Check: "weak-randomness", AtSteps: true},
		},
	},
	Slice: func(p *segment.Pass) { (&slicer{Pass: p}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	purposes *purposes // nil until a draw is sliced
}
