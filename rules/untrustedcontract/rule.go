// Package untrustedcontract finds a payment or credit that rests on the word of a contract that an outsider names.
package untrustedcontract

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

//go:embed doc.md
var page string

// Rule is the rule untrusted-contract.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "untrusted-contract",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.5,
		CWE:              []int{345},
	},
	ContractWide: true,
	Slice:        func(p *segment.Pass) { (&slicer{supplied.NewPass(p)}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	supplied.Pass
}
