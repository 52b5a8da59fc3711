package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// reader finds the state behind values, and what the caller wants of each piece. No other walk may run meanwhile.
type reader struct {
	contract *flow.Contract
	// walk marks what has been met, unless several windows share the reader. Then walks does.
	walk     flow.Walk
	walks    flow.Walks
	isShared bool
	// current are the walks for which a value is being read. There is one, unless the reader is shared.
	current flow.WalkSet
	// sought is the state to find. The reader may find more.
	sought flow.ReadSet
	// since is the least At of the readings to find.
	since int32
	// changes are those of the trace, where tests that there are funds for its payments are to be passed over.
	changes []change
	// event is the one being read, if any.
	event *flow.Event
	found func(use)
	// instead, unless it is nil, is called for each value in place of a visit. It may call takeApart.
	instead func(*flow.Value, wish)
}

// use is a reading as a reader finds it.
type use struct {
	wish
	value *flow.Value
	event *flow.Event
	// walks are those that found it.
	walks flow.WalkSet
}

func newReader(c *analysis.Contract, sought flow.ReadSet, found func(use)) reader {
	return reader{contract: c.Contract, walk: c.NewWalk(), current: 1, sought: sought, found: found}
}

func newSharedReader(c *analysis.Contract, sought flow.ReadSet, found func(use)) reader {
	return reader{contract: c.Contract, walks: c.NewWalks(), isShared: true, sought: sought, found: found}
}

// stop has the reader go into no further value.
func (r *reader) stop() { r.sought = 0 }

func (r *reader) readEach(read func(*reader, *flow.Event), events []*flow.Event) {
	r.contract.Spend(len(events))
	for _, r.event = range events {
		if !r.event.Reverts {
			read(r, r.event)
		}
	}
}

func (r *reader) read(v *flow.Value, wanted wish) {
	if v != nil && v.Reads&r.sought != 0 {
		r.visit(v, wanted)
	}
}

func (r *reader) readAll(values []*flow.Value, wanted wish) {
	for _, v := range values {
		r.read(v, wanted)
	}
}

func (r *reader) visit(v *flow.Value, wanted wish) {
	// No value is older than its operands, but for a load from a copy, whose key can be newer.
	if v.At < r.since && v.Op != flow.Load {
		return
	}
	var walks flow.WalkSet
	switch {
	case r.isShared:
		walks = r.walks.Meet(v, r.current)
	case r.instead != nil:
		r.instead(v, wanted)
		return
	case r.walk.Mark(v):
		walks = r.current
	}
	if walks == 0 {
		// One check may hold a local below a limit, and the next above one.
		if v.Op == flow.Load && wanted.interest != indifferent && (r.event == nil || r.event.Kind == flow.Check) {
			r.found(use{wanted, v, r.event, r.current})
		}
		return
	}
	r.takeApart(v, wanted, walks)
}

// takeApart finds v, for the walks to which it is new, if it is a reading. Then it reads v's operands.
func (r *reader) takeApart(v *flow.Value, wanted wish, walks flow.WalkSet) {
	r.contract.Spend(2)
	switch v.Op {
	case flow.Load, flow.Balance:
		r.found(use{wanted, v, r.event, walks})
		if !isRunningTotal(v) {
			r.read(v.Stored, wanted)
		}
		for _, key := range v.Args {
			r.read(key, wishForKey(key, wanted))
		}
	case flow.Result:
		if analysis.OnlyReads(v.Event) {
			r.found(use{wanted, v, r.event, walks})
			r.readAll(v.Args, wish{})
		}
	case flow.Sub, flow.Div:
		r.read(v.Args[0], wanted)
		r.read(v.Args[1], wanted.reversed())
	case flow.Less:
		if !r.isTestOfFunds(v) {
			r.read(v.Args[0], wanted.reversed())
		}
		r.read(v.Args[1], wanted)
	case flow.Not:
		r.read(v.Args[0], wanted.reversed())
	case flow.Equal:
		r.read(v.Args[0], equalTo(v.Args[1], wanted))
		r.read(v.Args[1], equalTo(v.Args[0], wanted))
	case flow.Choice:
		r.read(v.Args[1], wanted)
		r.read(v.Args[2], wanted)
		if cond := v.Args[0]; cond.Reads&r.sought != 0 {
			r.visit(cond, choosing(v, wanted))
		}
	case flow.Part:
		r.read(v.Args[0], wanted)
		r.readAll(v.Args[1:], wish{})
	case flow.Hash, flow.Recover:
		if wanted.interest != indifferent {
			wanted = wish{wantsEqual, v} // any change of a nonce spoils the digest
		}
		r.readAll(v.Args, wanted)
	case flow.Mod, flow.Unknown, flow.CodeSize, flow.Ref:
		r.readAll(v.Args, wish{})
	default:
		for _, operand := range v.Args {
			if operand.Reads&r.sought != 0 {
				r.visit(operand, wanted)
			}
		}
	}
}

// isTestOfFunds matches comparing the contract's balance with one of its payments, or with the zero that a library sends
// along with a token's call. The payment would fail by itself for lack of funds, so nothing relies on that reading.
func (r *reader) isTestOfFunds(less *flow.Value) bool {
	balance, amount := less.Args[0].Bare(), less.Args[1].Bare()
	if balance.Op != flow.Balance && balance.Op != flow.Result || !analysis.IsOwnBalance(balance) {
		return false
	}
	held, _ := stateRead(balance)
	r.contract.Spend(len(r.changes))
	return amount.Is(0) || slices.ContainsFunc(r.changes, func(made change) bool {
		return made.paysFromHoldings() && made.overlaps(held) && made.amount != nil && made.amount.Bare().Key == amount.Key
	})
}

// isRunningTotal matches a reading of a place that the trace has added to or taken from. It sees a nested call's changes too,
// so it is no copy of the value before that write.
func isRunningTotal(load *flow.Value) bool {
	if load.Stored == nil {
		return false
	}
	sum := load.Stored.Bare()
	return (sum.Op == flow.Add || sum.Op == flow.Sub) && sum.Args[0].Key == load.Key
}

func (r *reader) readCheck(event *flow.Event) {
	if event.Kind == flow.Check {
		r.read(event.Value, more)
	}
}

func (r *reader) readBranch(event *flow.Event) {
	if event.Kind == flow.Branch {
		r.read(event.Value, more)
	}
}

// readDemand reads what an event demands: a check's condition, or enough in a place to subtract from it.
func (r *reader) readDemand(event *flow.Event) {
	r.readCheck(event)
	if event.Kind == flow.Write && isCheckedDebit(event) {
		debit, _ := analysis.AdjustmentOf(event)
		r.read(debit.Old, more)
	}
}

func isCheckedDebit(write *flow.Event) bool {
	adjustment, ok := analysis.AdjustmentOf(write)
	return ok && !adjustment.Increase && !write.Value.Bare().Wraps && !write.Target.Type.Signed
}

// readGain reads the amounts by which an event pays, credits or charges somebody.
func (r *reader) readGain(event *flow.Event) {
	switch event.Kind {
	case flow.Write:
		if adjustment, ok := analysis.AdjustmentOf(event); ok && adjustment.Increase && adjustment.Account != nil {
			r.read(adjustment.Amount, more)
		}
	case flow.Create:
		r.read(event.Value, more)
	case flow.Call:
		r.read(event.Value, more)
		if effect := event.Known.Effect; effect == protocol.Moves || effect == protocol.Mints {
			r.read(event.Argument(protocol.Amount), amountWish(event))
		}
	}
}

// readAssumptions reads the conditions under which an event runs.
func (r *reader) readAssumptions(event *flow.Event) {
	r.event = nil
	for assumption := range event.Given.Recent {
		switch {
		case assumption.Joined:
		case assumption.Holds:
			r.read(assumption.Cond, more)
		default:
			r.read(assumption.Cond, less)
		}
	}
}

func (r *reader) readArguments(call *flow.Event) {
	r.read(call.Value, wish{})
	r.readAll(call.Args, wish{})
}

// readRelayedGain is readGain for a call that pays through its callee, whose numbers are all taken for amounts.
func (r *reader) readRelayedGain(call *flow.Event) {
	r.readGain(call)
	for _, argument := range call.Arguments {
		numbers := []*flow.Value{argument}
		if argument.Bare().Op == flow.Struct {
			numbers = argument.Bare().Args
		}
		for _, number := range numbers {
			if number.Type.Kind == resolve.Integer {
				r.read(number, more)
			}
		}
	}
}

func (r *reader) readEffect(event *flow.Event) {
	if event.Kind == flow.Write || event.Kind == flow.Call && event.Pays() {
		r.readArguments(event)
	}
}

// readKeys reads the counters that number the place of a write.
func (r *reader) readKeys(write *flow.Event) {
	if write.Kind != flow.Write {
		return
	}
	for _, key := range write.Target.Args {
		if !key.Type.IsAddress() && key.Influence&flow.FromCaller == 0 {
			r.read(key, less) // a nested run takes the same number only while the counter has not moved on
		}
	}
}
