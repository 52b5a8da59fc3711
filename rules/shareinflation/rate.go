package shareinflation

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// issuesAtStoredRate lists the issues that divide a payment by a stored rate which anyone can raise, and the more so the smaller
// the supply is. The liquidity index of Aave and its forks is such a rate, since the fee of a flash loan is spread over the supply.
func issuesAtStoredRate(c *analysis.Contract, trace *flow.Trace, candidates []issue) (found []issue) {
	// The rate may be read afresh, or be brought up to date first, so any stored number in it may be the one.
	consider := func(candidate issue, rate *flow.Value) {
		isRaised := func(v *flow.Value) bool {
			if v.Op == flow.Load {
				candidate.gift = giftTo(c, v.Slot, candidate)
			}
			return candidate.gift != nil
		}
		if market.MadeOfFrom(c, rate, flow.FromState, isRaised) {
			found = append(found, candidate)
		}
	}
	for _, candidate := range candidates {
		candidate.division = divisionOfPayment(c, candidate.shares, flow.Load)
		if candidate.division != nil && creditsUser(c, trace, candidate) {
			consider(candidate, candidate.division.Args[1])
		}
	}
	for _, call := range trace.Events {
		if amount, index := scaledMint(call); amount != nil {
			consider(issue{event: call, shares: amount, token: call.Target}, index)
		}
	}
	return found
}

// divisionOfPayment finds where an amount that the caller gives is divided by a stored number or an answer, as divisor says.
func divisionOfPayment(c *analysis.Contract, shares *flow.Value, divisor flow.Op) (division *flow.Value) {
	market.MadeOfFrom(c, shares, flow.FromCaller, func(v *flow.Value) bool {
		if v.Op == flow.Div && v.Args[1].Bare().Op == divisor && isGiven(v.Args[0]) {
			division = v
		}
		return division != nil
	})
	return division
}

// scaledMint matches `mint(account, amount, index)`, where the token divides by the index itself. The payer may come first.
func scaledMint(call *flow.Event) (amount, index *flow.Value) {
	count := len(call.Arguments)
	isMint := call.Kind == flow.Call && call.Method == "mint" && !call.Reverts && !call.Replayed
	if !isMint || count < 3 || !call.Arguments[0].Type.IsAddress() {
		return nil, nil
	}
	amount, index = call.Arguments[count-2], call.Arguments[count-1]
	if !isGiven(amount) || index.Origin&flow.FromState == 0 || index.Type.IsAddress() {
		return nil, nil
	}
	return amount, index
}

func isGiven(amount *flow.Value) bool { return amount.Origin&(flow.FromInput|flow.FromMsgValue) != 0 }

// giftQuestion is all that the answer of giftTo depends on.
type giftQuestion struct {
	rate, supply, token *flow.Slot
	tokenDivides        bool
}

var gifts analysis.Cache[giftQuestion, *flow.Value]

// giftTo gives the division of a payment or a balance by the supply with which an open function makes a new rate, or nil.
func giftTo(c *analysis.Contract, rate *flow.Slot, issued issue) *flow.Value {
	question := giftQuestion{rate: rate, supply: issued.slot, tokenDivides: issued.division == nil}
	if issued.token != nil {
		question.token = issued.token.Bare().Slot
	}
	return gifts.Get(c, question, func() *flow.Value { return findGift(c, rate, issued) })
}

func findGift(c *analysis.Contract, rate *flow.Slot, issued issue) (gift *flow.Value) {
	isSupply := func(v *flow.Value) bool {
		if issued.slot != nil {
			return v.Op == flow.Load && v.Slot == issued.slot
		}
		if v.Op != flow.Result || v.Event.Known.Answer != protocol.Supply {
			return false
		}
		// A lending pool has a token for each reserve, and passes its address around in memory.
		return issued.division == nil || v.Event.Target.Bare().Slot == issued.token.Bare().Slot
	}
	for write := range c.Writes(rate) {
		mayHaveSupply := issued.slot == nil || write.Event.Value.Reads&issued.supplyReads() != 0
		if write.Value.Slot != rate || write.Event.Value.Constant() || !mayHaveSupply || c.AuthorityAt(write.Trace, write.Event.Given).Privileged() {
			continue
		}
		grows, shrinks := changesSupply(c, issued, write.Trace)
		isPaidFor := !grows && !shrinks && market.TakesPayment(c, write.Trace)
		spreadsGift := func(v *flow.Value) bool {
			if v.Op != flow.Div || v.Args[1].Constant() {
				return false
			}
			isGift := isPaidFor && isGiven(v.Args[0]) || market.HasFactor(v.Args[0], isBalanceSum)
			if isGift && market.MadeOf(c, v.Args[1], isSupply) && !hasVirtualShares(c, v.Args[1], isSupply) {
				gift = v
			}
			return gift != nil
		}
		origins := flow.FromThis // of the contract's balance
		if isPaidFor {
			origins |= flow.FromCaller
		}
		if market.MadeOfFrom(c, write.Event.Value, origins, spreadsGift) {
			return gift
		}
	}
	return nil
}

func isBalanceSum(v *flow.Value) bool { return addsUpBalance(v, mostSummands) }

// hasVirtualShares matches the supply plus a number that users have no say in.
func hasVirtualShares(c *analysis.Contract, sum *flow.Value, isSupply func(*flow.Value) bool) bool {
	pads := func(supply, extra *flow.Value) bool { return isSetting(c, extra) && isSupply(firstTerm(supply)) }
	sum = sum.Bare()
	return sum.Op == flow.Add && (pads(sum.Args[0], sum.Args[1]) || pads(sum.Args[1], sum.Args[0]))
}
