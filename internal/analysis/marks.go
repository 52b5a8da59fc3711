package analysis

import "github.com/stip-ci/stip-ci/internal/flow"

// UnsetMark gives the read of storage that an assumption demands to be false or zero, or nil.
func UnsetMark(assumption *flow.Assumption) *flow.Value {
	switch cond := assumption.Cond; {
	case cond.Op == flow.Load && !assumption.Holds:
		return cond
	case cond.Op == flow.Equal && assumption.Holds && cond.Args[1].Is(0) && cond.Args[0].Bare().Op == flow.Load:
		return cond.Args[0].Bare()
	}
	return nil
}

// IsWritten reports whether any exposed function can change a slot.
func (c *Contract) IsWritten(slot *flow.Slot) bool {
	for range c.Writes(slot) {
		return true
	}
	return false
}

// assumed gives the assumption that cond comes out as holds.
func assumed(cond *flow.Value, holds bool) *flow.Assumption {
	return &flow.Assumption{Cond: Unnegated(cond), Holds: holds != (cond.Bare().Op == flow.Not)}
}
