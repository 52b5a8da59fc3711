package doublecredit

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what entitles a user to a payout.
var (
	amountFromRecord  = segment.NewFact("amount-from-record", "The amount comes from, or is limited by, a record of the payee.")
	amountFromHolding = segment.NewFact("amount-from-holding", "The amount comes from the payee's balance of another token.")
	amountFromAnswer  = segment.NewFact("amount-from-answer", "The amount comes from the answer of another contract, or from code that was not followed.")
	amountFromFunds   = segment.NewFact("amount-from-funds", "The amount comes from the contract's own balance.")
	amountFromInput   = segment.NewFact("amount-from-input", "The amount comes from a parameter.")
	amountFromTime    = segment.NewFact("amount-from-time", "The amount depends on the time.")
	testsOpenMark     = segment.NewFact("tests-unset-mark", "A record of the payee must be unset, and no admin sets it: it is not a deny list.")
	talliesUntested   = segment.NewFact("writes-untested-record", "A record of a user is written that neither the amount nor a condition reads.")
	lowersSharedTotal = segment.NewFact("lowers-shared-total", "A total of all users that the payout depends on goes down.")
	resetsSharedState = segment.NewFact("resets-shared-state", "Another variable of the whole contract that the payout depends on is written.")
	spentOnlyLate     = segment.NewFact("spent-only-at-times", "The claim is spent only in a branch that tests the time, and is paid outside it.")
	spentOnlyInPart   = segment.NewFact("spent-only-in-part", "The record only goes down by an amount that the caller picks, on which this payout does not depend.")
	listRechecked     = segment.NewFact("list-rechecked", "The list must be in order, or the loop that marks each id also tests the mark.")
)

const fromClock = flow.FromTime | flow.FromBlockNumber

// claim is what a payout depends on, and what its entry point does to that.
type claim struct {
	payout
	term *flow.Value // the part of the amount in question
	// record is the read that best shows the user's entitlement, or nil if the payout depends on no record of a user.
	record *flow.Value
	// sizing holds the reads of storage behind the amount, and gating those behind the conditions.
	sizing, gating []*flow.Value
	// spent is set if a record of the user that the payout depends on is changed with it.
	spent bool
	// lateMark spends the ids of a list, in a later loop than the one that adds them up.
	lateMark *flow.Event
	facts    segment.Facts
}

func (s slicer) claimBehind(paid payout, term *flow.Value) *claim {
	c := &claim{payout: paid, term: term}
	s.readAmount(c)
	s.readConditions(c)
	if c.record != nil {
		s.readWrites(c)
	}
	return c
}

func isPersonal(place *flow.Value) bool { return place.KeyedBy(flow.FromCaller) }

// belongsToPayee matches a record that is kept under the payee's address, or that names the payee or the caller in a field.
func (c *claim) belongsToPayee(load *flow.Value) bool {
	if slices.ContainsFunc(load.Args, func(key *flow.Value) bool { return key.Key == c.to.Key || key.IsCaller() }) {
		return true
	}
	sameKeys := func(other *flow.Value) bool {
		return other.Op == flow.Load && len(other.Args) > 0 && len(load.Args) > 0 && other.Args[0].Key == load.Args[0].Key
	}
	if sameKeys(c.to.Bare()) {
		return true
	}
	for assumption := range c.event.Given.Recent {
		cond := assumption.Cond
		if cond.Op == flow.Equal && assumption.Holds && slices.ContainsFunc(cond.Args, (*flow.Value).IsCaller) &&
			(sameKeys(cond.Args[0].Bare()) || sameKeys(cond.Args[1].Bare())) {
			return true
		}
	}
	return false
}

func (c *claim) noteSizing(load *flow.Value) {
	c.sizing = append(c.sizing, load)
	if !isPersonal(load) || load.Type.Kind != resolve.Integer || load.Slot.Name == "length" {
		return
	}
	if !c.facts.Has(amountFromRecord) && (listIndex(load) != nil || c.belongsToPayee(load)) {
		c.facts.Add(amountFromRecord)
		c.record = load
	}
}

func (s slicer) readAmount(c *claim) {
	c.facts.AddIf(c.term.Origin&flow.FromInput != 0, amountFromInput)
	c.facts.AddIf(c.term.Influence&fromClock != 0, amountFromTime)
	c.facts.AddIf(c.term.Origin&flow.FromUnknown != 0, amountFromAnswer)
	s.Contract.NewWalk().From(c.term, func(v *flow.Value) bool {
		holder := analysis.BalanceHolder(v)
		switch {
		case v.Op == flow.Load:
			c.noteSizing(v)
		case holder != nil && holder.IsThis():
			c.facts.Add(amountFromFunds)
		case holder != nil && holder.Key == c.to.Key && c.record == nil:
			c.facts.Add(amountFromHolding)
			c.record = v
		case v.Op == flow.Result && holder == nil:
			c.facts.Add(amountFromAnswer)
		}
		return v.Op != flow.Result || v.Event.DeclaredView
	})
}

func (s slicer) readConditions(c *claim) {
	walk := s.Contract.NewWalk()
	for _, given := range [...]*flow.Assumption{c.event.Given, s.Trace.Final} {
		for assumption := range given.Recent {
			limitsAmount := assumption.Cond.Op == flow.Less && c.term.Origin&flow.FromInput != 0 && assumption.Cond.Params&c.term.Params != 0
			walk.Loads(assumption.Cond, func(load *flow.Value) {
				if c.gating = append(c.gating, load); limitsAmount {
					c.noteSizing(load)
				}
			})
		}
	}
	if c.term.Origin&flow.FromInput != 0 {
		return
	}
	for assumption := range c.event.Given.Recent {
		mark := unsetMark(assumption)
		if mark != nil && isPersonal(mark) && c.belongsToPayee(mark) && !s.isDenyList(mark.Slot) {
			c.facts.Add(testsOpenMark)
			c.record = cmp.Or(c.record, mark)
		}
	}
}

// unsetMark gives the record that an assumption demands to be false or zero, or nil.
func unsetMark(assumption *flow.Assumption) *flow.Value {
	var mark *flow.Value
	switch cond := assumption.Cond; {
	case cond.Op == flow.Load && !assumption.Holds:
		mark = cond
	case cond.Op == flow.Equal && assumption.Holds && cond.Args[1].Is(0):
		mark = cond.Args[0].Bare()
	}
	if mark == nil || mark.Op != flow.Load {
		return nil
	}
	return mark
}

func (s slicer) isDenyList(slot *flow.Slot) bool {
	for range s.Contract.Writes(slot) {
		return !s.Contract.Open(slot)
	}
	return false
}

func (s slicer) readWrites(c *claim) {
	s.Contract.Spend(len(s.Trace.Events))
	for _, write := range s.Trace.Events {
		if write.Kind != flow.Write || !write.Precedes(c.event) && !c.event.Precedes(write) {
			continue
		}
		s.Contract.Spend(len(c.sizing) + len(c.gating))
		changed := func(load *flow.Value) bool {
			return load.Slot.Overlaps(write.Target.Slot) && (len(load.Args) == 0 || isPersonal(load) == isPersonal(write.Target))
		}
		sizes := slices.IndexFunc(c.sizing, changed)
		matters := sizes >= 0 || slices.ContainsFunc(c.gating, changed)
		switch {
		case !matters:
			c.facts.AddIf(isPersonal(write.Target), talliesUntested)
		case !isPersonal(write.Target):
			lowers := segment.WriteWord(write) == segment.WordWriteSubtract
			c.facts.AddIf(lowers, lowersSharedTotal)
			c.facts.AddIf(!lowers && !s.Contract.IsLock(s.Trace, write.Target.Slot), resetsSharedState)
		case sizes >= 0 && inLaterLoop(write, c.sizing[sizes]):
			c.lateMark, c.record = write, c.sizing[sizes]
			c.facts.AddIf(s.rechecksList(write), listRechecked)
		case s.onlyAtTimes(write, c.event):
			c.facts.Add(spentOnlyLate)
		case c.spendsOtherAmount(write):
			c.facts.Add(spentOnlyInPart)
		default:
			c.spent = true
			return
		}
	}
}

// spendsOtherAmount matches `stake -= amount` beside a reward that is worked out from the whole stake.
func (c *claim) spendsOtherAmount(write *flow.Event) bool {
	debit, adjusts := analysis.AdjustmentOf(write)
	return adjusts && !debit.Increase && debit.Amount.Origin&flow.FromInput != 0 && debit.Amount.Params&c.term.Params == 0
}

// onlyAtTimes matches a write that a test of the time can skip, with no other arm, while the payout still happens.
func (s slicer) onlyAtTimes(write, paid *flow.Event) bool {
	branch := s.branchAround(write, paid)
	return branch != nil && branch.Value.Origin&fromClock != 0 && branch.Else.Start == branch.Else.End &&
		write.Region == branch.Then && write.Value.Constant()
}

// listIndex gives the loop counter by which a key of place is picked from a list of the caller's, or nil.
func listIndex(place *flow.Value) *flow.Value {
	for _, key := range place.Args {
		if key = key.Bare(); key.Op == flow.Part && len(key.Args) == 2 && key.Origin&flow.FromInput != 0 && key.Args[1].Bare().Op == flow.Counter {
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
		testsMark := v.Op == flow.Load && v.Key == mark.Target.Key && v.Uses&flow.Checked != 0
		comparesEntries := (v.Op == flow.Less || v.Op == flow.Equal) && v.Args[0].Params&v.Args[1].Params != 0 &&
			v.Args[0].Origin&flow.FromState == 0 && v.Args[1].Origin&flow.FromState == 0 && v.Uses&flow.Checked != 0
		return testsMark || comparesEntries
	})
}
