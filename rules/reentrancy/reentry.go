package reentrancy

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// reentry is a function that foreign code can call, and what it gains there. It is zero if the same function is run again.
type reentry struct {
	name   string
	place  segment.Place
	isView bool
	facts  segment.Facts
	// trace is nil for a function of another facet.
	trace *flow.Trace
}

func reentryInto(trace *flow.Trace, facts segment.Facts) reentry {
	entry := trace.Entry
	place := segment.PlaceOf(flow.Where{Frame: trace.Root, Span: entry.Decl.NameSpan})
	return reentry{cmp.Or(entry.Decl.Name, "the fallback"), place, entry.ReadOnly(), facts, trace}
}

func (way reentry) exists() bool { return way.name != "" }

// openFunctions is what anyone can call to change state while a window lasts.
type openFunctions struct {
	changers []*flow.Trace
	// relayed are the guarded functions through which another contract of the protocol makes a user's deposit.
	relayed []*flow.Trace
}

func (w *window) openFunctions() *openFunctions {
	if w.open != nil {
		return w.open
	}
	w.open = &openFunctions{}
	for _, trace := range w.Changers() {
		switch {
		case w.lockedOut(trace), trace != w.trace && w.RunsOnce(trace):
		case trace == w.trace && !w.onlyAdmin || !w.AuthorityAt(trace, nil).Privileged() && !trace.MissingModifier:
			w.open.changers = append(w.open.changers, trace)
		case trace != w.trace && slices.ContainsFunc(w.Transfers(trace), pullsFromNamedPayer):
			w.open.relayed = append(w.open.relayed, trace)
		}
	}
	return w.open
}

func pullsFromNamedPayer(transfer analysis.Transfer) bool {
	return transfer.Pulls() && transfer.ToContract() && transfer.From.Bare().Op == flow.Param
}

// shutsOut reports whether a flag that was set or cleared before the call fails a check of a function that changes state.
func (w *window) shutsOut(trace *flow.Trace) bool {
	if trace.Entry.ReadOnly() {
		return false
	}
	function := profileOf(w.Contract, trace)
	w.Spend(2 * len(w.made))
	return slices.ContainsFunc(w.made, func(made change) bool {
		isFlag := made.overwrites() && (made.direction != eitherWay || made.fillsEmptyPlace()) && !made.event.Target.KeyedBy(flow.FromSender)
		return isFlag && function.isHinderedBy(made, forCheck)
	})
}

// reentries lists the distinct ways in which the open functions can use a witness.
func (w *window) reentries(found witness) (ways []reentry) {
	if !w.foreign || found.facts.Has(nextRound) || w.opensRecordAfterwards(found) {
		return nil
	}
	add := func(trace *flow.Trace, facts segment.Facts) {
		w.Spend(10)
		isKnown := func(way reentry) bool {
			return way.facts == facts && way.isView == trace.Entry.ReadOnly()
		}
		if !facts.Empty() && !slices.ContainsFunc(ways, isKnown) && !w.shutsOut(trace) {
			ways = append(ways, reentryInto(trace, facts))
		}
	}
	switch {
	case found.facts.Has(balanceDifference):
		open := w.openFunctions()
		for _, trace := range slices.Concat(open.changers, open.relayed) {
			add(trace, w.takesIn(profileOf(w.Contract, trace), found, trace == w.trace))
		}
	case found.word == wordLateRead:
		for _, trace := range w.openFunctions().changers {
			add(trace, profileOf(w.Contract, trace).replaces(found))
		}
	default:
		w.offerUsersOfOldValue(found, add)
	}
	return withoutLesserWays(ways)
}

// offerUsersOfOldValue calls add with what each open function, or view, gains from a change that has yet to be made.
func (w *window) offerUsersOfOldValue(pending witness, add func(*flow.Trace, segment.Facts)) {
	mayMisprice, mayServeSibling := w.isHalfOfAMove(pending.change), w.mayServeSibling(pending)
	if !mayMisprice && !mayServeSibling {
		return
	}
	changers, written := w.openFunctions().changers, pending.readSet()
	w.Spend(len(changers))
	for _, trace := range changers {
		if !pending.isAnyToken() && written&readSetOfTrace(w.Contract, trace) == 0 {
			continue
		}
		if mayMisprice {
			add(trace, w.halfUpdatedRate(trace, pending.change))
		}
		if mayServeSibling && trace != w.trace {
			add(trace, w.usesPendingWrite(trace, pending))
		}
	}
	for _, function := range w.Exposed() {
		if !mayMisprice || !function.ReadOnly() {
			continue
		}
		view := w.Trace(function)
		if facts := w.halfUpdatedRate(view, pending.change); !facts.Empty() && !w.lockedOut(view) {
			add(view, facts)
		}
	}
}

// opensRecordAfterwards matches a write to a record that is picked only after the call, by a counter or by a later loop.
// While the call lasts it is not half updated.
func (w *window) opensRecordAfterwards(found witness) bool {
	if found.home != inStorage || found.event.Kind != flow.Write || found.facts.Has(readBeforeCall) {
		return false
	}
	loop := found.event.Region.Loop
	isInLaterLoop := loop != nil && loop.Start > w.call.Index && w.call.Region.Loop != nil
	isNextNumber := func(key *flow.Value) bool {
		counter := counterBehind(key, w.pending)
		return counter != nil && !counter.ReadBefore(w.call)
	}
	return isInLaterLoop && len(found.keys()) > 0 || slices.ContainsFunc(found.keys(), isNextNumber)
}

// withoutLesserWays leaves out the functions that merely use the old value, if another does that and is also tied to both
// sides of the call.
func withoutLesserWays(ways []reentry) []reentry {
	if !slices.ContainsFunc(ways, func(way reentry) bool { return way.facts.HasAny(tiedToBothSides) }) {
		return ways
	}
	return slices.DeleteFunc(ways, func(way reentry) bool { return way.facts.Without(merelyUsesOldValue).Empty() })
}

var (
	tiedToBothSides    = segment.FactsOf(breaksEarlierCheck, seesHalfARecord)
	merelyUsesOldValue = segment.FactsOf(checksOldValue, paysByOldValue, unlockedSibling, paysForNothing, needsPayment, givesNothing)
)

// takesIn says whether the function accepts the asset that is being measured, and books something for the payer.
// The function that measures accepts it by doing so.
func (w *window) takesIn(p *profile, measured witness, measures bool) (facts segment.Facts) {
	receives := measures || measured.contract == nil && p.trace.Entry.Payable()
	books := false
	payment := flow.FromParam | flow.FromResult | flow.FromBalance
	if measured.contract == nil {
		payment = flow.FromMsgValue | flow.FromBalance
	}
	for _, made := range p.changes {
		receives = receives || made.direction == up && made.mayOverlap(measured.state)
		switch made.home {
		case inStorage:
			followsPayment := made.event.Value.Origin&payment != 0 && !made.event.Value.Type.IsAddress()
			isAccount := len(made.keys()) > 0 || w.decidesAnything(made.slot)
			books = books || followsPayment && isAccount && (measures || made.direction != down || p.isPaidFor(made))
		case elsewhere:
			books = books || made.direction == up
		}
	}
	books = books || measures && measured.word == segment.WordRequire && p.sellsFor(measured.state)
	isOurs := measured.facts.Has(ownBalance) || measures && measured.facts.Has(measuredByView)
	if receives && books && isOurs {
		facts.Add(creditsPayment)
		facts.AddIf(w.handsOn(p, measured.state), handsPaymentOn)
	}
	return facts
}

// isPaidFor matches a debit by the very amount that the function takes in, as a repayment of a debt is.
func (p *profile) isPaidFor(debit change) bool {
	return debit.amount != nil && (debit.amount.Bare().Op == flow.MsgValue || slices.ContainsFunc(p.changes, func(in change) bool {
		return in.takesIn(debit.amount)
	}))
}

// handsOn reports whether the function sends a user what it has measured or pulled in of an asset, as a router does.
func (w *window) handsOn(function *profile, asset state) bool {
	return slices.ContainsFunc(function.changes, func(out change) bool {
		if out.direction != down || !out.isLike(asset) || out.amount == nil || isSetting(payeeOf(out.event)) || function.returnsOnlyChange(out) {
			return false
		}
		isMeasured := func(read balanceUse) bool {
			held, _ := stateRead(read.value)
			return held.overlaps(out.state) && read.interest == wantsLess
		}
		isPulledIn := func(in change) bool { return in.overlaps(out.state) && in.takesIn(out.amount) }
		return slices.ContainsFunc(w.balancesIn(function.trace, out.event), isMeasured) || slices.ContainsFunc(function.changes, isPulledIn)
	})
}

// returnsOnlyChange matches paying back what has arrived beyond a price that the function keeps.
func (p *profile) returnsOnlyChange(out change) bool {
	const measured = flow.FromResult | flow.FromBalance
	excess := out.amount.Bare()
	if excess.Op != flow.Sub || excess.Args[0].Origin&measured == 0 {
		return false
	}
	price := excess.Args[1].Bare()
	paysPrice := func(other change) bool {
		return other.paysFromHoldings() && other.amount != nil && other.amount.Bare().Key == price.Key
	}
	return price.Reads&out.readSet() == 0 && !slices.ContainsFunc(p.changes, paysPrice)
}

// sellsFor reports whether the function gives something for an asset that it keeps, so that one payment can buy twice.
func (p *profile) sellsFor(asset state) bool {
	passesOn := func(made change) bool { return made.direction == down && made.mayOverlap(asset) }
	// A router hands over whichever token the caller names, and has no goods of its own.
	givesGoods := func(made change) bool { return made.givesValue() && !made.isAnyToken() }
	return slices.ContainsFunc(p.changes, givesGoods) && !slices.ContainsFunc(p.changes, passesOn)
}

// replaces says whether the function lets its caller store a value in the place that is read again.
func (p *profile) replaces(reread witness) (facts segment.Facts) {
	for _, made := range p.changes {
		if made.slot == reread.slot && made.overwrites() && made.event.Value.Origin&flow.FromInput != 0 {
			isNewRecord := len(made.keys()) > 0 && !made.event.Target.KeyedBy(flow.FromCaller)
			facts.AddIf(!isNewRecord, replacesValue)
		}
	}
	return facts
}
