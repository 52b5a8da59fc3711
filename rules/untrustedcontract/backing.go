package untrustedcontract

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about what is given, and about what may keep a fake contract from costing anyone else anything.
var (
	assetIsFixed    = segment.NewFact("asset-is-fixed", "What is paid or minted is ether, or a token that outsiders do not choose.")
	paysOutsider    = segment.NewFact("pays-an-outsider", "The caller, or an account that an outsider names, is paid or credited.")
	givesForNothing = segment.NewFact("gives-for-nothing",
		"Nothing might vet the contract or pay for what an outsider is given, and that has value.")
	nothingElseCameIn = segment.NewFact("nothing-else-came-in", "No ether or other call can have brought in what is given.")
	onlySplits        = segment.NewFact("answer-only-splits",
		"The answer is taken off a sum that the caller gives or that is kept for the named contract, as a royalty is.")
	contractPays = segment.NewFact("order-is-paid-for", "The ordered contract is approved or paid, or takes orders from anyone.")
)

// paidFor reports whether an effect gives only what has just come in or been debited, in an asset that is real or is the one that it gives.
func (s *slicer) paidFor(contract *named, effect effect) bool {
	// All that a contract has of a token is no gain, if it keeps that of others.
	isAllItKeeps := effect.word == wordPays && len(effect.amount) == 1 && s.KeepsFunds()
	if contract.isMeasured(effect, effect.amount) && !isAllItKeeps || s.wrapsEtherFor(effect) && !effect.amount.Has(contract.answers) {
		return true
	}
	// A payment covers the effect if a higher answer would raise both.
	covers := func(paid supplied.Ingredients) bool {
		isIn := func(list supplied.Ingredients) func(*flow.Value) bool {
			return func(v *flow.Value) bool { return contract.answers(v) && !slices.Contains(list, v) }
		}
		return paid.Meet(effect.amount) && !effect.amount.Has(isIn(paid)) && !paid.Has(isIn(effect.amount))
	}
	for _, payment := range slices.Concat(s.paymentsBeside(effect), s.pullsOfAnswers(contract, effect)) {
		paid := s.Ingredients(payment.Amount)
		isInKind := supplied.Same(payment.Token, effect.transfer.Token) && paid.Meet(effect.amount)
		if !supplied.Holds(payment.Token, contract.Value) && (isInKind || !contract.names(payment.Token) && covers(paid)) {
			return true
		}
	}
	for _, check := range s.KindBeside(effect.event, flow.Check) {
		checked := s.Ingredients(check.Value)
		isFeeSentAlong := effect.word == wordPays && effect.transfer.Token == nil && checked.HasOp(flow.MsgValue) &&
			effect.amount.Has(contract.answers) && !asksForShare(check, effect.transfer.Amount)
		if (isFeeSentAlong || contract.isMeasured(effect, checked)) && covers(checked) {
			return true
		}
	}
	if contract.names(effect.transfer.Token) {
		return false
	}
	for _, event := range s.KindBeside(effect.event, flow.Write) {
		if event == effect.event {
			continue
		}
		debit, adjusts := analysis.AdjustmentOf(event)
		if adjusts && !debit.Increase && debit.Account != nil && covers(s.Ingredients(debit.Amount)) {
			return true
		}
	}
	return false
}

// asksForShare matches a check against only a fraction of an amount, as in `msg.value >= amount * rate / 10000`.
func asksForShare(check *flow.Event, amount *flow.Value) bool {
	isAmount := func(v *flow.Value) bool { return supplied.Same(v, amount) }
	return amount != nil && slices.ContainsFunc(analysis.Unnegated(check.Value).Args, func(side *flow.Value) bool {
		if side = side.Bare(); side.Op != flow.Div {
			return false
		}
		whole := side.Args[0].Bare()
		return isAmount(whole) || whole.Op == flow.Mul && slices.ContainsFunc(whole.Args, isAmount)
	})
}

// paymentsBeside lists what the caller pays in or burns in the same transaction as an effect.
func (s *slicer) paymentsBeside(effect effect) (payments []analysis.Transfer) {
	for _, transfer := range s.TransfersBeside(effect.event) {
		if (transfer.Pulls() || transfer.Effect == protocol.Burns) && transfer.From != nil && transfer.From.IsCaller() {
			payments = append(payments, transfer)
		}
	}
	return payments
}

// pullsOfAnswers lists the pulls, from the named contract into this one, of an amount that the named one gives.
func (s *slicer) pullsOfAnswers(contract *named, effect effect) []analysis.Transfer {
	return filter.Where(s.TransfersBeside(effect.event), func(pull analysis.Transfer) bool {
		isOfAnswer := pull.Amount != nil && contract.answers(supplied.Whole(pull.Amount))
		return isOfAnswer && pull.Pulls() && pull.ToContract() && supplied.Same(pull.From, contract.Value)
	})
}

// isMeasured reports whether an amount is only what the contract has gained of a real asset, or of the one that an effect gives.
func (n *named) isMeasured(effect effect, amount supplied.Ingredients) bool {
	return amount.Measured(func(balance *flow.Value) bool {
		return !n.answers(balance) || supplied.Same(balance.Event.Target, effect.transfer.Token)
	})
}

// wrapsEtherFor reports whether a payable function buys the token that it pays out with ether, as a router wraps it.
func (s *slicer) wrapsEtherFor(effect effect) bool {
	return s.Trace.Entry.Payable() && slices.ContainsFunc(s.TransfersBeside(effect.event), func(payment analysis.Transfer) bool {
		return payment.Token == nil && supplied.Same(payment.To, effect.transfer.Token) && payment.Event.Precedes(effect.event)
	})
}

// worth says what an effect gives, to whom, and what else may have backed it.
func (s *slicer) worth(contract *named, effect effect) (facts segment.Facts) {
	given := effect.transfer
	facts.AddIf(effect.word == wordPays && s.KeepsFunds(), supplied.HoldsFunds)
	facts.AddIf(s.Holdings().Has(supplied.MayBeModule), supplied.MayBeModule)
	facts.AddIf(s.AnyoneCanSweep(), supplied.OpenSweep)
	facts.AddIf(given.Event != nil && !s.mayBePicked(effect.event, given.Token), assetIsFixed)
	// A record that the caller picks by its id is as good as their own.
	isPickedRecord := effect.word == wordCredits && effect.payee() == nil
	facts.AddIf(isPickedRecord || s.Find(effect.event, effect.payee()).Source >= supplied.Caller, paysOutsider)
	facts.AddIf(!s.mayBeBacked(contract, effect), nothingElseCameIn)
	facts.AddIf(effect.word == wordOrders && s.isPaidOrder(effect.event), contractPays)
	facts.AddIf(s.onlySplits(contract, effect), onlySplits)
	facts.AddIf(s.recordsAddress(contract, effect), addressIsRecorded)
	return facts
}

// onlySplits reports whether the one answer in an effect's amount is subtracted, with a check, from a sum that is nobody else's:
// one that the caller pays or is debited, or one that is kept for the named contract.
func (s *slicer) onlySplits(contract *named, effect effect) bool {
	answers := filter.Where(effect.amount, contract.answers)
	if len(answers) != 1 || len(effect.amounts) != 1 {
		return false
	}
	return slices.ContainsFunc(s.ValuesOf(flow.Sub), func(rest *flow.Value) bool {
		if rest.Wraps || rest.Use == nil || supplied.Whole(rest.Args[1]) != answers[0] {
			return false
		}
		isEitherPart := supplied.Same(effect.amounts[0], rest) || supplied.Same(effect.amounts[0], rest.Args[1])
		sum := s.Ingredients(rest.Args[0])
		isTheirs := len(sum) == 1 && (contract.isOwnRecord(sum[0]) || s.isPaidByCaller(effect, rest.Args[0]))
		return isEitherPart && isTheirs
	})
}

// isPaidByCaller reports whether the caller pays in a fixed token, or is debited, exactly a sum beside an effect.
func (s *slicer) isPaidByCaller(effect effect, sum *flow.Value) bool {
	pays := func(payment analysis.Transfer) bool {
		return supplied.Same(payment.Amount, sum) && !s.mayBePicked(payment.Event, payment.Token)
	}
	debits := func(change analysis.Adjustment) bool {
		return !change.Increase && change.Account != nil && change.Account.IsCaller() && supplied.Same(change.Amount, sum)
	}
	return sum.Bare().Op == flow.MsgValue || slices.ContainsFunc(s.paymentsBeside(effect), pays) ||
		slices.ContainsFunc(s.Contract.Adjustments(s.Trace), debits)
}

// isPaidOrder reports whether the contract that is ordered charges this one, or gives it no more than anyone gets.
func (s *slicer) isPaidOrder(order *flow.Event) bool {
	if needed, known := s.Privilege(order); known {
		return !needed
	}
	return s.AnyTransfer(func(transfer analysis.Transfer) bool {
		return transfer.FromContract() && supplied.Same(transfer.To, order.Target)
	})
}

// mayBeBacked reports whether ether, or a call of some other contract, may have brought in what an effect gives.
func (s *slicer) mayBeBacked(contract *named, effect effect) bool {
	// A function that takes either ether or a token gives the same for a fake token as for ether.
	paysFromStock := effect.word != wordPays || effect.transfer.Token != nil && s.isFixed(effect.event, effect.transfer.Token)
	passesEtherOn := effect.amount.HasOp(flow.MsgValue) && (!paysFromStock || !s.restsOnPayment(contract, effect.amount))
	isProceeds := func(v *flow.Value) bool {
		return analysis.IsProceeds(v) && !contract.answers(v) && !s.buysAnyToken(v.Event, effect)
	}
	if passesEtherOn || s.wrapsEtherFor(effect) || effect.amount.Has(isProceeds) {
		return true
	}
	// Whatever came in, the named contract can answer with more.
	isUnbounded := effect.amount.Has(func(v *flow.Value) bool { return contract.answers(v) && !v.IsBalance() })
	drawsOnOthers := effect.word != wordPays || s.KeepsFunds()
	if isUnbounded && drawsOnOthers && !effect.amount.Has(analysis.IsOwnBalance) {
		return false
	}
	for _, call := range s.KindBeside(effect.event, flow.Call) {
		if !call.Precedes(effect.event) || slices.Contains(contract.calls, call) {
			continue
		}
		acts := !analysis.OnlyReads(call) && !call.Pays() && call.Known.Effect != protocol.Approves
		if acts && s.mayDeliver(call, effect) && !s.buysAnyToken(call, effect) && !s.ignoresProceeds(contract, call, effect) {
			return true
		}
	}
	return false
}

// mayDeliver is false for a call that takes nothing from the caller, such as a harvest.
func (s *slicer) mayDeliver(call *flow.Event, effect effect) bool {
	takesInput := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Origin&(flow.FromInput|flow.FromResult) != 0 })
	return takesInput || call.Value != nil || s.Find(call, call.Target).Picked() || effect.amount.Has(analysis.IsOwnBalance)
}

// ignoresProceeds matches a swap that accepts any output, where the effect goes by how much of the named token went in.
func (s *slicer) ignoresProceeds(contract *named, swap *flow.Event, effect effect) bool {
	least := swap.Argument(protocol.LeastOutput)
	return swap.Known.Trades() && least != nil && least.Constant() &&
		!effect.amount.HasOp(flow.Result) && !effect.amount.HasOp(flow.Balance) && s.restsOnPayment(contract, effect.amount)
}

// buysAnyToken matches a swap along the caller's path, when nothing else in the trace looks at where that path ends.
func (s *slicer) buysAnyToken(swap *flow.Event, effect effect) bool {
	path := swap.Argument(protocol.Path)
	endsInToken := swap.Method == "swapExactTokensForTokens" || swap.Method == "swapTokensForExactTokens"
	if path == nil || !endsInToken || supplied.Plain(path).Op != flow.Param || effect.word == wordOrders {
		return false
	}
	return !slices.ContainsFunc(s.ValuesOf(flow.Part), func(element *flow.Value) bool {
		return len(element.Args) == 2 && supplied.Same(element.Args[0], path) && !element.Args[1].Is(0)
	})
}

// isGivenForNothing reports whether a sink's facts leave nothing that might vet the named contract or make up for the loss.
func isGivenForNothing(contract *named, effect effect, facts segment.Facts) bool {
	// To be named by one's own contract is no guard.
	vouchesForItself := facts.Has(givesOwner) && !facts.HasAny(segment.FactsOf(supplied.CallerTested, segment.GuardSourceMissing))
	unguarded := facts.Has(supplied.NoSignOfGuard) || vouchesForItself && !contract.Limits.MayVet()
	unvetted := unguarded && contract.Limits&supplied.Rated == 0 && !facts.Has(supplied.MayBeModule)
	isReal := (effect.word != wordMints || facts.Has(assetIsFixed)) && !facts.Has(contractPays)
	isLeftOver := effect.word == wordPays && facts.Has(supplied.OpenSweep)
	return unvetted && isReal && !isLeftOver && !facts.Has(onlySplits) && facts.Has(nothingElseCameIn) && facts.Has(paysOutsider)
}
