package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

var wordApprove = segment.NewWord("approve-named")

// Facts about an approval whose spender an outsider names.
var (
	tokenIsNamed    = segment.NewFact("token-freely-named", "An outsider names the token too.")
	approvesAll     = segment.NewFact("approves-unlimited", "The approval is for a constant amount, or for all tokens.")
	approvesBalance = segment.NewFact("approves-whole-balance", "The approval is for the contract's whole balance.")
	paidInFirst     = segment.NewFact("paid-in-first", "The same token, or the same amount, was paid in or minted earlier in the call.")
	debitedFirst    = segment.NewFact("amount-is-debited", "The amount is taken off a record, or held against one.")
	alsoCredited    = segment.NewFact("amount-is-also-credited", "The amount is also added to the contract's books.")
	spenderIsCalled = segment.NewFact("spender-is-called", "The spender is called after the approval.")
	approvalRevoked = segment.NewFact("approval-is-revoked", "The approval is set back to zero before the call ends.")
)

func (s *slicer) sliceApproval(approval analysis.Transfer) {
	if approval.Amount != nil && approval.Amount.Is(0) || !s.mayBeReached(approval.Event) {
		return
	}
	spender := s.WithCalleesRead(approval.Event, s.relayed(approval.Event, s.Find(approval.Event, approval.To)))
	if !spender.Free() {
		return
	}
	// A borrower that has an owner is that owner's position, even if it keeps no books.
	isOwnedBorrower := analysis.CallbackOf(s.Trace.Entry) == analysis.LoanCallback && s.Holdings().Has(supplied.HasAdmin)
	if !isOwnedBorrower && (s.keepsNoTokens() || s.IsConduit()) {
		return
	}
	funding := s.funding(approval)
	if isCallersOwn(funding) {
		return
	}
	aftermath := s.aftermath(approval)
	isForOneTrade := aftermath.Has(spenderIsCalled) || aftermath.Has(approvalRevoked)
	if isForOneTrade && !isOwnedBorrower && !s.holdsTokens() { // an exchange is handed what is passing through
		return
	}
	how, reachable := s.begin(approval.Event, spender)
	if !reachable {
		return
	}
	facts := spender.Facts().With(funding).With(aftermath)
	facts = facts.With(s.Holdings().Among(segment.FactsOf(supplied.HoldsFunds, supplied.HasAdmin, supplied.MayBeModule)))
	facts.AddIf(s.Find(approval.Event, approval.Token).Free(), tokenIsNamed)
	facts.AddIf(s.AnyoneCanSweep(), supplied.OpenSweep)
	keepsTokens := s.holdsTokens() && !facts.Has(supplied.MayBeModule) && !facts.Has(supplied.OpenSweep)
	hasAssets := keepsTokens || isOwnedBorrower || s.isToken()
	facts.AddIf(hasAssets && how.unguarded(), lendsHoldings)
	s.finish(wordApprove, facts, approval.Event, how, func(e *segment.Explanation, at string) {
		explainApproval(e, approval.Event, at, spender)
	})
}

// holdsTokens reports whether the contract has funds other than ether, which no approval can give away.
func (s *slicer) holdsTokens() bool {
	return s.Holdings().Has(supplied.TradesOwnFunds) || s.Holdings().Has(supplied.HoldsFunds) && s.AnyTransfer(func(transfer analysis.Transfer) bool {
		return transfer.Token != nil && transfer.Effect == protocol.Moves
	})
}

// isToken reports whether the contract keeps balances that transferFrom moves. Such a contract collects fees or backs its units.
func (s *slicer) isToken() bool {
	return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
		return isTransferFrom(trace.Entry.Decl) && len(s.Contract.Adjustments(trace)) > 0
	})
}

// keepsNoTokens matches a router, which passes on all that it pulls from its callers, and a module with no state.
func (s *slicer) keepsNoTokens() bool {
	takesPayments := segment.FactsOf(supplied.PullsFromCaller, supplied.SpendsThroughProxy)
	return !s.ReadsState() || !s.KeepsFunds() && s.Holdings().HasAny(takesPayments)
}

// isCallersOwn reports whether an approval is for no more than the caller has paid in or given up, and gets no credit for.
func isCallersOwn(funding segment.Facts) bool {
	paidFor := funding.Has(paidInFirst) && !funding.Has(alsoCredited) || funding.Has(debitedFirst)
	return paidFor && !funding.Has(approvesAll) && !funding.Has(approvesBalance)
}

// funding says how much is approved, and whether the caller has paid for it.
func (s *slicer) funding(approval analysis.Transfer) (facts segment.Facts) {
	amount := s.Ingredients(approval.Amount)
	unlimited := approval.Amount == nil || approval.Amount.Constant() || approval.Event.Method == "setApprovalForAll"
	facts.AddIf(unlimited, approvesAll)
	facts.AddIf(!unlimited && analysis.IsOwnBalance(supplied.Plain(approval.Amount)), approvesBalance)
	isGain := len(amount) > 1 && amount.Measured(func(*flow.Value) bool { return true })
	facts.AddIf(amount.HasOp(flow.MsgValue) || amount.Has(analysis.IsProceeds) || isGain, paidInFirst)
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
			facts.AddIf(!subtracts && !booksSharesOf(approval.To, event), alsoCredited)
		}
	}
	return facts
}

// booksSharesOf matches `shares[vault][user] += vault.deposit(amount)`, which is a claim on that vault alone.
func booksSharesOf(vault *flow.Value, write *flow.Event) bool {
	credit, adjusts := analysis.AdjustmentOf(write)
	if !adjusts {
		return false
	}
	shares := supplied.Whole(credit.Amount)
	return shares.Op == flow.Result && supplied.Same(shares.Event.Target, vault) && supplied.AnyHolds(write.Target.Args, vault)
}

func isCallersRecord(v *flow.Value) bool { return v.Op == flow.Load && v.KeyedBy(flow.FromSender) }

// aftermath says whether the spender is called, and the approval revoked, before the transaction ends.
func (s *slicer) aftermath(approval analysis.Transfer) (facts segment.Facts) {
	for call := range s.Beside(approval.Event) {
		if call.Kind == flow.Call && !analysis.OnlyReads(call) && approval.Event.Precedes(call) {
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
