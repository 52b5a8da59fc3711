package arbitrarycall

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

var wordApprove = segment.NewWord("approve-named")

// Facts about an approval whose spender an outsider names.
var (
	approvesAll     = segment.NewFact("approves-unlimited", "The approval is for a constant amount, or for all tokens.")
	approvesBalance = segment.NewFact("approves-whole-balance", "The approval is for the contract's whole balance.")
	amountIsFree    = segment.NewFact("amount-is-an-argument", "The amount comes from the call's arguments alone.")
	paidInFirst     = segment.NewFact("paid-in-first", "The same token, or the same amount, was paid in or minted earlier in the call.")
	debitedFirst    = segment.NewFact("amount-is-debited", "The amount is taken off a record, or held against one.")
	alsoCredited    = segment.NewFact("amount-is-also-credited", "The amount is also added to the contract's books.")
	spenderIsCalled = segment.NewFact("spender-is-called", "The spender is called after the approval.")
	approvalRevoked = segment.NewFact("approval-is-revoked", "The approval is set back to zero before the call ends.")
)

func (s *slicer) sliceApproval(approval analysis.Transfer) {
	if approval.Amount != nil && approval.Amount.Is(0) {
		return
	}
	spender := s.Find(approval.Event, approval.To)
	if !spender.Picked() {
		return
	}
	access, relay := s.begin(approval.Event, spender)
	facts := access.With(spender.Facts())
	if spender.Free() {
		facts = facts.With(s.Holdings()).With(s.funding(approval)).With(s.aftermath(approval))
		facts.AddIf(s.Find(approval.Event, approval.Token).Free(), tokenIsNamed)
	}
	s.PushSink(wordApprove, facts, approval.Event.Where)
	site := segment.OutsideLibraries(approval.Event.Where)
	s.Finish(site, func(e *segment.Explanation) {
		explainRelay(e, relay)
		s.explainApproval(e, approval.Event, site, spender)
	})
}

// funding says how much is approved, and whether the caller has paid for it.
func (s *slicer) funding(approval analysis.Transfer) (facts segment.Facts) {
	amount := s.Ingredients(approval.Amount)
	unlimited := approval.Amount == nil || approval.Amount.Constant() || approval.Event.Method == "setApprovalForAll"
	facts.AddIf(unlimited, approvesAll)
	facts.AddIf(!unlimited && supplied.IsOwnBalance(supplied.Plain(approval.Amount)), approvesBalance)
	facts.AddIf(!unlimited && amount.Has(isArgument), amountIsFree)
	facts.AddIf(amount.HasOp(flow.MsgValue) || amount.Has(isProceeds), paidInFirst)
	for _, other := range s.TransfersBeside(approval.Event) {
		if (other.Pulls() || other.Effect == protocol.Mints) && other.Event.Precedes(approval.Event) {
			facts.AddIf(supplied.Same(other.Token, approval.Token) || s.Ingredients(other.Amount).Meet(amount), paidInFirst)
		}
	}
	for event := range s.Beside(approval.Event) {
		switch {
		case event.Kind == flow.Check:
			checked := s.Ingredients(event.Value)
			facts.AddIf(checked.Meet(amount) && checked.Has(isCallersRecord), debitedFirst)
		case !s.KeepsBooks(event):
		case amount.Has(func(v *flow.Value) bool { return v.Key == event.Target.Key }):
			facts.Add(debitedFirst)
		case s.Ingredients(event.Value).Meet(amount) || amount.Has(func(v *flow.Value) bool { return supplied.Holds(event.Value, v) }):
			subtracts := segment.WriteWord(event) == segment.WordWriteSubtract
			facts.AddIf(subtracts, debitedFirst)
			facts.AddIf(!subtracts, alsoCredited)
		}
	}
	return facts
}

func isArgument(v *flow.Value) bool { return v.Op != flow.Load && v.Origin&flow.FromInput != 0 }

func isCallersRecord(v *flow.Value) bool { return v.Op == flow.Load && v.KeyedBy(flow.FromSender) }

// isProceeds matches what a call that changes state says it has delivered, such as the output of a swap.
func isProceeds(v *flow.Value) bool { return v.Op == flow.Result && supplied.Changes(v.Event) }

func (s *slicer) aftermath(approval analysis.Transfer) (facts segment.Facts) {
	for call := range s.Beside(approval.Event) {
		if call.Kind == flow.Call && supplied.Changes(call) && approval.Event.Precedes(call) {
			facts.AddIf(supplied.Same(call.Target, approval.To), spenderIsCalled)
		}
	}
	for _, later := range s.TransfersBeside(approval.Event) {
		revokes := later.Effect == protocol.Approves && later.Amount != nil && later.Amount.Is(0) && supplied.Same(later.To, approval.To)
		// A wrapper that retries with zero first, as USDT needs, revokes nothing.
		sameWrapper := segment.OutsideLibraries(later.Event.Where) == segment.OutsideLibraries(approval.Event.Where)
		facts.AddIf(revokes && !sameWrapper && approval.Event.Precedes(later.Event), approvalRevoked)
	}
	return facts
}
