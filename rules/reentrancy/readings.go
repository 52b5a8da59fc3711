package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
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
	purposeCount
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
type readings struct {
	lists [][]reading
	// listOf gives the position in lists for the key of a state.
	listOf map[stateKey]int
	// latest is the position of the list that was last added to, which the next reading most often joins.
	latest    int
	latestKey stateKey
}

// like gives the readings of all that has the key of a state.
func (r *readings) like(s state) []reading {
	at, known := r.listOf[s.key()]
	if !known {
		return nil
	}
	return r.lists[at]
}

// add gives the number of readings that it looked at. Those for one purpose must be added together.
func (r *readings) add(added reading) (steps int) {
	// The limit is for each field and purpose, since a contract may keep all its state in one struct.
	const mostReadings = 24
	list := r.listFor(added.key())
	all, alike, oldest := *list, 0, 0
	for i := len(all) - 1; i >= 0 && all[i].purpose == added.purpose; i-- {
		steps++
		if known := &all[i]; known.slot == added.slot {
			if known.interest == added.interest && known.value.Key == added.value.Key {
				return steps
			}
			alike, oldest = alike+1, i
		}
	}
	if alike == mostReadings {
		*list = slices.Delete(*list, oldest, oldest+1)
	}
	*list = append(*list, added)
	return steps
}

func (r *readings) listFor(key stateKey) *[]reading {
	if len(r.lists) > 0 && key == r.latestKey {
		return &r.lists[r.latest]
	}
	at, known := r.listOf[key]
	if !known {
		if r.listOf == nil {
			r.listOf = map[stateKey]int{}
		}
		at = len(r.lists)
		r.listOf[key], r.lists = at, slices.Grow(r.lists, 1)[:at+1]
		r.lists[at] = r.lists[at][:0]
	}
	r.latest, r.latestKey = at, key
	return &r.lists[at]
}

// reset empties the table, and keeps its memory.
func (r *readings) reset() {
	r.lists = r.lists[:0]
	clear(r.listOf)
}

// collector adds the readings of some state to a table.
type collector struct {
	*analysis.Contract
	into   *readings
	sought flow.ReadSet
	keep   func(*flow.Value) bool
	// changes are those of the trace that is read.
	changes []change
}

func (c *collector) add(found use, wantedFor purpose) {
	if read, ok := stateRead(found.value); ok && read.readSet()&c.sought != 0 {
		c.addSought(&found, &read, wantedFor)
	}
}

// addSought is add for a use that is known to be of some state that is sought.
func (c *collector) addSought(found *use, of *state, wantedFor purpose) {
	if c.keep(found.value) {
		c.Spend(c.into.add(reading{*of, found.wish, wantedFor, found.value, found.event}) / 4)
	}
}

// collect has one walk read some events, by one of reader's methods.
func (c *collector) collect(wantedFor purpose, read func(*reader, *flow.Event), events ...*flow.Event) {
	r := newReader(c.Contract, c.sought, func(found use) { c.add(found, wantedFor) })
	r.changes = c.changes
	r.readEach(read, events)
}
