package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// rate is the totals from which a function works out a quotient, or the surplus of a balance over its books.
type rate struct {
	totals    []total
	isSurplus bool
}

// total is a piece of state that a rate is made of.
type total struct {
	state
	view *flow.Event // the call that reads it, if another contract keeps it
}

var ratesOfTrace analysis.Cache[*flow.Trace, []rate]

// ratesOf lists the rates that a view returns, or by which another function pays or books something.
func ratesOf(c *analysis.Contract, trace *flow.Trace) []rate {
	return ratesOfTrace.Get(c, trace, func() (rates []rate) {
		const mostRates = 16
		uses := flow.Paid | flow.Stored | flow.Passed
		if trace.Entry.ReadOnly() {
			uses = flow.Returned
		}
		c.Spend(len(trace.Values))
		trace.FindUses()
		for _, v := range slices.Backward(trace.Values) {
			if v.Uses&uses == 0 || len(rates) == mostRates {
				continue
			}
			if v.Op == flow.Load && trace.Entry.ReadOnly() && isPersonal(c, v) {
				return nil // one account's share is no price
			}
			if found := rateAt(c, v, trace.Entry.ReadOnly()); found.totals != nil {
				rates = append(rates, found)
			}
		}
		return rates
	})
}

func rateAt(c *analysis.Contract, v *flow.Value, inView bool) rate {
	if v.Op != flow.Div && (v.Op != flow.Sub || inView) || v.Args[1].Constant() {
		return rate{}
	}
	left, right := totalsIn(c, v.Args[0]), totalsIn(c, v.Args[1])
	isHeld := func(part total) bool { return part.home == inHoldings }
	isSurplus := slices.ContainsFunc(left, isHeld) && !slices.ContainsFunc(right, isHeld)
	if len(left) == 0 || len(right) == 0 || v.Op == flow.Sub && !isSurplus {
		return rate{}
	}
	return rate{append(left, right...), v.Op == flow.Sub}
}

// totalsIn lists the state that a number is made of, but for what belongs to one account.
func totalsIn(c *analysis.Contract, v *flow.Value) (totals []total) {
	const mostValues = 48
	queue := []*flow.Value{v}
	for i := 0; i < len(queue) && i < mostValues; i++ {
		next := queue[i]
		if read, ok := stateRead(next); ok && !isPersonal(c, next) {
			totals = append(totals, total{read, next.Event})
		}
		for _, part := range next.Content() {
			if part.Origin&(flow.FromState|flow.FromResult|flow.FromBalance) != 0 && !slices.Contains(queue, part) {
				queue = append(queue, part)
			}
		}
	}
	c.Spend(4 * len(queue))
	return totals
}

var personalSlots analysis.Cache[*flow.Slot, bool]

// isPersonal matches a reading of one user's record.
func isPersonal(c *analysis.Contract, v *flow.Value) bool {
	if v.Op == flow.Result {
		holder := analysis.BalanceHolder(v)
		return holder != nil && holder.Influence&flow.FromCaller != 0
	}
	if v.Op != flow.Load || !v.KeyedBy(flow.FromCaller) {
		return false
	}
	return v.KeyedBy(flow.FromSender) || personalSlots.Get(c, v.Slot, func() bool {
		for write := range c.Writes(v.Slot) {
			if write.Value.KeyedBy(flow.FromSender) {
				return true
			}
		}
		return false
	})
}

// isHalfOfAMove reports whether a pending change is to a total, and follows from an amount that has changed another already.
func (w *window) isHalfOfAMove(pending change) bool {
	if !w.movesATotal(pending) || pending.home == elsewhere && pending.direction == eitherWay {
		return false
	}
	w.Spend(len(w.made))
	isOtherHalf := func(made change) bool { return sameSource(made, pending) && w.movesATotal(made) }
	return pending.booksPayment() || slices.ContainsFunc(w.made, isOtherHalf)
}

// booksPayment matches accounting for the ether that came with the transaction, which is in the balance from the start.
func (c change) booksPayment() bool {
	return c.amount != nil && c.home != inHoldings && c.amount.Origin&flow.FromMsgValue != 0
}

// halfUpdatedRate says whether a function has a rate that rests both on a pending change and on one that has been made.
func (w *window) halfUpdatedRate(trace *flow.Trace, pending change) (facts segment.Facts) {
	for _, found := range ratesOf(w.Contract, trace) {
		totals := found.totals
		if !w.changesAny(pending, totals) || found.isSurplus && !w.overstatesSurplus(pending) {
			continue
		}
		w.Spend(len(totals) * len(w.made))
		for _, made := range w.made {
			bothHeld := made.home == inHoldings && pending.home == inHoldings
			sameWay := (bothHeld || made.overlaps(pending.state)) && made.direction == pending.direction
			// A router's balances of the tokens that pass through it are the caller's own.
			passesThrough := bothHeld && made.isAnyToken() && !slices.ContainsFunc(totals, isStored)
			if !sameWay && !passesThrough && w.movesATotal(made) && w.changesAny(made, totals) {
				facts.AddIf(sameSource(made, pending), mixesOldAndNew)
			}
		}
		isEther := func(part total) bool { return part.home == inHoldings && part.contract == nil }
		if pending.booksPayment() && slices.ContainsFunc(totals, isEther) {
			facts.Add(mixesOldAndNew)
		}
	}
	facts.AddIf(facts.Has(mixesOldAndNew) && trace.Entry.ReadOnly(), pricedByView)
	return facts
}

// overstatesSurplus matches a payment out, or a rise in the books, that is still to come.
// If the books were lowered for what has left, raising them again only undoes that.
func (w *window) overstatesSurplus(pending change) bool {
	restoresBooks := slices.ContainsFunc(w.made, func(made change) bool {
		return made.overlaps(pending.state) && (!made.isDebit() || slices.ContainsFunc(w.made, change.paysFromHoldings))
	})
	return (pending.direction != up || pending.home == inStorage) && !restoresBooks
}

func isStored(part total) bool { return part.home == inStorage }

// changesAny reports whether a change can move one of the totals. A call does not if its code is known to leave the total alone.
func (w *window) changesAny(made change, totals []total) bool {
	return slices.ContainsFunc(totals, func(part total) bool {
		if !made.isLike(part.state) {
			return false
		}
		if made.home != elsewhere {
			return true
		}
		known, changes, _ := w.overlapInCallee(made.event, part.view)
		return changes || !known
	})
}

// movesATotal leaves out changes to the caller's own record, and calls of unknown code that are given no amount.
func (w *window) movesATotal(c change) bool {
	if c.home == inStorage {
		return !c.event.Target.KeyedBy(flow.FromSender)
	}
	return c.direction != eitherWay || len(w.Callees(c.event)) > 0 || c.size() != c.event.Result
}

// sameSource reports whether two changes are worked out from the same amount of the caller's.
func sameSource(a, b change) bool {
	x, y := a.size(), b.size()
	if x == nil || y == nil {
		return false
	}
	fromInput := x.Origin&y.Origin&flow.FromParam != 0 && x.Params&y.Params != 0
	fromHolding := x.Influence&y.Influence&flow.FromSender != 0 && x.Origin&flow.FromParam == y.Origin&flow.FromParam
	return x.Key == y.Key || fromInput || fromHolding
}
