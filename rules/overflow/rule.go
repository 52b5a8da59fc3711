// Package overflow finds a user's value that can wrap or be cut short.
package overflow

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule integer-overflow.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "integer-overflow",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.8,
		CWE:              []int{190, 191},
		SWC:              101,
		Aliases: []finding.Alias{
			{Scanner: finding.ForgeLint, Check: "unsafe-typecast", Subject: "cast"},
			{Scanner: finding.Aderyn, Check: "unsafe-casting", Subject: "cast"},
		},
	},
	Slice: func(p *segment.Pass) { (&slicer{Pass: p}).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	tests *wrapTests // nil until an operation is sliced
	// These are nil until an operation has no bound.
	amounts *amountTable
	shapes  *shapes
	outlets *outlets

	bounds bounds // kept from one operation to the next, to save allocations
	// bounded holds the sinks that sliceBounded has shown.
	bounded map[segment.Token]bool
}
