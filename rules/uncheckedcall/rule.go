// Package uncheckedcall finds a call whose failure goes unnoticed.
package uncheckedcall

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

//go:embed doc.md
var page string

// Rule is the rule unchecked-call.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "unchecked-call",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 5.5,
		CWE:              []int{252},
		SWC:              104,
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "unchecked-lowlevel"},
			{Scanner: finding.Slither, Check: "unchecked-send"},
			{Scanner: finding.Slither, Check: "unchecked-transfer"},
			{Scanner: finding.ForgeLint, Check: "unchecked-call"},
			{Scanner: finding.ForgeLint, Check: "erc20-unchecked-transfer"},
			{Scanner: finding.Solhint, Check: "check-send-result"},
			{Scanner: finding.Solhint, Check: "no-unchecked-calls"},
			{Scanner: finding.Aderyn, Check: "unchecked-low-level-call"},
			{Scanner: finding.Aderyn, Check: "unchecked-send"},
			{Scanner: finding.Aderyn, Check: "unsafe-erc20-operation"},
		},
	},
	Slice: func(p *segment.Pass) { (&slicer{supplied.NewPass(p)}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	supplied.Pass
}
