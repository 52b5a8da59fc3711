package signaturecheck

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var (
	wordAnySigner  = segment.NewWord("untrusted-signer")
	wordZeroSigner = segment.NewWord("signer-may-be-zero")
	wordSignerList = segment.NewWord("signer-list")
)

// Facts about who must have signed.
var (
	verdictDropped = segment.NewFact("verdict-dropped", "The signer or root is compared with something, and the outcome is not used.")
	signerNamed    = segment.NewFact("signer-named-by-caller", "The signer or root must equal the caller or an argument.")
	signerPassedOn = segment.NewFact("signer-passed-on", "The signer is stored, returned, hashed, or given to another contract.")
	signerInRecord = segment.NewFact("signer-from-record",
		"The signer must equal a record that the caller picks, which is zero when unset.")
	actsForZero = segment.NewFact("acts-for-zero",
		"Anyone can pass as address zero today, and change its records or use its authority.")
	signerNeverSet    = segment.NewFact("signer-never-set", "The signer must equal a variable that nothing sets.")
	signerSetLater    = segment.NewFact("signer-set-later", "The signer must equal a variable that is zero until a setter is called.")
	signerHasStanding = segment.NewFact("signer-has-standing",
		"A check reads a record of the signer other than a nonce, such as a list or a balance.")
	signersDistinct = segment.NewFact("signers-distinct",
		"The signers must be in order, are marked, or are matched with a list one by one.")
	signersCounted = segment.NewFact("signers-counted", "The number of signatures is fixed by storage, or a count or weight is checked.")
)

// isTrusted matches a signer or root that the caller cannot simply name.
func isTrusted(expected *flow.Value) bool {
	return expected.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult|flow.FromThis|flow.FromUnknown) != 0 ||
		expected.Origin&(flow.FromParam|flow.FromSender) == 0
}

// hasStanding reports whether something that is looked up by the signer must pass a check.
func (s slicer) hasStanding() bool {
	return slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		isLookup := (v.Op == flow.Load || v.Op == flow.Result) && v.Uses&enforced != 0 && slices.ContainsFunc(v.Args, s.isOfSigner)
		return isLookup && v.Uses&(flow.Checked|flow.DecidesWrite|flow.DecidesCall|flow.DecidesPayment) != 0 && !s.isCounter(v)
	})
}

func (s slicer) isOfSigner(key *flow.Value) bool {
	isDerived := func(expected *flow.Value) bool {
		return expected.Origin&flow.FromHash != 0 && expected.Params&key.Params != 0
	}
	fromSigner := key.Params&s.signatureParams() != 0 && !s.holdsSignature(key)
	return s.isSigner(key) || fromSigner || slices.ContainsFunc(flow.HashParts(key), s.isSigner) ||
		slices.ContainsFunc(s.expected, isDerived)
}

// isCounter reports whether the trace steps up the place that was read, as it does a nonce.
func (s slicer) isCounter(read *flow.Value) bool {
	return slices.ContainsFunc(s.Contract.Adjustments(s.Trace), func(adjustment analysis.Adjustment) bool {
		return adjustment.Write.Target.Key == read.Key && countsUp(adjustment.Write)
	})
}

// isEntitled reports whether what is paid is a record of the signer's own, or another proof of the trace names the signer.
func (s slicer) isEntitled(proofs []*proof) bool {
	isOwnClaim := func(v *flow.Value) bool {
		return v.Op == flow.Load && v.Uses&flow.Paid != 0 && slices.ContainsFunc(v.Args, s.isOfSigner)
	}
	namesSigner := func(other *proof) bool {
		isNamed := func(expected *flow.Value) bool { return expected.Params&other.message.Params != 0 }
		return other.isMerkle && other != s.proof && slices.ContainsFunc(s.expected, isNamed)
	}
	return slices.ContainsFunc(proofs, namesSigner) || slices.ContainsFunc(s.Values(), isOwnClaim)
}

func (s slicer) sliceTrust(proofs []*proof) {
	if s.isEntitled(proofs) {
		return
	}
	if slices.ContainsFunc(s.expected, isTrusted) || s.hasStanding() || slices.ContainsFunc(s.Values(), s.vouchesForSigner) {
		return
	}
	facts := s.effects.facts
	facts.AddIf(s.isOneOfMany(), segment.InLoop)
	// In a loop, a comparison may only add to a tally that is tested later.
	facts.AddIf(s.dropped && len(s.expected) == 0 && !s.isOneOfMany(), verdictDropped)
	// Whoever signs for their own funds or records needs no trust.
	takesFromOthers := (facts.Has(paysFromContract) || facts.Has(creditsAccount)) && !facts.Has(paysFromSigner)
	if !takesFromOthers && !facts.Has(verdictDropped) && !facts.Has(segment.InLoop) {
		return
	}
	facts.AddIf(len(s.expected) > 0, signerNamed)
	facts.AddIf(slices.ContainsFunc(s.Values(), s.passesSignerOn), signerPassedOn)
	namesAnother := facts.Has(signerNamed) && !slices.ContainsFunc(s.expected, (*flow.Value).IsCaller)
	if namesAnother && facts.Has(signerPassedOn) && !facts.Has(segment.InLoop) {
		return // the call goes on in the signer's name, which needs their consent and no trust
	}
	s.emit(wordAnySigner, facts, s.effects.main, func(e *segment.Explanation, check string) {
		switch {
		case facts.Has(verdictDropped):
			e.Conclude("Revert unless the check passes.", "The outcome of `%s` is not used, so any %s will do.", check, s.noun())
		case s.isMerkle:
			e.Conclude("Compare with a root that only an admin can set.",
				"The caller picks the root that `%s` checks the proof against.", check)
		default:
			e.Conclude("Compare the signer with an account that only an admin can set.",
				"The signer that `%s` recovers need not be a trusted account, so anyone can sign.", check)
		}
	})
}

// vouchesForSigner matches a stored hash of the signers, a trusted record that is looked up by such a hash,
// or a sum of the signers' stored weights held against a quorum.
func (s slicer) vouchesForSigner(v *flow.Value) bool {
	if v.Op == flow.Less {
		isWeight := func(side *flow.Value) bool {
			isStoredSum := side.Origin&flow.FromLoop != 0 && side.Origin&(flow.FromState|flow.FromResult) != 0
			return isStoredSum && side.Params&s.signatureParams() != 0
		}
		return v.Uses != 0 && slices.ContainsFunc(v.Args, isWeight)
	}
	names := func(expected *flow.Value) bool { return expected.Params&v.Params != 0 }
	if v.Op == flow.Load {
		isByHash := v.KeyedBy(flow.FromHash) && v.Uses&flow.Checked != 0 && slices.ContainsFunc(s.expected, names)
		return isByHash && demands(s.Trace, v.Slot) && s.onlyMembersExtend(v.Slot)
	}
	if s.matchesStoredSigners(v) {
		return true
	}
	return v.Op == flow.Equal && v.Uses&flow.Checked != 0 && v.Origin&flow.FromState != 0 && v.Params&s.signatureParams() == 0 &&
		v.Origin&flow.FromHash != 0 && slices.ContainsFunc(s.expected, names)
}

// onlyMembersExtend reports whether a record is written only by the privileged, or with a proof from those who are in it.
func (s slicer) onlyMembersExtend(record *flow.Slot) bool {
	for write := range s.Contract.Writes(record) {
		isGuarded := s.Contract.AuthorityAt(write.Trace, write.Event.Given).Privileged() || s.Contract.RunsOnce(write.Trace)
		if !isGuarded && !demands(write.Trace, record) {
			return false
		}
	}
	return true
}

// demands reports whether a trace succeeds only if an entry of a record is set.
func demands(trace *flow.Trace, record *flow.Slot) bool {
	for assumption := range trace.Final.Recent {
		if mark := analysis.DemandedMark(assumption); mark != nil && mark.Slot == record {
			return true
		}
	}
	return false
}

// matchesStoredSigners matches `keccak256(abi.encode(recovered)) == storedHash` for a list of recovered signers.
func (s slicer) matchesStoredSigners(v *flow.Value) bool {
	if v.Op != flow.Equal || v.Uses&flow.Checked == 0 {
		return false
	}
	isHashOfList := func(side *flow.Value) bool {
		return side.Bare().Op == flow.Hash && side.Influence&flow.FromLoop != 0 && side.Params&s.signatureParams() != 0
	}
	isStored := func(side *flow.Value) bool { return side.Bare().Op == flow.Load }
	return slices.ContainsFunc(v.Args, isHashOfList) && slices.ContainsFunc(v.Args, isStored)
}

func (s slicer) passesSignerOn(v *flow.Value) bool {
	isPacked := v.Op == flow.Struct || v.Op == flow.Update || v.Op == flow.Encode && v.Uses&(flow.Passed|flow.Stored|flow.Returned) != 0
	if isPacked && (v.Op == flow.Update || v.Uses&flow.Hashed == 0) {
		return slices.ContainsFunc(v.Args, s.isSigner)
	}
	return s.isSigner(v) && v.Uses&(flow.Passed|flow.Returned|flow.Called|flow.Stored) != 0
}

func (s slicer) sliceZeroSigner() {
	if s.isMerkle || s.refusesZero {
		return
	}
	for _, expected := range s.expected {
		facts := s.mayBeZero(expected.Bare())
		if facts.Empty() || facts.Has(signerNamed) && slices.ContainsFunc(s.expected, isTrusted) {
			continue
		}
		facts.AddIf(s.hasStanding(), signerHasStanding)
		facts.AddIf(s.actsAsZero(facts), actsForZero)
		moves := s.effects.facts.Among(segment.FactsOf(paysFromContract, paysFromSigner, setsSignerRecord, callerPaysToo))
		s.emit(wordZeroSigner, facts.With(moves), s.effects.main, func(e *segment.Explanation, check string) {
			e.Conclude("Revert when ecrecover gives address zero.",
				"A malformed signature makes ecrecover give address zero, which `%s` accepts when `%s` is zero.", check, expected)
		})
	}
}

// actsAsZero reports whether a malformed signature is enough today: for a signer that is never set,
// or to change what this contract records for an account that the caller picks.
func (s slicer) actsAsZero(facts segment.Facts) bool {
	anyCaller := s.Contract.AuthorityAt(s.Trace, s.effects.main.Given) == analysis.Anyone
	picksAccount := anyCaller && (facts.Has(signerNamed) || facts.Has(signerInRecord))
	debitsSigner := slices.ContainsFunc(s.Contract.Adjustments(s.Trace), func(debit analysis.Adjustment) bool {
		return !debit.Increase && s.isSigner(debit.Account)
	})
	return facts.Has(signerNeverSet) || picksAccount && (debitsSigner || s.effects.facts.Has(setsSignerRecord))
}

func (s slicer) mayBeZero(expected *flow.Value) (facts segment.Facts) {
	switch {
	case expected.IsCaller(), s.isOneOfMany():
	case expected.Op == flow.Param, expected.Op == flow.Part && expected.Origin&flow.FromParam != 0:
		facts.Add(signerNamed)
	case expected.Op != flow.Load:
	case expected.KeyedBy(flow.FromCaller):
		facts.Add(signerInRecord)
	case expected.Slot.Declared != nil && len(s.Contract.InitialValues(expected.Slot)) == 0 && !segment.InDependency(expected.Where):
		facts.Add(signerNeverSet)
		for write := range s.Contract.Writes(expected.Slot) {
			if s.Contract.RunsOnce(write.Trace) {
				return segment.Facts{}
			}
			facts = segment.FactsOf(signerSetLater)
		}
	}
	return facts
}

func (s slicer) sliceSignerList() {
	if !s.isOneOfMany() {
		return
	}
	var facts segment.Facts
	facts.AddIf(s.signersAreDistinct(), signersDistinct)
	facts.AddIf(s.signersAreCounted(), signersCounted)
	facts.AddIf(slices.ContainsFunc(s.Values(), s.passesSignerOn), signerPassedOn)
	s.emit(wordSignerList, facts, s.effects.main, func(e *segment.Explanation, check string) {
		if facts.Has(signersCounted) {
			e.Conclude("Demand signers in rising order.",
				"`%s` does not keep the signers apart, so one signature can be counted many times.", check)
		} else {
			e.Conclude("Demand a least number of distinct signers.", "`%s` does not count the signatures, so an empty list passes.", check)
		}
	})
}

// isOneOfMany reports whether a loop checks many signatures of one message.
func (s slicer) isOneOfMany() bool {
	if s.isMerkle || s.at == 0 {
		return false
	}
	if loop := s.Trace.Events[s.at-1].Region.Loop; loop == nil || loop.End <= s.at {
		return false
	}
	walk, found := s.Contract.NewWalk(), false
	walk.From(s.message, func(*flow.Value) bool { return true })
	for _, part := range s.signature {
		walk.From(part, func(v *flow.Value) bool {
			found = found || v.Op == flow.Counter
			return v.Influence&flow.FromLoop != 0
		})
	}
	return found
}

func (s slicer) signersAreDistinct() bool {
	inTurn := func(expected *flow.Value) bool { return expected.Influence&flow.FromLoop != 0 }
	return slices.ContainsFunc(s.expected, inTurn) || s.effects.facts.Has(setsSignerRecord) ||
		slices.ContainsFunc(s.Values(), s.matchesStoredSigners) || slices.ContainsFunc(s.Values(), s.isMarkInMemory) ||
		slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
			// The order of the signers, or a bitmap of their positions, is carried from turn to turn.
			carries := func(side *flow.Value) bool { return side.Bare().Op == flow.Varying || side.Bare().Op == flow.Choice }
			testsSigner := (v.Op == flow.Less || v.Op == flow.BitAnd) && v.Params&s.signatureParams() != 0
			remembers := testsSigner && slices.ContainsFunc(v.Args, carries)
			return remembers && v.Uses&enforced != 0 && (v.Op == flow.BitAnd || slices.ContainsFunc(v.Args, s.isSigner))
		})
}

// isMarkInMemory matches a tested `seen[position]`, where the list is in memory and the position is stored for the signer.
func (s slicer) isMarkInMemory(v *flow.Value) bool {
	if v.Op != flow.Part || len(v.Args) != 2 || v.Uses&enforced == 0 || v.Args[0].Origin&flow.FromInput != 0 {
		return false
	}
	position := v.Args[1]
	return position.Origin&flow.FromState != 0 && position.Params&s.signatureParams() != 0
}

func (s slicer) signersAreCounted() bool {
	isCount := func(v *flow.Value) bool {
		v = v.Bare()
		return v.Op == flow.Length && v.Params&s.signatureParams() != 0 || v.Origin&flow.FromLoop != 0 && !v.Type.IsAddress()
	}
	isQuorum := func(v *flow.Value) bool {
		return v.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult) != 0 ||
			v.Params&s.signatureParams() == 0 && v.Bare().Op != flow.Counter
	}
	return slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		compares := (v.Op == flow.Less || v.Op == flow.Equal) && v.Uses&(enforced|flow.Decides) != 0
		return compares && (isCount(v.Args[0]) && isQuorum(v.Args[1]) || isCount(v.Args[1]) && isQuorum(v.Args[0]))
	})
}
