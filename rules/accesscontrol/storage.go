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

// tokenViews are the functions of ERC-20, ERC-721 and ERC-1155 that say who holds a token or may spend it.
var tokenViews = []string{"balanceOf", "ownerOf", "allowance", "getApproved", "isApprovedForAll"}

var tokenRecords analysis.Cache[struct{}, []*flow.Slot]

// isTokenRecord reports whether one of the tokenViews is the slot's getter, or returns what the slot holds.
func isTokenRecord(c *analysis.Contract, slot *flow.Slot) bool {
	if declared := slot.Declared; declared != nil && (slices.Contains(tokenViews, slot.Name) || flow.IsStub(declared.Scope)) {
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

var transferHelpers analysis.Cache[struct{}, map[*resolve.Function]bool]

// inTransfer reports whether a frame runs inside a helper by which the token's own `transfer` moves balances. Every holder
// passes the checks in there, and sets off the fees and counters, so they say nothing about who may call.
func (e *entry) inTransfer(frame *flow.Frame) bool {
	helpers := transferHelpers.Get(e.contract, struct{}{}, func() map[*resolve.Function]bool { return findTransferHelpers(e.contract) })
	for ; frame != nil && len(helpers) > 0; frame = frame.Caller.Frame {
		if helpers[frame.Function] {
			return true
		}
	}
	return false
}

func findTransferHelpers(c *analysis.Contract) map[*resolve.Function]bool {
	helpers := map[*resolve.Function]bool{}
	for _, trace := range c.Changers() {
		if trace.Entry.Decl.Name != "transfer" || isGuarded(c, trace, nil) {
			continue
		}
		for _, write := range trace.Events {
			if write.Kind != flow.Write || !write.Target.KeyedBy(flow.FromSender) || !isTokenBalance(c, write.Target) {
				continue
			}
			for frame := write.Frame; frame != nil && frame != trace.Root; frame = frame.Caller.Frame {
				helpers[frame.Function] = true
			}
		}
	}
	return helpers
}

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

// isCache reports whether another open function fills the slot, when it finds it empty, with what another contract says.
func (e *entry) isCache(slot *flow.Slot) bool {
	for write := range e.contract.Writes(slot) {
		value := write.Event.Value
		isLookedUp := value.Origin&flow.FromResult != 0 && !isDictated(value)
		isRefill := write.Trace != e.trace && isLookedUp && mustBeUnset(write.Event)
		if isRefill && !isGuarded(e.contract, write.Trace, write.Event.Given) {
			return true
		}
	}
	return false
}

// choosesCode matches a write of the target of a delegatecall, which the narrower rule delegatecall reports.
func (e *entry) choosesCode(write *flow.Event) bool {
	if write.Kind != flow.Write {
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
