// Package reentrancy finds foreign code that runs while state is half updated.
package reentrancy

import (
	_ "embed"
	"sync"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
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
	Slice:        func(p *segment.Pass) { withSlicer(p, (*slicer).slice) },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	*buffers
}

// buffers hold the tables of one call's window, and are used again for the next call, to save allocations.
type buffers struct {
	program          *resolve.Program // that they have served
	window           window
	before, after    []*flow.Event
	made, pending    []change
	stale, fresh     readings
	shared           sharedUses
	candidates, kept []witness
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

func withSlicer(p *segment.Pass, work func(*slicer)) {
	spare := spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(spare)
	if program := p.Contract.Resolved.Unit.Program(); spare.program != program {
		*spare = buffers{program: program} // what is left in them would keep earlier programs alive
	}
	spare.shared.calls = spare.shared.calls[:0]
	work(&slicer{p, spare})
}
