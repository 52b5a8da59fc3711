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
			if len(rates) == mostRates {
				break
			}
			if v.Uses&uses == 0 || v.Op != flow.Load && v.Op != flow.Div && v.Op != flow.Sub {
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
	isHeld := func(part total) bool { return part.home == inHoldings }
	isSurplus := v.Op == flow.Sub
	if isSurplus && v.Args[0].Origin&(flow.FromResult|flow.FromBalance) == 0 {
		return rate{}
	}
	var room [2 * mostValuesOfTotal]total
	right := appendTotals(room[:0], c, v.Args[1])
	if len(right) == 0 || isSurplus && slices.ContainsFunc(right, isHeld) {
		return rate{}
	}
	both := appendTotals(right, c, v.Args[0])
	if len(both) == len(right) || isSurplus && !slices.ContainsFunc(both, isHeld) {
		return rate{}
	}
	return rate{slices.Clone(both), isSurplus}
}

// mostValuesOfTotal is how many of the values that a number is made of are looked at, the nearest first.
const mostValuesOfTotal = 48

// appendTotals appends the state that a number is made of, but for what belongs to one account.
func appendTotals(totals []total, c *analysis.Contract, v *flow.Value) []total {
	queue, walk := append(make([]*flow.Value, 0, mostValuesOfTotal), v), c.NewWalk()
	for i := 0; i < len(queue); i++ {
		for _, part := range queue[i].Content() {
			if len(queue) < mostValuesOfTotal && part.Origin&(flow.FromState|flow.FromResult|flow.FromBalance) != 0 && walk.Meets(part) {
				queue = append(queue, part)
			}
		}
	}
	for _, part := range queue {
		if read, ok := stateRead(part); ok && !isPersonal(c, part) {
			totals = append(totals, total{read, part.Event})
		}
	}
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
	move := w.moveBookedBy(pending)
	isOtherHalf := func(made change) bool { return sameSource(made, move) && w.movesATotal(made) }
	return pending.booksPayment() || slices.ContainsFunc(w.made, isOtherHalf)
}

// moveBookedBy gives the payout that a reserve catches up with, if the pending change sets it to a new reading of the balance.
// Any other change stands for itself.
func (w *window) moveBookedBy(pending change) change {
	if !pending.overwrites() {
		return pending
	}
	balance := pending.event.Value.Bare()
	if balance.Op == flow.Narrow {
		balance = balance.Args[0].Bare()
	}
	if held, ok := stateRead(balance); ok && held.home == inHoldings && !balance.ReadBefore(w.call) {
		if at := slices.IndexFunc(w.made, func(made change) bool { return made.paysFromHoldings() && made.overlaps(held) }); at >= 0 {
			return w.made[at]
		}
	}
	return pending
}

// booksPayment matches accounting for the ether that came with the transaction, which is in the balance from the start.
func (c change) booksPayment() bool {
	return c.amount != nil && c.home != inHoldings && c.amount.Origin&flow.FromMsgValue != 0
}

// halfUpdatedRate says whether a function has a rate that rests both on a pending change and on one that has been made.
func (w *window) halfUpdatedRate(trace *flow.Trace, pending change) (facts segment.Facts) {
	w.Spend(4)
	if !pending.isAnyToken() && pending.readSet()&readSetOfTrace(w.Contract, trace) == 0 {
		return facts
	}
	for _, found := range ratesOf(w.Contract, trace) {
		totals := found.totals
		if !w.changesAny(pending, totals) || found.isSurplus && !w.overstatesSurplus(pending) {
			continue
		}
		w.Spend(len(totals) * len(w.made))
		move := w.moveBookedBy(pending)
		for _, made := range w.made {
			bothHeld := made.home == inHoldings && pending.home == inHoldings
			sameWay := (bothHeld || made.overlaps(pending.state)) && made.direction == pending.direction
			// A router's balances of the tokens that pass through it are the caller's own.
			passesThrough := bothHeld && made.isAnyToken() && !slices.ContainsFunc(totals, isStored)
			if !sameWay && !passesThrough && w.movesATotal(made) && w.changesAny(made, totals) {
				facts.AddIf(sameSource(made, move), mixesOldAndNew)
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
