package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// walletCall reads the methods by which a module has a Safe, or an ERC-7579 account, make a call.
func walletCall(call *flow.Event) (freeCall, bool) {
	var target, data *flow.Value
	switch args := call.Arguments; {
	case len(args) == 4 && (call.Method == "execTransactionFromModule" || call.Method == "execTransactionFromModuleReturnData"):
		target, data = args[0], args[2]
	case len(args) == 2 && call.Method == "executeFromExecutor" && supplied.Whole(args[1]).Op == flow.Param:
		target, data = args[1], args[1] // the two are packed together
	default:
		return freeCall{}, false
	}
	return freeCall{
		event: call, target: target, head: headOf(data), ordered: true, holdings: segment.FactsOf(supplied.HoldsFunds, supplied.HasAdmin),
	}, true
}

// walletConsent says what shows that the contract which is ordered to make a call, if the caller picks it, has agreed.
func (s *slicer) walletConsent(order *flow.Event) supplied.Limits {
	wallet := s.Find(order, order.Target)
	switch {
	case wallet.Source == supplied.Caller:
		return supplied.IsCaller
	case !wallet.Picked():
		return 0
	case wallet.Limits&(supplied.IsCaller|supplied.Consented) != 0:
		return supplied.IsCaller
	}
	isAsked := slices.ContainsFunc(slices.Collect(s.Beside(order)), func(call *flow.Event) bool {
		return call.Kind == flow.Call && analysis.OnlyReads(call) && !call.Result.IsBalance() && supplied.Same(call.Target, order.Target)
	})
	if isAsked || (wallet.Limits &^ supplied.Listed).MayVet() {
		return supplied.Sometimes
	}
	return 0
}
