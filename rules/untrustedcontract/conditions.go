package untrustedcontract

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// ownerAsked finds the call whose answer the caller must equal for event to run.
func (n *named) ownerAsked(event *flow.Event) *flow.Event {
	for assumption := range event.Given.Recent {
		if call := n.comparedWithCaller(assumption.Cond); call != nil && assumption.Holds {
			return call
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

// consentAsked finds a question whose answer must be yes, be some address, or show a holding, for a fixed asset to be paid or minted.
func (s *slicer) consentAsked(contract *named, effect effect) *flow.Event {
	if effect.word != wordPays && effect.word != wordMints || s.mayBePicked(effect.event, effect.transfer.Token) {
		return nil
	}
	for assumption := range effect.event.Given.Recent {
		if answer := affirmed(assumption); answer != nil && contract.answers(answer) && analysis.OnlyReads(answer.Event) {
			return answer.Event
		}
		if answer := s.valuationIn(contract, assumption.Cond); answer != nil {
			return answer
		}
	}
	return nil
}

// valuationIn finds the named contract's answer in a comparison of two records of the books, such as collateral and debt.
func (s *slicer) valuationIn(contract *named, cond *flow.Value) *flow.Event {
	if cond.Op != flow.Less || cond.Origin&flow.FromResult == 0 {
		return nil
	}
	isOfBooks := func(side *flow.Value) bool {
		return s.Ingredients(side).Has(func(v *flow.Value) bool { return isKeyedRecord(v) && contract.isForeignRecord(v) })
	}
	answer := contract.answerIn(s.Ingredients(cond))
	if answer == nil || answer.Result.IsBalance() || !isOfBooks(cond.Args[0]) || !isOfBooks(cond.Args[1]) {
		return nil
	}
	return answer
}

// affirmed gives the answer that an assumption wants to be true, to be a trusted address, or to show that an outsider holds something.
func affirmed(assumption *flow.Assumption) *flow.Value {
	cond := assumption.Cond
	if answer := supplied.Whole(cond); answer.Op == flow.Result && answer.Event.Known == protocol.Unknown && assumption.Holds {
		return answer
	}
	if larger, smaller := sidesOf(assumption); larger != nil && smaller.Influence&flow.FromCaller == 0 {
		if holder := analysis.BalanceHolder(larger); holder != nil && isOutsidersAccount(holder) {
			return larger.Bare()
		}
	}
	if cond.Op == flow.Equal && assumption.Holds {
		for i, side := range cond.Args {
			other := cond.Args[1-i]
			if side.Bare().Op == flow.Result && other.Type.IsAddress() && other.Influence&(flow.FromCaller|flow.FromResult) == 0 {
				return side.Bare()
			}
		}
	}
	return nil
}

// sidesOf reads an assumption that one number is at least another, or is not zero. It gives nil for any other.
func sidesOf(assumption *flow.Assumption) (larger, smaller *flow.Value) {
	if cond := assumption.Cond; cond.Op == flow.Equal && !assumption.Holds && cond.Args[1].Is(0) {
		return cond.Args[0], cond.Args[1]
	}
	smaller, larger = assumption.Order()
	return larger, smaller
}

// limitAsked finds the call whose answer is the most that an effect may give.
func (s *slicer) limitAsked(contract *named, effect effect) *flow.Event {
	if contract.isToldToPay() { // it is only asked whether the caller can pay
		return nil
	}
	for assumption := range s.Trace.Final.Recent {
		larger, smaller := sidesOf(assumption)
		if larger == nil || larger.Origin&flow.FromResult == 0 || smaller.Origin&flow.FromParam == 0 && smaller.Stored == nil {
			continue
		}
		answer := contract.answerIn(s.Gains(larger))
		if answer != nil && answer.Known.Answer != protocol.Allowance && s.Ingredients(smaller).Meet(effect.amount) {
			return answer
		}
	}
	return nil
}

// priceAsked finds the call whose answer sets what the caller pays for an effect, in ether or in a real token.
func (s *slicer) priceAsked(contract *named, effect effect) *flow.Event {
	for _, payment := range s.paymentsBeside(effect) {
		if !s.mayBePicked(payment.Event, payment.Token) {
			if answer := contract.answerIn(s.Ingredients(payment.Amount)); answer != nil {
				return answer
			}
		}
	}
	for assumption := range effect.event.Given.Recent {
		if cond := assumption.Cond; cond.Origin&flow.FromMsgValue != 0 && cond.Origin&flow.FromResult != 0 {
			return contract.answerIn(s.Ingredients(cond))
		}
	}
	return nil
}

// answerIn gives the call behind the first of the named contract's answers among ingredients, or nil.
func (n *named) answerIn(ingredients supplied.Ingredients) *flow.Event {
	for _, v := range ingredients {
		if n.answers(v) {
			return v.Event
		}
	}
	return nil
}
