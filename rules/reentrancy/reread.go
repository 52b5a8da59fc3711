package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// rereads finds a payer, or an amount to pay, that was checked before the call and is read from storage again after it.
func (w *window) rereads() (found []witness) {
	add := func(event *flow.Event, v *flow.Value, facts segment.Facts) {
		if v = v.Bare(); v.Op != flow.Load || !w.isFresh(v) {
			return
		}
		if check := w.onlyCheckedBefore(v); check != nil {
			reread := change{state: state{slot: v.Slot}, event: event}
			found = append(found, witness{change: reread, word: wordLateRead, facts: facts, reliedAt: check})
		}
	}
	for _, event := range w.after {
		if pullsFunds(event) {
			add(event, event.Argument(protocol.Payer), segment.FactsOf(checkedBefore))
		}
	}
	for _, payout := range w.pending {
		if payout.paysFromHoldings() && payout.amount != nil && !payout.isOneNFT && payout.event.Index > w.call.Index {
			add(payout.event, payout.amount, segment.FactsOf(checkedBefore, movesFunds))
		}
	}
	return found
}

// onlyCheckedBefore gives the check that tied a place to one value, or held it below one, before the call, unless another does so after it.
func (w *window) onlyCheckedBefore(load *flow.Value) *flow.Event {
	place := state{slot: load.Slot}
	ties := func(read reading) bool {
		isBounded := read.interest == wantsEqual || read.interest == wantsLess && load.Type.Kind == resolve.Integer
		return read.value.Key == load.Key && read.purpose == forCheck && isBounded
	}
	stale := w.readingsLike(w.stale, place)
	at := slices.IndexFunc(stale, ties)
	if at < 0 || slices.ContainsFunc(w.readingsLike(w.fresh, place), ties) {
		return nil
	}
	return stale[at].event
}
