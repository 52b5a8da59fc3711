package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
	"github.com/stip-ci/stip-ci/solparser"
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
	targetIsToken     = segment.NewFact("target-is-token", "The fixed target is a token that the contract moves or approves elsewhere.")
	lendsHoldings     = segment.NewFact("lends-holdings", "Nothing might guard the step, and the contract has funds or allowances.")
	spendsOwnTokens   = segment.NewFact("caller-does-not-pay-in", "The call follows an approval of tokens that the caller has not paid in.")
)

func (s *slicer) sliceCall(call *flow.Event) {
	head := selectorPart(call)
	if !mayBePicked(head) {
		return
	}
	data := s.Find(call, head)
	if !data.Free() || s.IsBare() {
		return
	}
	target := s.Find(call, call.Target)
	if target.Source == supplied.Caller || target.Source == supplied.Derived {
		return // neither the caller nor a new contract gives this one any rights
	}
	how, reachable := s.begin(call, data.Also(target))
	if !reachable {
		return
	}
	word, facts := wordAnyTarget, target.Facts()
	facts.AddIf(data.Limits&(supplied.Sometimes|supplied.PassedOn) != 0, calldataMaybeHeld)
	facts.AddIf(data.Source == supplied.Stored, calldataStored)
	if !target.Free() {
		word = wordGivenTarget
		facts.AddIf(s.Trace.Entry.Decl.Kind != solparser.PlainFunction, segment.Fallback)
		facts.AddIf(target.Source == supplied.Setting && s.usedAsToken(target.Value), targetIsToken)
		facts.AddIf(s.approvesOwnTokens(call), spendsOwnTokens)
	}
	hasAssets := s.Holdings().Has(supplied.HoldsAllowances) || s.Holdings().Has(supplied.HoldsFunds)
	reachesTokens := target.Free() || facts.Has(targetIsToken)
	facts.AddIf(hasAssets && reachesTokens && how.facts.Has(supplied.NoSignOfGuard), lendsHoldings)
	s.finish(word, facts, call, how, func(e *segment.Explanation, at string) { s.explainCall(e, call, at, target, data) })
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
	for range 8 {
		switch plain := supplied.Plain(part); {
		case (plain.Op == flow.Encode || plain.Op == flow.Hash) && len(plain.Args) > 0, plain.Op == flow.Update && plain.Name == "":
			part = plain.Args[0]
		default:
			return part
		}
	}
	return part
}

// approvesOwnTokens reports whether the call follows an approval of tokens that the caller has not paid in.
func (s *slicer) approvesOwnTokens(call *flow.Event) bool {
	return slices.ContainsFunc(s.TransfersBeside(call), func(approval analysis.Transfer) bool {
		gives := approval.Effect == protocol.Approves && approval.Amount != nil && !approval.Amount.Is(0)
		return gives && approval.Event.Precedes(call) && !s.funding(approval).Has(paidInFirst)
	})
}

func (s *slicer) usedAsToken(address *flow.Value) bool {
	for _, trace := range s.Contract.Changers() {
		for _, transfer := range s.Contract.Transfers(trace) {
			s.Contract.Spend(2)
			if supplied.Same(transfer.Token, address) {
				return true
			}
		}
	}
	return false
}
