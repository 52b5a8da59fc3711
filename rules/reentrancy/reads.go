package reentrancy

import "github.com/stip-ci/stip-ci/internal/flow"

// reads are loads from storage, by variable.
type reads map[*flow.Slot][]read

type read struct {
	load  *flow.Value
	event *flow.Event
}

func (r *reads) add(load *flow.Value, event *flow.Event) {
	const mostPlaces = 32 // of one variable; more say nothing new
	if *r == nil {
		*r = reads{}
	}
	variable := load.Slot.Variable()
	for _, known := range (*r)[variable] {
		if known.load.Key == load.Key {
			return
		}
	}
	places := (*r)[variable]
	(*r)[variable] = append(places[max(len(places)-mostPlaces, 0):], read{load, event})
}

// of finds a read of the very place that ref names, and says whether the slot was read under any keys.
func (r reads) of(ref *flow.Value) (same *read, anyKeys bool) {
	for i, read := range r[ref.Slot.Variable()] {
		if !read.load.Slot.Overlaps(ref.Slot) {
			continue
		}
		if anyKeys = true; sameKeys(read.load, ref) {
			return &r[ref.Slot.Variable()][i], true
		}
	}
	return nil, anyKeys
}

// sameKeys takes two keys that both vary with a loop as one, since some pair of rounds can make them so.
func sameKeys(a, b *flow.Value) bool {
	for i := range min(len(a.Args), len(b.Args)) {
		x, y := a.Args[i], b.Args[i]
		if x.Key != y.Key && (x.Origin&flow.FromLoop == 0 || y.Origin&flow.FromLoop == 0) {
			return false
		}
	}
	return true
}
