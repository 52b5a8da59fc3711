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

// effectKind is equal for the writes of one slot, and for the calls of one method.
type effectKind struct {
	slot   *Slot
	method string
	pays   bool
}

func kindOf(event *Event) effectKind {
	if event.Kind == Write {
		return effectKind{slot: event.Target.Slot}
	}
	return effectKind{method: event.Method, pays: event.Pays()}
}

// findLandmarks picks the first check of each slot, and the first and last effect of each kind.
func (t *Trace) findLandmarks() {
	for _, event := range t.Events {
		if !event.Reverts && event.Kind != Wrap && event.Kind != Emit {
			t.acts = append(t.acts, event)
		}
	}
	if len(t.acts) <= near {
		return
	}
	checked, first, last := map[*Slot]bool{}, map[effectKind]*Event{}, map[effectKind]*Event{}
	for _, event := range t.acts {
		if event.Kind == Write || event.Kind == Call {
			kind := kindOf(event)
			first[kind], last[kind] = cmp.Or(first[kind], event), event
		}
	}
	for _, event := range t.acts {
		landmark := (event.Kind == Write || event.Kind == Call) && (first[kindOf(event)] == event || last[kindOf(event)] == event)
		if event.Kind == Check {
			for _, load := range operandLoads(nil, event.Value, 4) {
				landmark, checked[load.Slot] = landmark || !checked[load.Slot], true
			}
		}
		if landmark {
			t.landmarks = append(t.landmarks, event)
		}
	}
}

func operandLoads(found []*Value, v *Value, depth int) []*Value {
	v = v.Bare()
	if v.Op == Load {
		return append(found, v)
	}
	if depth > 0 && len(v.Args) <= 3 {
		for _, arg := range v.Args {
			found = operandLoads(found, arg, depth-1)
		}
	}
	return found
}
