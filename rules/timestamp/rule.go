// Package timestamp finds outcomes that the block's time decides.
package timestamp

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule timestamp-dependence.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "timestamp-dependence",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Note,
		SecuritySeverity: 2,
		CWE:              []int{829},
		SWC:              116,
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "timestamp", AtSteps: true},
			{Scanner: finding.ForgeLint, Check: "block-timestamp", AtSteps: true},
			{Scanner: finding.Solhint, Check: "not-rely-on-time"},
		},
	},
	OnlyNotes: true,
	Slice:     func(p *segment.Pass) { (&slicer{Pass: p}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	// pickAmounts holds the conditions on the time that choose an amount which is paid. It is nil until it is asked for.
	pickAmounts map[*flow.Value]bool
}
