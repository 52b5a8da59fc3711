package flow

import (
	"math/bits"

	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Use is the set of things that a value goes on to influence.
type Use uint32

// The members of Use, from the slightest to the weightiest.
const (
	Logged Use = 1 << iota
	Hashed
	Reduced  // by a modulo
	AsNumber // a hash read as an integer
	Divided  // it is part of a ratio
	Compared
	Charged // taken from a stored amount, or held against the ether sent
	AsSalt
	Returned
	Passed // to another contract
	Checked
	Decides // a branch
	AsKey   // of a mapping
	AsIndex // of an array
	Stored
	DecidesReturn
	DecidesWrite
	DecidesCall
	Called
	Paid // as ether
	DecidesPayment
	DecidesPayee
)

// carried are the uses that take a value itself somewhere. A condition or a key that only picks the value does not get them.
const carried = Returned | Passed | Stored | Called | Paid

// FindUses fills in Uses and Use for every value of the trace.
func (t *Trace) FindUses() {
	if t.usesKnown {
		return
	}
	t.usesKnown = true
	effects := t.effectsBefore()
	for _, event := range t.Events {
		if !event.Reverts {
			t.markOperands(event, effects)
		}
	}
	for i := len(t.Values) - 1; i >= 0; i-- {
		if v := t.Values[i]; v.Uses != 0 && (len(v.Args) > 0 || v.Stored != nil) {
			passOn(v)
		}
	}
}

func mark(v *Value, use Use, by *Event) {
	if v == nil {
		return
	}
	if bits.Len32(uint32(use)) > bits.Len32(uint32(v.Uses)) {
		v.Use = by
	}
	v.Uses |= use
}

func passOn(v *Value) {
	uses := v.Uses
	switch v.Op {
	case Hash:
		uses |= Hashed
	case Less, Equal:
		uses |= Compared
		for i, side := range v.Args {
			if side.Bare().Op == MsgValue {
				mark(v.Args[1-i], Charged, v.Use)
			}
		}
	case Sub:
		if v.Args[0].Bare().Op == Load && uses&Stored != 0 {
			mark(v.Args[1], Charged, v.Use)
		}
	case Convert:
		if v.Type.Kind == resolve.Integer {
			uses |= AsNumber
		}
	case Div:
		uses |= Divided
	}
	if v.Reduces() {
		mark(v.Args[0], Reduced, v.Use)
	}
	content := v.Content()
	for _, arg := range content {
		mark(arg, uses, v.Use)
	}
	mark(v.Stored, uses, v.Use)
	switch v.Op {
	case Choice:
		mark(v.Args[0], selecting(uses)|Decides, v.Use)
	case Part:
		if len(v.Args) > 1 {
			mark(v.Args[1], selecting(uses)|AsIndex, v.Use)
		}
	case Ref, Load:
		for _, key := range v.Args {
			if v.Slot.array {
				mark(key, selecting(uses)|AsIndex, v.Use)
			} else {
				mark(key, selecting(uses)|AsKey, v.Use)
			}
		}
	}
}

// selecting gives the uses of a condition or a key that picks a value with these uses: what picks an amount paid decides a payment.
func selecting(uses Use) Use {
	selected := uses &^ carried
	for _, pair := range [...][2]Use{
		{Returned, DecidesReturn}, {Stored, DecidesWrite}, {Passed, DecidesCall}, {Paid, DecidesPayment}, {Called, DecidesPayee},
	} {
		if uses&pair[0] != 0 {
			selected |= pair[1]
		}
	}
	return selected
}

// tally counts the writes, calls and payments that come before an event.
type tally struct{ writes, calls, payments int32 }

func (t *Trace) effectsBefore() []tally {
	before := make([]tally, len(t.Events)+1)
	for i, event := range t.Events {
		count := before[i]
		switch {
		case event.Reverts:
		case event.Kind == Write:
			count.writes++
		case event.Pays():
			count.payments++
		case event.Kind == Call && event.How != Static, event.Kind == Missing:
			count.calls++
		}
		before[i+1] = count
	}
	return before
}

func (t *Trace) markOperands(event *Event, before []tally) {
	argUse := Passed
	switch event.Kind {
	case Check:
		mark(event.Value, Checked, event)
	case Branch:
		mark(event.Value, t.decided(event, before), event)
	case Write:
		mark(event.Value, Stored, event)
		mark(event.Target, Stored, event)
	case Call, Destroy:
		mark(event.Value, Paid, event)
		mark(event.Target, Called, event)
		if event.Pays() {
			argUse |= Paid
		}
	case Create:
		mark(event.Target, AsSalt, event)
	case Emit:
		argUse = Logged
	case Return:
		argUse = Returned
	}
	for _, arg := range event.Args {
		mark(arg, argUse, event)
	}
}

// decided gives the uses of a branch's condition, by the kinds of effect that the branch may skip.
func (t *Trace) decided(branch *Event, before []tally) Use {
	use, from, to := Decides, before[branch.Index], before[branch.Reach()]
	if to.writes > from.writes {
		use |= DecidesWrite
	}
	if to.calls > from.calls {
		use |= DecidesCall
	}
	if to.payments > from.payments {
		use |= DecidesPayment
	}
	return use
}
