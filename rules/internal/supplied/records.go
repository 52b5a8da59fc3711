package supplied

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// setter finds the least confined argument that anyone can have stored in slot, or gives nil.
func (f *finder) setter(slot *flow.Slot) *Input {
	weakest, known := f.setters[slot]
	if known {
		return weakest
	}
	f.setters[slot] = nil
	for _, write := range f.openWrites(slot) {
		in := f.find(write.Trace, write.Event, WrittenTo(slot, write), 0, everyLimit)
		if in.Source == Argument && (weakest == nil || in.weakerThan(*weakest)) {
			in.Setter = write
			weakest = &in
		}
	}
	f.setters[slot] = weakest
	return weakest
}

// openWrites lists the writes to slot that anyone can make, more than once.
func (f *finder) openWrites(slot *flow.Slot) (open []analysis.Access) {
	for write := range f.contract.Writes(slot) {
		if write.Event.Value.Is(0) || write.Trace.MissingGuardBefore(write.Event.Index) {
			continue
		}
		if openAt(f.contract, write.Trace, write.Event) {
			open = append(open, write)
		}
	}
	return open
}

// WrittenTo gives the part of a write's value that lands in slot, which may be a field of what is written.
func WrittenTo(slot *flow.Slot, write analysis.Access) *flow.Value {
	if slot == write.Value.Slot || slot.Parent == nil {
		return write.Event.Value
	}
	whole := WrittenTo(slot.Parent, write)
	return cmp.Or(whole.Field(slot.Name), whole)
}

// keyedBy reports whether v is among the keys of a load or the arguments behind an answer.
func keyedBy(record, v *flow.Value) bool { return AnyHolds(keysOf(record), v) }

func keysOf(record *flow.Value) []*flow.Value {
	if record.Op == flow.Result {
		return record.Event.Arguments
	}
	return record.Args
}

// trustsCallee reports whether outsiders do not choose the contract that is called, or must pick it from a list.
func (f *finder) trustsCallee(call *flow.Event) bool {
	return f.contract.ControlOf(call.Target)&analysis.ByUser == 0 || f.contract.Vetted(call.Target, call.Given)
}

// trustedRecord reports whether outsiders cannot add a key of their choice to a mapping, or to what another contract keeps.
func (f *finder) trustedRecord(record *flow.Value) bool {
	if record.Op == flow.Result {
		return f.trustsCallee(record.Event) && !takesAnyAddress(record.Event)
	}
	joinable, known := f.joinable[record.Slot]
	if !known {
		f.joinable[record.Slot] = false // a record that only its own members extend stays closed
		joinable = slices.ContainsFunc(f.openWrites(record.Slot), f.addsAnyKey)
		f.joinable[record.Slot] = joinable
	}
	return !joinable
}

// addsAnyKey reports whether every address among the keys of a write is the outsider's to choose.
func (f *finder) addsAnyKey(write analysis.Access) bool {
	for _, key := range write.Value.Args {
		if !MayBeAddress(Plain(key)) || key.IsCaller() {
			continue
		}
		in := f.find(write.Trace, write.Event, key, 0, everyLimit)
		if !in.Free() && in.Source != Caller && in.Source != Entry {
			return false
		}
	}
	return true
}
