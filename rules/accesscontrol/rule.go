// Package accesscontrol finds what anyone can do although only a trusted party, or the owner of an asset, should.
package accesscontrol

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule access-control.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "access-control",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Error,
		SecuritySeverity: 9.1,
		CWE:              []int{862},
		SWC:              105,
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "arbitrary-send-eth", AtSteps: true},
			{Scanner: finding.Slither, Check: "suicidal", AtSteps: true},
			{Scanner: finding.Slither, Check: "tx-origin", Subject: originSubject},
			{Scanner: finding.Slither, Check: "protected-vars", AtSteps: true},
			{Scanner: finding.ForgeLint, Check: "arbitrary-send-eth", AtSteps: true},
			{Scanner: finding.ForgeLint, Check: "tx-origin", Subject: originSubject},
			{Scanner: finding.ForgeLint, Check: "protected-vars", AtSteps: true},
			{Scanner: finding.ForgeLint, Check: "unprotected-initializer"},
			{Scanner: finding.Solhint, Check: "avoid-tx-origin", Subject: originSubject},
			{Scanner: finding.Aderyn, Check: "eth-send-unchecked-address"},
			{Scanner: finding.Aderyn, Check: "tx-origin-used-for-auth", Subject: originSubject},
			{Scanner: finding.Aderyn, Check: "unprotected-initializer"},
		},
	},
	// An inherited setter may matter only in a derived contract, which uses what it sets.
	ContractWide: true,
	Slice:        slice,
}
