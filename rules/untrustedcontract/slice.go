package untrustedcontract

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// mostNamed bounds the contracts that are followed in one trace.
const mostNamed = 8

var mayBeVetted = segment.NewFact("may-be-vetted", "The address is looked up, hashed, or shown to a contract that may refuse it.")

// named is a contract that an outsider names, with the calls made to it and to the contracts that it names in turn.
type named struct {
	supplied.Input
	calls []*flow.Event
}

func (s *slicer) slice() {
	if !s.StartsTransactions() {
		return
	}
	contracts := s.namedContracts()
	if len(contracts) == 0 || s.IsConduit() {
		return
	}
	effects := s.effects()
	for _, contract := range contracts {
		for _, effect := range effects {
			s.sliceEffect(contract, effect)
		}
	}
}

func (s *slicer) namedContracts() (contracts []*named) {
	for _, call := range s.Trace.Events {
		if call.Kind != flow.Call || call.Reverts || call.Replayed || call.Method == "" || !s.mayBeNamed(call) {
			continue
		}
		target, untrusted := s.FindUntrusted(call, call.Target)
		if !untrusted {
			continue
		}
		root := target.Root()
		at := slices.IndexFunc(contracts, func(known *named) bool { return supplied.Same(known.Value, root.Value) })
		switch {
		case at >= 0 && len(contracts[at].calls) < segment.LookAhead:
			contracts[at].calls = append(contracts[at].calls, call)
		case at < 0 && len(contracts) < mostNamed:
			contracts = append(contracts, &named{root, []*flow.Event{call}})
		}
	}
	return contracts
}

func (s *slicer) mayBeNamed(call *flow.Event) bool {
	if call.Target.Influence&(flow.FromInput|flow.FromSender) == 0 || call.Known.Effect == protocol.Notifies {
		return false
	}
	return !mayBeLibraryCall(call) && s.OpenAt(call)
}

// mayBeLibraryCall matches an unknown method of a struct's field whose type is missing and is not named like an interface.
// It may as well be a library's function on a number.
func mayBeLibraryCall(call *flow.Event) bool {
	typ := call.Target.Type
	isField := call.Target.Op == flow.Part && call.Target.Name != ""
	isUnknownMethod := call.How == flow.Method && call.Known == protocol.Unknown
	return isField && isUnknownMethod && typ.Kind == resolve.Unknown && !typ.NamedAsInterface()
}

// answers reports whether v is what the named contract returned.
func (n *named) answers(v *flow.Value) bool {
	return v.Op == flow.Result && slices.Contains(n.calls, v.Event)
}

// names reports whether the named contract is among values, or gave one of them.
func (n *named) names(values ...*flow.Value) bool {
	return slices.ContainsFunc(values, func(v *flow.Value) bool {
		return v != nil && (supplied.Holds(v, n.Value) || n.answers(supplied.Whole(v)))
	})
}

func (s *slicer) sliceEffect(contract *named, effect effect) {
	believed, trust := s.trustIn(contract, effect)
	if believed == nil || !s.OpenAt(effect.event) {
		return
	}
	// The address may be confined on the way to this effect alone, as where ether is paid only if the token is a marker for it.
	isZeroForFake := len(effect.amounts) == 1 && effect.amounts[0] != nil && s.ZeroUnlessConfined(effect.amounts[0], contract.Value)
	isConfined := isZeroForFake || !s.Find(effect.event, contract.Value).Untrusted()
	if isConfined || s.paidFor(contract, effect) {
		return
	}
	var earnings payout
	if s.keptApart(contract, effect) {
		var earns bool
		if effect.word == wordCredits && trust.HasAny(segment.FactsOf(toldToPay, givesBalance)) {
			earnings, earns = s.earningsOf(contract, effect)
		}
		if !earns {
			return
		}
		trust.Add(earnsRealAsset)
	}
	contract = &named{s.WithCalleesRead(effect.event, contract.Input), contract.calls}
	if !contract.Untrusted() {
		return
	}
	if contract.Limits&supplied.Rated != 0 && s.ratesOnlyDeduct(contract, effect) {
		contract.Limits &^= supplied.Rated
	}
	trust.AddIf(contract.Limits&^supplied.Denied != 0, mayBeVetted)
	// Whoever writes the contract can also enter it in such a list, or get a balance in it.
	contract.Limits &^= supplied.OpenList | supplied.Consented
	facts := s.BeginWith(effect.event, contract.Input).With(trust).With(s.worth(contract, effect))
	facts.AddIf(s.CanSkipCheck(effect.event, contract.Input), supplied.CheckIsSkippable)
	facts.AddIf(isGivenForNothing(contract, effect, facts), givesForNothing)
	s.PushSink(effect.word, facts, effect.event.Where)
	site := segment.OutsideLibraries(believed.Where)
	s.Finish(site, func(e *segment.Explanation) { s.explain(e, contract, believed, effect, earnings) })
}
