package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// OpenSweep is the fact of a contract for which AnyoneCanSweep holds.
var OpenSweep = segment.NewFact("anyone-can-sweep", "Some function gives anyone the contract's whole balance of any token, as routers do.")

var sweepable analysis.Cache[struct{}, bool]

// AnyoneCanSweep reports whether the contract is built to keep no tokens: whatever is left in it goes to the next who asks.
func (p Pass) AnyoneCanSweep() bool {
	return sweepable.Get(p.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(p.Contract.Changers(), func(trace *flow.Trace) bool {
			return slices.ContainsFunc(p.Contract.Transfers(trace), p.On(trace).isOpenSweep)
		})
	})
}

func (p Pass) isOpenSweep(payout analysis.Transfer) bool {
	p.Contract.Spend(2)
	if !payout.PaysOut() || payout.Token == nil || payout.Amount == nil || !isWholeBalance(payout.Amount) {
		return false
	}
	event := payout.Event
	if p.Contract.AuthorityAt(p.Trace, event.Given) != analysis.Anyone || p.Trace.MissingGuardBefore(event.Index) {
		return false
	}
	token, payee := p.Find(event, payout.Token), p.Find(event, payout.To)
	isAnyToken := token.Source == Argument && !token.Limits.MayVet() && token.Limits&Rated == 0
	return isAnyToken && (payee.Source == Caller || payee.Source == Argument && payee.Free())
}

// isWholeBalance also matches a helper that gives the contract's balance of either ether or a token.
func isWholeBalance(amount *flow.Value) bool {
	if amount = Plain(amount); amount.Op == flow.Choice {
		return analysis.IsOwnBalance(amount.Args[1]) && analysis.IsOwnBalance(amount.Args[2])
	}
	return analysis.IsOwnBalance(amount)
}
