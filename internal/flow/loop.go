package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// round is the one run of a loop's body that stands for all of them.
type round struct {
	region *Region
	// locals are those declared outside the body.
	locals *local
	jumps  []jump
}

// jump is a break or a continue, with what its round's locals held then.
type jump struct {
	given  *Assumption
	values []*Value
}

func (m *machine) loop(loop *solparser.Loop) {
	outer := m.active.locals
	if init, ok := loop.Init.(*solparser.Block); ok { // assembly's, whose variables outlive it
		for _, stmt := range init.Stmts {
			m.stmt(stmt)
		}
	} else {
		m.stmt(loop.Init)
	}
	if m.halt != running {
		return
	}
	m.loosen(loop)
	region := m.open()
	region.Loop = region
	if loop.BodyFirst || isEndless(loop) {
		m.bodyFirst(loop)
	} else {
		m.conditionFirst(loop)
	}
	m.close(region)
	m.endBlock(outer)
}

// isEndless matches `for (;;)`, `while (true)` and assembly's `for {} 1 {}`.
func isEndless(loop *solparser.Loop) bool {
	literal, ok := loop.Cond.(*solparser.Literal)
	return loop.Cond == nil || ok && (literal.Text == "true" || literal.Text == "1")
}

// bodyFirst runs a loop that has at least one round.
func (m *machine) bodyFirst(loop *solparser.Loop) {
	m.round(loop.Body)
	m.stmt(loop.Post)
	if m.halt == running && !isEndless(loop) {
		m.branch(m.condition(loop.Cond), loop.Cond.Range(), func() {}, func() {})
	}
}

func (m *machine) conditionFirst(loop *solparser.Loop) {
	cond := m.condition(loop.Cond)
	if cond.Constant() {
		cond = m.unknown(resolve.BoolType)
	}
	before := m.given
	var eachRound *Value
	m.branch(cond, m.span, func() {
		entered, exits := m.given, m.lastExit
		m.round(loop.Body)
		if m.halt == running && m.lastExit == exits && cond.Origin&FromInput == 0 && cond.Origin&FromState != 0 {
			eachRound = m.since(m.given, entered)
		}
		m.stmt(loop.Post)
	}, func() {})
	// A loop that runs a stored number of times, as a multisig's does, is taken to run at least once.
	m.given = before
	if eachRound != nil {
		m.assumeJoined(eachRound)
	}
}

// round runs a loop's body, and merges the paths that jump out of it with the one that reaches its end.
func (m *machine) round(body solparser.Stmt) {
	active, entered, outer := m.active, m.given, m.active.round
	active.round = round{region: m.open(), locals: active.locals}
	m.stmt(body)
	m.close(active.round.region)
	for _, taken := range slices.Backward(active.round.jumps) {
		m.land(taken, entered)
		active.round.region.Leaves = nil // even if its last statement returns
	}
	active.round = outer
}

// keptValueSteps is the cost of keeping one local's value for a jump. It is high enough to bound their memory too.
const keptValueSteps = 10

func (m *machine) jump() {
	current := &m.active.round
	if current.region == nil {
		return
	}
	var values []*Value
	for variable := current.locals; variable != nil; variable = variable.prev {
		values = append(values, variable.value)
	}
	m.contract.Spend(len(values) * keptValueSteps)
	current.jumps = append(current.jumps, jump{m.given, values})
	m.leave(jumped)
}

// land merges a jump into the present path, or goes on from the jump if that path has ended.
func (m *machine) land(taken jump, entered *Assumption) {
	var cond *Value
	variable := m.active.round.locals
	for _, value := range taken.values {
		if value != variable.value {
			if m.halt == running {
				if cond == nil {
					cond = m.since(taken.given, entered)
				}
				value = m.choose(cond, value, variable.value)
			}
			m.set(variable, value)
		}
		variable = variable.prev
	}
	if m.halt == running {
		m.given = shared(m.given, taken.given)
	} else {
		m.halt, m.given = running, taken.given
	}
}

// loosen forgets the values of the locals that a loop changes. Its body is traced only once, and that must stand for every round.
func (m *machine) loosen(loop *solparser.Loop) {
	visit := func(node solparser.Node) bool {
		m.contract.Spend(1)
		switch node := node.(type) {
		case *solparser.Unary:
			if node.Op == solparser.Inc || node.Op == solparser.Dec {
				m.forget(node.X, Counter)
			}
		case *solparser.Assign:
			if stepsByConstant(node) {
				m.forget(node.Target, Counter)
			} else {
				m.forget(node.Target, Varying)
			}
		}
		return true
	}
	solparser.Walk(loop, visit)
}

// forget makes a local, or a field of one, a Varying or a Counter.
func (m *machine) forget(target solparser.Expr, op Op) {
	if tuple, ok := target.(*solparser.Tuple); ok {
		for _, element := range tuple.Elements {
			m.forget(element, op)
		}
		return
	}
	if hasIndex(target) {
		return // see assignedElement
	}
	old := m.heldAt(target)
	if old == nil || old.Bare().Op == Varying && old.Bare().At == m.now() {
		return
	}
	if op == Counter && old.Bits > lengthBits {
		op = Varying
	}
	forgotten := m.unique(op, old.Type, old)
	if name, ok := target.(*solparser.Ident); ok {
		m.set(m.lookup(name.Name), forgotten)
	} else {
		m.updateMemory(target, forgotten)
	}
}

// hasIndex matches an element of an array, or a field of one.
func hasIndex(path solparser.Expr) bool {
	if member, ok := path.(*solparser.Member); ok {
		return hasIndex(member.X)
	}
	_, ok := path.(*solparser.Index)
	return ok
}

// stepsByConstant matches `i += 1`, `i = i + 1` and `i := add(i, 1)`.
func stepsByConstant(assign *solparser.Assign) bool {
	step := assign.Value
	switch value := step.(type) {
	case *solparser.Binary:
		if value.Op != solparser.Add || resolve.LastName(value.X) != resolve.LastName(assign.Target) {
			return false
		}
		step = value.Y
	case *solparser.Call:
		if resolve.LastName(value.Callee) != "add" || len(value.Args) == 0 {
			return false
		}
		step = value.Args[len(value.Args)-1]
	default:
		if assign.Op != solparser.Add {
			return false
		}
	}
	_, literal := step.(*solparser.Literal)
	return literal
}
