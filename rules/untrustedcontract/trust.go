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
		switch sameAmount := s.Ingredients(call.Arguments...).Meet(effect.amount); {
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
	if asked := s.consentAsked(contract, effect); asked != nil && believed == nil {
		rely(asked, givesConsent)
	}
	return believed, facts
}

// isCallback matches a call that hands the caller's own data back, as flash loans and swaps do.
func isCallback(call *flow.Event) bool {
	return slices.ContainsFunc(call.Arguments, func(arg *flow.Value) bool { return arg.Type.Kind == resolve.Bytes })
}

// isGoods reports whether an effect could be what a payment of some other amount buys: a fixed token, or a credit.
func (s *slicer) isGoods(effect effect) bool {
	if effect.word == wordPays {
		return effect.transfer.Token != nil && s.Find(effect.event, effect.transfer.Token).Source < supplied.Unknown
	}
	return effect.word != wordOrders
}

// isMeasured reports whether an effect gives only what the contract has gained of a real asset, or of the one that it gives.
func (n *named) isMeasured(effect effect) bool {
	return effect.amount.Measured(func(balance *flow.Value) bool {
		return !n.answers(balance) || supplied.Same(balance.Event.Target, effect.transfer.Token)
	})
}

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

// ownerAsked finds the call whose answer the caller must equal for event to run.
func (n *named) ownerAsked(event *flow.Event) *flow.Event {
	for assumption := range event.Given.Recent {
		if call := n.comparedWithCaller(assumption.Cond); call != nil && assumption.Holds {
			return call
		}
	}
	return nil
}

// consentAsked finds a question whose answer must be yes for a fixed asset to be paid or minted.
func (s *slicer) consentAsked(contract *named, effect effect) *flow.Event {
	if effect.word != wordPays && effect.word != wordMints || s.Find(effect.event, effect.transfer.Token).Picked() {
		return nil
	}
	for assumption := range effect.event.Given.Recent {
		answer := supplied.Whole(assumption.Cond)
		if assumption.Holds && contract.answers(answer) && answer.Event.Known == protocol.Unknown && analysis.OnlyReads(answer.Event) {
			return answer.Event
		}
	}
	return nil
}

func (n *named) comparedWithCaller(cond *flow.Value) *flow.Event {
	tests := []*flow.Value{cond}
	if cond.Op == flow.Or {
		tests = cond.Args
	}
	for _, test := range tests {
		for i, side := range test.Args {
			if test.Op == flow.Equal && n.answers(supplied.Whole(side)) && test.Args[1-i].IsCaller() {
				return supplied.Whole(side).Event
			}
		}
	}
	return nil
}

func (n *named) isOwnRecord(v *flow.Value) bool {
	return v.Op == flow.Load && (n.names(v.Args...) || n.isStoredWith(v) || slices.ContainsFunc(v.Args, n.goesInto))
}

// goesInto reports whether a key is worked out from the parameter that holds the address, in a way that was not followed.
func (n *named) goesInto(key *flow.Value) bool {
	param := supplied.Whole(n.Value)
	holdsOnlyAddresses := param.Type.IsAddress() || param.Type.Kind == resolve.Array && param.Type.Element().IsAddress()
	return param.Op == flow.Param && holdsOnlyAddresses && key.Params&param.Params != 0
}

func (n *named) isForeignRecord(v *flow.Value) bool { return v.Op == flow.Load && !n.isOwnRecord(v) }

// isStoredWith reports whether a place has the keys of the record that holds the named address, as a listing's fields have.
func (n *named) isStoredWith(place *flow.Value) bool {
	record := supplied.Whole(n.Value)
	if record.Op != flow.Load || len(record.Args) == 0 {
		return false
	}
	return !slices.ContainsFunc(record.Args, func(key *flow.Value) bool { return !supplied.AnyHolds(place.Args, key) })
}
