package flow

import (
	"errors"
	"fmt"
)

// Limits with everything inlined. They bound the stack, the memory and the time.
const (
	maxDepth   = 1000    // of calls
	maxNesting = 10_000  // of branches, assembly functions and constants, through all those calls
	maxValues  = 700_000 // and events, in one contract, which is about 200 MB
	maxSteps   = 100_000_000
)

var (
	errTooDeep   = fmt.Errorf("its calls nest more than %d deep", maxDepth)
	errTooNested = fmt.Errorf("its branches or constants nest more than %d deep", maxNesting)
	errTooLong   = fmt.Errorf("the contract has more than %d operations once its calls are inlined", maxValues)
	errTooCostly = errors.New("the file takes more than 100 million steps to analyse")
)

// LimitError names an entry point or contract that is too large to analyse.
type LimitError struct {
	Name string
	Err  error
}

func (e *LimitError) Error() string { return fmt.Sprintf("cannot analyse %s: %v", e.Name, e.Err) }

// Budget counts the work done on one file, in steps of about ten nanoseconds. Counting, not timing,
// gives the same result on every machine.
type Budget struct {
	// Depth is how many calls between contracts lead to this work, which may wait only for deeper work.
	Depth int

	steps   int
	hasTurn bool
}

// largeTurns lets only a few contracts at a time grow past largeContract values and events, whatever the number of cores.
// Each depth has turns of its own, so that nobody waits for a turn that is held by someone waiting for them.
var largeTurns = [...]chan struct{}{make(chan struct{}, 2), make(chan struct{}, 1), make(chan struct{}, 1), make(chan struct{}, 1)}

const largeContract = 150_000

// makeRoom counts one more value or event against the contract's limits.
func (m *machine) makeRoom() {
	m.arena.made++
	if m.arena.made >= largeContract {
		m.growLarge()
	}
}

func (m *machine) growLarge() {
	m.contract.awaitTurn()
	if m.arena.made > maxValues {
		m.giveUp(errTooLong)
	}
}

// awaitTurn blocks until the contract may grow large. Attempt gives the turn back.
func (c *Contract) awaitTurn() {
	if c.Budget.Depth < len(largeTurns) && !c.Budget.hasTurn {
		largeTurns[c.Budget.Depth] <- struct{}{}
		c.Budget.hasTurn, c.tookTurn = true, true
	}
}

func (c *Contract) endTurn() {
	if c.tookTurn {
		c.Budget.hasTurn, c.tookTurn = false, false
		<-largeTurns[c.Budget.Depth]
	}
}

// Steps gives the work done so far.
func (b *Budget) Steps() int { return b.steps }

// Spent reports whether the budget has run out.
func (b *Budget) Spent() bool { return b.steps > maxSteps }

// Spend charges work that is not linear in the source. Past the budget it ends the analysis.
func (c *Contract) Spend(steps int) {
	c.Budget.steps += steps
	if c.Budget.Spent() {
		panic(&LimitError{c.Resolved.Decl.Name, errTooCostly})
	}
}

// giveUp unwinds to Attempt.
func (m *machine) giveUp(err error) {
	panic(&LimitError{m.contract.Resolved.Decl.Name + "." + m.trace.Entry.Decl.Name, err})
}

// descend counts a level of nesting that the parser's limit does not cover; the caller takes it off again.
func (m *machine) descend() {
	if m.nesting++; m.nesting > maxNesting {
		m.giveUp(errTooNested)
	}
}
