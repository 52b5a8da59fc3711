package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// profile is what one entry point relies on and what it changes.
type profile struct {
	trace    *flow.Trace
	readings readings
	changes  []change
	// costs are the changes that go against what it checks or pays by itself.
	costs []change
	// dealings say what it gives and takes.
	dealings segment.Facts
}

var profiles analysis.Cache[*flow.Trace, *profile]

func profileOf(c *analysis.Contract, trace *flow.Trace) *profile {
	return profiles.Get(c, trace, func() *profile {
		p := &profile{trace: trace, readings: readings{}}
		changes := changesOf(c, trace)
		for _, event := range trace.Events {
			if !event.Reverts {
				p.changes = append(p.changes, changes[event.Index]...)
			}
		}
		all := collector{Contract: c, into: p.readings, sought: flow.ReadsAnything}
		always := func(*flow.Value) bool { return true }
		all.each(all.reader(forCheck, always).readCheck, trace.Events)
		all.each(all.reader(forPayout, always).readGain, trace.Events)
		isCost := func(made change) bool { return p.isHinderedBy(made, forCheck) || p.isHinderedBy(made, forPayout) }
		p.costs = filter.Where(p.changes, isCost)
		p.dealings = p.describeDealings()
		return p
	})
}

func (p *profile) describeDealings() (facts segment.Facts) {
	var pays, acts bool
	takes := p.trace.Entry.Payable() && slices.ContainsFunc(p.trace.Values, func(v *flow.Value) bool { return v.Op == flow.MsgValue })
	for _, made := range p.changes {
		takes = takes || made.home == inHoldings && made.direction == up
		pays = pays || made.home != inStorage && made.givesValue()
		acts = acts || made.home == elsewhere || made.givesValue()
	}
	facts.AddIf(takes, needsPayment)
	facts.AddIf(pays && !takes, paysForNothing)
	facts.AddIf(!acts && !takes && !slices.ContainsFunc(p.trace.Events, leavesContract), givesNothing)
	return facts
}

// isHinderedBy reports whether a change goes against something that the function reads for that purpose, under any keys.
func (p *profile) isHinderedBy(made change, use purpose) bool {
	return slices.ContainsFunc(p.readings[made.key()], func(read reading) bool {
		return read.purpose == use && read.overlaps(made.state) && read.harmedBy(made)
	})
}
