// Package signaturecheck is the rule signature-check.
package signaturecheck

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule signature-check.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "signature-check",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.8,
		CWE:              []int{294, 347},
		SWC:              121,
	},
	Slice: func(*segment.Pass) {},
}
