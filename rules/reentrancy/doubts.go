package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// doubtsAbout gives the signs that a callee which a user seems to choose is one of the protocol's own contracts.
func (s *slicer) doubtsAbout(w *window, facts, access segment.Facts) (doubts segment.Facts) {
	call := w.call
	if !facts.Has(segment.UserChosen) || callsPayee(call) {
		return doubts
	}
	if facts.Has(segment.IsCaller) {
		// A caller that a registry vouches for is a contract of the protocol. One on a list of our own may be any customer.
		_, isAskedAbout := examinations(s.Contract, call.Target, call)
		doubts.AddIf(!access.Has(segment.OpenToUsers) && isAskedAbout, calleeExamined)
		doubts.AddIf(isUndeclared(call) && looksLikeQuestion(s.Trace, call), calleeUndeclared)
		return doubts
	}
	target := call.Target.Bare()
	doubts.AddIf(isSetting(target), calleeIsSetting)
	doubts.AddIf(s.isDerived(target), calleeIsDerived)
	doubts.AddIf(isExamined(s.Contract, target, call) || w.isApprovedAfterwards(target), calleeExamined)
	doubts.AddIf(isUndeclared(call) && (!isTakenForContract(call.Target) || looksLikeQuestion(s.Trace, call)), calleeUndeclared)
	return doubts
}

// isApprovedAfterwards reports whether the first late write is made only if a fixed contract, asked about an address after the
// call, gives one certain answer, as a lending protocol's controller does about a market.
func (w *window) isApprovedAfterwards(address *flow.Value) bool {
	first := slices.IndexFunc(w.pending, func(made change) bool { return made.home == inStorage && made.event.Index > w.call.Index })
	if first < 0 {
		return false
	}
	for assumption := range w.pending[first].event.Given.Recent {
		if assumption == w.call.Given {
			break
		}
		answer := assumption.Cond.Bare()
		if answer.Op == flow.Equal && answer.Args[1].Constant() {
			answer = answer.Args[0].Bare()
		}
		if assumption.Holds && answer.Op == flow.Result && answer.Event.Known == protocol.Unknown &&
			isSetting(answer.Event.Target) && holdsValue(answer.Event.Arguments, address) {
			return true
		}
	}
	return false
}

func isUndeclared(call *flow.Event) bool {
	isNamedMethod := call.How == flow.Method && call.Target.Type.Kind != resolve.Callable
	return isNamedMethod && call.Callee == nil && call.Known == protocol.Unknown && !call.DeclaredView
}

// looksLikeQuestion matches a call that is made for its answer. A callback also answers, but is given the caller's data.
func looksLikeQuestion(trace *flow.Trace, call *flow.Event) bool {
	trace.FindUses()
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
	found := lookUpsOf(c, address, call)
	canRefuse := func(entry *flow.Value) bool { return !passesWhenUnset(c, entry, call) }
	isTrusted := func(record *flow.Value) bool { return !isOpenList(c, record.Slot) && canRefuse(record) }
	return found.matchesKnown || slices.ContainsFunc(found.records, isTrusted), slices.ContainsFunc(found.answers, canRefuse)
}

// lookUps is what the conditions on the way to a call read about an address.
type lookUps struct {
	records, answers []*flow.Value
	// matchesKnown says that its hash, or that of its code, is compared with one that the contract keeps.
	matchesKnown bool
}

var lookUpsBeforeCalls analysis.Cache[addressAtCall, lookUps]

func lookUpsOf(c *analysis.Contract, address *flow.Value, call *flow.Event) lookUps {
	return lookUpsBeforeCalls.Get(c, addressAtCall{address.Bare(), call}, func() (found lookUps) {
		visit := func(v *flow.Value) bool {
			found.note(v, address, call)
			return v.Influence&(flow.FromState|flow.FromResult) != 0
		}
		walk := c.NewWalk()
		for assumption := range call.Given.Recent {
			walk.From(assumption.Cond, visit)
		}
		return found
	})
}

func (l *lookUps) note(v, address *flow.Value, call *flow.Event) {
	switch v.Op {
	case flow.Load:
		if isRecordOf(v, address) {
			l.records = append(l.records, v)
		}
	case flow.Equal:
		x, y := v.Args[0], v.Args[1]
		l.matchesKnown = l.matchesKnown || matchesStoredDigest(x, y, address, call) || matchesStoredDigest(y, x, address, call) ||
			matchesKnownCode(x, y, address) || matchesKnownCode(y, x, address)
	case flow.Result:
		if holdsValue(v.Event.Arguments, address) && v.Event.Known == protocol.Unknown {
			l.answers = append(l.answers, v)
		}
	}
}

// passesWhenUnset reports whether the conditions on the way to a call only want a record, or an answer, to be low. Then an
// unknown address gets past them, as it does a deny list, a least amount or a mark of having been used.
func passesWhenUnset(c *analysis.Contract, entry *flow.Value, call *flow.Event) bool {
	var wantedLow, wantedOtherwise bool
	kept, _ := stateRead(entry)
	var conditions reader
	conditions = newReader(c, kept.readSet(), func(found use) {
		if found.value.Key == entry.Key {
			wantedLow, wantedOtherwise = wantedLow || found.interest == wantsLess, wantedOtherwise || found.interest != wantsLess
		}
		if wantedOtherwise {
			conditions.stop()
		}
	})
	conditions.readAssumptions(call)
	return wantedLow && !wantedOtherwise
}

// isRecordOf matches a reading whose only key is an address, or is worked out from that alone, as a slot in assembly is.
func isRecordOf(load, address *flow.Value) bool {
	if len(load.Args) != 1 {
		return false
	}
	key := load.Args[0]
	isFromItAlone := address.Bare().Op == flow.Param && key.Params == address.Params && key.Influence&^flow.FromHash == flow.FromParam
	return holdsValue(load.Args, address) || isFromItAlone
}

// isOpenList reports whether users can enter an address of their choice in a list. A factory that anyone can call enters
// only what it has made.
func isOpenList(c *analysis.Contract, list *flow.Slot) bool {
	if !c.Open(list) {
		return false
	}
	isMadeHere := func(key *flow.Value) bool { return key.Origin&flow.FromCreate != 0 }
	for write := range c.Writes(list) {
		isEntry := !write.Event.Value.Is(0) && !slices.ContainsFunc(write.Value.Args, isMadeHere)
		if isEntry && !c.AuthorityAt(write.Trace, write.Event.Given).Privileged() {
			return true
		}
	}
	return false
}

// isLookedUpOpenly reports whether a condition on the way to the call looks its target up in a list that users can change too.
// Such a list often admits only what an admin has proposed. For a service the key may be a hash, as a market's id is of
// its terms. A token in a hashed order is simply its maker's choice.
func isLookedUpOpenly(c *analysis.Contract, call *flow.Event) bool {
	mayBeInDigest := call.Known == protocol.Unknown && call.Target.Origin == flow.FromParam
	if !mayBeInDigest && len(lookUpsOf(c, call.Target, call).records) == 0 {
		return false
	}
	var records []*flow.Value
	walk := c.NewWalk()
	for assumption := range call.Given.Recent {
		walk.Loads(assumption.Cond, func(load *flow.Value) {
			if isRecordOf(load, call.Target) || mayBeInDigest && len(load.Args) == 1 && isDigestOf(load.Args[0], call.Target) {
				records = append(records, load)
			}
		})
	}
	return slices.ContainsFunc(records, func(record *flow.Value) bool { return !passesWhenUnset(c, record, call) })
}

// matchesStoredDigest matches comparing a hash of address, among other things, with one that was recorded earlier.
// A user's own record, such as an order, may well name a token or a payee of theirs. It seldom names a service of the protocol.
func matchesStoredDigest(digest, stored, address *flow.Value, call *flow.Event) bool {
	isService := call.Method != "" && call.Known == protocol.Unknown && !steeredByCaller(call)
	return isDigestOf(digest, address) && stored.Origin&flow.FromState != 0 && (isSetting(stored) || isService)
}

// matchesKnownCode matches comparing the hash of an address's code with one that the contract keeps.
func matchesKnownCode(hash, kept, address *flow.Value) bool {
	hash = hash.Bare()
	return hash.Op == flow.CodeSize && hash.Name == "codehash" && holdsValue(hash.Args, address) &&
		isSetting(kept) && kept.Origin&(flow.FromState|flow.FromImmutable) != 0
}

// isDigestOf matches a hash of the input that names an address, and perhaps of more.
func isDigestOf(digest, address *flow.Value) bool {
	return digest.Origin&flow.FromHash != 0 && address.Params != 0 && digest.Params&address.Params == address.Params
}
