package untrustedcontract

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const remedy = "Check the address against a list, a factory or a stored value, or keep separate books for each address."

func (s *slicer) explain(e *segment.Explanation, contract *named, believed *flow.Event, effect effect, earnings payout) {
	// All that a function believes of one address is one flaw, with one fix.
	e.Flaw = segment.PlaceOf(segment.InOwnCodeOr(segment.OutsideLibraries(contract.calls[0].Where)))
	contract.ExplainSetter(e)
	e.Path(believed.Where, "calls "+believed.Method+" on a contract that a user names")
	e.Path(effect.event.Where, "relies on it")
	name, at := contract.Name(), segment.Quote(segment.InOwnCodeOr(segment.OutsideLibraries(effect.event.Where)))
	switch facts := s.SinkFacts(); {
	case facts.Has(earnsRealAsset):
		e.Step(earnings.Event.Where, "pays by that record, whatever address it is kept for")
		e.Conclude("Accept only listed tokens, or weigh each record by a rate that an admin sets for its token.",
			"`%s` can be any contract, and `%s` pays a fixed token by what `%s` records for it.", name, earnings.trace.Entry.Decl.Name, at)
	case facts.Has(givesPrice):
		e.Conclude(remedy, "`%s` can be any contract, and the answer of `%s` sets what the caller pays for `%s`.",
			name, believed.Method, at)
	case facts.Has(givesLimit):
		e.Conclude(remedy, "`%s` can be any contract, and the answer of `%s` limits the amount in `%s`.", name, believed.Method, at)
	case facts.Has(unmatchedNFT):
		e.Conclude("Take the collection from the listing.", "`%s` sends an NFT of `%s`, which is never matched to the listing.", at, name)
	case facts.Has(verifiesPermit):
		e.Conclude(remedy, "`%s` takes a permit as the payer's consent, but a user names `%s`, which decides who verifies it.", at, name)
	case facts.Has(givesToken):
		e.Conclude(remedy, "`%s` can be any contract, and its `%s` says which token `%s` moves.", name, believed.Method, at)
	case facts.Has(givesAmount) || facts.Has(givesBalance):
		e.Conclude(remedy, "`%s` can be any contract, and the answer of `%s` sets the amount in `%s`.", name, believed.Method, at)
	case facts.Has(toldToPay) || facts.Has(toldToPayPrice) || facts.Has(toldSomething):
		e.Conclude(remedy, "`%s` can be any contract, whose `%s` need not do anything, yet `%s` gives value for it.",
			name, believed.Method, at)
	case facts.Has(givesConsent):
		e.Conclude(remedy, "`%s` can be any contract, and the answer of its `%s` decides whether `%s` runs.", name, believed.Method, at)
	default:
		e.Conclude(remedy, "`%s` can be any contract, and its `%s` is trusted to say who may run `%s`.", name, believed.Method, at)
	}
}
