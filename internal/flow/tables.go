package flow

import (
	"sync"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// tables hold what the traces of one contract have worked out. Later contracts use them again, since growing a map
// costs more than filling it.
type tables struct {
	traces     map[*resolve.Function]*Trace
	slots      map[slotID]*Slot
	constants  map[*resolve.Variable]*Value
	numerals   map[*solparser.Literal]numeral
	overloads  map[*resolve.Function][]*resolve.Function
	attached   map[attachment][]*resolve.Function
	checkedOps map[*resolve.Function]Op
	reached    map[*resolve.Function]bool
	// onlyComputes holds the large functions that were seen to check, write and call nothing.
	onlyComputes map[*resolve.Function]bool
	// immutables holds what the constructors that have been traced assign.
	immutables map[*resolve.Variable][]*Value
	initial    map[*Slot][]*Value
}

var spareTables = sync.Pool{New: func() any {
	return &tables{
		traces:       map[*resolve.Function]*Trace{},
		slots:        map[slotID]*Slot{},
		constants:    map[*resolve.Variable]*Value{},
		numerals:     map[*solparser.Literal]numeral{},
		overloads:    map[*resolve.Function][]*resolve.Function{},
		attached:     map[attachment][]*resolve.Function{},
		checkedOps:   map[*resolve.Function]Op{},
		reached:      map[*resolve.Function]bool{},
		onlyComputes: map[*resolve.Function]bool{},
		immutables:   map[*resolve.Variable][]*Value{},
		initial:      map[*Slot][]*Value{},
	}
}}

func (t *tables) release() {
	clear(t.traces)
	clear(t.slots)
	clear(t.constants)
	clear(t.numerals)
	clear(t.overloads)
	clear(t.attached)
	clear(t.checkedOps)
	clear(t.reached)
	clear(t.onlyComputes)
	clear(t.immutables)
	clear(t.initial)
	spareTables.Put(t)
}
