package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var (
	wordUnspentPayout = segment.NewWord("unspent-payout")
	wordListPayout    = segment.NewWord("payout-over-list")
)

// Facts about a payout, and about what else its entry point does.
var (
	paysOnBooks    = segment.NewFact("pays-on-books", "The payout is a credit in the contract's own storage.")
	paysCaller     = segment.NewFact("pays-caller", "The payout goes to the caller.")
	maySpendAbroad = segment.NewFact("may-spend-elsewhere",
		"Another contract, or code that is missing, is called and may spend the claim.")
	recordIsOutside = segment.NewFact("record-is-outside", "What entitles the user is kept outside this contract's storage.")
	nothingSpends   = segment.NewFact("nothing-spends-it",
		"What is meant to spend the claim misses, or the user gives nothing and nothing out of sight is told of them.")
	creditBuysNothing = segment.NewFact("credit-buys-nothing",
		"No function that takes from the credited record pays or credits anything, so it is a debt, a lock or a tally.")
	tokenNamed = segment.NewFact("token-named-by-caller", "The caller names the token that is paid.")
)

// payout is a step that gives value to a user.
type payout struct {
	event             *flow.Event
	token, to, amount *flow.Value
}

func (s slicer) slicePayouts() {
	for _, paid := range s.payouts() {
		if paid.event.Kind == flow.Write && !s.isSpendable(paid.event) {
			continue
		}
		for _, term := range terms(paid.amount, 2) {
			isExchange := term.Origin&flow.FromInput != 0 && s.takesFromUser(paid)
			if term.Origin&flow.FromMsgValue != 0 || term.Is(0) || isExchange {
				continue
			}
			if claim := s.claimBehind(paid, term); claim.record != nil && (!claim.spent || claim.lateMark != nil) {
				s.sliceClaim(claim)
			}
		}
	}
}

func (s slicer) sliceClaim(c *claim) {
	word, facts := wordUnspentPayout, c.facts.With(s.surroundings(c))
	isOutside, mayBeSpent := c.record.Op != flow.Load, facts.Has(callerGives) || facts.Has(maySpendAbroad)
	isExchange := facts.Has(callerGives) && (facts.Has(amountFromInput) || facts.Has(amountFromHolding))
	switch {
	case isExchange, isOutside && mayBeSpent && c.lateMark == nil:
		return
	case c.lateMark != nil:
		word = wordListPayout
	}
	facts.AddIf(isOutside, recordIsOutside)
	missesRecord := c.miss != nil && facts.Has(amountFromRecord)
	facts.AddIf((!mayBeSpent || missesRecord) && !facts.Has(listRechecked), nothingSpends)
	s.pushOnlySink(word, facts, c.event)
	site, _ := segment.Meet(segment.OutsideLibraries(c.event.Where), c.term.Where)
	site, _ = segment.Meet(site, c.record.Where)
	s.Finish(site, func(e *segment.Explanation) { s.explainPayout(e, c, site) })
}

var payoutLists analysis.Cache[*flow.Trace, []payout]

func (s slicer) payouts() []payout { return payoutLists.Get(s.Contract, s.Trace, s.findPayouts) }

// findPayouts lists what the trace pays or credits to the caller, to an address that the caller gives, or to one in a record
// that they pick.
func (s slicer) findPayouts() (found []payout) {
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		gives := transfer.Effect == protocol.Mints || transfer.Effect == protocol.Moves && !isUser(transfer.From)
		if gives && isUser(transfer.To) && transfer.Amount != nil && !transfer.NFT && !transfer.Event.Replayed {
			found = append(found, payout{transfer.Event, transfer.Token, transfer.To, transfer.Amount})
		}
	}
	for _, event := range s.Trace.Events {
		if paid, ok := s.delegatedPayout(event); ok {
			found = append(found, paid)
		}
	}
	for _, credit := range s.Contract.Adjustments(s.Trace) {
		// A credit of an amount that the caller names is a deposit, a transfer or a debt, unless it is a request.
		isEarned := credit.Amount.Origin&flow.FromCaller == 0 && !credit.Amount.Is(1)
		isRecount := credit.Old.Stored != nil && credit.Old.Stored.Is(0) // the record has just been cleared
		if credit.Increase && isUser(credit.Account) && (isEarned || s.isRequest(credit)) && !isRecount && !credit.Write.Replayed {
			found = append(found, payout{credit.Write, nil, credit.Account, credit.Amount})
		}
	}
	return found
}

// isRequest matches a function that moves no funds and adds an amount which the caller names to a record of theirs, as a request
// to withdraw does.
func (s slicer) isRequest(credit analysis.Adjustment) bool {
	keys := credit.Write.Target.Args
	isOwnRecord := keys[len(keys)-1].IsCaller()
	return isOwnRecord && credit.Amount.Bare().Op == flow.Param && len(s.Contract.Transfers(s.Trace)) == 0 &&
		!s.Contract.Tests(s.Trace, credit.Write.Target.Slot)
}

// isSpendable reports whether a record is a balance and not a statistic: an imported token keeps it, or some entry point takes from it.
func (s slicer) isSpendable(credit *flow.Event) bool {
	return segment.InDependency(credit.Where) || len(s.spendersOf(credit.Target.Slot)) > 0
}

var spenderLists analysis.Cache[*flow.Slot, []*flow.Trace]

// spendersOf lists the entry points that take from a record, or clear it.
func (s slicer) spendersOf(slot *flow.Slot) []*flow.Trace {
	return spenderLists.Get(s.Contract, slot, func() []*flow.Trace { return s.findSpenders(slot) })
}

func (s slicer) findSpenders(slot *flow.Slot) (spenders []*flow.Trace) {
	for write := range s.Contract.Writes(slot) {
		word := segment.WriteWord(write.Event)
		if word == segment.WordWriteSubtract || word == segment.WordWriteZero && write.Value.Slot == slot {
			spenders = append(spenders, write.Trace)
		}
	}
	return slices.Compact(spenders)
}

var worthless analysis.Cache[*flow.Slot, bool]

// buysNothing reports whether every entry point that takes from a record gives nothing for it, as with a debt or a lock.
func (s slicer) buysNothing(credit *flow.Event) bool {
	gives := func(trace *flow.Trace) bool {
		s.Contract.Spend(len(trace.Events))
		handsOut := func(transfer analysis.Transfer) bool { return transfer.PaysOut() || transfer.Effect == protocol.Mints }
		credits := func(other analysis.Adjustment) bool { return other.Increase && other.Account != nil }
		isUnseen := func(event *flow.Event) bool { return isOrder(event) || event.Kind == flow.Missing }
		return slices.ContainsFunc(s.Contract.Transfers(trace), handsOut) || slices.ContainsFunc(s.Contract.Adjustments(trace), credits) ||
			slices.ContainsFunc(trace.Events, isUnseen)
	}
	slot := credit.Target.Slot
	return !segment.InDependency(credit.Where) &&
		worthless.Get(s.Contract, slot, func() bool { return !slices.ContainsFunc(s.spendersOf(slot), gives) })
}

func (s slicer) surroundings(c *claim) (facts segment.Facts) {
	paid := c.payout
	facts.AddIf(paid.event.Kind == flow.Write, paysOnBooks)
	facts.AddIf(paid.event.Kind == flow.Write && s.buysNothing(paid.event), creditBuysNothing)
	facts.AddIf(paid.to.IsCaller(), paysCaller)
	facts.AddIf(paid.token != nil && paid.token.Origin&flow.FromInput != 0, tokenNamed)
	facts.AddIf(c.justCameIn && c.lateMark == nil, amountJustCameIn) // an id that is listed twice needs no second call
	facts.AddIf(s.isRate(c), recordIsRate)
	facts.AddIf(s.takesFromUser(paid) || s.dependsOn(c.term, isGasPrice), callerGives)
	facts.AddIf(facts.Has(callerGives) && s.givesAnyAmount(c), givesAtWill)
	facts.AddIf(s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
	s.Contract.Spend(len(s.Trace.Events))
	otherMaySpend := func(event *flow.Event) bool {
		return event != paid.event && event != c.lateMark && (maySpend(event) || c.isOrderOnRecord(event) || s.mayChangeAnswer(c, event))
	}
	facts.AddIf(slices.ContainsFunc(s.Trace.Events, otherMaySpend), maySpendAbroad)
	facts.AddIf(slices.ContainsFunc(s.Values(), c.isToldOfClaim), maySpendAbroad)
	facts.AddIf(slices.ContainsFunc(c.tested, isMissingCollection), maySpendAbroad)
	facts.AddIf(s.Trace.MissingModifier, maySpendAbroad)
	return facts
}

// isGasPrice matches what makes a payout a refund of the ether that the caller spends on gas.
func isGasPrice(v *flow.Value) bool {
	return v.Op == flow.BlockEntropy && (v.Name == "gasprice" || v.Name == "basefee")
}

// isMissingCollection matches the answer of a set or bitmap whose source is missing, which the question may also change.
func isMissingCollection(read *flow.Value) bool {
	return read.Type.Kind == resolve.Unknown && isPersonal(read)
}

// isOrder matches a call that tells a contract to do something other than move tokens.
func isOrder(call *flow.Event) bool {
	return call.Kind == flow.Call && call.Method != "" && !analysis.IsView(call) && call.Known.Effect == protocol.OtherEffect
}

// isOrderOnRecord matches an order whose contract, or an id in which, is looked up under the user or their claim,
// as in `escrows[msg.sender].release()`. One that is told the amount only fetches the funds.
func (c *claim) isOrderOnRecord(order *flow.Event) bool {
	isAmount := func(arg *flow.Value) bool { return arg.Type.Kind == resolve.Integer && arg.Reads&c.term.Reads != 0 }
	isLookedUp := func(v *flow.Value) bool {
		return v.Bare().Op == flow.Load && isPersonal(v.Bare()) && v.Key != c.to.Key && !c.isSharedWithOthers(v.Bare())
	}
	return isOrder(order) && !slices.ContainsFunc(order.Arguments, isAmount) &&
		(isLookedUp(order.Target) || slices.ContainsFunc(order.Arguments, isLookedUp))
}

// isSharedWithOthers matches a record such as `pools[id]` beside a claim in `owed[id][user]`, which serves all the pool's users.
func (c *claim) isSharedWithOthers(load *flow.Value) bool {
	return c.record.Op == flow.Load && slices.ContainsFunc(c.record.Args, c.isPayee) && load.Params != 0 &&
		load.Params&^c.record.Params == 0 && load.Influence&flow.FromSender == 0 && load.Params&c.to.Params == 0
}

// mayChangeAnswer matches an order to a contract whose answer the trace has checked or pays by.
func (s slicer) mayChangeAnswer(c *claim, order *flow.Event) bool {
	return isOrder(order) && slices.ContainsFunc(s.ValuesOf(flow.Result), func(answer *flow.Value) bool {
		matters := answer.Uses&flow.Checked != 0 || slices.Contains(c.answers, answer)
		return answer.Event != order && matters && answer.Event.Target.Key == order.Target.Key
	})
}

// isToldOfClaim matches a call of a missing library, or a recursive one, that is given the caller's address or the struct
// that holds the claim, or that is called for no result and given the claim's record or id.
func (c *claim) isToldOfClaim(v *flow.Value) bool {
	namesClaim := func(arg *flow.Value) bool {
		arg = arg.Bare()
		isRecord := arg.Op == flow.Load && c.record.Op == flow.Load && arg.Slot.Overlaps(c.record.Slot)
		holdsRecord := isRecord && arg.Type.Kind != resolve.Integer
		return arg.IsCaller() || holdsRecord || v.Uses == 0 && (isRecord || arg.Params&c.record.Params != 0)
	}
	return v.Op == flow.Unknown && slices.ContainsFunc(v.Args, namesClaim)
}

// maySpend matches a step that is not followed and that is told whose claim is at stake.
func maySpend(event *flow.Event) bool {
	switch {
	case event.Reverts, event.Kind != flow.Call && event.Kind != flow.Missing:
		return false
	case event.Kind == flow.Missing, event.How == flow.Delegate:
		return true
	case analysis.IsView(event), event.Known.Effect != protocol.OtherEffect:
		return false
	}
	return slices.ContainsFunc(event.Arguments, func(arg *flow.Value) bool {
		isAmount := arg.Type.Kind == resolve.Integer && arg.Origin&flow.FromInput == 0
		return arg.Influence&flow.FromCaller != 0 && !isAmount
	})
}
