// Package delegatecall finds a delegatecall that an outsider steers.
package delegatecall

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

//go:embed doc.md
var page string

// Rule is the rule delegatecall.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "delegatecall",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Error,
		SecuritySeverity: 9.5,
		CWE:              []int{829},
		SWC:              112,
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "controlled-delegatecall"},
			{Scanner: finding.Slither, Check: "delegatecall-loop"},
			{Scanner: finding.ForgeLint, Check: "controlled-delegatecall"},
			{Scanner: finding.ForgeLint, Check: "delegatecall-loop"},
			{Scanner: finding.Aderyn, Check: "delegate-call-unchecked-address"},
			{Scanner: finding.Aderyn, Check: "delegatecall-in-loop"},
		},
	},
	ContractWide: true,
	Slice:        func(p *segment.Pass) { (&slicer{supplied.NewPass(p)}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	supplied.Pass
}
