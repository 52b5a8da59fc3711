package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// home says where a piece of state is kept.
type home uint8

const (
	inStorage  home = iota
	inHoldings      // the contract's own balance of ether or of a token
	elsewhere       // in another contract
)

// state is something that can be out of date, under any keys.
type state struct {
	home home
	slot *flow.Slot
	// contract is the token that is held, or the contract that keeps the state. It is nil for ether and for storage.
	contract *flow.Value
}

// stateKey is equal for states that can overlap.
type stateKey struct {
	home     home
	variable *flow.Slot
	contract uint64
}

func (s state) key() stateKey {
	switch {
	case s.slot != nil:
		return stateKey{variable: s.slot.Variable()}
	case s.contract != nil:
		return stateKey{home: s.home, contract: s.contract.Bare().Key}
	}
	return stateKey{home: s.home}
}

// readSet is the same for states with the same key.
func (s state) readSet() flow.ReadSet {
	switch {
	case s.slot != nil:
		return s.slot.ReadSet()
	case s.contract != nil:
		return flow.AnswersOf(s.contract)
	}
	return flow.ReadsEther
}

func (s state) overlaps(other state) bool {
	if s.slot != nil || other.slot != nil {
		return s.slot != nil && other.slot != nil && s.slot.Overlaps(other.slot)
	}
	return s.key() == other.key()
}

// isAnyToken matches the contract's balance of a token that depends on the input.
func (s state) isAnyToken() bool {
	return s.isToken() && s.contract.Influence&(flow.FromInput|flow.FromLoop) != 0
}

func (s state) isToken() bool { return s.home == inHoldings && s.contract != nil }

// isLike compares the states of two entry points, whose inputs can name the same token.
func (s state) isLike(other state) bool {
	return s.overlaps(other) || s.isAnyToken() && other.isAnyToken()
}

// mayOverlap is overlaps, but also allows that an input names a token which the other entry point has fixed.
func (s state) mayOverlap(other state) bool {
	return s.overlaps(other) || s.isToken() && other.isToken() && (s.isAnyToken() || other.isAnyToken())
}

// stateRead gives the state that v is a reading of.
func stateRead(v *flow.Value) (state, bool) {
	switch v.Op {
	case flow.Load:
		return state{slot: v.Slot}, true
	case flow.Balance:
		return state{home: inHoldings}, v.Args[0].IsThis()
	case flow.Result:
		call := v.Event
		if analysis.IsOwnBalance(v) {
			return state{home: inHoldings, contract: call.Target}, true
		}
		neverChanges := call.Known.Effect == protocol.Reads && call.Known.Answer == protocol.OtherAnswer
		return state{home: elsewhere, contract: call.Target}, analysis.OnlyReads(call) && !neverChanges
	}
	return state{}, false
}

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
	// amount is what is added or taken away. It is nil where the state is overwritten, or changed in an unknown way.
	amount *flow.Value
}

var changesOfTrace analysis.Cache[*flow.Trace, map[*flow.Event][]change]

// changesOf gives the changes that each event of a trace makes. Taking and releasing a lock are none.
func changesOf(c *analysis.Contract, trace *flow.Trace) map[*flow.Event][]change {
	return changesOfTrace.Get(c, trace, func() map[*flow.Event][]change {
		changes := map[*flow.Event][]change{}
		for _, transfer := range c.Transfers(trace) {
			if made, ok := transferChange(transfer); ok {
				changes[transfer.Event] = append(changes[transfer.Event], made)
			}
		}
		c.Spend(2 * len(trace.Events))
		for _, event := range trace.Events {
			switch {
			case event.Reverts:
			case event.Kind == flow.Write && !c.IsLock(trace, event.Target.Slot):
				changes[event] = []change{writeChange(event)}
			case event.Kind == flow.Call && changesItsTarget(event):
				changes[event] = append(changes[event], change{state: state{home: elsewhere, contract: event.Target}, event: event})
			}
		}
		return changes
	})
}

// changesItsTarget matches a call of a method that may change another contract's state in a way that is not known.
func changesItsTarget(call *flow.Event) bool {
	unknown := call.Known.Effect == protocol.OtherEffect || len(call.Known.Params) == 0 && call.Known.Effect != protocol.Notifies
	return unknown && call.Method != "" && call.How != flow.Delegate && !analysis.OnlyReads(call) && !call.Target.IsThis()
}

func transferChange(transfer analysis.Transfer) (change, bool) {
	made := change{state: state{home: inHoldings, contract: transfer.Token}, event: transfer.Event, amount: transfer.Amount}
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
		return c.event.Target.Args
	}
	return c.event.Arguments
}

// overwrites reports whether the change is a write that takes no account of what the place holds by then.
func (c change) overwrites() bool { return c.home == inStorage && c.amount == nil }

func (c change) isDebit() bool { return c.amount != nil && c.direction == down }

// sameKeys takes two keys that both vary with a loop as one, since some pair of rounds can make them so.
func sameKeys(a, b []*flow.Value) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Key != b[i].Key && (a[i].Origin&flow.FromLoop == 0 || b[i].Origin&flow.FromLoop == 0) {
			return false
		}
	}
	return true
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
