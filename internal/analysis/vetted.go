package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Vetted reports whether given confines address to values that outsiders cannot choose:
// it equals a trusted value, or a list that only the privileged extend holds it.
func (c *Contract) Vetted(address *flow.Value, given *flow.Assumption) bool {
	const deepest = 14 // each arm of `if (a == x) ... else if (a == y) ... else revert` takes two levels
	for assumption := range given.Recent {
		if c.vets(assumption.Cond, assumption.Holds, address, deepest) {
			return true
		}
	}
	return false
}

func (c *Contract) vets(cond *flow.Value, holds bool, address *flow.Value, depth int) bool {
	cond = cond.Bare()
	if depth == 0 || address.Params&^cond.Params != 0 {
		return false
	}
	switch cond.Op {
	case flow.Not:
		return c.vets(cond.Args[0], !holds, address, depth)
	case flow.And, flow.Or:
		first, second := c.vets(cond.Args[0], holds, address, depth-1), c.vets(cond.Args[1], holds, address, depth-1)
		return FollowsFromParts(cond, holds, first, second)
	case flow.Equal:
		for i, side := range cond.Args {
			other := cond.Args[1-i]
			switch {
			case other.Is(0):
				return !holds && c.lists(side, address)
			case holds && side.Key == address.Key:
				return c.ControlOf(other)&(ByCaller|ByStoredUser|ByUnknown) == 0
			case holds && other.Constant() && c.lists(side, address):
				return true
			}
		}
		return false
	case flow.Less:
		if holds {
			return cond.Args[0].Constant() && c.lists(cond.Args[1], address)
		}
		return !cond.Args[1].Is(0) && cond.Args[1].Origin&flow.FromCaller == 0 && c.lists(cond.Args[0], address)
	}
	return holds && c.lists(cond, address)
}

// lists reports whether v is a trusted record looked up by address.
func (c *Contract) lists(v, address *flow.Value) bool {
	v = v.Bare()
	// A hash of the address and more is how multisigs and timelocks record what they have approved.
	namesAddress := func(key *flow.Value) bool {
		return key.Key == address.Key || key.Bare().Op == flow.Hash && address.Params != 0 && key.Params&address.Params == address.Params
	}
	switch v.Op {
	case flow.Load:
		return slices.ContainsFunc(v.Args, namesAddress) && !c.Open(v.Slot)
	case flow.Result:
		return v.Event.DeclaredView && slices.ContainsFunc(v.Args, namesAddress) && c.ControlOf(v.Event.Target)&ByUser == 0
	}
	return false
}
