package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// readWrites finds out whether the entry point changes what the payout depends on.
func (s slicer) readWrites(c *claim) {
	tested := s.testedReads()
	s.Contract.Spend(len(s.Trace.Events))
	for _, write := range s.Trace.Events {
		if write == c.event && write.Kind == flow.Write {
			c.spent = c.spent || s.subtracts(c.term, write.Target)
		}
		if write.Kind != flow.Write || !write.Precedes(c.event) && !c.event.Precedes(write) {
			continue
		}
		s.Contract.Spend(len(c.sizing) + len(tested))
		changed := func(load *flow.Value) bool {
			return load.Slot.Overlaps(write.Target.Slot) && (len(load.Args) == 0 || isPersonal(load) == isPersonal(write.Target))
		}
		sizes := slices.IndexFunc(c.sizing, changed)
		switch {
		case sizes < 0 && !slices.ContainsFunc(tested, changed):
			c.facts.AddIf(isPersonal(write.Target), talliesUntested)
		case !isPersonal(write.Target) && write.Target.Slot == c.event.Target.Slot && c.event.Kind == flow.Write:
			// The contract's own balance goes down as it pays, which spends nobody's claim.
		case !isPersonal(write.Target):
			lowers := segment.WriteWord(write) == segment.WordWriteSubtract
			c.facts.AddIf(lowers, lowersSharedTotal)
			c.facts.AddIf(!lowers && !s.Contract.IsLock(s.Trace, write.Target.Slot), resetsSharedState)
		case s.onlyAccrues(c, write), sizes >= 0 && s.topsUp(c, write):
		case sizes >= 0 && inLaterLoop(write, c.sizing[sizes]):
			c.lateMark, c.record = write, c.sizing[sizes]
			c.facts.AddIf(s.rechecksList(write), listRechecked)
		case s.onlyAtTimes(c, write):
			c.facts.Add(spentOnlyLate)
		case c.spendsOtherAmount(write):
			c.facts.Add(spentOnlyInPart)
		case c.facts.Has(spentOnlyInPart) && s.clearsWhenEmpty(c, write):
		default:
			c.spent = true
		}
	}
}

// topsUp matches a deposit that adds to the stake on which a reward is paid.
func (s slicer) topsUp(c *claim, write *flow.Event) bool {
	deposit, adjusts := analysis.AdjustmentOf(write)
	isDeposit := adjusts && deposit.Increase && deposit.Amount.Origin&flow.FromCaller != 0 && c.term.Origin&flow.FromInput == 0
	return isDeposit && !s.subtracts(c.term, write.Target)
}

// onlyAccrues matches the bookkeeping that brings a stored reward up to date before it is read and paid.
func (s slicer) onlyAccrues(c *claim, write *flow.Event) bool {
	reward := c.term.Bare()
	if reward.Op != flow.Load || reward.ReadBefore(write) || write.Value.Constant() {
		return false
	}
	if write.Target.Key == reward.Key {
		return true
	}
	demanded := false
	walk := s.Contract.NewWalk()
	for assumption := range c.event.Given.Recent {
		walk.From(assumption.Cond, func(v *flow.Value) bool {
			demanded = demanded || v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot)
			return v.Key != reward.Key
		})
	}
	return !demanded
}

var testedReads analysis.Cache[*flow.Trace, []*flow.Value]

// testedReads lists the reads of storage behind the trace's checks and branches.
func (s slicer) testedReads() []*flow.Value {
	return testedReads.Get(s.Contract, s.Trace, func() []*flow.Value {
		return filter.Where(s.Values(), func(v *flow.Value) bool { return v.Op == flow.Load && v.Uses&(flow.Checked|flow.Decides) != 0 })
	})
}

// subtracts reports whether the amount is worked out net of what place holds, as it is of a total already claimed.
func (s slicer) subtracts(amount, place *flow.Value) bool {
	return s.dependsOn(amount, func(v *flow.Value) bool { return v.Op == flow.Sub && v.Args[1].Key == place.Key })
}

// clearsWhenEmpty matches the tidying of a record that happens only if the caller's amount uses it up.
func (s slicer) clearsWhenEmpty(c *claim, write *flow.Event) bool {
	if s.branchAround(write, c.event) == nil || write.Value.Origin&fromClock != 0 {
		return false
	}
	word := segment.WriteWord(write)
	tidies := word == segment.WordWriteZero || word == segment.WordWriteSubtract || write.Value.Bare().Slot == write.Target.Slot
	return tidies && copyOf(write.Target, c.term, 4) == nil
}

// spendsOtherAmount matches `stake -= amount` beside a reward that is worked out from the whole stake.
func (c *claim) spendsOtherAmount(write *flow.Event) bool {
	debit, adjusts := analysis.AdjustmentOf(write)
	return adjusts && !debit.Increase && debit.Amount.Origin&flow.FromInput != 0 && debit.Amount.Params&c.term.Params == 0
}

// onlyAtTimes matches a write that a test of the time can skip, with no other arm, while the payout still happens.
func (s slicer) onlyAtTimes(c *claim, write *flow.Event) bool {
	branch := s.branchAround(write, c.event)
	return branch != nil && !c.facts.Has(amountFromTime) && branch.Value.Origin&fromClock != 0 && branch.Else.Start == branch.Else.End &&
		write.Region == branch.Then && write.Value.Constant()
}

// listIndex gives the loop counter by which a key of place is picked from a list of the caller's, or nil.
func listIndex(place *flow.Value) *flow.Value {
	for _, key := range place.Args {
		key = key.Bare()
		isEntry := key.Op == flow.Part && len(key.Args) == 2 && key.Origin&flow.FromInput != 0
		if isEntry && key.Args[1].Bare().Op == flow.Counter {
			return key.Args[1].Bare()
		}
	}
	return nil
}

func inLaterLoop(write *flow.Event, read *flow.Value) bool {
	marked, summed := listIndex(write.Target), listIndex(read)
	return marked != nil && summed != nil && marked != summed && read.ReadBefore(write)
}

func (s slicer) rechecksList(mark *flow.Event) bool {
	return slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		return v.Op == flow.Load && v.Key == mark.Target.Key && v.Uses&flow.Checked != 0 || comparesEntries(v)
	})
}

// comparesEntries matches a check of one entry of the caller's list against another.
func comparesEntries(v *flow.Value) bool {
	if v.Op != flow.Less && v.Op != flow.Equal || v.Uses&flow.Checked == 0 || v.Origin&flow.FromState != 0 {
		return false
	}
	return v.Args[0].Params&v.Args[1].Params != 0 && v.Args[0].Influence&v.Args[1].Influence&flow.FromLoop != 0
}
