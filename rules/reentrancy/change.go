package reentrancy

import (
	"iter"
	"slices"
	"sort"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// direction is the way in which a change moves a number.
type direction int8

const (
	down      direction = -1
	eitherWay direction = 0
	up        direction = 1
)

// change is what one event does to one piece of state.
type change struct {
	state
	event     *flow.Event
	direction direction
	// isOneNFT says that the change is the transfer of an ERC-721 token, whose id is the amount.
	isOneNFT bool
	// amount is what is added or taken away. It is nil where the state is overwritten, or changed in an unknown way.
	amount *flow.Value
}

var changesOfTrace analysis.Cache[*flow.Trace, []change]

// changesOf lists the changes that a trace makes, in order. Taking and releasing a lock are none.
func changesOf(c *analysis.Contract, trace *flow.Trace) []change {
	return changesOfTrace.Get(c, trace, func() []change {
		const usualCount = 32
		changes, transfers := make([]change, 0, usualCount), c.Transfers(trace)
		c.Spend(2 * len(trace.Events))
		for _, event := range trace.Events {
			for ; len(transfers) > 0 && transfers[0].Event == event; transfers = transfers[1:] {
				if made, ok := transferChange(transfers[0]); ok {
					changes = append(changes, made)
				}
			}
			switch {
			case event.Reverts, event.Kind == flow.Write && changesNothing(event):
			case event.Kind == flow.Write && !c.IsLock(trace, event.Target.Slot):
				changes = append(changes, writeChange(event))
			case event.Kind == flow.Call && changesItsTarget(event):
				changes = append(changes, change{state: state{home: elsewhere, contract: event.Target}, event: event})
			}
		}
		return slices.Clone(changes)
	})
}

// changesBy yields those of a trace's changes that some of its events make.
func changesBy(changes []change, events ...*flow.Event) iter.Seq[change] {
	return func(yield func(change) bool) {
		for _, event := range events {
			if event.Kind != flow.Write && event.Kind != flow.Call {
				continue
			}
			at := sort.Search(len(changes), func(i int) bool { return changes[i].event.Index >= event.Index })
			for ; at < len(changes) && changes[at].event == event; at++ {
				if !yield(changes[at]) {
					return
				}
			}
		}
	}
}

// changesNothing matches `a = a`.
func changesNothing(write *flow.Event) bool {
	return write.Value.Op == flow.Load && write.Value.Key == write.Target.Key && write.Value.At == write.Index
}

// changesItsTarget matches a call of a method that may change another contract's state in a way that is not known.
func changesItsTarget(call *flow.Event) bool {
	unknown := call.Known.Effect == protocol.OtherEffect || len(call.Known.Params) == 0 && call.Known.Effect != protocol.Notifies
	return unknown && call.Method != "" && call.How != flow.Delegate && !analysis.OnlyReads(call) && !call.Target.IsThis()
}

func transferChange(transfer analysis.Transfer) (change, bool) {
	made := change{state: state{home: inHoldings, contract: transfer.Token}, event: transfer.Event, amount: transfer.Amount}
	hasID, hasAmount := transfer.Event.Argument(protocol.TokenID) != nil, transfer.Event.Argument(protocol.Amount) != nil
	made.isOneNFT = transfer.NFT && hasID != hasAmount // transferFrom's last argument is taken for an amount
	switch {
	case transfer.Effect == protocol.Approves:
		return made, false
	case transfer.Effect == protocol.Mints:
		made.home, made.direction = elsewhere, up
	case transfer.Effect == protocol.Burns:
		made.home, made.direction = elsewhere, down
	case transfer.ToContract():
		made.direction = up
	case transfer.FromContract():
		made.direction = down
	default:
		return made, false
	}
	return made, true
}

func writeChange(write *flow.Event) change {
	made := change{state: state{slot: write.Target.Slot}, event: write}
	if adjustment, ok := analysis.AdjustmentOf(write); ok {
		made.amount, made.direction = adjustment.Amount, down
		if adjustment.Increase {
			made.direction = up
		}
		return made
	}
	switch segment.WriteWord(write) {
	case segment.WordWriteZero:
		made.direction = down
	case segment.WordWriteConstant, segment.WordWriteTime:
		made.direction = up
	}
	return made
}

// keys gives what picks the place that is changed: the keys of a write, or the arguments of a call.
func (c change) keys() []*flow.Value {
	if c.home == inStorage {
		return keysOfWrite(c.event)
	}
	return c.event.Arguments
}

// keysOfWrite takes `orders[order.id] = order` to store a copy of a record where it came from.
func keysOfWrite(write *flow.Event) []*flow.Value {
	keys := write.Target.Args
	if write.Kind != flow.Write || write.Value.Type.Kind != resolve.Struct {
		return keys
	}
	record := write.Value.Bare()
	for record.Op == flow.Update {
		record = record.Args[0].Bare()
	}
	isItsField := func(key *flow.Value) bool {
		key = key.Bare()
		return key.Op == flow.Load && key.Slot.Parent == record.Slot && sameKeys(key.Args, record.Args)
	}
	if record.Op == flow.Load && record.Slot == write.Target.Slot && slices.ContainsFunc(keys, isItsField) {
		return record.Args
	}
	return keys
}

// overwrites reports whether the change is a write that takes no account of what the place holds by then.
func (c change) overwrites() bool { return c.home == inStorage && c.amount == nil }

func (c change) isKeyedBy(key *flow.Value) bool { return holdsValue(c.keys(), key) }

// hasKeysOf reports whether two changes are to the records of one account or id.
func (c change) hasKeysOf(other change) bool {
	return len(c.keys()) == len(other.keys()) && sameKeys(c.keys(), other.keys())
}

// takesIn matches a transfer of that amount to the contract.
func (c change) takesIn(amount *flow.Value) bool {
	return c.home == inHoldings && c.direction == up && c.amount != nil && c.amount.Key == amount.Key
}

// fillsEmptyPlace matches a write to a place that was required to be unset.
func (c change) fillsEmptyPlace() bool {
	for assumption := range c.event.Given.Recent {
		if mark := analysis.UnsetMark(assumption); mark != nil && mark.Key == c.event.Target.Key {
			return true
		}
	}
	return false
}

// countsOn matches adding one to a place in storage.
func (c change) countsOn() bool {
	return c.home == inStorage && c.direction == up && c.amount != nil && c.amount.Is(1)
}

func (c change) isDebit() bool { return c.amount != nil && c.direction == down }

func sameKeys(a, b []*flow.Value) bool {
	for i := range min(len(a), len(b)) {
		if !sameKey(a[i], b[i]) {
			return false
		}
	}
	return true
}

// sameKey takes as one two keys that loops count, or take from one list, since some pair of rounds can make them so.
func sameKey(a, b *flow.Value) bool {
	return sameIndex(a, b) || a.Influence&b.Influence&flow.FromLoop != 0 && areOfOneList(a.Bare(), b.Bare())
}

func sameIndex(a, b *flow.Value) bool { return a.Key == b.Key || a.Origin&b.Origin&flow.FromLoop != 0 }

func areOfOneList(a, b *flow.Value) bool {
	switch {
	case a.Op != b.Op:
		return false
	case a.Op == flow.Load:
		return a.Slot == b.Slot && slices.EqualFunc(a.Args, b.Args, sameIndex)
	}
	return a.Op == flow.Part && a.Name == b.Name && sameKey(a.Args[0], b.Args[0])
}

// counterBehind gives the reading from which a key is taken, if it is that of a counter which one of the changes advances.
func counterBehind(key *flow.Value, changes []change) *flow.Value {
	if key = key.Bare(); key.Op == flow.Add {
		key = key.Args[0].Bare()
	}
	advances := func(made change) bool { return made.countsOn() && made.event.Target.Key == key.Key }
	if key.Op == flow.Load && len(key.Args) == 0 && slices.ContainsFunc(changes, advances) {
		return key
	}
	return nil
}

func holdsValue(values []*flow.Value, wanted *flow.Value) bool {
	return slices.ContainsFunc(values, func(v *flow.Value) bool { return v.Bare().Key == wanted.Bare().Key })
}

// namesAddress reports whether one of the keys is an address, or a hash that no other input goes into.
func namesAddress(keys []*flow.Value, address *flow.Value) bool {
	isItsHash := func(key *flow.Value) bool {
		return address.Bare().Op == flow.Param && key.Params == address.Params && isDigestOf(key, address)
	}
	return holdsValue(keys, address) || slices.ContainsFunc(keys, isItsHash)
}

// size gives the value that says how large a change is.
func (c change) size() *flow.Value {
	switch {
	case c.amount != nil:
		return c.amount
	case c.home == inStorage:
		return c.event.Value
	}
	for _, argument := range c.event.Arguments {
		if argument.Type.Kind == resolve.Integer && argument.Origin&flow.FromCaller != 0 {
			return argument
		}
	}
	return c.event.Result
}
