package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

func chosenByUser(c *analysis.Contract, address *flow.Value, call *flow.Event) bool {
	if address.IsCaller() {
		return true
	}
	chosen := address.Origin&flow.FromCreate == 0 && c.ControlOf(address)&analysis.ByUser != 0
	return chosen && !vettedAtCalls.Get(c, addressAtCall{address, call}, func() bool { return isVetted(c, address, call.Given) })
}

type addressAtCall struct {
	address *flow.Value
	call    *flow.Event
}

var vettedAtCalls analysis.Cache[addressAtCall, bool]

// isVetted reports whether given confines an address to trusted ones. So is what a trusted contract says of itself, such as
// the asset of a listed market.
func isVetted(c *analysis.Contract, address *flow.Value, given *flow.Assumption) bool {
	const deepest = 3
	return isVettedWithin(c, address, given, deepest)
}

func isVettedWithin(c *analysis.Contract, address *flow.Value, given *flow.Assumption, depth int) bool {
	if c.Vetted(address, given) {
		return true
	}
	isTrusted := func(v *flow.Value) bool {
		return depth > 0 && (c.ControlOf(v)&analysis.ByUser == 0 || isVettedWithin(c, v, given, depth-1))
	}
	switch address = address.Bare(); address.Op {
	case flow.Result:
		return len(address.Event.Arguments) == 0 && isTrusted(address.Event.Target)
	case flow.Load:
		return address.Stored == nil && isVettedWhenStored(c, address.Slot)
	case flow.Choice:
		return c.ControlOf(address)&analysis.ByUser != 0 && isTrusted(address.Args[1]) && isTrusted(address.Args[2])
	}
	return false
}

// vettedInTheEnd matches an address that is looked up in a trusted list only after it has been called, which still reverts all.
func (s *slicer) vettedInTheEnd(address *flow.Value) bool {
	return !address.IsCaller() && isVetted(s.Contract, address, s.Trace.Final)
}

var vettedSlots analysis.Cache[*flow.Slot, bool]

// isVettedWhenStored matches a slot in which users store only addresses that the same transaction finds in a trusted list,
// if only after the write.
func isVettedWhenStored(c *analysis.Contract, slot *flow.Slot) bool {
	return c.UserValued(slot) && vettedSlots.Get(c, slot, func() (someVetted bool) {
		for write := range c.Writes(slot) {
			address := write.Event.Value
			if write.Value.Slot == slot.Parent && address.Field(slot.Name) != nil {
				address = address.Field(slot.Name)
			}
			switch {
			case c.ControlOf(address)&analysis.ByUser == 0:
			case address.IsCaller() || !c.Vetted(address, write.Trace.Final):
				return false
			default:
				someVetted = true
			}
		}
		return someVetted
	})
}
