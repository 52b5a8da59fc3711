package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// purpose is what a reading was for.
type purpose uint8

const (
	forCheck purpose = iota
	forBranch
	forCall   // its ether or arguments
	forPayout // or a credit
	forEffect // any write or payment
	forID
)

// reading is one use of one piece of state.
type reading struct {
	state
	wish
	purpose
	value *flow.Value
	event *flow.Event // that uses it, where there is one
}

// readings holds what a trace, or a part of one, relies on.
type readings map[stateKey][]reading

func (r readings) add(added reading) {
	const mostReadings = 48 // of one variable; more say nothing new
	key := added.key()
	known := r[key]
	for _, earlier := range known {
		if earlier.value.Key == added.value.Key && earlier.purpose == added.purpose && earlier.interest == added.interest {
			return
		}
	}
	r[key] = append(known[max(len(known)-mostReadings, 0):], added)
}

// reader finds the state behind values, and what the caller wants of each piece. No other walk may run meanwhile.
type reader struct {
	walk flow.Walk
	// sought is the state to find. The reader may find more.
	sought flow.ReadSet
	found  func(v *flow.Value, wanted wish)
	// since is the least At of the readings to find.
	since int32
}

// collector adds the readings of some state to a table.
type collector struct {
	*analysis.Contract
	into   readings
	sought flow.ReadSet
	// event is the one being read, if any.
	event *flow.Event
}

// reader gives a reader that adds the readings which keep accepts.
func (c *collector) reader(use purpose, keep func(*flow.Value) bool) reader {
	return reader{walk: c.NewWalk(), sought: c.sought, found: func(v *flow.Value, wanted wish) {
		read, ok := stateRead(v)
		if ok && read.readSet()&c.sought != 0 && keep(v) {
			c.into.add(reading{read, wanted, use, v, c.event})
		}
	}}
}

// each has a reader's method read the events of some lists.
func (c *collector) each(read func(*flow.Event), lists ...[]*flow.Event) {
	for _, events := range lists {
		c.Spend(len(events))
		for _, c.event = range events {
			if !c.event.Reverts {
				read(c.event)
			}
		}
	}
	c.event = nil
}

func (r reader) read(v *flow.Value, wanted wish) {
	if v == nil || v.Reads&r.sought == 0 {
		return
	}
	// No value is older than its operands, but for a load from a copy, whose key can be newer.
	if (v.At >= r.since || v.Op == flow.Load) && r.walk.Meets(v) {
		r.readOperands(v, wanted)
	}
}

func (r reader) readAll(values []*flow.Value, wanted wish) {
	for _, v := range values {
		r.read(v, wanted)
	}
}

func (r reader) readOperands(v *flow.Value, wanted wish) {
	switch v.Op {
	case flow.Load, flow.Balance:
		r.found(v, wanted)
		if !isRunningTotal(v) {
			r.read(v.Stored, wanted)
		}
		for _, key := range v.Args {
			r.read(key, wishForKey(key, wanted))
		}
	case flow.Result:
		if analysis.OnlyReads(v.Event) {
			r.found(v, wanted)
			r.readAll(v.Args, wish{})
		}
	case flow.Sub, flow.Div:
		r.read(v.Args[0], wanted)
		r.read(v.Args[1], wanted.reversed())
	case flow.Less:
		r.read(v.Args[0], wanted.reversed())
		r.read(v.Args[1], wanted)
	case flow.Not:
		r.read(v.Args[0], wanted.reversed())
	case flow.Equal:
		r.read(v.Args[0], equalTo(v.Args[1], wanted))
		r.read(v.Args[1], equalTo(v.Args[0], wanted))
	case flow.Choice:
		r.readAll(v.Args[1:], wanted)
		r.read(v.Args[0], choosing(v, wanted))
	case flow.Part:
		r.read(v.Args[0], wanted)
		r.readAll(v.Args[1:], wish{})
	case flow.Hash, flow.Recover:
		if wanted.interest != indifferent {
			wanted = wish{wantsEqual, v} // any change of a nonce spoils the digest
		}
		r.readAll(v.Args, wanted)
	case flow.Mod, flow.Unknown, flow.CodeSize, flow.Ref:
		r.readAll(v.Args, wish{})
	default:
		r.readAll(v.Args, wanted)
	}
}

// isRunningTotal matches a reading of a place that the trace has added to or taken from. It sees a nested call's changes too,
// so it is no copy of the value before that write.
func isRunningTotal(load *flow.Value) bool {
	if load.Stored == nil {
		return false
	}
	sum := load.Stored.Bare()
	return (sum.Op == flow.Add || sum.Op == flow.Sub) && sum.Args[0].Key == load.Key
}

// readCheck reads what an event demands: a check's condition, or enough in a place to subtract from it.
func (r reader) readCheck(event *flow.Event) {
	switch {
	case event.Kind == flow.Check:
		r.read(event.Value, more)
	case event.Kind == flow.Write && isCheckedDebit(event):
		debit, _ := analysis.AdjustmentOf(event)
		r.read(debit.Old, more)
	}
}

func isCheckedDebit(write *flow.Event) bool {
	adjustment, ok := analysis.AdjustmentOf(write)
	return ok && !adjustment.Increase && !write.Value.Bare().Wraps
}

// readGain reads the amounts by which an event pays, credits or charges somebody.
func (r reader) readGain(event *flow.Event) {
	switch event.Kind {
	case flow.Write:
		if adjustment, ok := analysis.AdjustmentOf(event); ok && adjustment.Increase && adjustment.Account != nil {
			r.read(adjustment.Amount, more)
		}
	case flow.Create:
		r.read(event.Value, more)
	case flow.Call:
		r.read(event.Value, more)
		if effect := event.Known.Effect; effect == protocol.Moves || effect == protocol.Mints {
			r.read(event.Argument(protocol.Amount), amountWish(event))
		}
	}
}

// readAssumptions reads the conditions that given holds and since does not.
func (r reader) readAssumptions(given, since *flow.Assumption) {
	for assumption := range given.Recent {
		switch {
		case assumption == since:
			return
		case assumption.Joined:
		case assumption.Holds:
			r.read(assumption.Cond, more)
		default:
			r.read(assumption.Cond, less)
		}
	}
}

func (r reader) readArguments(call *flow.Event) {
	r.read(call.Value, wish{})
	r.readAll(call.Args, wish{})
}

func (r reader) readAmounts(call *flow.Event) {
	for _, argument := range call.Arguments {
		if argument.Type.Kind == resolve.Integer {
			r.read(argument, more)
		}
	}
}

func (r reader) readEffect(event *flow.Event) {
	if event.Kind == flow.Write || event.Kind == flow.Call && event.Pays() {
		r.readArguments(event)
	}
}

// readKeys reads the counters that number the place of a write.
func (r reader) readKeys(write *flow.Event) {
	if write.Kind != flow.Write {
		return
	}
	for _, key := range write.Target.Args {
		if !key.Type.IsAddress() && key.Influence&flow.FromCaller == 0 {
			r.read(key, less) // a nested run takes the same number only while the counter has not moved on
		}
	}
}
