package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Contract traces the entry points of one deployed contract.
// It is not safe for concurrent use.
type Contract struct {
	Resolved *resolve.Contract
	Version  resolve.Version
	Budget   *Budget

	machine machine
	exposed []*resolve.Function
	*tables

	tookTurn bool
	visit    uint32 // stamps the values that a walk has seen

	metBy []WalkSet // for each value that the latest Walks has met
}

// Open prepares a contract for tracing. All work on it must be done inside Attempt. The error is a *LimitError.
func Open(resolved *resolve.Contract, version resolve.Version, budget *Budget) (*Contract, error) {
	if err := resolved.Lineage().Err; err != nil {
		return nil, &LimitError{resolved.Decl.Name, err}
	}
	contract := &Contract{Resolved: resolved, Version: version, Budget: budget, tables: spareTables.Get().(*tables)}
	contract.machine = machine{
		contract: contract, arena: arenas.Get().(*arena),
		stored: map[uint64]*Event{}, inlined: map[*resolve.Function]*inlining{},
	}
	return contract, contract.Attempt(func() {
		contract.Spend(setUpSteps(resolved))
		contract.exposed = slices.DeleteFunc(resolved.Functions(), func(f *resolve.Function) bool { return !f.Exposed() })
	})
}

// Attempt runs work until it ends or meets a limit. The error is a *LimitError, after which the contract is of no more use.
func (c *Contract) Attempt(work func()) (err error) {
	defer c.endTurn()
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case *LimitError:
			err = stop
		default:
			panic(stop)
		}
	}()
	work()
	return nil
}

// Close gives the memory of the contract's traces to later ones. Nothing of them may be used afterwards.
func (c *Contract) Close() {
	if !c.Crowded() { // emptying its tables would slow every later contract
		c.release()
	}
	c.machine.arena.release()
}

// Size counts the values of the traces so far.
func (c *Contract) Size() int { return c.machine.arena.earlier + len(c.machine.arena.order) }

// Crowded reports whether the contract has grown so large that further traces are less exact.
func (c *Contract) Crowded() bool { return c.Size() > crowded }

// setUpSteps is the cost of listing a contract's functions, in which each meets every base and every overload.
func setUpSteps(resolved *resolve.Contract) int {
	order, steps := resolved.Lineage().Order, 200
	for _, base := range order {
		for _, function := range base.Own() {
			for ; function != nil && steps <= maxSteps; function = function.Overload {
				steps += len(order) + 2
			}
		}
	}
	return steps
}

// Exposed lists the functions at which a transaction can start, inherited ones too.
func (c *Contract) Exposed() []*resolve.Function { return c.exposed }

// Reached holds the functions that the traces so far have called.
func (c *Contract) Reached() map[*resolve.Function]bool { return c.reached }

// Trace runs a function as an entry point.
func (c *Contract) Trace(entry *resolve.Function) *Trace {
	trace := c.traces[entry]
	if trace == nil {
		trace = c.machine.run(entry)
		trace.Number = len(c.traces)
		c.traces[entry] = trace
	}
	return trace
}

// Changers traces the exposed functions that can change state.
func (c *Contract) Changers() []*Trace {
	c.Spend(2 * len(c.exposed))
	var traces []*Trace
	for _, function := range c.exposed {
		if !function.ReadOnly() {
			traces = append(traces, c.Trace(function))
		}
	}
	return traces
}

// Constructors lists those of the contract and of its bases in the same file.
func (c *Contract) Constructors() (constructors []*resolve.Function) {
	for _, base := range c.Resolved.Lineage().Order {
		if constructor := base.Constructor(); constructor != nil && base.Unit == c.Resolved.Unit {
			constructors = append(constructors, constructor)
		}
	}
	return constructors
}

// IsConstructor reports whether the trace is that of a constructor.
func (t *Trace) IsConstructor() bool { return t.Entry.Decl.Kind == solparser.Constructor }

// Walk is a search through values that visits each of them once, however often From is called.
// Starting another walk in the same contract ends it.
type Walk struct {
	contract *Contract
	stamp    uint32
}

// NewWalk starts a walk.
func (c *Contract) NewWalk() Walk {
	c.visit++
	return Walk{c, c.visit}
}

// Meets reports whether v is new to the walk, and marks it. It is for a search that picks its own way through the operands.
func (w Walk) Meets(v *Value) bool {
	if v == nil || !w.Mark(v) {
		return false
	}
	w.contract.Spend(2)
	return true
}

// Mark is Meets for a search that does its own charging.
func (w Walk) Mark(v *Value) (isNew bool) {
	if v.visited == w.stamp {
		return false
	}
	v.visited = w.stamp
	return true
}

// From visits v and everything that influences it, as long as visit returns true.
func (w Walk) From(v *Value, visit func(*Value) bool) {
	if !w.Meets(v) || !visit(v) {
		return
	}
	for _, arg := range v.Args {
		w.From(arg, visit)
	}
	w.From(v.Stored, visit)
}

// Loads calls visit for each read of storage that influences v.
func (w Walk) Loads(v *Value, visit func(*Value)) {
	w.From(v, func(v *Value) bool {
		if v.Op == Load {
			visit(v)
		}
		return v.Influence&FromState != 0
	})
}
