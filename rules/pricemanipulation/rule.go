// Package pricemanipulation is the rule price-manipulation.
package pricemanipulation

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule price-manipulation.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "price-manipulation",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.9,
		CWE:              []int{807},
	},
	Slice: func(*segment.Pass) {},
}
