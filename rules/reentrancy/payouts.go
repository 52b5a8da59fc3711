package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// payoutFacts says what the function gives on the paths through the call, and so what running it twice could gain.
func (w *window) payoutFacts() (facts segment.Facts) {
	for _, changes := range [...][]change{w.made, w.pending} {
		for _, made := range changes {
			switch {
			case !made.givesValue(), made.wrapsEther(), w.isTally(made):
			case w.isCallersPayment(made):
				facts.Add(passesPaymentOn)
			case w.movesOneNFT(made):
				facts.Add(givesOneNFT)
			case w.isInCalleeToken(made):
				facts.Add(paysCalleeToken)
			default:
				return segment.FactsOf(paysOut)
			}
		}
	}
	if w.calleeGives() || w.foreign && slices.ContainsFunc(w.Transfers(w.trace), w.movesFundsOfAnother) {
		return segment.FactsOf(paysOut)
	}
	return facts
}

// drains reports whether each run takes an asset out of the protocol, and costs the caller nothing.
func (w *window) drains() bool {
	if !w.foreign || !w.payouts.Has(paysOut) {
		return false
	}
	dealings := profileOf(w.Contract, w.trace).dealings
	return dealings.Has(paysForNothing) || w.calleeGives() && !dealings.Has(needsPayment)
}

// calleeGives reports whether the call has another contract pay a user, or mint to one, by a method of its own.
func (w *window) calleeGives() bool {
	if !w.foreign || w.call.Known != protocol.Unknown {
		return false
	}
	return w.calleePays || mintingName().MatchString(w.call.Method) && (w.relayed || mintsNFT(w.call))
}

// movesFundsOfAnother matches a transfer, on a path through the call, out of an account that is neither the caller's nor ours.
func (w *window) movesFundsOfAnother(transfer analysis.Transfer) bool {
	isOnPath := transfer.Event == w.call || analysis.Together(transfer.Event, w.call)
	return isOnPath && transfer.Pulls() && !transfer.ToContract() && !transfer.From.IsCaller()
}

// ownPayout gives what the call itself pays out of the contract's holdings.
func (w *window) ownPayout() (payout change, ok bool) {
	at := slices.IndexFunc(w.made, func(made change) bool { return made.event == w.call && made.home == inHoldings })
	if at < 0 || w.made[at].amount == nil {
		return payout, false
	}
	return w.made[at], true
}

// isTally matches a rise in an account's number that only counts against it, as what it has used of a limit does.
// A mint is none: it calls the receiver's hook, or raises a total by as much.
func (w *window) isTally(credit change) bool {
	if credit.home != inStorage || !w.foreign || w.call.Known.Effect == protocol.Notifies {
		return false
	}
	function := profileOf(w.Contract, w.trace)
	raisesTotal := func(made change) bool {
		return made.home == inStorage && len(made.keys()) == 0 && made.amount != nil && made.amount.Key == credit.amount.Key
	}
	w.Spend(len(function.changes))
	return !slices.ContainsFunc(function.changes, raisesTotal) && function.isCost(credit)
}

// onlyKeepsRecords reports whether running the function twice does nothing outside the contract that its caller could not do.
func (w *window) onlyKeepsRecords() bool {
	givesSomething := !w.payouts.Without(segment.FactsOf(passesPaymentOn)).Empty() || w.call.Known.Effect == protocol.Notifies
	if givesSomething || w.relayed || deliversMessage(w.call) || !chosenByUser(w.Contract, w.call.Target, w.call) {
		return false
	}
	actsOutside := func(event *flow.Event) bool {
		instructs := event.Kind == flow.Call && changesItsTarget(event) && event.Target.Key != w.call.Target.Key
		runsOtherCode := event.Kind == flow.Create || event.Kind == flow.Missing || event.Kind == flow.Call && event.How == flow.Delegate
		return instructs || runsOtherCode
	}
	// A number that the caller gives may be a claim, as the size of a stake is.
	storesClaim := func(made change) bool {
		return made.overwrites() && made.event.Value.Origin&(flow.FromInput|flow.FromMsgValue) != 0 && !made.event.Value.Type.IsAddress()
	}
	w.Spend(len(w.before) + len(w.after))
	return !slices.ContainsFunc(w.made, storesClaim) && !slices.ContainsFunc(w.pending, storesClaim) &&
		!slices.ContainsFunc(w.before, actsOutside) && !slices.ContainsFunc(w.after, actsOutside)
}

// deliversMessage matches a call that hands bytes to a third party, or has one mint. Made in the contract's name, it may be
// worth something by itself.
func deliversMessage(call *flow.Event) bool {
	switch {
	case call.Target.IsCaller() || call.Known.Effect == protocol.Moves:
		return false
	case call.Method == "":
		return !callsPayee(call) || steeredByCaller(call) || slices.ContainsFunc(call.Args, isPayload)
	}
	return slices.ContainsFunc(call.Arguments, isPayload) || mintingName().MatchString(call.Method)
}

func isPayload(v *flow.Value) bool { return v.Type.Kind == resolve.Bytes && !v.Constant() }

// hasGiven reports whether something has been paid, minted or credited by the time that the callee's code runs.
func (w *window) hasGiven() bool {
	return w.relayed || w.call.Known.Effect == protocol.Notifies || slices.ContainsFunc(w.made, change.givesValue)
}

func (c change) paysFromHoldings() bool { return c.home == inHoldings && c.direction == down }

// givesValue matches a payment, a mint, and a credit in the contract's own books.
func (c change) givesValue() bool {
	switch c.home {
	case inHoldings:
		return c.direction == down
	case elsewhere:
		return c.direction == up
	}
	return c.direction == up && c.amount != nil && len(c.keys()) > 0
}

// movesOneNFT matches handing over an ERC-721 token, unless a nested run would pick another.
func (w *window) movesOneNFT(payout change) bool {
	return payout.isOneNFT && payout.isToken() && payout.amount != nil && !w.restsOnEarlyWrite(payout.amount)
}

func (w *window) isInCalleeToken(payout change) bool {
	if payout.home == inStorage {
		return w.belongsToCallee(payout.keys())
	}
	return !w.relayed && payout.contract != nil && payout.contract.Key == w.call.Target.Key
}
