package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// ownerOf gives the key by which the caller picks someone else's record: an account, or else an id.
// It is nil for the caller's own record, and for a place that the caller does not pick.
func (e *entry) ownerOf(place *flow.Value) *flow.Value {
	keys := place.Args
	if at := slices.IndexFunc(keys, fromCaller); at >= 0 {
		if at > 0 && isNamed(keys[0]) && ownerPosition(e.contract, place.Slot) == 0 {
			return keys[0] // what another account allows the caller
		}
		return nil
	}
	var owner *flow.Value
	for _, key := range keys {
		if isNamed(key) && (owner == nil || key.Type.IsAddress() && !owner.Type.IsAddress()) {
			owner = key
		}
	}
	if owner == nil || len(keys) == 1 {
		return owner
	}
	if at := ownerPosition(e.contract, place.Slot); at >= 0 && at < len(keys) {
		owner = keys[at]
		if !isNamed(owner) {
			return nil
		}
	}
	return owner
}

// isNamed reports whether the caller names v, directly or through a record, or v is the account that a contract
// which is called can pose as.
func isNamed(v *flow.Value) bool {
	return v.Influence&flow.FromParam != 0 && v.Origin&flow.FromCreate == 0 || v.Bare().Op == flow.TxOrigin
}

var ownerPositions analysis.Cache[*flow.Slot, int]

// ownerPosition says under which key accounts write their own records of a slot, or -1 if they never do.
func ownerPosition(c *analysis.Contract, slot *flow.Slot) int {
	return ownerPositions.Get(c, slot, func() int {
		first := -1
		for write := range c.Writes(slot) {
			at := slices.IndexFunc(write.Value.Args, (*flow.Value).IsCaller)
			if at >= 0 && !lowers(write.Event) && (first < 0 || at < first) {
				first = at
			}
		}
		return first
	})
}

// consents reports whether, on the way to or from event, the function ties the caller to owner: it compares the two,
// or reads an allowance, an approval or a record of ownership.
func (e *entry) consents(owner *flow.Value, event *flow.Event) bool {
	e.contract.Spend(len(e.ties) + len(e.linked))
	params := e.withLinked(owner.Params)
	return e.handedOn&params != 0 || slices.ContainsFunc(e.ties, func(tie *flow.Value) bool {
		return tie.Params&params != 0 && e.sharesPath(tie, event) && !e.grantsItself(tie) && !e.isWaived(tie, event)
	})
}

// withLinked adds to some parameters those that a check holds equal to them.
func (e *entry) withLinked(params uint64) uint64 {
	for _, both := range e.linked {
		if both&params != 0 {
			params |= both
		}
	}
	return params
}

// isParty reports whether the caller is tied to any of the keys of a write's record. In a token's books only an account counts.
func (e *entry) isParty(write *flow.Event) bool {
	needsAccount := isTokenRecord(e.contract, write.Target.Slot)
	return slices.ContainsFunc(write.Target.Args, func(key *flow.Value) bool {
		return (key.Type.IsAddress() || !needsAccount) && e.consents(key, write)
	})
}

// ownsItem reports whether what looks like an amount is the id of an item, whose record the caller is compared with.
func (e *entry) ownsItem(id *flow.Value) bool {
	e.contract.Spend(len(e.ties))
	return id.Bare().Op == flow.Param && slices.ContainsFunc(e.ties, func(tie *flow.Value) bool {
		return tie.Op == flow.Equal && tie.Params == id.Params && tie.Origin&flow.FromSender != 0
	})
}

func (e *entry) sharesPath(v *flow.Value, event *flow.Event) bool {
	if int(v.At) >= len(e.trace.Events) {
		return true
	}
	next := e.trace.Events[v.At]
	return next == event || next.Reverts || analysis.Together(next, event)
}

// grantsItself matches an allowance that is read with its keys swapped, so that the caller is the one who gave it.
func (e *entry) grantsItself(tie *flow.Value) bool {
	return e.isAllowance(tie) && tie.Args[0].IsCaller() && ownerPosition(e.contract, tie.Slot) == 0
}

// isWaived matches an allowance that is spent if it is large enough, while event happens whether it is or not.
func (e *entry) isWaived(tie *flow.Value, event *flow.Event) bool {
	if !e.isAllowance(tie) || e.limitsAmount(tie, event) {
		return false
	}
	isAllowance := func(v *flow.Value) bool { return v.Bare().Key == tie.Key }
	testsIt := func(cond *flow.Value) bool {
		test := analysis.Unnegated(cond)
		return test.Op == flow.Less && slices.ContainsFunc(test.Args, isAllowance) && !slices.ContainsFunc(test.Args, (*flow.Value).Constant)
	}
	e.contract.Spend(len(e.trace.Events))
	isOptional := false
	for _, step := range e.trace.Events {
		switch {
		case step.Kind == flow.Check && step.Value.Params&tie.Params != 0 && step.Value.Influence&flow.FromState != 0:
			isRequired := false
			e.contract.NewWalk().Loads(step.Value, func(read *flow.Value) { isRequired = isRequired || isAllowance(read) })
			if isRequired {
				return false
			}
		case step.Kind == flow.Branch && testsIt(step.Value):
			if !hasOneArm(step) || encloses(step, event) {
				return false
			}
			isOptional = true
		case step.Kind == flow.Write && isAllowance(step.Target) && step.Value.Bare().Op == flow.Choice:
			isOptional = isOptional || testsIt(step.Value.Bare().Args[0])
		}
	}
	return isOptional
}

// limitsAmount reports whether what a write takes is worked out from an allowance, as when it is cut down to that.
func (e *entry) limitsAmount(allowance *flow.Value, write *flow.Event) (limits bool) {
	if write.Kind != flow.Write {
		return false
	}
	e.contract.NewWalk().From(write.Value, func(v *flow.Value) bool {
		isArm := func(arm *flow.Value) bool { return arm.Bare().Key == allowance.Key }
		limits = limits || v.Op == flow.Choice && slices.ContainsFunc(v.Content(), isArm)
		return v.Op != flow.Load
	})
	return limits
}

// isAllowance matches a read of what one account may spend of another's tokens.
func (e *entry) isAllowance(v *flow.Value) bool {
	hasTwoAccounts := v.Op == flow.Load && len(v.Args) == 2 && v.Args[0].Type.IsAddress() && v.Args[1].Type.IsAddress()
	return hasTwoAccounts && v.Params != 0 && isTokenRecord(e.contract, v.Slot)
}
