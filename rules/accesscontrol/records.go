package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/solparser"
)

// pickedRecord finds a read, among what goes into v, of a record that the caller picks and has no tie to. It may give nil.
func (e *entry) pickedRecord(v *flow.Value, event *flow.Event) *flow.Value {
	var reads []*flow.Value
	e.contract.NewWalk().Loads(v, func(read *flow.Value) { reads = append(reads, read) })
	for _, read := range reads {
		if owner := e.ownerOf(read); owner != nil && isPicked(owner) && !e.consents(owner, event) {
			return read
		}
	}
	return nil
}

// ignoresOwner reports whether the function works on an item that has an owner on record, and never looks who that is.
func (e *entry) ignoresOwner() bool {
	e.contract.Spend(len(e.trace.Values))
	owned := false
	for _, v := range e.trace.Values {
		isRecord := (v.Op == flow.Load || v.Op == flow.Ref) && len(v.Args) > 0
		isPickedItem := isRecord && !v.Args[0].Type.IsAddress() && isPicked(v.Args[0])
		if !isPickedItem || !hasOwner(e.contract, v.Slot.Variable()) {
			continue
		}
		namesAccount := v.Op == flow.Load && v.Type.IsAddress() && v.Uses&(flow.Passed|flow.Called|flow.AsKey) != 0
		if namesAccount {
			return false
		}
		owned = true
	}
	return owned && len(e.ties) == 0 && e.handedOn == 0
}

var ownedVariables analysis.Cache[*flow.Slot, bool]

// hasOwner reports whether a function that writes an item of the variable also stores its caller under the same key.
func hasOwner(c *analysis.Contract, variable *flow.Slot) bool {
	return ownedVariables.Get(c, variable, func() bool {
		for write := range c.Writes(variable) {
			if keys := write.Value.Args; len(keys) > 0 && keysOfCallersRecords(c, write.Trace)[keys[0].Key] {
				return true
			}
		}
		return false
	})
}

var callersRecordKeys analysis.Cache[*flow.Trace, map[uint64]bool]

// keysOfCallersRecords gives the Key of each first key under which a trace stores its caller.
func keysOfCallersRecords(c *analysis.Contract, trace *flow.Trace) map[uint64]bool {
	return callersRecordKeys.Get(c, trace, func() map[uint64]bool {
		c.Spend(len(trace.Events))
		keys := map[uint64]bool{}
		for _, event := range trace.Events {
			if event.Kind == flow.Write && len(event.Target.Args) > 0 && holdsCaller(event.Value) {
				keys[event.Target.Args[0].Key] = true
			}
		}
		return keys
	})
}

func holdsCaller(v *flow.Value) bool {
	return v.IsCaller() || v.Bare().Op == flow.Struct && slices.ContainsFunc(v.Bare().Args, (*flow.Value).IsCaller)
}

// opensUnpaidRecord matches a whole record that is made from the arguments for nothing, though another function sells such records.
func (e *entry) opensUnpaidRecord(write *flow.Event) bool {
	isMadeUp := write.Value.Bare().Op == flow.Struct && isDictated(write.Value) && len(write.Target.Args) > 0
	return isMadeUp && !e.takes && e.onlyStores() && e.writerFacts(write.Target.Slot).Has(slotIsPaidFor)
}

// inventsClaim reports whether an amount of the caller's choice is stored where another function will pay it out.
func (e *entry) inventsClaim(slot *flow.Slot, amount *flow.Value) bool {
	return e.isUnbounded(amount) && e.isCashed(slot)
}

// recordsInventedClaim matches inventsClaim in a write that replaces nobody else's record, of a number or of a whole struct.
func (e *entry) recordsInventedClaim(write *flow.Event, isOwn bool) bool {
	value, slot := write.Value.Bare(), write.Target.Slot
	if len(write.Target.Args) == 0 || !isDictated(value) || e.takes || !isOwn && !mustBeUnset(write) && !e.appends(write) {
		return false
	}
	if value.Op != flow.Struct {
		keys := write.Target.Args
		isAccountsTotal := keys[len(keys)-1].Type.IsAddress() // and no term of an order
		return isAccountsTotal && e.inventsClaim(slot, value)
	}
	return slices.ContainsFunc(value.Type.Fields(), func(field *solparser.Variable) bool {
		amount := value.Field(field.Name)
		return amount != nil && e.inventsClaim(slot.Field(field.Name), amount)
	})
}

// awaitsSettlement reports whether a write states the terms of an order, a proposal or a price list: another function picks
// the record by an argument, and is paid or is shown a signature. A deposit's record is instead raised, or made, as it is paid.
func (e *entry) awaitsSettlement(write *flow.Event) bool {
	if _, adjusts := analysis.AdjustmentOf(write); adjusts || len(write.Target.Args) == 0 {
		return false
	}
	for read := range e.contract.ReadsByChangers(write.Target.Slot) {
		if read.Trace == e.trace || !isPickedByArgument(read.Value) {
			continue
		}
		settler := entryOf(e.contract, read.Trace)
		if (settler.isSale() || settler.proves) && read.Value.Uses&^flow.Logged != 0 && !isOwnUpdate(read.Value) {
			return true
		}
	}
	return false
}

// isPickedByArgument matches a record whose keys the caller gives, and that is not the caller's own.
func isPickedByArgument(record *flow.Value) bool {
	return slices.ContainsFunc(record.Args, isPicked) && !record.KeyedBy(flow.FromSender)
}

// clearsAnothersItem matches striking out the owner of an item that goes to an outsider, unread and with nothing paid for it.
func (e *entry) clearsAnothersItem(s sink) bool {
	clearsOwner := s.event.Target.Type.IsAddress() && s.value.Is(0)
	return clearsOwner && e.gives && e.ignoresOwner() && !e.isSale() && e.ownerFacts(s.owner, s.event).Has(paysOutsider)
}

// givesAllowance matches one of the caller's records that is kept for a second account. A record that another function
// sells is a deposit instead, and that account is its token.
func (e *entry) givesAllowance(place *flow.Value) bool {
	isAccount := func(key *flow.Value) bool { return key.Type.IsAddress() }
	isOwnRecord := place.KeyedBy(flow.FromSender) && e.ownerOf(place) == nil
	if len(place.Args) < 2 || !isOwnRecord || !slices.ContainsFunc(place.Args[1:], isAccount) {
		return false
	}
	return isTokenRecord(e.contract, place.Slot) || !e.isSold(place.Slot)
}

// isSold reports whether another function raises its caller's record in the slot, for a payment.
func (e *entry) isSold(slot *flow.Slot) bool {
	for write := range e.contract.Writes(slot) {
		raisesOwn := len(write.Value.Args) > 0 && write.Value.Args[0].IsCaller() && !lowers(write.Event)
		if raisesOwn && write.Trace != e.trace && entryOf(e.contract, write.Trace).isSale() {
			return true
		}
	}
	return false
}

// isPrivateLedger matches a table that is kept for each caller, as a store that many contracts share keeps one.
// Nothing in it can pass to another account or be cashed, so it holds no tokens, whatever its getter is called.
func (e *entry) isPrivateLedger(place *flow.Value) bool {
	if len(place.Args) < 2 || !place.Args[0].IsCaller() {
		return false
	}
	for write := range e.contract.Writes(place.Slot) {
		if keys := write.Value.Args; len(keys) == 0 || !keys[0].IsCaller() {
			return false
		}
	}
	return !e.isCashed(place.Slot)
}
