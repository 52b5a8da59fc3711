package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// readWrites finds out whether the entry point changes what the payout depends on.
func (s slicer) readWrites(c *claim) {
	s.Contract.Spend(len(s.Trace.Events))
	// Only a list of ids can be paid twice in a call that does spend the claim.
	isOverList := listIndex(c.record) != nil || slices.ContainsFunc(c.sizing, isListed) || slices.ContainsFunc(c.tested, isListed)
	for _, write := range s.Trace.Events {
		if c.spent && !isOverList {
			return
		}
		if write == c.event && write.Kind == flow.Write {
			c.spent = c.spent || s.subtracts(c.term, write.Target)
		}
		c.spent = c.spent || write.Kind == flow.Destroy && c.event.Precedes(write)
		if write.Kind == flow.Write && analysis.Together(write, c.event) {
			s.readWrite(c, write)
		}
	}
}

func (s slicer) readWrite(c *claim, write *flow.Event) {
	s.Contract.Spend(len(c.sizing) + len(c.tested))
	isChanged := func(read *flow.Value) bool { return changedBy(write, read) }
	changed := firstOf(c.sizing, isChanged)
	sizes := changed != nil
	if !sizes {
		changed = firstOf(c.tested, isChanged)
	}
	switch {
	case changed == nil && c.event.Kind == flow.Call && write.Target.Key == c.to.Key:
		c.spent = true // the record that names the payee is cleared
	case changed == nil:
		c.facts.AddIf(isPersonal(write.Target), talliesUntested)
	case !isPersonal(write.Target) && write.Target.Slot == c.event.Target.Slot && c.event.Kind == flow.Write:
		// The contract's own balance goes down as it pays, which spends nobody's claim.
	case !isPersonal(write.Target) && (c.movesKey(write) || sizes && empties(write)):
		c.spent = true
	case !isPersonal(write.Target), c.isOfWholePool(write):
		lowers := segment.WriteWord(write) == segment.WordWriteSubtract
		// Bringing an index of rewards up to date leaves a claim on it as it is.
		updatesIndex := c.facts.Has(amountNetOfRecord) && !write.Value.Constant()
		c.facts.AddIf(lowers, lowersSharedTotal)
		c.facts.AddIf(!lowers && !updatesIndex && !s.Contract.IsLock(s.Trace, write.Target.Slot), resetsSharedState)
	case s.onlyAccrues(c, write), sizes && s.topsUp(c, write):
	case inLaterLoop(write, changed):
		c.lateMark, c.record = write, changed
		c.facts.AddIf(s.rechecksList(write), listRechecked)
	case c.facts.Has(spentOnlyInPart) && s.clearsWhenEmpty(c, write):
	default:
		found := s.missBy(c, write)
		if found == nil {
			c.spent = true
			return
		}
		c.miss, c.missed = found, write
		c.facts.Add(found.fact)
	}
}

// movesKey matches the start of a new round, where the claim is looked up under the number of the present one.
func (c *claim) movesKey(write *flow.Event) bool {
	isWritten := func(key *flow.Value) bool { return key.Key == write.Target.Key && key.Bare().ReadBefore(write) }
	return c.record.Op == flow.Load && slices.ContainsFunc(c.record.Args, isWritten)
}

// empties matches `place -= place`, as when a pool burns all the shares that were sent to it.
func empties(write *flow.Event) bool {
	debit, adjusts := analysis.AdjustmentOf(write)
	return adjusts && !debit.Increase && debit.Amount.Key == write.Target.Key
}

func firstOf(reads []*flow.Value, matches func(*flow.Value) bool) *flow.Value {
	if at := slices.IndexFunc(reads, matches); at >= 0 {
		return reads[at]
	}
	return nil
}

// isOfWholePool matches the upkeep of `pools[id]`, where the claim is `users[id][account]`. A flag that is set there may close the pool.
func (c *claim) isOfWholePool(write *flow.Event) bool {
	keys := write.Target.Args
	if c.record.Op != flow.Load || len(keys) >= len(c.record.Args) || write.Value.Constant() {
		return false
	}
	namesMore := func(key *flow.Value) bool {
		return c.isPayee(key) || !slices.ContainsFunc(c.record.Args, func(own *flow.Value) bool { return sameKey(own, key) })
	}
	return slices.ContainsFunc(c.record.Args, c.isPayee) && !slices.ContainsFunc(keys, namesMore)
}

// changedBy reports whether write can change what read gives.
func changedBy(write *flow.Event, read *flow.Value) bool {
	return read.Slot.Overlaps(write.Target.Slot) && (len(read.Args) == 0 || isPersonal(read) == isPersonal(write.Target))
}

// topsUp matches a deposit that adds to the stake on which a reward is paid, and interest that is added to that stake.
func (s slicer) topsUp(c *claim, write *flow.Event) bool {
	deposit, adjusts := analysis.AdjustmentOf(write)
	if !adjusts || !deposit.Increase || c.term.Origin&flow.FromInput != 0 {
		return false
	}
	isReward := c.event.Kind == flow.Write && write.Target.Slot == c.event.Target.Slot && c.facts.Has(amountFromTime)
	return (deposit.Amount.Origin&flow.FromCaller != 0 || isReward) && !s.subtracts(c.term, write.Target)
}

// onlyAccrues matches the bookkeeping that brings a stored reward up to date before it is read and paid.
func (s slicer) onlyAccrues(c *claim, write *flow.Event) bool {
	reward := c.term.Bare()
	if reward.Op != flow.Load || reward.ReadBefore(write) || write.Value.Constant() {
		return false
	}
	if write.Target.Slot == reward.Slot {
		return true
	}
	isWritten := func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot == write.Target.Slot }
	if slices.ContainsFunc(reward.Args, func(key *flow.Value) bool { return s.dependsOn(key, isWritten) }) {
		return false // it moves the cursor that picks the reward
	}
	demanded := false
	walk := s.Contract.NewWalk()
	for assumption := range c.event.Given.Recent {
		walk.From(assumption.Cond, func(v *flow.Value) bool {
			demanded = demanded || v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot)
			return v.Key != reward.Key && v.Key != c.amount.Key
		})
	}
	return !demanded
}

// testedReads lists the reads of storage that can stop a payout. A branch that decides only something else cannot.
func (s slicer) testedReads(paid payout) []*flow.Value {
	reads := slices.Clip(s.checkedReads())
	walk := s.Contract.NewWalk()
	for assumption := range paid.event.Given.Recent {
		walk.Loads(assumption.Cond, func(read *flow.Value) {
			if read.Uses&flow.Checked == 0 {
				reads = append(reads, read)
			}
		})
	}
	return reads
}

var checkedReads analysis.Cache[*flow.Trace, []*flow.Value]

// checkedReads lists the reads of storage that can make the trace revert.
func (s slicer) checkedReads() []*flow.Value {
	return checkedReads.Get(s.Contract, s.Trace, func() []*flow.Value {
		var reads, positions []*flow.Value
		for _, v := range s.Values() {
			switch {
			case v.Op == flow.Load && v.Uses&flow.Checked != 0:
				reads = append(reads, v)
			case v.Op == flow.Sub && v.Uses&flow.AsIndex != 0: // `list[position[id] - 1]` reverts once the position is cleared
				if position := v.Args[0].Bare(); position.Op == flow.Load && position.Slot.Name != "length" {
					positions = append(positions, position)
				}
			}
		}
		return append(reads, positions...)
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
