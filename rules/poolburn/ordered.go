package poolburn

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// orderedDebit is what a token does to its pool when a contract that it trusts tells it to.
type orderedDebit struct {
	facts segment.Facts
	// amount holds the token's parameters that size the debit.
	amount uint64
}

var orderedDebits analysis.Summary[orderedDebit]

// sliceOrders finds calls by which a contract lends outsiders its right to have a token debit the pool.
func (s slicer) sliceOrders() {
	for _, call := range s.Trace.Events {
		if !s.mayOrderDebit(call) {
			continue
		}
		for _, ordered := range orderedDebits.Of(s.Contract, call, privilegedDebit) {
			if !ordered.facts.Empty() {
				s.sliceOrder(call, ordered)
			}
		}
	}
}

// mayOrderDebit matches a command, open to outsiders, to a contract that may be a token.
func (s slicer) mayOrderDebit(call *flow.Event) bool {
	if call.Kind != flow.Call || call.How != flow.Method || call.Reverts || call.Replayed || analysis.IsView(call) {
		return false
	}
	declared := call.Target.Type.Contract
	if declared == nil || call.Known.Effect != protocol.OtherEffect && call.Known.Effect != protocol.Burns {
		return false
	}
	isToken := declared.Member("transfer") != nil || len(declared.Lineage().Missing) > 0 && declared.Deployable()
	return isToken && !s.Contract.AuthorityAt(s.Trace, call.Given).Privileged()
}

func (s slicer) sliceOrder(call *flow.Event, ordered orderedDebit) {
	taken := debit{event: call, where: call.Where, account: call.Target, amount: call.Target}
	facts := ordered.facts
	for i, arg := range call.Arguments {
		if ordered.amount&(1<<i) != 0 {
			taken.amount = arg
			facts = facts.With(s.amountFacts(taken))
		}
	}
	if facts.Has(noTimer) { // the token has none, but the contract that gives the order may
		facts = facts.Replaced(segment.FactsOf(noTimer, timerSteps, timerRestarts), s.timerFacts(taken))
	}
	s.emit(taken, facts, nil)
}

var (
	removing   = market.TermsOf("burn destroy recycle deflate extract")
	poolsNamed = market.TermsOf("pair pool lp")
)

// unseenDebits finds calls such as `token.burnPair(amount)` ahead of a sync, where the token's code is not known.
func (s slicer) unseenDebits(syncs []*flow.Event) (found []debit) {
	for _, sync := range syncs {
		s.Contract.Spend(int(sync.Index))
		for _, call := range s.Trace.Events[:sync.Index] {
			amount := amountRemoved(call, sync.Target)
			if amount != nil && call.Precedes(sync) && len(orderedDebits.Of(s.Contract, call, privilegedDebit)) == 0 {
				found = append(found, debit{call, call.Where, sync.Target, amount, nil})
			}
		}
	}
	return found
}

// amountRemoved gives the amount of a call that is named as a removal of tokens and names the pool or is given it, or else nil.
func amountRemoved(call *flow.Event, pool *flow.Value) *flow.Value {
	if call.Kind != flow.Call || call.Reverts || call.Known != protocol.Unknown || !removing.In(call.Method) {
		return nil
	}
	isPool := func(v *flow.Value) bool { return v.Key == pool.Key }
	at := slices.IndexFunc(call.Arguments, func(v *flow.Value) bool { return v.Type.Kind == resolve.Integer })
	if at < 0 || !poolsNamed.In(call.Method) && !slices.ContainsFunc(call.Arguments, isPool) {
		return nil
	}
	return call.Arguments[at]
}

// privilegedDebit describes a function that takes tokens from a pool and syncs it. One that is open is reported where it stands.
func privilegedDebit(token *analysis.Contract, trace *flow.Trace) orderedDebit {
	s := slicer{&segment.Pass{Contract: token, Trace: trace}}
	syncs := s.syncs()
	for _, taken := range s.debits(syncs) {
		token.Spend(len(syncs))
		isSynced := slices.ContainsFunc(syncs, taken.isOf)
		if isSynced && token.AuthorityAt(trace, taken.event.Given).Privileged() {
			facts := segment.FactsOf(syncedAfter, knownPool).With(s.amountFacts(taken)).With(s.timerFacts(taken))
			facts.Remove(sizedByCaller) // the token's caller is trusted, and what counts is who sizes its order
			return orderedDebit{facts, taken.amount.Params}
		}
	}
	return orderedDebit{}
}
