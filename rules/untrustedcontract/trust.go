package untrustedcontract

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about what is taken on the named contract's word.
var (
	givesAmount    = segment.NewFact("answer-gives-amount", "The amount is worked out from the named contract's answer.")
	givesBalance   = segment.NewFact("balance-gives-amount", "The amount is worked out from a balance that the named token reports.")
	givesToken     = segment.NewFact("answer-gives-token", "The named contract says which token is moved.")
	givesOwner     = segment.NewFact("answer-admits-caller", "The caller is let in because the named contract names them.")
	givesConsent   = segment.NewFact("answer-lets-it-happen", "The named contract must answer yes to a question.")
	givesPrice     = segment.NewFact("answer-gives-price", "What the caller pays in a real asset is worked out from that answer.")
	givesLimit     = segment.NewFact("answer-gives-limit", "The amount must be no more than one that is worked out from that answer.")
	toldToPay      = segment.NewFact("told-to-pay", "The named contract is told to move or burn the amount, and is taken to have done so.")
	toldToPayPrice = segment.NewFact("told-to-pay-another-amount", "The named contract is told to move or burn some other amount.")
	toldSomething  = segment.NewFact("told-the-amount", "The named contract is given the amount in a call that is no transfer.")
	verifiesPermit = segment.NewFact("verifies-permit", "The named contract's permit is taken as the payer's consent.")
	unmatchedNFT   = segment.NewFact("collection-not-matched", "An NFT of the named collection is sent, by an id from a record of any.")
)

// trustIn says what an effect takes on the named contract's word, and gives the call that is believed, or nil.
func (s *slicer) trustIn(contract *named, effect effect) (believed *flow.Event, facts segment.Facts) {
	rely := func(call *flow.Event, fact segment.Fact) {
		if believed == nil {
			believed = call
		}
		facts.Add(fact)
	}
	token := effect.transfer.Token
	if effect.word == wordPulls {
		if permit := contract.permitBefore(effect); permit != nil && !supplied.Same(token, contract.Value) {
			rely(permit, verifiesPermit)
			return believed, facts
		}
	}
	if token != nil && supplied.Holds(token, contract.Value) { // what is paid is the fake itself
		if effect.transfer.NFT && effect.amount.Has(contract.isForeignRecord) && !effect.amount.Has(contract.isOwnRecord) {
			rely(effect.event, unmatchedNFT)
		}
		return believed, facts
	}
	if token != nil && effect.word != wordPulls && contract.answers(supplied.Whole(token)) {
		rely(supplied.Whole(token).Event, givesToken)
	}
	for _, v := range effect.amount {
		switch {
		case !contract.answers(v):
		case v.IsBalance() && effect.word != wordOrders:
			rely(v.Event, givesBalance)
		case !v.IsBalance():
			rely(v.Event, givesAmount)
		}
	}
	for _, call := range contract.calls {
		s.Contract.Spend(10)
		if analysis.OnlyReads(call) || !analysis.Together(call, effect.event) || effect.word == wordPulls {
			continue
		}
		switch sameAmount := s.IngredientsOfCall(call).Meet(effect.amount); {
		case collects(call) && sameAmount:
			rely(call, toldToPay)
		case collects(call) && s.isGoods(effect):
			rely(call, toldToPayPrice)
		case sameAmount && call.Known == protocol.Unknown && !isCallback(call):
			rely(call, toldSomething)
		}
	}
	if owner := contract.ownerAsked(effect.event); owner != nil {
		rely(owner, givesOwner)
	}
	if believed != nil || effect.word == wordPulls {
		return believed, facts
	}
	if asked := s.priceAsked(contract, effect); asked != nil && s.isGoods(effect) {
		rely(asked, givesPrice)
	} else if asked := s.limitAsked(contract, effect); asked != nil {
		rely(asked, givesLimit)
	} else if asked := s.consentAsked(contract, effect); asked != nil {
		rely(asked, givesConsent)
	}
	return believed, facts
}

// isCallback matches a call that hands the caller's own data back, as flash loans and swaps do.
func isCallback(call *flow.Event) bool {
	return slices.ContainsFunc(call.Arguments, func(arg *flow.Value) bool { return arg.Type.Kind == resolve.Bytes })
}

// isGoods reports whether an effect could be what a payment of some other amount buys:
// a fixed token, ether that the contract had, or a credit to an account.
func (s *slicer) isGoods(effect effect) bool {
	switch effect.word {
	case wordPays:
		if effect.transfer.Token == nil {
			return s.paysEtherFromStock()
		}
		return s.Find(effect.event, effect.transfer.Token).Source < supplied.Unknown
	case wordCredits: // an argument that is only stored may be a date or an id
		return effect.event.Target.KeyedByAccount() && supplied.Whole(effect.event.Value).Op != flow.Param
	}
	return effect.word != wordOrders
}

// isToldToPay reports whether the named contract is told to take tokens from someone.
func (n *named) isToldToPay() bool { return slices.ContainsFunc(n.calls, collects) }

// collects matches a call that takes tokens from someone, or burns them.
func collects(call *flow.Event) bool {
	payer := call.Argument(protocol.Payer)
	takes := call.Known.Effect == protocol.Moves && payer != nil && !payer.IsThis()
	return takes || call.Known.Effect == protocol.Burns
}

func (n *named) permitBefore(pull effect) *flow.Event {
	for _, call := range n.calls {
		if call.Known.Effect == protocol.Permits && call.Precedes(pull.event) && slices.ContainsFunc(call.Arguments, pull.isPayer) {
			return call
		}
	}
	return nil
}

func (e effect) isPayer(v *flow.Value) bool { return supplied.Holds(e.transfer.From, v) }
