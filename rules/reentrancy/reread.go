package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// rereads finds a payer who was checked before the call, and who is read from storage again after it.
func (w *window) rereads() (found []witness) {
	for _, event := range w.after {
		if !pullsFunds(event) {
			continue
		}
		payer := event.Argument(protocol.Payer)
		if payer.Bare().Op != flow.Load || !w.isFresh(payer.Bare()) {
			continue
		}
		if check := w.onlyCheckedBefore(payer.Bare()); check != nil {
			reread := change{state: state{slot: payer.Bare().Slot}, event: event}
			found = append(found, witness{change: reread, word: wordLateRead, facts: segment.FactsOf(checkedBefore), reliedAt: check})
		}
	}
	return found
}

// onlyCheckedBefore gives the check that tied a place to one value before the call, unless another does so after it.
func (w *window) onlyCheckedBefore(load *flow.Value) *flow.Event {
	place := state{slot: load.Slot}
	ties := func(read reading) bool {
		return read.value.Key == load.Key && read.purpose == forCheck && read.interest == wantsEqual
	}
	stale := w.readingsLike(w.stale, place)
	at := slices.IndexFunc(stale, ties)
	if at < 0 || slices.ContainsFunc(w.readingsLike(w.fresh, place), ties) {
		return nil
	}
	return stale[at].event
}
