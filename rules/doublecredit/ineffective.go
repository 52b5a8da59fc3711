package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// A miss is a way in which a write looks as if it spent a claim, and does not.
type miss struct {
	matches func(s slicer, c *claim, write *flow.Event) bool
	fact    segment.Fact
	// message takes the payout's code and the name of what is written.
	message string
}

// Facts about a write that misses.
var (
	spentOnlyAtTimes = segment.NewFact("spent-only-at-times",
		"The claim is spent only in a branch that tests the time or an argument, and is paid outside it.")
	spentOnlyInPart = segment.NewFact("spent-only-in-part",
		"The record only goes down by an amount that the caller picks, on which this payout does not depend.")
	spentAmiss = segment.NewFact("spent-amiss",
		"The record is written for another account, with a value that passes its test again, or with this payout in place of the total.")
	spentAfterSecondPayout = segment.NewFact("spent-after-second-payout",
		"Two accounts that may be one are each paid on their record, and both records are read before either is spent.")
)

var misses = []miss{
	{slicer.isSkippable, spentOnlyAtTimes, "`%s` pays even when the branch that writes `%s` is skipped, so the call can be repeated."},
	{
		slicer.spendsOtherAmount, spentOnlyInPart,
		"`%s` pays an amount worked out from all of `%s`, however little of that is given up, so small calls collect it again and again.",
	},
	{slicer.isForOtherAccount, spentAmiss, "`%s` pays one account's claim, and `%s` is written for another, so it can be repeated."},
	{slicer.passesAgain, spentAmiss, "`%s` can be repeated, since the value that `%s` is given passes the same tests again."},
	{slicer.forgetsTotal, spentAmiss, "`%s` pays net of `%s`, which keeps only the latest payout, so earlier ones are paid again."},
	{
		slicer.followsSecondPayout, spentAfterSecondPayout,
		"`%s` pays two accounts before `%s` is written for either, so one that is both of them is paid twice.",
	},
}

// missBy gives the way in which write fails to spend a claim, or nil.
func (s slicer) missBy(c *claim, write *flow.Event) *miss {
	for i := range misses {
		if misses[i].matches(s, c, write) {
			return &misses[i]
		}
	}
	return nil
}

// isSkippable matches a write that a test of the time or of an argument can skip, with no other arm, while the payout still happens.
func (s slicer) isSkippable(c *claim, write *flow.Event) bool {
	branch := s.branchAround(write, c.event)
	if branch == nil || branch.Else.Start != branch.Else.End || !runsWith(write.Region, branch.Then) {
		return false
	}
	cond := branch.Value
	if cond.Origin&fromClock != 0 {
		return !c.facts.Has(amountFromTime) && write.Value.Constant() && !s.mentions(cond, c.term)
	}
	isCallersChoice := cond.Influence == flow.FromParam && cond.Params&c.term.Params == 0
	return isCallersChoice && !s.limitsPayout(c, cond) && !s.spendsOtherAmount(c, write)
}

// runsWith reports whether region is arm, or lies directly inside it and is no loop, as a helper that it calls does.
func runsWith(region, arm *flow.Region) bool {
	return region == arm || region.Parent == arm && region.Loop == arm.Loop
}

// limitsPayout reports whether the payout needs an outcome of a test of the same arguments as cond.
func (s slicer) limitsPayout(c *claim, cond *flow.Value) bool {
	for assumption := range c.event.Given.Recent {
		if !assumption.Joined && assumption.Cond.Params&cond.Params != 0 {
			return true
		}
	}
	return false
}

// spendsOtherAmount matches `stake -= amount` beside a reward that is worked out from the whole stake.
func (s slicer) spendsOtherAmount(c *claim, write *flow.Event) bool {
	debit, adjusts := analysis.AdjustmentOf(write)
	isPicked := adjusts && !debit.Increase && debit.Amount.Origin&flow.FromInput != 0
	return isPicked && debit.Amount.Params&c.term.Params == 0 && !c.justCameIn && !s.mentions(c.term, debit.Amount)
}

// isForOtherAccount matches a write under the caller's address where the claim is read under an argument, or the other way round.
func (s slicer) isForOtherAccount(c *claim, write *flow.Event) bool {
	isSpent := func(read *flow.Value) bool {
		if !changedBy(write, read) {
			return false
		}
		written, claimed := differingKeys(write.Target, read)
		if written == nil {
			return true
		}
		isMixedUp := written.IsCaller() && isAddressArgument(claimed) || claimed.IsCaller() && isAddressArgument(written)
		return !isMixedUp || s.mayBeEqual(written, claimed)
	}
	return !slices.ContainsFunc(c.sizing, isSpent) && !slices.ContainsFunc(c.tested, isSpent)
}

func isAddressArgument(v *flow.Value) bool { return v.Bare().Op == flow.Param && v.Type.IsAddress() }

// mayBeEqual reports whether the trace compares two values, and so may require them to be the same.
func (s slicer) mayBeEqual(a, b *flow.Value) bool {
	return slices.ContainsFunc(s.ValuesOf(flow.Equal), func(v *flow.Value) bool {
		return v.Args[0].Key == a.Key && v.Args[1].Key == b.Key || v.Args[0].Key == b.Key && v.Args[1].Key == a.Key
	})
}

// passesAgain matches `status = Cancelled` where all that is tested is `status != Filled`.
func (s slicer) passesAgain(c *claim, write *flow.Event) bool {
	isChanged := func(read *flow.Value) bool { return changedBy(write, read) }
	if !write.Value.Constant() || slices.ContainsFunc(c.sizing, isChanged) {
		return false
	}
	passing := map[*flow.Value]bool{}
	for assumption := range c.event.Given.Recent {
		cond := assumption.Cond
		if cond.Key == write.Target.Key && !assumption.Holds && write.Value.Is(0) { // a flag that must be unset stays so
			passing[cond.Bare()] = true
		}
		if cond.Op == flow.Equal && cond.Args[0].Key == write.Target.Key && cond.Args[1].Constant() {
			isEqual := cond.Args[1].Key == write.Value.Key
			if isEqual != assumption.Holds {
				return false
			}
			passing[cond.Args[0].Bare()] = true
		}
	}
	return !slices.ContainsFunc(c.tested, func(read *flow.Value) bool { return isChanged(read) && !passing[read] })
}

// forgetsTotal matches `paid = due` in place of `paid += due`.
func (s slicer) forgetsTotal(c *claim, write *flow.Event) bool {
	due := c.amount.Bare()
	return write.Value.Key == due.Key && due.Op == flow.Sub && due.Args[1].Key == write.Target.Key
}

// followsSecondPayout matches settling the rewards of a transfer's sender and recipient, and only then resetting their records.
func (s slicer) followsSecondPayout(c *claim, write *flow.Event) bool {
	if !isChosen(c.to) || !c.event.Precedes(write) {
		return false
	}
	payouts := s.payouts()
	s.Contract.Spend(len(payouts))
	return slices.ContainsFunc(payouts, func(other payout) bool {
		isSameCode := other.event.Span == c.event.Span && other.event.Frame.Function == c.event.Frame.Function
		isOtherParty := other.to.Key != c.to.Key && isChosen(other.to)
		if !isSameCode || !isOtherParty || !other.event.Precedes(write) || !analysis.Together(other.event, c.event) {
			return false
		}
		return s.isOnOwnRecord(other, write) && s.isOnOwnRecord(c.payout, write) &&
			!s.writesBefore(write.Target.Slot, max(c.event.Index, other.event.Index)) && !s.mayBeEqual(c.to, other.to)
	})
}

// isOnOwnRecord reports whether a payout is worked out from its payee's entry in the record that is written.
func (s slicer) isOnOwnRecord(paid payout, write *flow.Event) bool {
	isPayee := func(key *flow.Value) bool { return sameKey(key, paid.to) }
	return s.dependsOn(paid.amount, func(v *flow.Value) bool {
		return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) && slices.ContainsFunc(v.Args, isPayee)
	})
}

// writesBefore reports whether the trace writes to a slot before the event with the given index.
func (s slicer) writesBefore(slot *flow.Slot, index int32) bool {
	s.Contract.Spend(int(index))
	return slices.ContainsFunc(s.Trace.Events[:index], func(event *flow.Event) bool {
		return event.Kind == flow.Write && event.Target.Slot.Overlaps(slot)
	})
}
