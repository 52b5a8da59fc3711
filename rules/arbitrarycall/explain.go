package arbitrarycall

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

func (s *slicer) explainCall(e *segment.Explanation, call freeCall, at string, target, data supplied.Input) {
	target.ExplainSetter(e)
	data.ExplainSetter(e)
	actor := "this contract"
	if call.ordered {
		actor = "`" + supplied.Input{Value: call.event.Target}.Name() + "`"
	}
	e.Path(call.event.Where, "makes the call in the name of "+actor)
	if !target.Free() {
		e.Conclude("Accept only listed selectors, or build the calldata in the contract.",
			"`%s` sends calldata that a user writes to `%s`, in the name of %s.", at, target.Name(), actor)
		return
	}
	stake := "in the name of " + actor
	switch {
	case call.holdings.Has(supplied.HoldsAllowances):
		stake = "so it can spend the allowances that users have given " + actor
	case call.holdings.Has(supplied.HoldsFunds):
		stake = "so it can move the funds of " + actor
	}
	e.Conclude("Accept only listed targets and selectors, or make the call from a contract that holds no funds, allowances or roles.",
		"`%s` calls a target that a user names with calldata that a user writes, %s.", at, stake)
}

func (s *slicer) explainPull(e *segment.Explanation, pull *flow.Event, at string, payer supplied.Input) {
	payer.ExplainSetter(e)
	e.Path(pull.Where, "pulls tokens from the account that was named")
	if s.SinkFacts().Has(payerPermits) {
		e.Conclude("Pull only from msg.sender, or have the payer sign the whole action.",
			"`%s` pulls from an account that a user names in `%s`, and a permit says nothing of where the tokens go.",
			at, payer.Name())
		return
	}
	e.Conclude("Pull only from msg.sender, or require the payer's consent.",
		"`%s` spends the allowance of an account that a user names in `%s`.", at, payer.Name())
}

func explainApproval(e *segment.Explanation, approval *flow.Event, at string, spender supplied.Input) {
	spender.ExplainSetter(e)
	e.Path(approval.Where, "lets the address that was named spend this contract's tokens")
	e.Conclude("Approve only listed spenders, or only for what the caller has paid in, and revoke what is left.",
		"`%s` lets a spender that a user names in `%s` take this contract's tokens.", at, spender.Name())
}
