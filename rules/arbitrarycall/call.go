package arbitrarycall

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Words for a low-level call whose calldata an outsider writes.
var (
	wordAnyTarget   = segment.NewWord("call.any-target")
	wordGivenTarget = segment.NewWord("call.given-target")
)

// Facts about such a call.
var (
	calldataStored    = segment.NewFact("calldata-named-earlier", "The calldata was an argument of an earlier call.")
	calldataMaybeHeld = segment.NewFact("calldata-maybe-confined", "The calldata is confined on some paths, or is vetted elsewhere.")
)

// freeCall is a call whose calldata is not fixed in the source.
type freeCall struct {
	event  *flow.Event
	target *flow.Value
	// head is the part of the calldata that the selector comes from, or nil.
	head *flow.Value
	// ordered is set if event has another contract make the call, and holdings are then that contract's.
	ordered  bool
	holdings segment.Facts
}

func isRawCall(event *flow.Event) bool {
	return event.Kind == flow.Call && !event.Reverts && event.How == flow.LowLevel && event.Method == ""
}

func (s *slicer) sliceCall(call freeCall) {
	if !mayBePicked(call.head) || !s.mayBeReached(call.event) {
		return
	}
	data := s.findFor(call, call.head)
	if !data.Free() {
		return
	}
	call.holdings = s.holdingsBehind(call)
	target := s.findFor(call, call.target)
	givesNoRights := target.Source == supplied.Caller || target.Source == supplied.Derived
	isMetaTransaction := !target.Free() && data.Limits&supplied.SelfSigned != 0
	if !mayLose(call) || givesNoRights || isMetaTransaction {
		return
	}
	input := data.Also(target)
	if !target.Free() && s.isTokenOfContract(call, target) {
		input = data // a list of tokens is no guard against calldata for one of them
	}
	how, reachable := s.begin(call.event, input)
	if !reachable {
		return
	}
	how.facts.AddIf(!data.Limits.MayVet() && s.CanSkipCheck(call.event, target), supplied.CheckIsSkippable)
	word, facts := wordAnyTarget, target.Facts()
	if target.Free() {
		facts = facts.With(call.holdings.Among(stakes))
		facts.AddIf(!call.ordered && s.deniesEveryAsset(call), assetsAreDenied)
		exposed := exposes(call, target.Also(data)) && !facts.Has(assetsAreDenied)
		facts.AddIf(how.unguarded() && exposed, lendsHoldings)
		facts.AddIf(!exposed && call.holdings.Has(supplied.OpenSweep), supplied.OpenSweep) // it says nothing of allowances
		facts.AddIf(!exposed && s.sweeps(call.event), sweepsBalance)
		facts.AddIf(!exposed && !call.ordered && s.AnyTransfer(supplied.IsOfFixedToken), movesFixedToken)
		facts.AddIf(!exposed && s.paysGain(call.event), handsOnGain)
	} else {
		word, facts = wordGivenTarget, facts.With(s.givenTarget(call, target, how))
	}
	facts.AddIf(data.Limits&(supplied.Sometimes|supplied.PassedOn) != 0, calldataMaybeHeld)
	facts.AddIf(data.Source == supplied.Stored, calldataStored)
	facts.AddIf(call.ordered, byAnotherContract)
	s.finish(word, facts, call.event, how, func(e *segment.Explanation, at string) { s.explainCall(e, call, at, target, data) })
}

func (s *slicer) findFor(call freeCall, v *flow.Value) supplied.Input {
	in := s.WithoutOwnSignature(call.event, s.relayed(call.event, s.Find(call.event, v)))
	if call.ordered {
		in.Limits &^= supplied.PassedOn // the contract that is given the value was read, and refuses nothing
		in.Limits |= s.walletConsent(call.event)
	}
	return s.WithCalleesRead(call.event, in)
}

// holdingsBehind says what the contract that makes a call has to lose.
func (s *slicer) holdingsBehind(call freeCall) segment.Facts {
	if call.ordered {
		return call.holdings
	}
	facts := s.Holdings()
	facts.AddIf(facts.Has(supplied.HoldsRole) && s.ordersGuardedCode(), holdsKnownRole)
	facts.AddIf(s.AnyoneCanSweep(), supplied.OpenSweep)
	return facts
}

// selectorPart gives the part of a call's data that its first four bytes come from, or nil if it has no data.
func selectorPart(call *flow.Event) *flow.Value {
	if len(call.Args) == 0 {
		return nil
	}
	part := call.Args[0]
	if last := call.Args[len(call.Args)-1]; call.InAssembly && last.Type.Reference() && !part.Constant() {
		part = last // the call reads an array in place
	}
	return headOf(part)
}

// headOf gives the first of the pieces that calldata is put together from.
func headOf(part *flow.Value) *flow.Value {
	const deepest = 8
	for range deepest {
		switch plain := supplied.Plain(part); {
		case (plain.Op == flow.Encode || plain.Op == flow.Hash) && len(plain.Args) > 0, plain.Op == flow.Update && plain.Name == "":
			part = plain.Args[0]
		default:
			return part
		}
	}
	return part
}
