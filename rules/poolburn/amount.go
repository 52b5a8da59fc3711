package poolburn

import (
	"math"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about how much a pool loses.
var (
	sizedByCaller  = segment.NewFact("sized-by-caller", "The amount comes from what the caller passes or pays.")
	sizedByTrades  = segment.NewFact("sized-by-trades", "The amount comes from a total that users' own amounts add to.")
	sizedByPool    = segment.NewFact("sized-by-pool", "The amount comes from the pool's balance or reserves.")
	sizedByTime    = segment.NewFact("sized-by-time", "The amount grows with the time that has passed.")
	largePoolShare = segment.NewFact("large-pool-share", "With the rates set at deployment, the amount is over 1% of the pool's balance.")
)

func (s slicer) amountFacts(taken debit) (facts segment.Facts) {
	seen := map[*flow.Value]bool{}
	var visit func(v *flow.Value)
	visit = func(v *flow.Value) {
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		s.Contract.Spend(2)
		switch {
		case taken.isPoolBalance(v):
			facts.Add(sizedByPool)
		case v.Op == flow.Param, v.Op == flow.MsgValue, v.Op == flow.Calldata:
			facts.Add(sizedByCaller)
		case v.Op == flow.Timestamp, v.Op == flow.BlockNumber:
			facts.Add(sizedByTime)
		case v.Op == flow.Load && !v.KeyedByAccount():
			facts.AddIf(s.usersAddTo(v.Slot), sizedByTrades)
			visit(v.Stored)
		}
		for _, part := range v.Content() {
			visit(part)
		}
	}
	visit(taken.amount)
	const poolBalance, smallShare = 1e24, 0.0101
	facts.AddIf(facts.Has(sizedByPool) && s.estimate(taken.amount, taken, poolBalance, 10) > poolBalance*smallShare, largePoolShare)
	return facts
}

func (d debit) isPoolBalance(v *flow.Value) bool {
	if v.Op == flow.Load {
		return len(v.Args) == 1 && v.Args[0].Key == d.account.Key && (d.balance == nil || v.Slot == d.balance.Slot)
	}
	holder := analysis.BalanceHolder(v)
	return holder != nil && holder.Key == d.account.Key || v.Op == flow.Result && v.Event.Known.Answer == protocol.Reserves
}

// usersAddTo reports whether an outsider can raise the slot by an amount of their choice.
func (s slicer) usersAddTo(slot *flow.Slot) bool {
	for write := range s.Contract.Writes(slot) {
		adjustment, adjusts := analysis.AdjustmentOf(write.Event)
		raised := !adjusts || adjustment.Increase
		chosen := write.Event.Value.Origin&(flow.FromInput|flow.FromMsgValue) != 0
		if raised && chosen && !s.Contract.AuthorityAt(write.Trace, write.Event.Given).Privileged() {
			return true
		}
	}
	return false
}

// estimate works out v for a pool of some balance, with each setting as it is at deployment. It is NaN if that cannot be done.
func (s slicer) estimate(v *flow.Value, taken debit, balance float64, depth int) float64 {
	s.Contract.Spend(2)
	operand := func(i int) float64 { return s.estimate(v.Args[i], taken, balance, depth-1) }
	v = v.Bare()
	switch {
	case depth == 0:
	case taken.isPoolBalance(v):
		return balance
	case v.Op == flow.Number:
		return v.Number
	case v.Op == flow.Mul:
		return operand(0) * operand(1)
	case v.Op == flow.Div:
		return operand(0) / operand(1)
	case v.Op == flow.Choice: // a cap is usually the first arm, and the amount that it caps the second
		return operand(2)
	case v.Slot != nil:
		if initial := s.Contract.InitialValues(v.Slot); len(initial) > 0 && initial[len(initial)-1].Bare().Op == flow.Number {
			return initial[len(initial)-1].Bare().Number
		}
	}
	return math.NaN()
}
