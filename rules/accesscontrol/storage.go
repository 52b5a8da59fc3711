package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// slotFacts says what the entry points other than this one do with a place that it writes.
func (e *entry) slotFacts(place *flow.Value) segment.Facts {
	facts := e.readerFacts(place.Slot).With(e.writerFacts(place.Slot))
	facts.AddIf(place.Type.IsAddress(), slotIsAddress)
	facts.AddIf(place.Type.Kind == resolve.Bool, slotIsFlag)
	facts.AddIf(place.Type.Kind == resolve.Bytes, slotIsText)
	return facts
}

// isTransient matches a write to a variable that is declared transient, and a tstore.
func isTransient(write *flow.Event) bool {
	if declared := write.Target.Slot.Variable().Declared; declared != nil {
		return declared.Decl.Location == solparser.Transient
	}
	return strings.HasPrefix(segment.Quote(write.Where), "tstore(")
}

func (e *entry) readerFacts(slot *flow.Slot) (facts segment.Facts) {
	isUsed := false
	for read := range e.contract.Reads(slot) {
		if read.Trace == e.trace {
			continue
		}
		read.Trace.FindUses()
		uses := read.Value.Uses &^ (flow.Returned | flow.Logged)
		if uses == 0 || uses == flow.Stored && isOwnUpdate(read.Value) {
			continue
		}
		isUsed = true
		facts.AddIf(uses&flow.Called != 0, slotIsCalled)
		facts.AddIf(uses&(flow.Paid|flow.Charged|flow.DecidesPayment) != 0, slotIsPaid)
		facts.AddIf(movesValue(e.contract, read.Trace), slotServesPayer)
	}
	facts.AddIf(!isUsed, slotIsUnused)
	return facts
}

var valueMovers analysis.Cache[*flow.Trace, bool]

func movesValue(c *analysis.Contract, trace *flow.Trace) bool {
	return valueMovers.Get(c, trace, func() bool {
		isAccounts := func(adjustment analysis.Adjustment) bool { return adjustment.Account != nil }
		return len(c.Transfers(trace)) > 0 || slices.ContainsFunc(c.Adjustments(trace), isAccounts)
	})
}

// isOwnUpdate matches the read in `x += amount`.
func isOwnUpdate(read *flow.Value) bool {
	return read.Use != nil && read.Use.Kind == flow.Write && read.Use.Target.Slot == read.Slot
}

func (e *entry) writerFacts(slot *flow.Slot) (facts segment.Facts) {
	c := e.contract
	facts.AddIf(len(c.InitialValues(slot)) > 0, slotSetByAdmin)
	for write := range c.Writes(slot) {
		switch {
		case write.Trace == e.trace:
		case c.RunsOnce(write.Trace), isGuarded(c, write.Trace, write.Event.Given):
			facts.Add(slotSetByAdmin)
		case entryOf(c, write.Trace).gives:
			facts.Add(slotIsPaidFor)
		case !entryOf(c, write.Trace).onlyAssigns():
			facts.Add(slotSetByUsers)
		}
	}
	return facts
}

// isCache reports whether another open function can fill the slot, once it is empty, with what another contract says.
func (e *entry) isCache(slot *flow.Slot) bool {
	for write := range e.contract.Writes(slot) {
		value := write.Event.Value
		isLookedUp := value.Origin&flow.FromResult != 0 && !isDictated(value)
		isRefill := write.Trace != e.trace && isLookedUp && (mustBeUnset(write.Event) || write.Value.Type.IsAddress())
		if isRefill && !isGuarded(e.contract, write.Trace, write.Event.Given) {
			return true
		}
	}
	return false
}

// choosesCode matches a write of the target of a delegatecall, which the narrower rule delegatecall reports.
func (e *entry) choosesCode(write *flow.Event) bool {
	if write.Kind != flow.Write || !delegatesAnywhere(e.contract) {
		return false
	}
	for read := range e.contract.Reads(write.Target.Slot) {
		read.Trace.FindUses()
		if read.Value.Uses&flow.Called != 0 && delegates(read.Value.Use) {
			return true
		}
	}
	return false
}

var delegators analysis.Cache[struct{}, bool]

func delegatesAnywhere(c *analysis.Contract) bool {
	return delegators.Get(c, struct{}{}, func() bool {
		return slices.ContainsFunc(c.Changers(), func(trace *flow.Trace) bool { return slices.ContainsFunc(trace.Events, delegates) })
	})
}
