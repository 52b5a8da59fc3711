package flow

import (
	"cmp"
	"iter"
	"slices"
)

// near is how many events on each side of a call are read one by one.
const near = 200

// Around yields, in order, the checks, branches, writes and calls that can bear on call. Of those that are far
// from it only landmarks are taken, so that a trace with many calls costs linear time and still shows every slot.
func (t *Trace) Around(call *Event) iter.Seq[*Event] {
	if t.acts == nil {
		t.findLandmarks()
	}
	if len(t.acts) == 0 { // the function always reverts
		return slices.Values(t.acts)
	}
	position := func(events []*Event, index int32) int {
		at, _ := slices.BinarySearchFunc(events, index, func(event *Event, index int32) int { return cmp.Compare(event.Index, index) })
		return at
	}
	at := position(t.acts, call.Index)
	nearby := t.acts[max(at-near, 0):min(at+near, len(t.acts))]
	earlier := t.landmarks[:position(t.landmarks, nearby[0].Index)]
	later := t.landmarks[position(t.landmarks, nearby[len(nearby)-1].Index+1):]
	return func(yield func(*Event) bool) {
		for _, events := range [...][]*Event{earlier, nearby, later} {
			for _, event := range events {
				if !yield(event) {
					return
				}
			}
		}
	}
}

// effectKind is equal for the writes of one slot, for the calls of one method, and for the checks of a balance.
type effectKind struct {
	slot          *Slot
	method        string
	pays          bool
	checksBalance bool
}

// kindOf is false for an event that is none of those. reads are the operandReads of a check.
func kindOf(event *Event, reads []*Value) (effectKind, bool) {
	switch event.Kind {
	case Write:
		return effectKind{slot: event.Target.Slot}, true
	case Call:
		return effectKind{method: event.Method, pays: event.Pays()}, true
	case Check:
		return effectKind{checksBalance: true}, slices.ContainsFunc(reads, (*Value).IsBalance)
	}
	return effectKind{}, false
}

// checkDepth is how far a check is taken apart to see what it reads.
const checkDepth = 4

// findLandmarks picks the first check of each slot, and the first and last effect of each kind.
func (t *Trace) findLandmarks() {
	t.acts = make([]*Event, 0, len(t.Events))
	for _, event := range t.Events {
		if !event.Reverts && event.Kind != Wrap && event.Kind != Emit {
			t.acts = append(t.acts, event)
		}
	}
	if len(t.acts) <= near {
		return
	}
	isLandmark := make([]bool, len(t.acts))
	checked, last := map[*Slot]bool{}, map[effectKind]int{}
	var reads []*Value
	for at, event := range t.acts {
		if reads = reads[:0]; event.Kind == Check {
			reads = operandReads(reads, event.Value, checkDepth)
		}
		if kind, ok := kindOf(event, reads); ok {
			_, isRepeated := last[kind]
			isLandmark[at], last[kind] = !isRepeated, at
		}
		for _, read := range reads {
			if read.Op == Load && !checked[read.Slot] {
				isLandmark[at], checked[read.Slot] = true, true
			}
		}
	}
	for _, at := range last {
		isLandmark[at] = true
	}
	for at, event := range t.acts {
		if isLandmark[at] {
			t.landmarks = append(t.landmarks, event)
		}
	}
}

// operandReads appends the reads of storage and of balances that v is made of.
func operandReads(found []*Value, v *Value, depth int) []*Value {
	v = v.Bare()
	if v.Op == Load || v.IsBalance() {
		return append(found, v)
	}
	if depth > 0 && len(v.Args) <= 3 {
		for _, arg := range v.Args {
			found = operandReads(found, arg, depth-1)
		}
	}
	return found
}
