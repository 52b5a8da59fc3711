package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// balanceUse is a value, and which way the caller wants it to go.
type balanceUse struct {
	value    *flow.Value
	interest interest
}

// balanceFinder finds the measurables behind the values of one trace. Its events have most values in common,
// so what is found behind each value is kept.
type balanceFinder struct {
	reader
	behind map[balanceUse][]balanceUse
	// list is what has been found so far behind the value being read. It may be shared, and is never changed in place.
	list []balanceUse
}

var balanceFinders analysis.Cache[*flow.Trace, *balanceFinder]

func balanceFinderOf(c *analysis.Contract, trace *flow.Trace) *balanceFinder {
	return balanceFinders.Get(c, trace, func() *balanceFinder {
		sought := measurablesOf(c, trace)
		f := &balanceFinder{behind: map[balanceUse][]balanceUse{}}
		f.reader = newReader(c, sought.reads, func(found use) {
			if isMeasurable(found.value) {
				f.include([]balanceUse{{found.value, found.interest}})
			}
		})
		f.since, f.instead = sought.first, f.recall
		return f
	})
}

// balancesIn lists the measurables that an event of a trace is worked out from, and perhaps other balances.
// No other walk may run meanwhile.
func (w *window) balancesIn(trace *flow.Trace, event *flow.Event) []balanceUse {
	f := balanceFinderOf(w.Contract, trace)
	f.list = nil
	if event.Kind == flow.Write {
		f.read(writeChange(event).size(), more)
	} else {
		f.read(event.Value, more)
	}
	if event.Kind == flow.Call && !analysis.OnlyReads(event) {
		f.readAll(event.Args, more)
	}
	w.Spend(1 + len(f.list))
	return f.list
}

// recall includes what is behind v, and takes v apart only the first time.
func (f *balanceFinder) recall(v *flow.Value, wanted wish) {
	if len(v.Args) < 2 && v.Stored == nil { // paths do not multiply here, so this is not worth keeping
		f.takeApart(v, wanted, f.current)
		return
	}
	f.contract.Spend(3)
	key := balanceUse{v, wanted.interest}
	behind, known := f.behind[key]
	if !known {
		f.contract.Spend(5)
		outer := f.list
		f.list = nil
		f.takeApart(v, wanted, f.current)
		behind, f.list = f.list, outer
		f.behind[key] = behind
	}
	f.include(behind)
}

// include adds to the list the values that it lacks. The first use of a value is the one that counts.
func (f *balanceFinder) include(others []balanceUse) {
	switch {
	case len(others) == 0:
		return
	case len(f.list) == 0:
		f.list = others
		return
	}
	known, listed := f.list, f.contract.NewWalk()
	f.contract.Spend((len(known) + len(others)) / 2)
	for _, found := range known {
		listed.Mark(found.value)
	}
	f.list = slices.Clip(known)
	for _, other := range others {
		if listed.Mark(other.value) {
			f.list = append(f.list, other)
		}
	}
	if len(f.list) > len(known) {
		f.contract.Spend(4 * len(f.list)) // for the copy, which is kept
	}
}
