package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// tokenViews are the functions of ERC-20, ERC-721 and ERC-1155 that say who holds a token or may spend it.
var tokenViews = []string{"balanceOf", "ownerOf", "allowance", "getApproved", "isApprovedForAll"}

var tokenRecords analysis.Cache[struct{}, []*flow.Slot]

// isTokenRecord reports whether one of the tokenViews is the slot's getter, or returns what the slot holds.
func isTokenRecord(c *analysis.Contract, slot *flow.Slot) bool {
	if declared := slot.Declared; declared != nil && (slices.Contains(tokenViews, slot.Name) || flow.IsStandIn(declared.Scope)) {
		return slot.Name != "roles" && slot.Name != "usedNonces"
	}
	records := tokenRecords.Get(c, struct{}{}, func() (slots []*flow.Slot) {
		for _, function := range c.Exposed() {
			if !function.ReadOnly() || !slices.Contains(tokenViews, function.Decl.Name) {
				continue
			}
			view := c.Trace(function)
			view.FindUses()
			for _, v := range view.Values {
				if v.Op == flow.Load && v.Uses&flow.Returned != 0 && v.KeyedBy(flow.FromParam) {
					slots = append(slots, v.Slot)
				}
			}
		}
		return slots
	})
	return slices.ContainsFunc(records, slot.Overlaps)
}

// isTokenBalance reports whether a place holds one account's amount of the contract's own token.
func isTokenBalance(c *analysis.Contract, place *flow.Value) bool {
	accounts := 0
	for _, key := range place.Args {
		if key.Type.IsAddress() {
			accounts++
		}
	}
	return accounts == 1 && !place.Type.IsAddress() && place.Type.Kind != resolve.Bool && isTokenRecord(c, place.Slot)
}

// power is an entry point that a role unlocks, with the guard that asks for the role.
type power struct {
	guard analysis.Guard
	trace *flow.Trace
}

var roleGuards analysis.Cache[struct{}, []power]

// powerOf finds an entry point other than setter that trusts its caller because of slot. Its trace is nil if there is none.
func powerOf(c *analysis.Contract, slot *flow.Slot, setter *flow.Trace) power {
	powers := roleGuards.Get(c, struct{}{}, func() (found []power) {
		for _, trace := range c.Changers() {
			for _, guard := range c.Guards(trace) {
				if c.IsRole(guard) && guard.Slot() != nil {
					found = append(found, power{guard, trace})
				}
			}
		}
		return found
	})
	c.Spend(len(powers))
	for _, candidate := range powers {
		if candidate.trace != setter && candidate.guard.Slot().Overlaps(slot) && candidate.isWorthHaving(c) {
			return candidate
		}
	}
	return power{}
}

// isWorthHaving reports whether the guard stands before something that a user could not be trusted with.
func (p power) isWorthHaving(c *analysis.Contract) bool {
	guarded := entryOf(c, p.trace)
	if !p.guard.Subject.IsCaller() {
		return true // a trusted signer
	}
	if analysis.CallbackOf(p.trace.Entry) != analysis.NoCallback || guarded.gives {
		return false
	}
	decides := func(event *flow.Event) bool {
		return p.guard.Check.Kind == flow.Check || p.guard.Check.Precedes(event)
	}
	handsOver := func(event *flow.Event) bool { // as in accepting ownership
		return event.Kind == flow.Write && len(event.Target.Args) == 0 && event.Value.Key == p.guard.Against.Key
	}
	return slices.ContainsFunc(guarded.sinks(), func(s sink) bool { return decides(s.event) }) ||
		slices.ContainsFunc(p.trace.Events, handsOver) ||
		len(p.guard.Against.Args) == 0 && p.guard.Check.Kind == flow.Check && slices.ContainsFunc(p.trace.Events, changesState)
}

// slotFacts says what the entry points other than this one do with a place that it writes.
func (e *entry) slotFacts(place *flow.Value) segment.Facts {
	facts := e.readerFacts(place.Slot).With(e.writerFacts(place.Slot))
	facts.AddIf(place.Type.IsAddress(), slotIsAddress)
	facts.AddIf(place.Type.Kind == resolve.Bool, slotIsFlag)
	facts.AddIf(place.Type.Kind == resolve.Bytes, slotIsText)
	return facts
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
		return len(c.Transfers(trace)) > 0 || slices.ContainsFunc(c.Adjustments(trace), func(a analysis.Adjustment) bool { return a.Account != nil })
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
