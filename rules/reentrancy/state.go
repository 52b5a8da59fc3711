package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// home says where a piece of state is kept.
type home int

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
	switch {
	case s.home != other.home:
		return false
	case s.home == inStorage:
		return s.slot.Overlaps(other.slot)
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
