package delegatecall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a function that reads msg.value, where a payable batch can call it.
var (
	valueIsCredited = segment.NewFact("value-is-credited", "The ether that was sent goes into storage.")
	valueIsAPrice   = segment.NewFact("value-meets-a-price", "A check holds the ether that was sent against an amount other than zero.")
	valueIsPassedOn = segment.NewFact("value-is-passed-on", "The ether that was sent, or its amount, goes to another account.")
	paysOwnBalance  = segment.NewFact("pays-own-balance",
		"The function passes on the contract's real balance, which a second call finds empty.")
	valueIsForwarded = segment.NewFact("value-is-forwarded",
		"The function sends the ether on, and no function keeps any, so a second call finds none.")
	senderIsOwn      = segment.NewFact("sender-is-not-forwarded", "The call is made only if the caller is the sender.")
	valueIsForAdmins = segment.NewFact("value-is-for-admins", "Only a privileged caller can run the function.")
)

// spender is a payable function that relies on msg.value.
type spender struct {
	function *resolve.Function
	facts    segment.Facts
	place    segment.Place
}

var moduleSpenders analysis.Summary[[]spender]

// pushWorstSpender shows one function that the call can run, so that harmless ones cannot outvote it.
func (s *slicer) pushWorstSpender(call *flow.Event, spenders []spender) {
	spenders = filter.Where(spenders, func(one spender) bool {
		name := one.function.Decl.Name
		return name != s.Trace.Entry.Decl.Name && (call.Method == "" || name == call.Method)
	})
	if len(spenders) > 0 {
		worst := slices.MaxFunc(spenders, func(a, b spender) int { return danger(a.facts) - danger(b.facts) })
		s.markAbusable(danger(worst.facts) > 0)
		s.Tokens = append(s.Tokens, segment.Token{Word: wordSpendsPaid, Facts: worst.facts, Place: worst.place})
	}
}

// locksOut reports whether a function of this contract refuses to run under a flag that the batch holds up.
func (s *slicer) locksOut(batch *flow.Event, one spender) bool {
	trace := s.Contract.Trace(one.function)
	return slices.ContainsFunc(s.Contract.LocksAround(s.Trace, batch), func(held analysis.Lock) bool {
		for assumption := range trace.Final.Recent {
			if flag := analysis.UnsetMark(assumption); flag != nil && flag.Slot == held.Slot && !held.Set.Value.Is(0) {
				return true
			}
		}
		return held.Checked && s.Contract.IsLock(trace, held.Slot)
	})
}

// danger ranks what a second use of one payment gains: nothing, perhaps something, or a credit or a purchase.
func danger(facts segment.Facts) int {
	switch {
	case facts.Has(valueIsForAdmins), facts.Has(valueIsForwarded), facts.Has(paysOwnBalance) && !facts.Has(valueIsCredited):
		return 0
	case facts.Has(valueIsCredited), facts.Has(valueIsAPrice):
		return 2
	}
	return 1
}

func spendersOf(contract *analysis.Contract) (spenders []spender) {
	keepsEther := false
	for _, trace := range contract.Changers() {
		if !trace.Entry.Payable() {
			continue
		}
		if facts, reading := spendingFacts(contract, trace); reading != nil {
			keepsEther = keepsEther || !facts.Has(valueIsForwarded) && (facts.Has(valueIsCredited) || facts.Has(valueIsAPrice))
			spenders = append(spenders, spender{trace.Entry, facts, segment.PlaceOf(reading.Where)})
		}
	}
	if keepsEther { // a second call can then forward what others have paid in
		for i := range spenders {
			spenders[i].facts.Remove(valueIsForwarded)
		}
	}
	return spenders
}

// spendingFacts also gives a reading of msg.value that the trace relies on, or nil if it only tests it for zero.
func spendingFacts(contract *analysis.Contract, trace *flow.Trace) (facts segment.Facts, reading *flow.Value) {
	contract.Spend(len(trace.Values))
	trace.FindUses()
	for _, v := range trace.Values {
		var found segment.Facts
		switch v.Op {
		case flow.MsgValue:
			found.AddIf(v.Uses&flow.Stored != 0, valueIsCredited)
			found.AddIf(v.Uses&(flow.Paid|flow.Passed) != 0, valueIsPassedOn)
		case flow.Less, flow.Equal:
			testsForZero := v.Args[0].Is(0) || v.Args[1].Is(0)
			found.AddIf(v.Origin&flow.FromMsgValue != 0 && v.Uses&flow.Checked != 0 && !testsForZero, valueIsAPrice)
		case flow.Balance:
			facts.AddIf(v.Uses&flow.Paid != 0 && analysis.BalanceHolder(v).IsThis(), paysOwnBalance)
		}
		if !found.Empty() {
			facts, reading = facts.With(found), v
		}
	}
	facts.AddIf(reading != nil && forwardsPayment(contract, trace, facts.Has(valueIsCredited)), valueIsForwarded)
	facts.AddIf(reading != nil && contract.AuthorityAt(trace, trace.Final).Privileged(), valueIsForAdmins)
	return facts, reading
}
