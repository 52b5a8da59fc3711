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
	// recordWrites is the state that it writes under some key.
	recordWrites flow.ReadSet
	// dealings say what it gives and takes.
	dealings segment.Facts
	// read is filled when it is first asked about state that the function reads. Most functions never are.
	read   readings
	isRead bool
	reads  flow.ReadSet
}

var profiles analysis.Cache[*flow.Trace, *profile]

func profileOf(c *analysis.Contract, trace *flow.Trace) *profile {
	return profiles.Get(c, trace, func() *profile {
		p := &profile{contract: c, trace: trace, changes: changesOf(c, trace), reads: readSetOfTrace(c, trace)}
		p.dealings = p.describeDealings()
		for _, made := range p.changes {
			if made.writesRecord() {
				p.recordWrites |= made.readSet()
			}
		}
		return p
	})
}

var readSetsOfTraces analysis.Cache[*flow.Trace, flow.ReadSet]

// readSetOfTrace gives the state on which any event of a trace rests.
func readSetOfTrace(c *analysis.Contract, trace *flow.Trace) flow.ReadSet {
	return readSetsOfTraces.Get(c, trace, func() (set flow.ReadSet) {
		c.Spend(len(trace.Events))
		for _, event := range trace.Events {
			for _, v := range [...]*flow.Value{event.Value, event.Target} {
				if v != nil {
					set |= v.Reads
				}
			}
			for _, argument := range event.Args {
				set |= argument.Reads
			}
		}
		return set
	})
}

// readingsLike gives what the function checks or pays by, of the variable that holds a state in storage.
// No other walk may run meanwhile.
func (p *profile) readingsLike(s state) []reading {
	if s.readSet()&p.reads == 0 {
		return nil
	}
	if !p.isRead {
		p.isRead = true
		p.gatherReadings()
	}
	like := p.read.like(s)
	p.contract.Spend(len(like) / 4)
	return like
}

func (p *profile) gatherReadings() {
	keep := func(v *flow.Value) bool { return v.Op == flow.Load && p.isOldRecord(v) }
	all := collector{p.contract, &p.read, flow.ReadsAnything, keep, p.changes}
	all.collect(forCheck, (*reader).readDemand, p.trace.Events...)
	all.collect(forPayout, (*reader).readGain, p.trace.Events...)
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
	return !slices.ContainsFunc(place.Args, isNextNumber)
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
func (p *profile) isHinderedBy(made change, wantedFor purpose) bool {
	all := p.readingsLike(made.state)
	for i := range all {
		if read := &all[i]; read.purpose == wantedFor && read.overlaps(made.state) && read.harmedBy(made) {
			return true
		}
	}
	return false
}
