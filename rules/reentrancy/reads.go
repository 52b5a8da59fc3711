package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// interest is which way the caller wants a value to go: up, down, equal to another or unequal.
type interest uint8

const (
	indifferent interest = iota // or not known
	wantsMore
	wantsLess
	wantsEqual
	wantsUnequal
)

// wish is an interest, with the other side of the comparison if it is about equality.
type wish struct {
	interest
	other *flow.Value
}

var more, less = wish{interest: wantsMore}, wish{interest: wantsLess}

func (w wish) reversed() wish {
	switch w.interest {
	case wantsMore:
		return less
	case wantsLess:
		return more
	}
	return w
}

// harmedBy reports whether a change can go against the wish.
func (w wish) harmedBy(made change) bool {
	stores := func(v *flow.Value) bool { return made.overwrites() && made.event.Value.Bare().Key == v.Bare().Key }
	switch w.interest {
	case wantsMore:
		return made.direction != up
	case wantsLess:
		return made.direction != down
	case wantsEqual:
		return !stores(w.other)
	case wantsUnequal:
		return stores(w.other) || made.overwrites() && !made.event.Value.Constant()
	}
	return false
}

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

// wishForKey passes a wish on to a signer who is looked up in a list, since a new nonce makes the signature another's.
func wishForKey(key *flow.Value, wanted wish) wish {
	if key.Bare().Op == flow.Recover {
		return wanted
	}
	return wish{}
}

// equalTo gives the wish for one side of an equality, from the wish for its truth.
func equalTo(other *flow.Value, wanted wish) wish {
	switch {
	case wanted != more && wanted != less:
		return wish{}
	case other.Is(0):
		return wanted.reversed()
	case wanted == more:
		return wish{wantsEqual, other}
	}
	return wish{wantsUnequal, other}
}

// choosing gives the wish for the condition of a choice, one of whose outcomes is nothing, or is true.
func choosing(choice *flow.Value, wanted wish) wish {
	switch then, otherwise := choice.Args[1], choice.Args[2]; {
	case then.Is(0), otherwise.Is(1):
		return wanted.reversed()
	case otherwise.Is(0), then.Is(1):
		return wanted
	}
	return wish{}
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

func amountWish(transfer *flow.Event) wish {
	if payer := transfer.Argument(protocol.Payer); payer != nil && payer.IsCaller() {
		return less
	}
	return more
}
