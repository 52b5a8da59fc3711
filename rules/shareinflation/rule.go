// Package shareinflation finds a vault whose first depositor can make the shares of later ones round down to little or nothing.
package shareinflation

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule share-inflation.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "share-inflation",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.0,
		CWE:              []int{682},
	},
	Slice: slice,
}
