package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// profile is what one entry point changes, and what it relies on.
type profile struct {
	contract *analysis.Contract
	trace    *flow.Trace
	changes  []change
	// dealings say what it gives and takes.
	dealings segment.Facts
	// read holds the readings of the state in gathered. Most functions are never asked about most state.
	read     readings
	gathered flow.ReadSet
}

var profiles analysis.Cache[*flow.Trace, *profile]

func profileOf(c *analysis.Contract, trace *flow.Trace) *profile {
	return profiles.Get(c, trace, func() *profile {
		p := &profile{contract: c, trace: trace, read: readings{}}
		changes := changesOf(c, trace)
		for _, event := range trace.Events {
			if !event.Reverts {
				p.changes = append(p.changes, changes[event.Index]...)
			}
		}
		p.dealings = p.describeDealings()
		return p
	})
}

// readingsLike gives what the function checks or pays by, of all that has the key of a state. No other walk may run meanwhile.
func (p *profile) readingsLike(s state) []reading {
	if s.readSet()&p.gathered == 0 {
		// One that is asked about a second state is likely to be asked about many.
		sought := s.readSet()
		if p.gathered != 0 {
			sought = ^p.gathered
		}
		p.gathered |= sought
		all := collector{Contract: p.contract, into: p.read, sought: sought}
		all.each(all.reader(forCheck, p.isOldRecord).readCheck, p.trace.Events)
		all.each(all.reader(forPayout, p.isOldRecord).readGain, p.trace.Events)
	}
	return p.read[s.key()]
}

// isOldRecord is false for a place in a record that the function opens under the next number, which no other run can be using.
func (p *profile) isOldRecord(place *flow.Value) bool {
	isNextNumber := func(key *flow.Value) bool {
		// The cursor of a queue counts up too, but the caller puts nothing under it.
		fillsRecord := func(made change) bool {
			return made.overwrites() && made.isKeyedBy(key) && made.event.Value.Origin&flow.FromCaller != 0
		}
		return counterBehind(key, p.changes) != nil && slices.ContainsFunc(p.changes, fillsRecord)
	}
	return place.Slot == nil || !slices.ContainsFunc(place.Args, isNextNumber)
}

// isCost reports whether one of the function's changes goes against what it checks or pays by itself.
func (p *profile) isCost(made change) bool {
	return p.isHinderedBy(made, forCheck) || p.isHinderedBy(made, forPayout)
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
	all := p.readingsLike(made.state)
	for i := range all {
		if read := &all[i]; read.purpose == use && read.overlaps(made.state) && read.harmedBy(made) {
			return true
		}
	}
	return false
}
