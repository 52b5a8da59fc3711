package reentrancy

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// measurements finds what is done with a balance that is read on both sides of the call.
func (w *window) measurements() (found []witness) {
	if !w.readsBalanceTwice() {
		return nil
	}
	for _, event := range w.after {
		if event.Index < w.call.Index || event.Kind == flow.Branch || event.Kind == flow.Return {
			continue
		}
		if measured, ok := w.measurement(event); ok {
			found = append(found, measured)
		}
	}
	return found
}

var balanceSpans analysis.Cache[*flow.Trace, map[uint64]balanceSpan]

// balanceSpan is the earliest and the latest reading of one balance.
type balanceSpan struct{ first, last *flow.Value }

// readsBalanceTwice reports whether the trace reads some balance on both sides of the call, which few do.
func (w *window) readsBalanceTwice() bool {
	spans := balanceSpans.Get(w.Contract, w.trace, func() map[uint64]balanceSpan {
		w.Spend(len(w.trace.Values))
		spans := map[uint64]balanceSpan{}
		for _, v := range w.trace.Values {
			if v.IsBalance() {
				spans[v.Key] = balanceSpan{cmp.Or(spans[v.Key].first, v), v}
			}
		}
		return spans
	})
	w.Spend(len(spans))
	for _, span := range spans {
		if span.first.ReadBefore(w.call) && !span.last.ReadBefore(w.call) {
			return true
		}
	}
	return false
}

func (w *window) measurement(event *flow.Event) (found witness, ok bool) {
	switch event.Kind {
	case flow.Check:
		found.word = segment.WordRequire
	case flow.Write:
		found.word = segment.WriteWord(event)
	default:
		found.word = wordLateCall
		found.facts.AddIf(event.Pays(), movesFunds)
	}
	var earlier []*flow.Value
	var later []reading
	for _, read := range w.balancesIn(event) {
		switch {
		case read.value.Event == w.call:
		case read.value.ReadBefore(w.call):
			earlier = append(earlier, read.value)
		default:
			later = append(later, read)
		}
	}
	at := slices.IndexFunc(later, func(read reading) bool { return holdsValue(earlier, read.value) })
	if at < 0 {
		return found, false
	}
	balance := later[at]
	found.event, found.state = event, state{home: inHoldings}
	if balance.value.Op == flow.Result {
		found.contract = balance.value.Event.Target
	}
	// What a token's own transfer takes from the contract is no payment to it.
	if w.call.Known.Effect == protocol.Moves && slices.ContainsFunc(w.made, func(made change) bool {
		return made.event == w.call && made.isToken() && made.overlaps(found.state)
	}) {
		return found, false
	}
	holder := analysis.BalanceHolder(balance.value)
	found.facts.Add(balanceDifference)
	found.facts.AddIf(holder != nil && holder.IsThis(), ownBalance)
	found.facts.AddIf(balance.interest == wantsMore, moreIsBetter)
	found.facts.AddIf(balance.interest == wantsEqual, mustMatch)
	found.facts.AddIf(found.contract != nil && found.contract.Key == w.call.Target.Key, keyedByCallee)
	return found, true
}

var balancesOfEvents analysis.Cache[*flow.Event, []reading]

// balancesIn lists the balances that an event is worked out from.
func (w *window) balancesIn(event *flow.Event) []reading {
	all := balancesOfEvents.Get(w.Contract, event, func() (found []reading) {
		balances := reader{w.NewWalk(), func(v *flow.Value, wanted wish) {
			if v.IsBalance() {
				found = append(found, reading{wish: wanted, value: v})
			}
		}}
		if event.Kind == flow.Write {
			balances.read(writeChange(event).size(), more)
		} else {
			balances.read(event.Value, more)
		}
		if event.Kind == flow.Call && !analysis.OnlyReads(event) {
			balances.readAll(event.Args, more)
		}
		return found
	})
	w.Spend(len(all))
	return all
}

// measuresAnyToken reports whether one of the measured tokens is named by a user, or by a contract that a user named.
// Whatever changes the balance of such a token runs its code.
func (w *window) measuresAnyToken(measured []witness) bool {
	return slices.ContainsFunc(measured, func(found witness) bool {
		if !found.isAnyToken() || !found.facts.Has(ownBalance) || w.Vetted(found.contract, w.call.Given) {
			return false
		}
		return found.contract.Origin&flow.FromResult != 0 || chosenByUser(w.Contract, found.contract, w.call)
	})
}
