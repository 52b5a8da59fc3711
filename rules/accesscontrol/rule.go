// Package accesscontrol is the rule access-control.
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
	},
	Slice: func(*segment.Pass) {},
}
