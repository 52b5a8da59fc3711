package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// doubtsAbout gives the signs that a callee which a user seems to choose is one of the protocol's own contracts.
func (s *slicer) doubtsAbout(call *flow.Event, facts, access segment.Facts) (doubts segment.Facts) {
	if !facts.Has(segment.UserChosen) || callsPayee(call) {
		return doubts
	}
	if facts.Has(segment.IsCaller) {
		// A caller that a registry vouches for is a contract of the protocol. One on a list of our own may be any customer.
		_, isAskedAbout := examinations(s.Contract, call.Target, call)
		doubts.AddIf(!access.Has(segment.OpenToUsers) && isAskedAbout, calleeExamined)
		return doubts
	}
	target := call.Target.Bare()
	doubts.AddIf(isSetting(target), calleeIsSetting)
	doubts.AddIf(s.isDerived(target), calleeIsDerived)
	doubts.AddIf(isExamined(s.Contract, target, call), calleeExamined)
	doubts.AddIf(isUndeclared(call) && (!isTakenForContract(call.Target) || s.looksLikeQuestion(call)), calleeUndeclared)
	return doubts
}

func isUndeclared(call *flow.Event) bool {
	isNamedMethod := call.How == flow.Method && call.Target.Type.Kind != resolve.Callable
	return isNamedMethod && call.Callee == nil && call.Known == protocol.Unknown && !call.DeclaredView
}

// looksLikeQuestion matches a call that is made for its answer. A callback also answers, but is given the caller's data.
func (s *slicer) looksLikeQuestion(call *flow.Event) bool {
	s.Trace.FindUses()
	return call.Value == nil && call.Result.Uses != 0 && !steeredByCaller(call)
}

// isTakenForContract matches a cast of an address, and a value whose missing type is named as interfaces are.
func isTakenForContract(target *flow.Value) bool {
	return target.Bare().Type.IsAddress() || target.Type.NamedAsInterface()
}

// isSetting matches an address that is the same for every user and input, as a protocol's own contracts are.
func isSetting(address *flow.Value) bool {
	return address.Influence&(flow.FromCaller|flow.FromLoop) == 0
}

// isDerived matches the address of a pool or clone, worked out as a factory would or asked of one.
func (s *slicer) isDerived(address *flow.Value) bool {
	if address.Op == flow.Result && address.Event.Known.Answer != protocol.TokenOwner {
		factory := address.Event.Target
		return isSetting(factory) || !chosenByUser(s.Contract, factory, address.Event)
	}
	return address.Origin&flow.FromHash != 0
}

func isExamined(c *analysis.Contract, address *flow.Value, call *flow.Event) bool {
	isLookedUp, isAskedAbout := examinations(c, address, call)
	return isLookedUp || isAskedAbout
}

// examinations says whether a condition on the way to the call depends on what storage, or another contract, says of address.
func examinations(c *analysis.Contract, address *flow.Value, call *flow.Event) (isLookedUp, isAskedAbout bool) {
	c.AnalyseStorage() // now, since it starts walks of its own, and two cannot run at once
	walk := c.NewWalk()
	for assumption := range call.Given.Recent {
		walk.From(assumption.Cond, func(v *flow.Value) bool {
			switch v.Op {
			case flow.Load:
				isLookedUp = isLookedUp || len(v.Args) == 1 && holdsValue(v.Args, address) && !c.Open(v.Slot)
			case flow.Equal:
				x, y := v.Args[0], v.Args[1]
				isLookedUp = isLookedUp || matchesStoredDigest(x, y, address, call) || matchesStoredDigest(y, x, address, call)
			case flow.Result:
				isAskedAbout = isAskedAbout || holdsValue(v.Event.Arguments, address) && v.Event.Known == protocol.Unknown
			}
			return v.Influence&(flow.FromState|flow.FromResult) != 0
		})
	}
	return isLookedUp, isAskedAbout
}

// isLookedUpOpenly reports whether a condition on the way to the call looks its target up in a list that users can change too.
// Such a list often admits only what an admin has proposed. For a service the key may be a hash, as a market's id is of
// its terms. A token in a hashed order is simply its maker's choice.
func isLookedUpOpenly(c *analysis.Contract, call *flow.Event) (found bool) {
	isNamedInDigest := func(key *flow.Value) bool {
		return call.Known == protocol.Unknown && call.Target.Origin == flow.FromParam && isDigestOf(key, call.Target)
	}
	walk := c.NewWalk()
	for assumption := range call.Given.Recent {
		walk.Loads(assumption.Cond, func(load *flow.Value) {
			found = found || len(load.Args) == 1 && (holdsValue(load.Args, call.Target) || isNamedInDigest(load.Args[0]))
		})
	}
	return found
}

// matchesStoredDigest matches comparing a hash of address, among other things, with one that was recorded earlier.
// A user's own record, such as an order, may well name a token or a payee of theirs. It seldom names a service of the protocol.
func matchesStoredDigest(digest, stored, address *flow.Value, call *flow.Event) bool {
	isService := call.Method != "" && call.Known == protocol.Unknown && !steeredByCaller(call)
	return isDigestOf(digest, address) && stored.Origin&flow.FromState != 0 && (isSetting(stored) || isService)
}

// isDigestOf matches a hash of the input that names an address, and perhaps of more.
func isDigestOf(digest, address *flow.Value) bool {
	return digest.Origin&flow.FromHash != 0 && address.Params != 0 && digest.Params&address.Params == address.Params
}
