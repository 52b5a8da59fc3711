// Package arbitrarycall is the rule arbitrary-call.
package arbitrarycall

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule arbitrary-call.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "arbitrary-call",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Error,
		SecuritySeverity: 9.1,
		CWE:              []int{441},
	},
	Slice: func(*segment.Pass) {},
}
