// Package reentrancy finds foreign code that runs while state is half updated.
package reentrancy

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule reentrancy.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "reentrancy",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Error,
		SecuritySeverity: 8.8,
		CWE:              []int{841},
		SWC:              107,
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "reentrancy-eth", AtSteps: true},
			{Scanner: finding.Slither, Check: "reentrancy-no-eth", AtSteps: true},
			{Scanner: finding.Slither, Check: "reentrancy-balance", AtSteps: true},
			{Scanner: finding.Slither, Check: "reentrancy-unlimited-gas", AtSteps: true, Mild: true},
			{Scanner: finding.Slither, Check: "reentrancy-benign", AtSteps: true, Mild: true},
			{Scanner: finding.Slither, Check: "reentrancy-events", AtSteps: true, Mild: true},
			{Scanner: finding.ForgeLint, Check: "reentrancy-eth"},
			{Scanner: finding.ForgeLint, Check: "reentrancy-no-eth"},
			{Scanner: finding.ForgeLint, Check: "reentrancy-balance"},
			{Scanner: finding.ForgeLint, Check: "reentrancy-unlimited-gas", Mild: true},
			{Scanner: finding.ForgeLint, Check: "reentrancy-events", Mild: true},
			{Scanner: finding.Solhint, Check: "reentrancy", AtSteps: true},
			{Scanner: finding.Aderyn, Check: "reentrancy-state-change"},
		},
	},
	ContractWide: true,
	Slice:        func(p *segment.Pass) { newSlicer(p).slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	*buffers
}

// buffers hold the lists of one call's window, and are used again for the next call, to save allocations.
type buffers struct {
	before, after    []*flow.Event
	made, pending    []change
	candidates, kept []witness
}

var buffersOfContract analysis.Cache[struct{}, *buffers]

func newSlicer(p *segment.Pass) *slicer {
	return &slicer{p, buffersOfContract.Get(p.Contract, struct{}{}, func() *buffers { return new(buffers) })}
}
