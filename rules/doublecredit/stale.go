package doublecredit

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var wordStaleWrite = segment.NewWord("stale-write-back")

// Facts about two places of one mapping that may be the same place.
var (
	undoesDebit     = segment.NewFact("undoes-debit", "The write that would be overwritten lowers the balance.")
	partiesDiffer   = segment.NewFact("parties-differ", "A condition, or a fixed offset, keeps the two accounts or ids apart.")
	partiesCompared = segment.NewFact("parties-compared", "The function compares the two accounts or ids, and so knows that they may be one.")
	partiesChosen   = segment.NewFact("parties-chosen", "The caller chooses both accounts or ids.")
)

// sliceStaleBalances finds a credit that builds on a read from before another write to the same mapping.
func (s slicer) sliceStaleBalances() {
	for _, write := range s.Trace.Events {
		if write.Kind != flow.Write || write.Reverts || write.Replayed || !write.Target.KeyedBy(flow.FromCaller) {
			continue
		}
		old := copyOf(write.Target, write.Value, 4)
		if old == nil || !old.ReadBefore(write) || !s.changes(write.Value, flow.Add) {
			continue
		}
		between := s.Trace.Events[max(old.At, write.Index-segment.LookAhead):write.Index]
		s.Contract.Spend(len(between))
		for _, earlier := range between {
			if earlier.Kind == flow.Write && earlier.Target.Slot == write.Target.Slot && earlier.Precedes(write) {
				s.sliceStaleWrite(earlier, write, old)
			}
		}
	}
}

// copyOf finds the read of place that v is worked out from.
func copyOf(place, v *flow.Value, depth int) *flow.Value {
	v = v.Bare()
	if v.Op == flow.Load && v.Slot.Overlaps(place.Slot) && slices.EqualFunc(v.Args, place.Args, sameKey) {
		return v
	}
	if depth == 0 || v.Origin&flow.FromState == 0 {
		return nil
	}
	for _, part := range v.Content() {
		if found := copyOf(place, part, depth-1); found != nil {
			return found
		}
	}
	return nil
}

func sameKey(a, b *flow.Value) bool { return a.Key == b.Key }

func (s slicer) sliceStaleWrite(earlier, write *flow.Event, old *flow.Value) {
	payer, payee := differingKeys(earlier.Target, write.Target)
	if payer == nil || (payer.Influence|payee.Influence)&flow.FromCaller == 0 {
		return
	}
	if payer.IsThis() && payee.IsCaller() || payer.IsCaller() && payee.IsThis() { // a user is not the contract
		return
	}
	var facts segment.Facts
	facts.AddIf(earlier.Value.Is(0) || s.changes(earlier.Value, flow.Sub), undoesDebit)
	facts.AddIf(s.keptApart(payer, payee, write.Given) || s.keptApart(payer, payee, s.Trace.Final), partiesDiffer)
	facts.AddIf(differInARecord(payer, payee, write.Given) || isOffsetOf(payer, payee) || isOffsetOf(payee, payer), partiesDiffer)
	facts.AddIf(s.areListedAsPair(payer, payee, write.Given), partiesDiffer)
	facts.AddIf(s.mayBeEqual(payer, payee), partiesCompared)
	facts.AddIf(isChosen(payer) && isChosen(payee), partiesChosen)
	s.pushOnlySink(wordStaleWrite, facts, write)
	site, _ := segment.Meet(write.Where, old.Where)
	s.Finish(site, func(e *segment.Explanation) { explainStaleWrite(e, earlier, write, old) })
}

// differingKeys gives the first keys in which two places of one mapping differ, or nil.
func differingKeys(a, b *flow.Value) (*flow.Value, *flow.Value) {
	for i := range min(len(a.Args), len(b.Args)) {
		if a.Args[i].Key != b.Args[i].Key {
			return a.Args[i], b.Args[i]
		}
	}
	return nil, nil
}

func isChosen(key *flow.Value) bool {
	return key.Origin&flow.FromCaller != 0 && key.Origin&flow.FromHash == 0
}

// changes reports whether v, or a field that was set in it, is the result of op.
func (s slicer) changes(v *flow.Value, op flow.Op) bool {
	s.Contract.Spend(1) // structs that share their fields can have exponentially many of them
	for v = v.Bare(); v.Op == flow.Update; v = v.Args[0].Bare() {
		if v.Args[1].Bare().Op == op {
			return true
		}
	}
	if v.Op == flow.Struct {
		return slices.ContainsFunc(v.Args, func(field *flow.Value) bool { return s.changes(field, op) })
	}
	for v.Op == flow.Narrow || v.Op == flow.Div || v.Op == flow.Mul { // a change of width or unit
		v = v.Args[0].Bare()
	}
	if v.Op == flow.Sub && op == flow.Add { // a sum less a fee
		v = v.Args[0].Bare()
	}
	return v.Op == op || v.Op == flow.Choice && slices.ContainsFunc(v.Content(), func(arm *flow.Value) bool { return arm.Bare().Op == op })
}

func (s slicer) keptApart(a, b *flow.Value, given *flow.Assumption) bool {
	for assumption := range given.Recent {
		s.Contract.Spend(1)
		cond := assumption.Cond
		separates := cond.Op == flow.Equal && !assumption.Holds || cond.Op == flow.Less && assumption.Holds
		compares := func(x, y *flow.Value) bool { return sameSource(cond.Args[0], x) && sameSource(cond.Args[1], y) }
		if separates && (compares(a, b) || compares(b, a)) {
			return true
		}
	}
	return false
}

// isOffsetOf matches a key such as `epoch + 1`, where base is `epoch`.
func isOffsetOf(key, base *flow.Value) bool {
	key = key.Bare()
	return (key.Op == flow.Add || key.Op == flow.Sub) && sameKey(key.Args[0], base) && key.Args[1].Constant() && !key.Args[1].Is(0)
}

// differInARecord reports whether one record must be set for a and unset for b, or the other way round.
func differInARecord(a, b *flow.Value, given *flow.Assumption) bool {
	var set, unset []*flow.Value
	for assumption := range given.Recent {
		if mark := analysis.UnsetMark(assumption); mark != nil {
			unset = append(unset, mark)
		} else if mark := setMark(assumption); mark != nil {
			set = append(set, mark)
		}
	}
	for _, present := range set {
		for _, absent := range unset {
			x, y := differingKeys(present, absent)
			if present.Slot == absent.Slot && x != nil && (sameKey(x, a) && sameKey(y, b) || sameKey(x, b) && sameKey(y, a)) {
				return true
			}
		}
	}
	return false
}

// areListedAsPair reports whether two arguments must be on a list of pairs that no user can add to, as the tokens of a market are.
func (s slicer) areListedAsPair(a, b *flow.Value, given *flow.Assumption) bool {
	for assumption := range given.Recent {
		mark := setMark(assumption)
		if mark == nil || len(mark.Args) != 2 || a.IsCaller() || b.IsCaller() {
			continue
		}
		x, y := mark.Args[0], mark.Args[1]
		if (sameKey(x, a) && sameKey(y, b) || sameKey(x, b) && sameKey(y, a)) && !s.Contract.Open(mark.Slot) {
			return true
		}
	}
	return false
}

// setMark gives the record that an assumption demands to be true or other than zero, or nil.
func setMark(assumption *flow.Assumption) *flow.Value {
	opposite := flow.Assumption{Cond: assumption.Cond, Holds: !assumption.Holds}
	return cmp.Or(analysis.UnsetMark(&opposite), requiredStake(assumption))
}

// sameSource reports whether key is tested itself, or is looked up in storage and so may stand for the argument that is.
func sameSource(tested, key *flow.Value) bool {
	isLookedUp := key.Bare().Op == flow.Load && isChosen(tested)
	return tested.Key == key.Key || tested.Params != 0 && tested.Params == key.Params || isLookedUp
}
