// Package deployment finds misplaced trust in a deployment address.
package deployment

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

//go:embed doc.md
var page string

// Rule is the rule deployment-address.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "deployment-address",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 5.9,
		CWE:              []int{252, 340},
	},
	Slice: func(p *segment.Pass) { (&slicer{supplied.NewPass(p)}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	supplied.Pass
}
