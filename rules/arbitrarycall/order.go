package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

var byAnotherContract = segment.NewFact("made-by-another-contract", "A contract of the project takes the step on this one's orders.")

// orders are the calls and pulls that other contracts make when this one asks them to.
type orders struct {
	calls []freeCall
	pulls []orderedPull
}

// orderedPull is a pull, with what is known of it in the contract that makes it.
type orderedPull struct {
	analysis.Transfer
	facts segment.Facts
}

// sliceOrder follows a call that hands an outsider's arguments to a contract which trusts this one.
func (s *slicer) sliceOrder(call *flow.Event) {
	if !slices.ContainsFunc(call.Arguments, mayCarryOrder) {
		return
	}
	mayBeRelayed := analysis.CallbackOf(s.Trace.Entry) != analysis.NoCallback
	if !mayBeRelayed && !s.OpenAt(call) {
		return
	}
	given := s.ordersOf(call)
	for _, pull := range given.pulls {
		s.slicePull(pull.Transfer, pull.facts)
	}
	for _, ordered := range given.calls {
		s.sliceCall(ordered)
	}
}

// mayBeOrder matches a call of another contract's method that changes state, and that is no transfer or approval.
func mayBeOrder(call *flow.Event) bool {
	isTokenMethod := len(call.Known.Params) > 0 && call.Known.Effect >= protocol.Moves && call.Known.Effect <= protocol.Permits
	isCommand := call.Kind == flow.Call && call.How == flow.Method && !analysis.OnlyReads(call)
	return isCommand && !isTokenMethod && !call.Reverts && !call.Replayed
}

// mayCarryOrder matches an address, or bytes, a struct or an array that may hold one, that the code does not fix.
func mayCarryOrder(v *flow.Value) bool {
	return v.Origin&flow.FromInput != 0 && (supplied.MayBeAddress(v) || v.Type.Reference())
}

// ordersOf says what a call has another contract do, going by a well-known method or else by that contract's code.
func (s *slicer) ordersOf(call *flow.Event) (given orders) {
	if pull, delegated := supplied.DelegatedPullOf(call); delegated {
		var facts segment.Facts
		facts.AddIf(pull.BySignature, payerPermits)
		return orders{pulls: []orderedPull{{pull.Transfer, facts}}}
	}
	if pull, proxied := supplied.ProxiedPull(call); proxied {
		return orders{pulls: []orderedPull{{pull, segment.FactsOf(byAnotherContract)}}}
	}
	if ordered, isWallets := walletCall(call); isWallets {
		return orders{calls: []freeCall{ordered}}
	}
	for _, service := range slices.Concat(services.Of(s.Contract, call, servicesOf)...) {
		switch party, data := service.party.in(call), service.data.in(call); {
		case party == nil:
		case service.isPull:
			given.pulls = append(given.pulls, orderedPull{analysis.Transfer{
				Event: call, Effect: protocol.Moves, From: party,
				Token: service.token.in(call), To: service.payee.in(call), Amount: service.amount.in(call),
			}, service.facts.With(segment.FactsOf(byAnotherContract))})
		case data != nil:
			ordered := freeCall{event: call, target: party, head: headOf(data), ordered: true, holdings: service.facts}
			given.calls = append(given.calls, ordered)
		}
	}
	return given
}
