// Package arbitrarycall finds a call, a pull of tokens or an approval that a contract makes on an outsider's orders.
package arbitrarycall

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

//go:embed doc.md
var page string

// Rule is the rule arbitrary-call.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "arbitrary-call",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Error,
		SecuritySeverity: 9.1,
		CWE:              []int{441},
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "arbitrary-send-erc20"},
			{Scanner: finding.Slither, Check: "arbitrary-send-erc20-permit"},
			{Scanner: finding.ForgeLint, Check: "arbitrary-send-erc20"},
			{Scanner: finding.ForgeLint, Check: "arbitrary-send-erc20-permit"},
			{Scanner: finding.Solhint, Check: "avoid-low-level-calls", Mild: true},
			{Scanner: finding.Aderyn, Check: "arbitrary-transfer-from"},
		},
	},
	ContractWide: true,
	Slice:        func(p *segment.Pass) { (&slicer{supplied.NewPass(p)}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	supplied.Pass
}
