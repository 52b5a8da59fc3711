package poolburn

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// debit is a step that takes tokens from an account.
type debit struct {
	// event is the step itself, or the one next to a helper that was not followed.
	event           *flow.Event
	where           flow.Where
	account, amount *flow.Value
	// balance is the place in storage that holds the account's tokens, or nil where another contract keeps it.
	balance *flow.Value
}

// isOf reports whether a sync is that of the debited account.
func (d debit) isOf(sync *flow.Event) bool { return sync.Target.Key == d.account.Key }

// debits lists those of the trace. The forms that say little by themselves are looked for only beside a sync.
func (s slicer) debits(syncs []*flow.Event) (found []debit) {
	for _, event := range s.Trace.Events {
		switch {
		case event.Reverts, event.Replayed:
		case event.Kind == flow.Write && len(event.Target.Args) == 1 && event.Target.Args[0].Type.IsAddress():
			if amount := s.amountTaken(event, len(syncs) > 0); amount != nil {
				found = append(found, debit{event, event.Where, event.Target.Args[0], amount, event.Target})
			}
		case event.Kind == flow.Missing && len(syncs) > 0 && looksLikeTransfer(event.Args):
			found = append(found, debit{event, event.Where, event.Args[0], event.Args[2], nil})
		}
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		takes := transfer.Effect == protocol.Moves || transfer.Effect == protocol.Burns
		if takes && transfer.From != nil && transfer.Amount != nil && !transfer.NFT {
			found = append(found, debit{transfer.Event, transfer.Event.Where, transfer.From, transfer.Amount, nil})
		}
	}
	return append(append(found, s.unfollowedDebits()...), s.unseenDebits(syncs)...)
}

// amountTaken gives what a write takes from a balance, or nil. For one that overwrites the balance it gives the new value.
func (s slicer) amountTaken(write *flow.Event, synced bool) *flow.Value {
	adjustment, adjusts := analysis.AdjustmentOf(write)
	switch {
	case adjusts && !adjustment.Increase:
		return adjustment.Amount
	case adjusts, write.Target.Type.Kind != resolve.Integer, write.Value.Origin&flow.FromBlock != 0:
	case (synced || isSteerable(write.Target.Args[0])) && s.isBalance(write.Target.Slot):
		return write.Value
	}
	return nil
}

// isBalance tells a balance from a tally: some function takes an amount of the caller's choice from it.
func (s slicer) isBalance(slot *flow.Slot) bool {
	for write := range s.Contract.Writes(slot) {
		spent, adjusts := analysis.AdjustmentOf(write.Event)
		if adjusts && !spent.Increase && spent.Amount.Origin&flow.FromInput != 0 {
			return true
		}
	}
	return false
}

// unfollowedDebits finds calls such as `_transfer(pair, dead, amount)` inside `_transfer` itself, which leave no events.
func (s slicer) unfollowedDebits() (found []debit) {
	for _, v := range market.OperationsOf(s.Contract, s.Trace).Unfollowed {
		if !isUnfollowedDebit(v) || v.At == 0 || int(v.At) == len(s.Trace.Events) {
			continue
		}
		if s.Trace.FindUses(); v.Uses != 0 {
			continue // it works something out
		}
		neighbour := s.Trace.Events[v.At-1]
		if neighbour.Kind == flow.Branch {
			neighbour = s.Trace.Events[v.At]
		}
		found = append(found, debit{neighbour, v.Where, v.Args[0], v.Args[2], nil})
	}
	return found
}

func isUnfollowedDebit(v *flow.Value) bool {
	return looksLikeTransfer(v.Args) && isFixedAccount(v.Args[0])
}

// looksLikeTransfer matches the arguments (from, to, amount). The summary of a large function has its result as a fourth.
func looksLikeTransfer(args []*flow.Value) bool {
	if len(args) != 3 && len(args) != 4 {
		return false
	}
	return args[0].Type.IsAddress() && args[1].Type.IsAddress() && !args[2].Type.IsAddress()
}
