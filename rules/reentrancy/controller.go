package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// controllersView finds the view through which a controller sees an account's record that has yet to be written.
// The markets of a lending protocol share one controller but no lock, so the account can borrow against the old record elsewhere.
func (w *window) controllersView(pending change) (way reentry, ok bool) {
	if pending.home != inStorage || pending.event.Index < w.call.Index || !w.controllerAllowedPayout(pending) {
		return way, false
	}
	view := w.openViewOfRecord(pending.slot)
	if view == nil {
		return way, false
	}
	return reentryInto(view, segment.FactsOf(readByController)), true
}

// openViewOfRecord finds a view that ignores the locks, and shows a slot under a key of its caller's choice.
func (w *window) openViewOfRecord(slot *flow.Slot) *flow.Trace {
	for read := range w.Reads(slot) {
		if read.Trace.Entry.ReadOnly() && read.Value.KeyedBy(flow.FromInput) && !w.lockedOut(read.Trace) {
			return read.Trace
		}
	}
	return nil
}

// controllerAllowedPayout reports whether the call pays out what a fixed contract was asked to allow for the record's account.
func (w *window) controllerAllowedPayout(record change) bool {
	payout, ok := w.ownPayout()
	if !ok {
		return false
	}
	paid, payee := payout.amount, payeeOf(w.call)
	isChange := paid.Origin&flow.FromMsgValue != 0
	if isChange || !holdsValue(record.keys(), payee) {
		return false
	}
	isAmount := func(argument *flow.Value) bool {
		return !argument.Type.IsAddress() && (argument.Key == paid.Key || argument.Params&paid.Params != 0)
	}
	w.Spend(len(w.before))
	return slices.ContainsFunc(w.before, func(question *flow.Event) bool {
		if question.Kind != flow.Call || question.Known != protocol.Unknown || !isSetting(question.Target) {
			return false
		}
		arguments := question.Arguments
		namesMarket := slices.ContainsFunc(arguments, (*flow.Value).IsThis)
		return namesMarket && holdsValue(arguments, payee) && slices.ContainsFunc(arguments, isAmount)
	})
}
