package accesscontrol

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// isUnbounded reports whether an amount grows with an argument that nothing limits, and for which nothing is paid.
func (e *entry) isUnbounded(amount *flow.Value) bool {
	const deepest = 6
	raising := raisedBy(amount, deepest)
	return raising != 0 && raising&^e.boundedParams() != 0
}

// isAllotted reports whether an amount must stay within a record that is kept for the account that gets it, as a vesting
// schedule or a strategy's cap is. The function must leave that record alone, and outsiders must be unable to set it at will.
// What was drawn before must count too, since a limit on one call is none on many.
func (e *entry) isAllotted(found sink) bool {
	account := cmp.Or(found.payee, found.owner)
	if account == nil || found.value.Params == 0 {
		return false
	}
	isAccount := func(key *flow.Value) bool { return key.Bare().Key == account.Bare().Key }
	for _, given := range [...]*flow.Assumption{found.event.Given, e.trace.Final} {
		for assumption := range given.Recent {
			less, more := assumption.Order()
			if less == nil || paramsIn(less)&found.value.Params&^account.Params == 0 {
				continue
			}
			var limits []*flow.Value
			e.contract.NewWalk().Loads(more, func(read *flow.Value) { limits = append(limits, read) })
			isAllotment := func(limit *flow.Value) bool {
				return slices.ContainsFunc(limit.Args, isAccount) && e.last[limit.Key] == nil && !e.contract.Open(limit.Slot)
			}
			if slices.ContainsFunc(limits, isAllotment) && e.countsEarlierDraws(assumption.Cond) {
				return true
			}
		}
	}
	return false
}

// countsEarlierDraws reports whether a limit rests on a record that the function changes, or on what another contract says.
func (e *entry) countsEarlierDraws(limit *flow.Value) bool {
	counts := limit.Origin&(flow.FromResult|flow.FromBalance|flow.FromUnknown) != 0
	e.contract.NewWalk().Loads(limit, func(read *flow.Value) {
		counts = counts || e.last[read.Key] != nil || read.Stored != nil
	})
	return counts
}

// paramsIn gives the parameters that influence v. For a read, they include those of what the function has just stored there.
func paramsIn(v *flow.Value) uint64 {
	if stored := v.Bare().Stored; stored != nil {
		return v.Params | stored.Params
	}
	return v.Params
}

// raisedBy gives the numeric parameters by which a caller can make v as large as they like.
func raisedBy(v *flow.Value, depth int) (params uint64) {
	v = cmp.Or(v.Bare().Stored, v).Bare()
	parts := v.Content()
	switch {
	case depth == 0 || v.Origin&flow.FromParam == 0:
		return 0
	case v.Origin&^flow.FromLoop == flow.FromParam && (v.Op == flow.Param || v.Op == flow.Part):
		if v.Type.Kind == resolve.Integer {
			return v.Params
		}
		return 0
	case v.Op == flow.Sub, v.Op == flow.Div, v.Op == flow.Narrow:
		parts = parts[:1]
	case v.Op != flow.Add && v.Op != flow.Mul && v.Op != flow.Choice:
		return 0
	}
	for _, part := range parts {
		params |= raisedBy(part, depth-1)
	}
	return params
}

var paramsBounded analysis.Cache[*flow.Trace, uint64]

// boundedParams gives the parameters that are paid for, compared, subtracted from something, used as a key, booked as a debt,
// or shown to code that may refuse them.
func (e *entry) boundedParams() uint64 {
	return paramsBounded.Get(e.contract, e.trace, func() uint64 {
		bounded := e.taken | e.handedOn
		e.contract.Spend(len(e.trace.Values) + len(e.trace.Events))
		for _, v := range e.trace.Values {
			if v.Params&^bounded != 0 && e.mayBound(v) {
				bounded |= v.Params
			}
		}
		for _, event := range e.trace.Events {
			switch {
			case event.Reverts:
			case event.Kind == flow.Write && event.Value.Params&^bounded != 0 && e.isLimitedRecord(event):
				bounded |= event.Value.Params
			case event.Kind == flow.Missing, event.Kind == flow.Call && !isPayment(event):
				for _, arg := range event.Args {
					bounded |= arg.Params
				}
			}
		}
		return bounded
	})
}

// mayBound matches the operations by which an argument can be held to a limit. Neither zero nor the contract's own
// funds are one, unless those are counted after a callback, as they are to see that a flash loan has come back.
func (e *entry) mayBound(v *flow.Value) bool {
	switch v.Op {
	case flow.Less, flow.Equal:
		left, right := v.Args[0].Bare(), v.Args[1].Bare()
		isNoLimit := func(side *flow.Value) bool {
			return side.Is(0) || analysis.IsOwnBalance(side) && !e.isReadAfterCallback(side)
		}
		return !isNoLimit(left) && !isNoLimit(right)
	case flow.Sub:
		return v.Args[1].Params&^v.Args[0].Params != 0
	case flow.Load, flow.Hash, flow.Unknown:
		return v.Uses&^flow.Logged != 0
	}
	return false
}

// isReadAfterCallback reports whether a value is read after a contract of the caller's choice has been told to act.
func (e *entry) isReadAfterCallback(v *flow.Value) bool {
	e.contract.Spend(int(v.At))
	return slices.ContainsFunc(e.trace.Events[:v.At], func(call *flow.Event) bool {
		return changesState(call) && !isPayment(call) && call.Target.Origin&flow.FromCaller != 0
	})
}

// isPayment matches a plain payment or mint, which asks the payee for nothing.
func isPayment(call *flow.Event) bool {
	return call.Known.Effect == protocol.Moves || call.Known.Effect == protocol.Mints || call.Method == ""
}

// isLimitedRecord matches a write of a number that this function then tests, or of a debt: a record that goes up
// as the function pays, and that is more than a statistic.
func (e *entry) isLimitedRecord(write *flow.Event) bool {
	slot := write.Target.Slot
	if e.contract.Tests(e.trace, slot) && isDerived(write.Value) {
		return true
	}
	pays := slices.ContainsFunc(e.contract.Transfers(e.trace), func(transfer analysis.Transfer) bool {
		return transfer.PaysOut() || transfer.Effect == protocol.Mints
	})
	return pays && len(write.Target.Args) > 0 && !e.readerFacts(slot).Has(slotIsUnused)
}

// maySkipPayment reports whether the one payment for a credit lies in a branch that the caller can avoid by another argument.
func (e *entry) maySkipPayment(credit sink) bool {
	transfers := e.contract.Transfers(e.trace)
	if len(transfers) != 1 || !transfers[0].Pulls() || e.isPaidEther || credit.value.Origin != flow.FromParam {
		return false
	}
	payment, isSkippable := transfers[0].Event, false
	e.contract.Spend(len(e.trace.Events))
	for _, event := range e.trace.Events {
		mayPayToo := event != payment && (changesState(event) || event.Kind == flow.Missing || event.Kind == flow.Write && lowers(event))
		if mayPayToo {
			return false
		}
		if encloses(event, payment) && !encloses(event, credit.event) && hasOneArm(event) {
			cond := event.Value
			isCallersChoice := cond.Params != 0 && cond.Params&credit.value.Params == 0 && cond.Influence&flow.FromSender == 0
			isSkippable = isSkippable || isCallersChoice && !testsAgain(event, credit.event)
		}
	}
	return isSkippable && e.funded == 0
}

// testsAgain reports whether the way to event depends on the arguments that branch tests, other than through that branch.
func testsAgain(branch, event *flow.Event) bool {
	for assumption := range event.Given.Recent {
		if !assumption.Joined && assumption.Cond.Params&branch.Value.Params != 0 {
			return true
		}
	}
	return false
}
