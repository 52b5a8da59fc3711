// Package untrustedcontract is the rule untrusted-contract.
package untrustedcontract

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule untrusted-contract.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "untrusted-contract",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.9,
		CWE:              []int{345},
	},
	Slice: func(*segment.Pass) {},
}
