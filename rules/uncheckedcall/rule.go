// Package uncheckedcall is the rule unchecked-call.
package uncheckedcall

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule unchecked-call.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "unchecked-call",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.0,
		CWE:              []int{252},
		SWC:              104,
	},
	Slice: func(*segment.Pass) {},
}
