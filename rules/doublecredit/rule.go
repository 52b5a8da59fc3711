// Package doublecredit is the rule double-credit.
package doublecredit

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule double-credit.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "double-credit",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.9,
		CWE:              []int{837},
	},
	Slice: func(*segment.Pass) {},
}
