package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// reentry is a function that foreign code can call, and what it gains there. Its trace is nil if the same function is run again.
type reentry struct {
	trace *flow.Trace
	facts segment.Facts
}

// profile is what one entry point relies on and what it changes.
type profile struct {
	trace    *flow.Trace
	readings readings
	changes  []change
}

var profiles analysis.Cache[*flow.Trace, *profile]

func profileOf(c *analysis.Contract, trace *flow.Trace) *profile {
	return profiles.Get(c, trace, func() *profile {
		p := &profile{trace: trace, readings: readings{}}
		changes := changesOf(c, trace)
		var event *flow.Event
		always := func(*flow.Value) bool { return true }
		checks := p.readings.collect(c, forCheck, &event, always)
		for _, event = range trace.Events {
			if !event.Reverts {
				checks.readCheck(event)
				p.changes = append(p.changes, changes[event]...)
			}
		}
		gains := p.readings.collect(c, forPayout, &event, always)
		for _, event = range trace.Events {
			if !event.Reverts {
				gains.readGain(event)
			}
		}
		return p
	})
}

// minds reports whether a change goes against something that the function reads for that purpose, under any keys.
func (p *profile) minds(made change, use purpose) bool {
	return slices.ContainsFunc(p.readings[made.key()], func(read reading) bool {
		return read.purpose == use && read.overlaps(made.state) && read.harmedBy(made)
	})
}

// openFunctions is what anyone can call while a window lasts.
type openFunctions struct {
	changers []*profile
	views    []*flow.Trace
}

func (w *window) openFunctions() (open openFunctions) {
	for _, function := range w.Exposed() {
		trace := w.Trace(function)
		switch {
		case w.lockedOut(trace):
		case function.ReadOnly():
			open.views = append(open.views, trace)
		case trace == w.trace || !w.AuthorityAt(trace, nil).Privileged() && !trace.MissingModifier:
			if changer := profileOf(w.Contract, trace); !w.shutsOut(changer) {
				open.changers = append(open.changers, changer)
			}
		}
	}
	return open
}

// shutsOut reports whether a flag that was set or cleared before the call fails a check of the function.
func (w *window) shutsOut(function *profile) bool {
	w.Spend(2 * len(w.made))
	return slices.ContainsFunc(w.made, func(made change) bool {
		isFlag := made.overwrites() && made.direction != eitherWay && !made.event.Target.KeyedBy(flow.FromSender)
		return isFlag && function.minds(made, forCheck)
	})
}

// reentries lists the distinct ways in which the open functions can use a witness.
func (w *window) reentries(found witness, open openFunctions) (ways []reentry) {
	add := func(trace *flow.Trace, facts segment.Facts) {
		isKnown := func(way reentry) bool {
			return way.facts == facts && way.trace.Entry.ReadOnly() == trace.Entry.ReadOnly()
		}
		if facts != (segment.Facts{}) && !slices.ContainsFunc(ways, isKnown) {
			ways = append(ways, reentry{trace, facts})
		}
	}
	if found.facts.Has(nextRound) {
		return nil
	}
	w.Spend(10 * (len(open.changers) + len(open.views)))
	for _, function := range open.changers {
		switch {
		case found.facts.Has(balanceDifference):
			add(function.trace, function.takesIn(found, function.trace == w.trace))
		case found.word == wordLateRead:
			add(function.trace, function.replaces(found))
		default:
			add(function.trace, w.halfUpdatedRate(function.trace, found.change))
			if function.trace != w.trace && found.needsSibling() {
				add(function.trace, function.usesOldValue(found))
			}
		}
	}
	if !found.facts.Has(balanceDifference) && found.word != wordLateRead {
		for _, view := range open.views {
			add(view, w.halfUpdatedRate(view, found.change))
		}
	}
	return ways
}

// needsSibling matches a late write that running the same function again does not exploit, and that another function might.
func (found witness) needsSibling() bool {
	isBystander := !found.facts.Has(readBeforeCall) && found.facts.Has(segment.Unkeyed)
	return found.home == inStorage && !found.facts.Has(repeatable) && !isBystander
}

// usesOldValue says what the function gains from a slot that has yet to be written.
func (p *profile) usesOldValue(found witness) (facts segment.Facts) {
	isWorthPassing := slices.ContainsFunc(p.changes, func(made change) bool { return made.isGift() || made.overlaps(found.state) })
	facts.AddIf(isWorthPassing && p.minds(found.change, forCheck), checksOldValue)
	facts.AddIf(p.minds(found.change, forPayout), paysByOldValue)
	overwritten := found.overwrites() && found.event.Value.Constant() || found.facts.Has(staleCopy)
	for _, made := range p.changes {
		if made.overlaps(found.state) && (p.minds(made, forCheck) || p.minds(made, forPayout)) {
			facts.Add(unlockedSibling)
			facts.AddIf(overwritten, costIsErased)
		}
	}
	return facts
}

// takesIn says whether the function accepts the asset that is being measured, and books something for the payer.
// The function that measures accepts it by doing so.
func (p *profile) takesIn(measured witness, measures bool) (facts segment.Facts) {
	receives := measures || measured.contract == nil && p.trace.Entry.Payable()
	books := false
	for _, made := range p.changes {
		receives = receives || made.direction == up && made.mayOverlap(measured.state)
		switch made.home {
		case inStorage:
			followsPayment := made.event.Value.Influence&(flow.FromCaller|flow.FromResult|flow.FromBalance) != 0
			books = books || followsPayment && (measures || made.direction != down)
		case elsewhere:
			books = books || made.direction == up
		}
	}
	facts.AddIf(receives && books && measured.facts.Has(ownBalance), creditsPayment)
	return facts
}

// replaces says whether the function lets its caller store a value in the place that is read again.
func (p *profile) replaces(reread witness) (facts segment.Facts) {
	for _, made := range p.changes {
		if made.slot == reread.slot && made.event.Value.Origin&flow.FromInput != 0 {
			isNewRecord := len(made.keys()) > 0 && !made.event.Target.KeyedBy(flow.FromCaller)
			facts.AddIf(!isNewRecord, replacesValue)
		}
	}
	return facts
}
