package uncheckedcall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about why a failure may be noticed after all, or cost nobody else anything.
var (
	balanceMeasured = segment.NewFact("balance-is-measured", "A balance that the call changes is read afterwards, and is checked or used.")
	fundsChecked    = segment.NewFact("funds-are-checked-first", "The payer's balance and allowance are both tested first.")
	spentNext       = segment.NewFact("needed-by-a-later-step",
		"A later step needs what the call moves: all that is pulled is approved or passed on, or the payee is called or is a pool.")
	drawsOnOthers = segment.NewFact("others-tokens-would-do",
		"The later step that needs the tokens can take those that the contract keeps for other users.")
	passesThrough = segment.NewFact("paid-from-what-came-in", "What is paid out came into the contract earlier in the same transaction.")
)

var lossStands = segment.NewFact("loss-stands",
	"A user is credited or charged for ether or for one of many tokens, nothing would notice a failure, and it is no fee or change.")

// excuses are the facts by which a failure is noticed after all, or costs no more than a fee or change.
var excuses = segment.FactsOf(balanceMeasured, fundsChecked, tokenMayBeVetted, isCut, isRefund, isLeftOver, paysForGas, paysFixed)

// leavesLoss reports whether, going by the facts of a sink, someone is left out of pocket when the call fails.
func leavesLoss(word segment.Word, facts segment.Facts) bool {
	if word != wordEther && (!facts.Has(oneOfManyTokens) || facts.Has(segment.RunsOnce)) {
		return false
	}
	forwardsSurplus := facts.Has(isSweep) && !facts.Has(amountIsBooked) && !facts.Has(segment.IsCaller)
	failsLater := facts.Has(spentNext) && !facts.Has(drawsOnOthers)
	isExcused := forwardsSurplus || failsLater || facts.HasAny(excuses)
	adminFunds := facts.Has(takesIn) && facts.Has(segment.CallerFacts[analysis.Admin]) &&
		!facts.Has(pullsForOther) && !facts.Has(collectsForSelf)
	othersRelyOnPull := facts.Has(takesIn) && facts.Has(isAnnounced) || facts.Has(pullsForOther)
	isBookedElsewhere := facts.Has(toldAmount) && facts.Has(toldUser) || othersRelyOnPull
	return (facts.Has(givesForIt) || facts.Has(takesForIt) || isBookedElsewhere) && !isExcused && !adminFunds
}

func (s *slicer) safeguards(call *flow.Event, move analysis.Transfer, isBooked bool) (facts segment.Facts) {
	for later := range s.Beside(call) {
		switch {
		case later.Kind != flow.Call || !call.Precedes(later):
		case later.Result.IsBalance():
			facts.AddIf(s.measures(later, call, move), balanceMeasured)
		default:
			facts.AddIf(move.Token != nil && callsPayee(later, move), spentNext)
		}
	}
	if move.Event == nil {
		return facts
	}
	paysPool := analysis.CallbackOf(s.Trace.Entry) == analysis.SwapCallback && move.To != nil && move.To.IsCaller()
	facts.AddIf(paysPool, spentNext) // it counts what it was sent when the callback returns
	beside := s.TransfersBeside(call)
	if move.Pulls() {
		spends := func(later analysis.Transfer) bool { return handsOn(later, move) }
		isHandedOn := move.ToContract() && slices.ContainsFunc(beside, spends)
		facts.AddIf(isHandedOn && !supplied.IsOfFixedToken(move) && (isBooked && s.KeepsFunds() || s.keepsUsersTokens()), drawsOnOthers)
		facts.AddIf(isHandedOn || move.ToContract() && s.onlyLetsOthersDraw(), spentNext)
		facts.AddIf(s.isPool(call, move.To), spentNext)
		facts.AddIf(requires(protocol.Balance, move) && requires(protocol.Allowance, move), fundsChecked)
		return facts
	}
	broughtIn := func(earlier analysis.Transfer) bool { return bringsIn(earlier, move) }
	facts.AddIf(s.Ingredients(move.Amount).Has(analysis.IsProceeds) || slices.ContainsFunc(beside, broughtIn), passesThrough)
	return facts
}

var keepsUsersTokens analysis.Cache[struct{}, bool]

// keepsUsersTokens reports whether some function pays one of many tokens from stock, and settles a record by doing so.
func (s *slicer) keepsUsersTokens() bool {
	return keepsUsersTokens.Get(s.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
			return slices.ContainsFunc(s.Contract.Transfers(trace), (&slicer{s.On(trace)}).settlesFromStock)
		})
	})
}

func (s *slicer) settlesFromStock(payout analysis.Transfer) bool {
	s.Contract.Spend(2)
	if !payout.PaysOut() || payout.Token == nil || payout.NFT || payout.Token.Constant() || supplied.IsOfFixedToken(payout) {
		return false
	}
	mayBringIn := func(call *flow.Event) bool {
		isCommand := !analysis.OnlyReads(call) && call.Known.Effect != protocol.Burns && !call.Pays()
		return isCommand && call.Precedes(payout.Event) && supplied.AnyHolds(call.Arguments, payout.Token) ||
			call.Known.Trades() && call.Precedes(payout.Event)
	}
	isBroughtIn := func(pull analysis.Transfer) bool { return bringsIn(pull, payout) }
	amount := s.Ingredients(payout.Amount)
	if amount.Has(analysis.IsProceeds) || slices.ContainsFunc(s.KindBeside(payout.Event, flow.Call), mayBringIn) ||
		slices.ContainsFunc(s.TransfersBeside(payout.Event), isBroughtIn) {
		return false
	}
	return slices.ContainsFunc(s.KindBeside(payout.Event, flow.Write), func(write *flow.Event) bool {
		return len(write.Target.Args) > 0 && s.books(write, amount)
	})
}

// onlyLetsOthersDraw matches a router: it keeps no funds, and approves other contracts to take what it pulls in.
func (s *slicer) onlyLetsOthersDraw() bool {
	isApproval := func(transfer analysis.Transfer) bool { return transfer.Effect == protocol.Approves }
	return s.AnyTransfer(isApproval) && !s.Holdings().HasAny(segment.FactsOf(supplied.HoldsFunds, supplied.UsersWriteState))
}

// isPool matches a trading pool whose address is looked up or worked out. It counts what it was sent for itself.
func (s *slicer) isPool(call *flow.Event, payee *flow.Value) bool {
	if payee == nil {
		return false
	}
	found := s.Find(call, payee)
	return isPoolShare(found.Value) || found.Source == supplied.Derived && found.Value.Origin&flow.FromCreate == 0 && !s.changesBooks(call)
}

func (s *slicer) changesBooks(call *flow.Event) bool {
	for event := range s.Beside(call) {
		if s.KeepsBooks(event) {
			return true
		}
	}
	return false
}

// requires reports whether a pull is made only after the payer's balance, or allowance, of that token has passed a comparison.
func requires(answer protocol.Answer, pull analysis.Transfer) bool {
	isPayers := func(side *flow.Value) bool {
		read := side.Bare().Event
		return side.Bare().Op == flow.Result && read.Known.Answer == answer && supplied.Same(read.Target, pull.Token) &&
			supplied.Same(read.Argument(protocol.Holder), pull.From)
	}
	for assumption := range pull.Event.Given.Recent {
		if assumption.Cond.Op == flow.Less && slices.ContainsFunc(assumption.Cond.Args, isPayers) {
			return true
		}
	}
	return false
}

// callsPayee matches a command to the account that has just been sent tokens, as a pool is told to swap them.
func callsPayee(later *flow.Event, move analysis.Transfer) bool {
	return !analysis.OnlyReads(later) && !later.Pays() && supplied.Same(later.Target, move.To)
}

// handsOn reports whether later gives away, or approves, the tokens that pull brought in.
func handsOn(later, pull analysis.Transfer) bool {
	if !sameAsset(later, pull) || !later.FromContract() {
		return false
	}
	passesAll := pull.Event.Precedes(later.Event) && supplied.Same(later.Amount, pull.Amount) && runsWhenever(later.Event, pull.Event)
	return later.Effect == protocol.Approves || passesAll
}

// measures reports whether a later balanceOf tells what the call has done.
func (s *slicer) measures(balanceOf, call *flow.Event, move analysis.Transfer) bool {
	if !isTokenTransfer(call) {
		return call.Value == nil && balanceOf.Result.Uses&flow.Checked != 0
	}
	holder := analysis.BalanceHolder(balanceOf.Result)
	if holder == nil || !supplied.Same(balanceOf.Target, call.Target) {
		return false
	}
	for earlier := range s.Beside(call) {
		if earlier.Kind == flow.Call && earlier.Precedes(call) && earlier.Result.Key == balanceOf.Result.Key {
			return supplied.Same(holder, move.To) || s.comparesReadings(call, earlier.Result, balanceOf.Result)
		}
	}
	isLoan := move.PaysOut() && holder.IsThis() && balanceOf.Result.Uses&flow.Checked != 0 && balanceOf.Region.Loop == nil
	return isLoan || supplied.Same(holder, move.To) && balanceOf.Result.Uses&(flow.Checked|flow.Paid|flow.Passed) != 0
}

// comparesReadings reports whether a check beside call rests on both readings of a balance.
func (s *slicer) comparesReadings(call *flow.Event, before, after *flow.Value) bool {
	return after.Uses&flow.Checked != 0 && slices.ContainsFunc(s.KindBeside(call, flow.Check), func(check *flow.Event) bool {
		checked := s.Ingredients(check.Value)
		isEarlier := func(v *flow.Value) bool { return v.Key == before.Key && v.ReadBefore(call) }
		return slices.Contains(checked, after) && checked.Has(isEarlier)
	})
}
