// Package pricemanipulation finds a number that one transaction can move, and that is used as a price.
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
	Slice: slice,
}
