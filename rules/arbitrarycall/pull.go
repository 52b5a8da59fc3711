package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
	"github.com/stip-ci/stip-ci/solparser"
)

var wordPull = segment.NewWord("pull-from-named")

// Facts about a transferFrom whose payer an outsider names.
var (
	pullsToSelf    = segment.NewFact("pulls-to-this", "The tokens go to this contract.")
	pullsToAnother = segment.NewFact("pulls-to-named", "The tokens go to the caller, or to an address that an outsider names.")
	creditsPayer   = segment.NewFact("credits-payer", "The payer is credited, paid or named to another contract in return.")
	creditsAnother = segment.NewFact("credits-another", "The caller, or another address that an outsider names, is credited or paid.")
	payerPermits   = segment.NewFact("payer-gives-permit", "The payer's permit is submitted first.")
	payerIsAsked   = segment.NewFact("payer-is-asked", "The payer is called first, and its answer is checked or is the amount.")
	payerIsLent    = segment.NewFact("payer-is-lent", "The payer was sent the same token earlier in the call.")
	frontOfToken   = segment.NewFact("within-own-transfer-from", "The contract is itself a token, and passes its transferFrom on.")
	payerLoses     = segment.NewFact("payer-loses", "Nothing might guard the pull, and the payer gets nothing back or another gains.")
	payerTrades    = segment.NewFact("payer-is-made-to-trade", "The tokens are then swapped or added to a pool.")
)

// slicePull makes a sequence of a pull whose payer an outsider names. known holds the facts of one that another contract makes.
func (s *slicer) slicePull(pull analysis.Transfer, known segment.Facts) {
	if !mayBePicked(pull.From) || !s.mayBeReached(pull.Event) {
		return
	}
	payer := s.relayed(pull.Event, s.Find(pull.Event, pull.From))
	// A payer who must only be on a list has not agreed to this caller's orders.
	agreed := (payer.Limits &^ supplied.Listed).Confine()
	if !payer.Picked() || agreed || s.followsPayersTerms(pull) {
		return
	}
	token := s.Find(pull.Event, pull.Token)
	if token.Source == supplied.Caller || token.Limits&supplied.IsCaller != 0 { // a token can only give away its own units
		return
	}
	dealings := s.dealingsWith(pull, payer)
	if dealings.Has(payerIsAsked) && dealings.Has(payerIsLent) { // a flash borrower
		return
	}
	switch {
	case payer.Limits&supplied.PassedOn == 0:
	case s.mayAskConsent(pull, payer):
		payer.Limits &^= supplied.Listed // what looks like a list may be a test of the payer's signature
	default:
		payer.Limits &^= supplied.PassedOn
	}
	how, reachable := s.begin(pull.Event, payer)
	if !reachable {
		return
	}
	facts := payer.Facts().With(s.destination(pull, payer)).With(dealings).With(known)
	facts.AddIf(s.CanSkipCheck(pull.Event, payer), supplied.CheckIsSkippable)
	facts.AddIf(runsWithin(pull.Event, isTransferFrom), frontOfToken)
	isModule := s.mayRunInWallet(pull, payer) && !facts.Has(payerPermits)
	facts.AddIf(isModule, supplied.ReadsNoState)
	mayHaveAgreed := func() bool { return facts.Has(payerIsAsked) || s.checksSignature(pull.Event) }
	unguarded := how.unguarded() && !facts.Has(frontOfToken) && !isModule && !mayHaveAgreed()
	anotherGains := facts.Has(pullsToAnother) || facts.Has(creditsAnother) && !s.callerPaysIn(pull)
	facts.AddIf(unguarded && (anotherGains || !facts.Has(creditsPayer)), payerLoses)
	facts.AddIf(token.Free() && (!unguarded || !anotherGains), tokenIsNamed) // a theft is one whoever picks the token
	s.finish(wordPull, facts, pull.Event, how, func(e *segment.Explanation, at string) { s.explainPull(e, pull.Event, at, payer) })
}

// mayRunInWallet reports whether a pull may be in a module that users' wallets run by delegatecall, and that nobody approves.
// A pool does not call such a module back, and a loop over recipients is the mark of a batch sender, which its users do approve.
func (s *slicer) mayRunInWallet(pull analysis.Transfer, payer supplied.Input) bool {
	isCallback := analysis.CallbackOf(s.Trace.Entry) != analysis.NoCallback
	paysMany := pull.To != nil && pull.To.Influence&flow.FromLoop != 0 && payer.Value.Influence&flow.FromLoop == 0
	return !isCallback && !paysMany && !s.ReadsState() && !s.Holdings().Has(supplied.PullsFromCaller)
}

// mayAskConsent reports whether code that was not read could tell if the payer has agreed:
// it is shown the payer together with the caller or with a signature, its answer is tested, or it is an internal function.
func (s *slicer) mayAskConsent(pull analysis.Transfer, payer supplied.Input) bool {
	mayProve := func(v *flow.Value) bool {
		mayBeSignature := v.Origin&flow.FromParam != 0 && (v.Type.Kind == resolve.FixedBytes || s.holdsBytes(v.Type, deepestType))
		return mayBeSignature || v.Origin&flow.FromSender != 0
	}
	for event := range s.Beside(pull.Event) {
		mayRefuse := event.Kind == flow.Missing
		if event.Kind == flow.Call && event.Known == protocol.Unknown {
			isAskedFirst := analysis.OnlyReads(event) && event.Precedes(pull.Event) && event.Result.Uses&(flow.Checked|flow.Decides) != 0
			mayRefuse = isAskedFirst || slices.ContainsFunc(event.Args, mayProve)
		}
		if mayRefuse && supplied.AnyHolds(event.Args, payer.Value) {
			return true
		}
	}
	return s.Trace.Makes(flow.Unknown) && slices.ContainsFunc(s.ValuesOf(flow.Unknown), func(step *flow.Value) bool {
		return supplied.IsMissingLibraryStep(step) && supplied.AnyHolds(step.Args, payer.Value) && slices.ContainsFunc(step.Args, mayProve)
	})
}

// followsPayersTerms matches a stream or a standing order: the amount comes from a record that each account can set only for itself,
// and the payee is a key of that record or is stored in it. The caller can neither add to the amount nor name another token.
func (s *slicer) followsPayersTerms(pull analysis.Transfer) bool {
	if pull.To == nil {
		return false
	}
	gains := s.Gains(pull.Amount)
	return gains.Has(func(terms *flow.Value) bool {
		if terms.Op != flow.Load || len(terms.Args) == 0 || !supplied.Same(terms.Args[0], pull.From) {
			return false
		}
		payee := supplied.Whole(pull.To)
		isBeside := payee.Op == flow.Load && payee.Slot.Variable() == terms.Slot.Variable() && supplied.AnyHolds(payee.Args, pull.From)
		namesPayee := isBeside || supplied.AnyHolds(terms.Args[1:], pull.To)
		namesToken := pull.Token == nil || pull.Token.Origin&flow.FromParam == 0 || supplied.AnyHolds(terms.Args, pull.Token)
		return namesPayee && namesToken && s.isSetOnlyByItsAccount(terms.Slot)
	}) && !gains.Has(func(part *flow.Value) bool { return raisesAtWill(part, pull) })
}

// raisesAtWill matches an argument in a pull's amount that no record or date is seen to limit.
func raisesAtWill(part *flow.Value, pull analysis.Transfer) bool {
	isCapped := supplied.Whole(pull.Amount).Op == flow.Choice // as the lesser of two numbers is
	if part.Origin&flow.FromParam == 0 || isCapped {
		return false
	}
	for assumption := range pull.Event.Given.Recent {
		if cond := assumption.Cond; cond.Op == flow.Less && cond.Params&part.Params != 0 && cond.Origin&(flow.FromState|flow.FromBlock) != 0 {
			return false
		}
	}
	return true
}

// isSetOnlyByItsAccount reports whether each write that can raise a record has the caller as its first key.
func (s *slicer) isSetOnlyByItsAccount(record *flow.Slot) (isSet bool) {
	for write := range s.Contract.Writes(record) {
		if change, adjusts := analysis.AdjustmentOf(write.Event); adjusts && !change.Increase || write.Event.Value.Is(0) {
			continue
		}
		if len(write.Value.Args) == 0 || !write.Value.Args[0].IsCaller() {
			return false
		}
		isSet = true
	}
	return isSet
}

// checksSignature reports whether the way to a pull relies on some signature, which may be the payer's in a form that was not followed.
func (s *slicer) checksSignature(pull *flow.Event) bool {
	return s.Trace.Makes(flow.Recover) && slices.ContainsFunc(s.ValuesOf(flow.Recover), func(v *flow.Value) bool {
		return v.Use != nil && (v.Use.Reverts || analysis.Together(v.Use, pull))
	})
}

func (s *slicer) callerPaysIn(pull analysis.Transfer) bool {
	return slices.ContainsFunc(s.TransfersBeside(pull.Event), func(other analysis.Transfer) bool {
		return other.Pulls() && other.From.IsCaller()
	})
}

func isTransferFrom(function *solparser.Function) bool {
	isExposed := function.Visibility != solparser.Internal && function.Visibility != solparser.Private
	return function.Name == "transferFrom" && len(function.Params) == 3 && isExposed
}

// isAnother reports whether v is the caller, or an account other than the payer and the token that an outsider names.
func (s *slicer) isAnother(event *flow.Event, v *flow.Value, pull analysis.Transfer, payer supplied.Input) bool {
	if v == nil || !v.Type.IsAddress() || supplied.Holds(v, payer.Value) || supplied.Same(v, pull.Token) {
		return false
	}
	if v.IsCaller() || !mayBePicked(v) {
		return v.IsCaller()
	}
	account := s.Find(event, v)
	isEarlierUser := account.Source == supplied.Stored && payer.Source != supplied.Stored // such as a bidder who is refunded
	return account.Limits&supplied.IsCaller != 0 || account.Free() && account.Limits&supplied.Rated == 0 && !isEarlierUser
}

// destination says where the tokens, and whatever is given for them, end up.
func (s *slicer) destination(pull analysis.Transfer, payer supplied.Input) (facts segment.Facts) {
	facts.AddIf(pull.ToContract(), pullsToSelf)
	facts.AddIf(supplied.Same(pull.To, payer.Value), creditsPayer)
	facts.AddIf(s.isAnother(pull.Event, pull.To, pull, payer), pullsToAnother)
	credit := func(event *flow.Event, accounts ...*flow.Value) {
		if supplied.AnyHolds(accounts, payer.Value) {
			facts.Add(creditsPayer)
			return
		}
		isAnother := func(v *flow.Value) bool { return s.isAnother(event, v, pull, payer) }
		facts.AddIf(slices.ContainsFunc(accounts, isAnother), creditsAnother)
	}
	for _, other := range s.TransfersBeside(pull.Event) {
		if other.PaysOut() || other.Effect == protocol.Mints {
			credit(other.Event, other.To)
		}
		isHandedOver := other.Effect == protocol.Approves && pull.ToContract() && supplied.Same(other.Token, pull.Token)
		facts.AddIf(isHandedOver && s.isAnother(other.Event, other.To, pull, payer), creditsAnother)
	}
	amount := s.Ingredients(pull.Amount)
	for event := range s.Beside(pull.Event) {
		switch {
		case s.KeepsBooks(event) && len(event.Target.Args) > 0 && s.Ingredients(event.Value).Meet(amount):
			credit(event, event.Target.Args...)
			if record := event.Value.Bare(); record.Op == flow.Struct {
				for _, field := range record.Args {
					credit(event, field)
				}
			}
		case s.KeepsBooks(event):
			if event.Value.Constant() && event.Target.KeyedBy(flow.FromHash) {
				continue // an order is marked as done
			}
			facts.AddIf(supplied.Holds(event.Value, payer.Value) || supplied.AnyHolds(event.Target.Args, payer.Value), creditsPayer)
		case event.Kind == flow.Missing, event.Kind == flow.Call && !analysis.OnlyReads(event) && !event.Pays() && event.Method != "permit":
			facts.AddIf(supplied.AnyHolds(event.Args, payer.Value), creditsPayer)
			facts.AddIf(slices.ContainsFunc(event.Args, (*flow.Value).IsCaller), creditsAnother)
		}
	}
	return facts
}

// dealingsWith says what else the trace does with the payer or the payer's tokens.
func (s *slicer) dealingsWith(pull analysis.Transfer, payer supplied.Input) (facts segment.Facts) {
	for call := range s.Beside(pull.Event) {
		switch {
		case call.Kind != flow.Call:
		case !call.Precedes(pull.Event):
			facts.AddIf(call.Known.Trades(), payerTrades)
		case call.Known.Effect == protocol.Permits:
			facts.AddIf(supplied.AnyHolds(call.Args, payer.Value), payerPermits)
		case mayBePicked(call.Target) && supplied.Same(s.Find(call, call.Target).Value, payer.Value):
			givesAmount := pull.Amount != nil && supplied.Whole(pull.Amount) == call.Result && !analysis.OnlyReads(call)
			facts.AddIf((call.Result.Uses&flow.Checked != 0 || givesAmount) && call.Method != "", payerIsAsked)
		}
	}
	for _, loan := range s.TransfersBeside(pull.Event) {
		lends := supplied.Same(loan.To, payer.Value) && supplied.Same(loan.Token, pull.Token)
		facts.AddIf(lends && loan.Event.Precedes(pull.Event), payerIsLent)
	}
	return facts
}
