package signaturecheck

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// malleableSubject marks the findings that other scanners' checks of ecrecover are about.
const malleableSubject = "malleable"

var wordReplay = segment.NewWord("unspent-proof")

// Facts about a proof that spends no nonce and marks nothing that is signed.
var (
	marksSignature   = segment.NewFact("marks-signature-bytes", "The signature itself is tested and marked as used.")
	marksUnsignedKey = segment.NewFact("marks-unsigned-key",
		"A record is tested and set, under a key that the caller can vary and the proof does not cover.")
	signsRecord = segment.NewFact("signs-a-record",
		"The message holds a stored record, such as a nonce, which this call is not seen to change.")
	oneEncoding = segment.NewFact("one-encoding", "The signature is accepted in one form only, and a high s is refused.")
	paysAgain   = segment.NewFact("pays-again",
		"A second use would pay again, and either its mark is never set or nothing might stop it or charge for it.")
	markNeverSet     = segment.NewFact("mark-is-never-set", "A record of something signed must be unset, and no function sets it.")
	vouchesForCaller = segment.NewFact("only-admits-caller", "The message holds an address and no amount or id, as an allow list does.")
)

// gainsByRepeating are the effects that do more, or undo a later change, when they happen again.
var gainsByRepeating = segment.FactsOf(paysFromContract, paysFromSigner, creditsAccount, setsSignerRecord, makesRawCall)

// mayStopRepeating are the signs that something which is not followed spends a proof, or that using it again costs the caller.
var mayStopRepeating = segment.FactsOf(callsOnward, nftBaseMissing, callerPaysToo, messageUnknown, oneEncoding)

// relied are the uses by which a read of storage can stop a second call, or change what it pays.
const relied = flow.Checked | flow.Decides | flow.Paid | flow.Passed

// tests holds the reads of storage that a trace relies on, and the inequalities that it checks.
type tests struct{ reads, bounds []*flow.Value }

func findTests(p *segment.Pass) (found tests) {
	for _, v := range p.Values() {
		switch {
		case v.Op == flow.Load && v.Uses&relied != 0:
			found.reads = append(found.reads, v)
		case v.Op == flow.Less && v.Uses&flow.Checked != 0:
			found.bounds = append(found.bounds, v)
		}
	}
	return found
}

func (s slicer) sliceReplay() {
	facts := s.effects.facts.With(s.messageFacts())
	gains := facts.HasAny(gainsByRepeating)
	cursors := s.findCursors()
	for _, write := range s.Trace.Events {
		if write.Kind != flow.Write || write.Reverts || s.Contract.IsLock(s.Trace, write.Target.Slot) {
			continue
		}
		if s.isNonce(write) {
			return
		}
		keys := write.Target.Args
		isFlag := len(keys) == 0 && write.Value.Constant()
		gains = gains || segment.WriteWord(write) == segment.WordWriteSubtract
		if !isFlag && !write.Target.KeyedBy(flow.FromCaller) || !s.isReliedOn(write) || cursors.moveWith(write) || s.isSharedBudget(write) {
			continue
		}
		isBalance := segment.WriteWord(write) == segment.WordWriteSubtract && keys[len(keys)-1].Type.IsAddress()
		switch {
		case slices.ContainsFunc(keys, s.holdsSignature):
			facts.Add(marksSignature)
		case isBalance:
		case slices.ContainsFunc(keys, func(key *flow.Value) bool { return !s.covers(key) }):
			facts.Add(marksUnsignedKey)
		default:
			return
		}
	}
	facts.AddIf(s.testsMarkNeverSet(), markNeverSet)
	ordersForSigner := facts.Has(callsOnward) && s.Contract.AuthorityAt(s.Trace, s.effects.main.Given) == analysis.Signed
	if !gains && !ordersForSigner && !facts.Has(markNeverSet) {
		return
	}
	facts.AddIf(facts.Has(marksSignature) && s.hasOneEncoding(), oneEncoding)
	facts.AddIf(slices.ContainsFunc(s.state, func(load *flow.Value) bool { return len(load.Args) > 0 }), signsRecord)
	facts.AddIf(s.onlyNamesAccounts(), vouchesForCaller)
	pays := slices.ContainsFunc(s.effects.payments, s.isOrdered)
	facts.AddIf(pays && (facts.Has(markNeverSet) || !facts.HasAny(mayStopRepeating)), paysAgain)
	s.emit(wordReplay, facts, s.effects.main, func(e *segment.Explanation, check string) {
		const remedy = "Put a nonce or id into the message, and test and mark it in the same call."
		switch {
		case facts.Has(marksSignature):
			e.Subjects = append(e.Subjects, malleableSubject)
			e.Conclude(remedy, "Only the bytes of the %s that `%s` checks are marked as used, and other bytes can prove the same message.",
				s.noun(), check)
		case facts.Has(marksUnsignedKey):
			e.Conclude(remedy, "The %s that `%s` checks does not cover what is marked as used, so it can be used again.", s.noun(), check)
		default:
			e.Conclude(remedy, "The %s that `%s` checks spends no nonce and is not marked as used, so it can be used again.",
				s.noun(), check)
		}
	})
}

// testsMarkNeverSet matches `require(!used[id])` in a contract that never writes `used`.
func (s slicer) testsMarkNeverSet() bool {
	for assumption := range s.effects.main.Given.Recent {
		mark := analysis.UnsetMark(assumption)
		isOwn := mark != nil && mark.Slot.Variable().Declared != nil && !segment.InDependency(mark.Where)
		if isOwn && mark.KeyedBy(flow.FromCaller) && s.covers(mark) && !s.Contract.IsWritten(mark.Slot) {
			return true
		}
	}
	return false
}

// isOrdered tells a payment that the message orders from one for which it only attests a price or a fact.
func (s slicer) isOrdered(paid payment) bool {
	return paid.amount.Params&^s.params == 0 && paid.amount.Origin&flow.FromResult == 0
}

// isNonce matches a write to state that the message holds, or that a signed value must equal or exceed.
func (s slicer) isNonce(write *flow.Event) bool {
	isWritten := func(v *flow.Value) bool {
		v = v.Bare()
		if v.Op == flow.Add && v.Args[1].Is(1) {
			v = v.Args[0].Bare()
		}
		return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) && !s.isOfAnother(write.Target, v)
	}
	s.Contract.Spend(len(s.state))
	if slices.ContainsFunc(s.state, isWritten) {
		return true
	}
	storesSigned := write.Value.Params&s.params != 0 && segment.WriteWord(write) == segment.WordWrite
	// A stored hash that the arguments must match, and that the call replaces, serves as a nonce too.
	isMatchedHash := func(v *flow.Value) bool {
		return v.Op == flow.Equal && v.Uses&flow.Checked != 0 && v.Origin&flow.FromHash != 0 && slices.ContainsFunc(v.Args, isWritten)
	}
	if storesSigned && write.Value.Origin&flow.FromHash != 0 && slices.ContainsFunc(s.Values(), isMatchedHash) {
		return true
	}
	s.Contract.Spend(len(s.tests.bounds))
	return (storesSigned || countsUp(write)) && slices.ContainsFunc(s.tests.bounds, func(v *flow.Value) bool {
		return v.Params&s.params != 0 && slices.ContainsFunc(v.Args, isWritten)
	})
}

// isOfAnother matches `nonces[msg.sender]` beside `nonces[account]`, where nothing ties the caller to the message.
func (s slicer) isOfAnother(place, read *flow.Value) bool {
	return !s.caller && len(place.Args) == 1 && len(read.Args) == 1 && place.Args[0].IsCaller() && read.Args[0].Bare().Op == flow.Param
}

// isReliedOn reports whether the trace tests or uses the place that it writes. A credit must be to that very place,
// since a transfer tests one account's balance and adds to another's.
func (s slicer) isReliedOn(write *flow.Event) bool {
	isCredit := segment.WriteWord(write) == segment.WordWriteAdd
	s.Contract.Spend(len(s.tests.reads))
	return slices.ContainsFunc(s.tests.reads, func(v *flow.Value) bool {
		return v.Key == write.Target.Key || !isCredit && v.Slot.Overlaps(write.Target.Slot)
	})
}

// holdsSignature reports whether key is made of the signature's bytes, and not of the signer that they give.
func (s slicer) holdsSignature(key *flow.Value) (holds bool) {
	params := s.signatureParams()
	s.Contract.NewWalk().From(key, func(v *flow.Value) bool {
		isLeaf := v.Op == flow.Param || v.Op == flow.Part
		holds = holds || isLeaf && v.Params != 0 && v.Params&^params == 0
		return !s.isSigner(v) && v.Op != flow.Part && v.Params&params != 0
	})
	return holds
}

func (s slicer) hasOneEncoding() bool {
	const halfCurveOrder = 0x1p255
	isHalfOrder := func(v *flow.Value) bool { return v.Is(halfCurveOrder) }
	refusesHighS := segment.InDependency(s.where) || slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		return v.Op == flow.Less && slices.ContainsFunc(v.Args, isHalfOrder)
	})
	return refusesHighS && s.encodings == 1
}

func (s slicer) onlyNamesAccounts() bool {
	return !slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		return v.Op == flow.Param && v.Params&s.message.Params != 0 && !v.Type.IsAddress()
	})
}
