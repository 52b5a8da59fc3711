package poolburn

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// debit is a step that takes tokens from an account.
type debit struct {
	// event is the step itself, or the sync after a helper that was not followed.
	event           *flow.Event
	where           flow.Where
	account, amount *flow.Value
	// balance is the place in storage that holds the account's tokens, or nil where another contract keeps it.
	balance *flow.Value
}

// debits lists those of the trace. The forms that say little by themselves are looked for only beside a sync.
func (s slicer) debits(syncs []*flow.Event) (found []debit) {
	for _, event := range s.Trace.Events {
		switch {
		case event.Doomed, event.Replayed:
		case event.Kind == flow.Write && len(event.Target.Args) == 1 && event.Target.Args[0].Type.IsAddress():
			if amount := amountTaken(event, len(syncs) > 0); amount != nil {
				found = append(found, debit{event, event.Where, event.Target.Args[0], amount, event.Target})
			}
		case event.Kind == flow.Missing && len(syncs) > 0 && looksLikeDebit(event.Args):
			found = append(found, debit{event, event.Where, event.Args[0], event.Args[len(event.Args)-1], nil})
		}
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		takes := transfer.Effect == protocol.Moves || transfer.Effect == protocol.Burns
		if takes && transfer.From != nil && transfer.Amount != nil && !transfer.NFT {
			found = append(found, debit{transfer.Event, transfer.Event.Where, transfer.From, transfer.Amount, nil})
		}
	}
	return append(found, s.unfollowedDebits(syncs)...)
}

// amountTaken gives what a write takes from a balance, or nil. For one that overwrites the balance it gives the new value.
func amountTaken(write *flow.Event, synced bool) *flow.Value {
	adjustment, adjusts := analysis.AdjustmentOf(write)
	switch {
	case adjusts && !adjustment.Increase:
		return adjustment.Amount
	case !adjusts && synced && write.Target.Type.Kind == resolve.Integer && write.Value.Origin&flow.FromBlock == 0:
		return write.Value
	}
	return nil
}

// unfollowedDebits finds calls such as `_transfer(pair, dead, amount)` inside `_transfer` itself, which leave no events.
func (s slicer) unfollowedDebits(syncs []*flow.Event) (found []debit) {
	for _, sync := range syncs {
		for _, v := range s.Values() {
			if v.Op == flow.Unknown && v.At <= sync.Index && looksLikeDebit(v.Args) && v.Args[0].Key == sync.Target.Key {
				found = append(found, debit{sync, v.Where, v.Args[0], lastNumber(v.Args), nil})
			}
		}
	}
	return found
}

func looksLikeDebit(args []*flow.Value) bool {
	return len(args) >= 2 && args[0].Type.IsAddress() && lastNumber(args) != nil
}

func lastNumber(args []*flow.Value) (number *flow.Value) {
	for _, arg := range args {
		if arg.Type.Kind == resolve.Integer {
			number = arg
		}
	}
	return number
}
