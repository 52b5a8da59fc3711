package delegatecall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// forwardsPayment reports whether a trace sends on the ether that it is paid. However it splits that among others,
// one that credits nobody with it is taken to keep none in a contract from which ether could never be taken out again.
func forwardsPayment(contract *analysis.Contract, trace *flow.Trace, creditsIt bool) bool {
	if slices.ContainsFunc(trace.Events, forwardsEther) {
		return true
	}
	var sent []*flow.Value
	for _, payment := range contract.Transfers(trace) {
		if payment.Token == nil && !payment.To.IsCaller() && len(sent) < segment.LookAhead {
			sent = append(sent, payment.Amount.Bare())
		}
	}
	return len(sent) > 0 && (paysPriceOn(trace, sent) || !creditsIt && !mayReleaseEther(contract))
}

// mayReleaseEther reports whether some function can send ether that did not come with its call, or might in code that is not at hand.
func mayReleaseEther(contract *analysis.Contract) bool {
	return !contract.Resolved.Deployable() || slices.ContainsFunc(contract.Changers(), func(trace *flow.Trace) bool {
		contract.Spend(len(trace.Events))
		return slices.ContainsFunc(trace.Events, func(event *flow.Event) bool {
			if event.Kind != flow.Call || event.Value == nil {
				return event.Kind == flow.Destroy
			}
			return !trace.Entry.Payable() || event.Value.Origin&flow.FromBalance != 0
		})
	})
}

// forwardsEther matches a call that takes the whole payment, or that pays a method such as WETH's deposit. A refund is neither.
func forwardsEther(event *flow.Event) bool {
	if event.Kind != flow.Call && event.Kind != flow.Create || event.Value == nil || event.Reverts {
		return false
	}
	return event.How == flow.Method || isMsgValue(event.Value)
}

// paysPriceOn reports whether the amounts sent hold the very sum that a trace compares msg.value with, or else both a part
// of that sum or of msg.value, and the rest.
func paysPriceOn(trace *flow.Trace, sent []*flow.Value) bool {
	var prices []*flow.Value
	for assumption := range trace.Final.Recent {
		if sides := assumption.Cond.Args; assumption.Cond.Op == flow.Less || assumption.Cond.Op == flow.Equal {
			if at := slices.IndexFunc(sides, isMsgValue); at >= 0 && !sides[1-at].Is(0) {
				prices = append(prices, sides[1-at])
			}
		}
	}
	isPrice := func(v *flow.Value) bool { return isMsgValue(v) || isAmong(prices, v) }
	return slices.ContainsFunc(sent, func(amount *flow.Value) bool {
		return isPrice(amount) || amount.Op == flow.Sub && isPrice(amount.Args[0]) && isAmong(sent, amount.Args[1])
	})
}

func isMsgValue(v *flow.Value) bool { return v.Bare().Op == flow.MsgValue }

func isAmong(values []*flow.Value, v *flow.Value) bool {
	return slices.ContainsFunc(values, func(other *flow.Value) bool { return supplied.Same(other, v) })
}
