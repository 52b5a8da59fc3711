package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

var runsOnce Cache[*flow.Trace, bool]

// RunsOnce reports whether the entry point takes effect only once for the whole contract, as an initialiser does:
// what it stores makes one of its own conditions fail, and no other function undoes that.
func (c *Contract) RunsOnce(trace *flow.Trace) bool {
	return runsOnce.Get(c, trace, func() bool {
		if len(c.leftBy(trace)) == 0 {
			return false
		}
		repeats := func(event *flow.Event) bool {
			return event.Kind == flow.Write && !event.Reverts && !c.OnlyOnce(trace, event.Given)
		}
		return c.OnlyOnce(trace, trace.Final) || !slices.ContainsFunc(trace.Events, repeats)
	})
}

// OnlyOnce reports whether given, which holds somewhere in the trace, can never hold again once the trace has run.
func (c *Contract) OnlyOnce(trace *flow.Trace, given *flow.Assumption) bool {
	left := c.leftBy(trace)
	if len(left) == 0 {
		return false
	}
	for assumption := range given.Recent {
		c.Spend(2)
		if (secondRun{left}).refutes(assumption) && !c.restores(trace, assumption) {
			return true
		}
	}
	return false
}

// OpenOnlyOnce reports whether outsiders can get to given only in the trace's first run. After that nobody can,
// or only the privileged, as with `if (master != address(0)) require(msg.sender == master)`.
func (c *Contract) OpenOnlyOnce(trace *flow.Trace, given *flow.Assumption) bool {
	if c.RunsOnce(trace) || c.OnlyOnce(trace, given) {
		return true
	}
	later := secondRun{c.leftBy(trace)}
	if len(later[0]) == 0 {
		return false
	}
	const deepest = 4
	for assumption := range given.Recent {
		hasAlternatives := assumption.Cond.Op == flow.Or || assumption.Cond.Op == flow.And
		if hasAlternatives && c.keepsOutLater(later, assumption.Cond, assumption.Holds, deepest) {
			return true
		}
	}
	return false
}

func (c *Contract) keepsOutLater(later secondRun, cond *flow.Value, holds bool, depth int) bool {
	cond = cond.Bare()
	switch {
	case depth == 0:
		return false
	case cond.Op == flow.Not:
		return c.keepsOutLater(later, cond.Args[0], !holds, depth)
	case cond.Op == flow.And, cond.Op == flow.Or:
		first, second := c.keepsOutLater(later, cond.Args[0], holds, depth-1), c.keepsOutLater(later, cond.Args[1], holds, depth-1)
		return FollowsFromParts(cond, holds, first, second)
	}
	return later.refutes(&flow.Assumption{Cond: cond, Holds: holds}) || c.Grants(cond, holds).Privileged()
}

var initialisingSteps Cache[*flow.Trace, bool]

// onlyWhileInitialising reports whether the entry point demands a flag that is up only while an initialiser runs,
// as a base's own set-up does that was left public.
func (c *Contract) onlyWhileInitialising(trace *flow.Trace) bool {
	return initialisingSteps.Get(c, trace, func() bool {
		for assumption := range trace.Final.Recent {
			flag := DemandedMark(assumption)
			if flag != nil && len(flag.Args) == 0 && flag.Type.Kind == resolve.Bool && c.isInitialisingFlag(flag) {
				return true
			}
		}
		return false
	})
}

// isInitialisingFlag matches a flag that only functions which run once write, and that each of them leaves down.
func (c *Contract) isInitialisingFlag(flag *flow.Value) (isWritten bool) {
	for write := range c.Writes(flag.Slot) {
		last := c.leftBy(write.Trace)[flag.Key]
		if last == nil || !last.Value.Is(0) || !c.RunsOnce(write.Trace) {
			return false
		}
		isWritten = true
	}
	return isWritten
}

// UsedUpAtDeployment reports whether a constructor makes one of the entry point's conditions fail for good,
// as it does when it runs an initialiser or disables it.
func (c *Contract) UsedUpAtDeployment(trace *flow.Trace) bool {
	if !c.RunsOnce(trace) {
		return false
	}
	var deployed secondRun
	for _, base := range c.Resolved.Lineage().Order {
		if base.Constructor() != nil {
			deployed = append(deployed, c.leftBy(c.Trace(base.Constructor())))
		}
	}
	return deployed.bars(trace)
}

// lastWrites holds a trace's last write to each place that is the same for every caller, by the place's key.
type lastWrites map[uint64]*flow.Event

var leftBehind Cache[*flow.Trace, lastWrites]

func (c *Contract) leftBy(trace *flow.Trace) lastWrites {
	return leftBehind.Get(c, trace, func() (left lastWrites) {
		for _, event := range trace.Events {
			if event.Kind != flow.Write || event.Reverts || event.Target.KeyedBy(^flow.FromHash) {
				continue
			}
			if left == nil {
				left = lastWrites{}
			}
			left[event.Target.Key] = event
		}
		return left
	})
}

var restored Cache[*flow.Assumption, bool]

// restores reports whether another function can make a condition hold again after trace has made it fail.
// An owner who renounces ownership does not mean to reopen anything, so clearing an address counts only where anyone can do it.
func (c *Contract) restores(trace *flow.Trace, assumption *flow.Assumption) bool {
	return restored.Get(c, assumption, func() bool {
		return slices.ContainsFunc(c.Changers(), func(other *flow.Trace) bool {
			resets := lastWrites{}
			for key, write := range c.leftBy(other) {
				place := write.Target.Type
				renounces := place.IsAddress() && (other.MissingModifier || testsCaller(other.Final))
				if !renounces && (write.Value.Constant() || place.Kind == resolve.Bool) {
					resets[key] = write
				}
			}
			afterwards := secondRun{c.leftBy(trace)}
			return len(resets) > 0 && !afterwards.bars(other) && !(secondRun{resets, c.leftBy(trace)}).refutes(assumption)
		})
	})
}

func testsCaller(given *flow.Assumption) bool {
	for assumption := range given.Recent {
		if assumption.Cond.Influence&flow.FromSender != 0 {
			return true
		}
	}
	return false
}

// secondRun works out conditions in the storage that earlier transactions left, the latest first.
type secondRun []lastWrites

// outcome is what is known about a value in a secondRun.
type outcome struct {
	constant *flow.Value // nil unless it is that very constant
	zero     bool
	nonzero  bool
}

func truth(holds bool) outcome { return outcome{zero: !holds, nonzero: holds} }

func (o outcome) negated() outcome { return outcome{zero: o.nonzero, nonzero: o.zero} }

// bars reports whether the entry point can no longer complete.
func (r secondRun) bars(trace *flow.Trace) bool {
	for assumption := range trace.Final.Recent {
		if r.refutes(assumption) {
			return true
		}
	}
	return false
}

func (r secondRun) refutes(assumption *flow.Assumption) bool {
	const deepest = 8
	if assumption.Cond.Influence&flow.FromState == 0 {
		return false
	}
	result := r.evaluate(assumption.Cond, deepest)
	return assumption.Holds && result.zero || !assumption.Holds && result.nonzero
}

func (r secondRun) evaluate(v *flow.Value, depth int) outcome {
	if depth == 0 {
		return outcome{}
	}
	operand := func(i int) outcome { return r.evaluate(v.Args[i], depth-1) }
	v = v.Bare()
	switch v.Op {
	case flow.Number, flow.Fixed:
		return constantOutcome(v)
	case flow.Load:
		return r.load(v)
	case flow.CodeSize: // construction is over
		return outcome{nonzero: v.Args[0].IsThis()}
	case flow.Add: // as in `require(runs++ == 0)`
		return outcome{nonzero: !v.Type.Signed && (operand(0).nonzero || operand(1).nonzero)}
	case flow.Not:
		return operand(0).negated()
	case flow.And:
		x, y := operand(0), operand(1)
		return outcome{zero: x.zero || y.zero, nonzero: x.nonzero && y.nonzero}
	case flow.Or:
		x, y := operand(0), operand(1)
		return outcome{zero: x.zero && y.zero, nonzero: x.nonzero || y.nonzero}
	case flow.Equal:
		return equalOutcome(operand(0), operand(1))
	case flow.Less:
		return lessOutcome(operand(0), operand(1), v.Args[1].Bits == 1)
	}
	return outcome{}
}

func constantOutcome(v *flow.Value) outcome {
	return outcome{constant: v, zero: v.Is(0), nonzero: v.Op == flow.Number && !v.Is(0)}
}

// load assumes that an address, a time or an amount that was stored is more than zero.
func (r secondRun) load(v *flow.Value) outcome {
	for _, writes := range r {
		stored := writes.valueOf(v)
		if stored == nil || v.Stored != nil {
			continue
		}
		stored = stored.Bare()
		if stored.Op == flow.Number || stored.Op == flow.Fixed {
			return constantOutcome(stored)
		}
		return outcome{nonzero: v.Type.Kind != resolve.Bool && stored.Op != flow.Sub}
	}
	return outcome{}
}

// valueOf gives what was written to the place that a load reads, by itself or as a field of a whole struct, or nil.
func (writes lastWrites) valueOf(load *flow.Value) *flow.Value {
	if write := writes[load.Key]; write != nil {
		return write.Value
	}
	if load.Slot.Parent == nil || len(load.Args) > 0 {
		return nil
	}
	for _, write := range writes {
		if write.Target.Slot == load.Slot.Parent && len(write.Target.Args) == 0 {
			return write.Value.Field(load.Slot.Name)
		}
	}
	return nil
}

func equalOutcome(x, y outcome) outcome {
	switch {
	case x.constant != nil && y.constant != nil:
		return truth(x.constant.Key == y.constant.Key || x.zero && y.zero)
	case x.zero && y.nonzero, x.nonzero && y.zero:
		return truth(false)
	}
	return outcome{}
}

func lessOutcome(x, y outcome, atMostOne bool) outcome {
	bothKnown := x.constant != nil && y.constant != nil
	switch {
	case bothKnown && x.constant.Op == flow.Number && y.constant.Op == flow.Number:
		return truth(x.constant.Number < y.constant.Number)
	case bothKnown && x.constant.Key == y.constant.Key, x.nonzero && atMostOne:
		return truth(false)
	case x.zero && y.nonzero:
		return truth(true)
	}
	return outcome{}
}
