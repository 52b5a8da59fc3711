package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// activation is the state of one running function or modifier.
type activation struct {
	frame  *Frame
	scope  resolve.Scope
	locals *local
	region *Region
	// results are the named or unnamed return variables.
	results []*local
	exits   []exit
	shared  []sharedArgument
	// entered is what held when the body began.
	entered *Assumption
	// Most functions have so few of each that they need no allocation.
	firstResults [3]*local
	firstExits   [2]exit
	firstShared  [1]sharedArgument

	round             round // of the innermost loop that is running, if any
	unchecked         bool
	inAssembly        bool
	assemblyFunctions *assemblyFunction

	// A modifier's `_` goes on with the function that it wraps, from modifier number next.
	wrapped *activation
	next    int

	bodyRuns int
	result   *Value
}

// exit is one way out of a function.
type exit struct {
	given  *Assumption
	result *Value
}

func (m *machine) activate(function *resolve.Function, caller Where) *activation {
	frame := m.arena.frames.next()
	frame.Function, frame.Caller = function, caller
	if caller.Frame != nil {
		frame.Depth = caller.Frame.Depth + 1
	}
	if frame.Depth > maxDepth {
		m.giveUp(errTooDeep)
	}
	if source := function.Unit.Source; !m.trace.Enters(source) {
		m.trace.sources = append(m.trace.sources, source)
	}
	if m.trace.FirstOwn == nil && !function.Unit.Source.Dependency {
		m.trace.FirstOwn = frame
	}
	active := m.arena.activations.next()
	active.frame, active.scope = frame, function.Scope
	active.results, active.exits, active.shared = active.firstResults[:0], active.firstExits[:0], active.firstShared[:0]
	return active
}

func (m *machine) bind(function *resolve.Function, args []*Value) {
	for i, param := range function.Decl.Params {
		var arg *Value
		if i < len(args) {
			arg = args[i]
		}
		m.span = param.Span
		variable := m.declare(param, function.Params()[i], arg, false)
		inMemory := param.Location == solparser.Memory && variable.typ.Kind != resolve.Bytes
		if inMemory && arg != nil && arg.Op != Ref {
			m.active.shared = append(m.active.shared, sharedArgument{param: variable, given: arg, entered: variable.value})
		}
	}
}

// execute runs a function with its modifiers.
func (m *machine) execute(active *activation, args []*Value) *Value {
	outer, span, function := m.active, m.span, active.frame.Function
	m.active, m.span = active, function.Decl.NameSpan
	m.bind(function, args)
	for i, result := range function.Decl.Returns {
		m.span = result.Span
		active.results = append(active.results, m.declare(result, function.Returns()[i], nil, false))
	}
	m.proceed(active, 0)
	m.endScope(nil)
	m.active, m.span = outer, span
	if active.result == nil {
		return m.unknown(resolve.UnknownType)
	}
	return active.result
}

// proceed runs a function's modifiers from number next on, then its body.
func (m *machine) proceed(function *activation, next int) {
	outer, span := m.active, m.span
	decl := function.frame.Function.Decl
	m.active, m.span = function, decl.NameSpan
	for ; next < len(decl.Modifiers); next++ {
		invocation := decl.Modifiers[next]
		modifier := m.modifier(invocation)
		if modifier == nil {
			continue
		}
		args := m.arena.lists.take(len(invocation.Args))
		for i, arg := range invocation.Args {
			args[i] = m.expr(arg)
		}
		m.active = m.activate(modifier, Where{function.frame, invocation.Span})
		m.active.wrapped, m.active.next = function, next+1
		m.span = modifier.Decl.NameSpan
		m.bind(modifier, args)
		m.body(modifier.Decl.Body())
		m.endScope(nil)
		m.active, m.span = outer, span
		return
	}
	function.bodyRuns++
	function.result = m.body(decl.Body())
	m.active, m.span = outer, span
}

func (m *machine) placeholder() {
	active := m.active
	if active.wrapped == nil {
		return
	}
	// A second `_` runs the same code again; following them all would double the work with each modifier.
	if wrapped := active.wrapped; wrapped.bodyRuns < maxRepeats {
		m.proceed(wrapped, active.next)
	}
}

// modifier finds the modifier that the deployed contract uses, or nil for a base constructor or a missing one.
func (m *machine) modifier(invocation *solparser.Invocation) *resolve.Function {
	name := resolve.LastName(invocation.Name)
	symbol := m.scope().Path(invocation.Name)
	if _, isBase := symbol.(*resolve.Contract); isBase {
		return nil
	}
	if lexical, ok := symbol.(*resolve.Function); ok {
		if candidates := m.overloads(lexical); len(candidates) > 0 && candidates[0].Implemented() {
			return candidates[0]
		}
	}
	stub := stubModifier(name)
	if stub == nil && !capitalised(name) {
		m.trace.MissingModifier = true
	}
	return stub
}

// body runs the active function's statements and merges its exits.
func (m *machine) body(block *solparser.Block) *Value {
	active, entered, lastExit, stops := m.active, m.given, m.lastExit, len(m.stops)
	if m.halt != running {
		return nil
	}
	active.region, active.exits, active.entered = m.open(), active.exits[:0], entered
	if block != nil {
		m.block(block)
	}
	m.exit(nil)
	m.close(active.region)
	if len(m.stops) == stops {
		m.lastExit = lastExit
	}
	if len(active.exits) == 0 {
		if len(m.stops) > stops {
			m.halt = stopped
		}
		return nil
	}
	m.halt = running
	last := active.exits[len(active.exits)-1]
	result := last.result
	m.given = last.given
	for i := len(active.exits) - 2; i >= 0; i-- {
		earlier := active.exits[i]
		if earlier.result.Key == result.Key {
			result = earlier.result
		} else {
			result = m.chooseResult(m.since(earlier.given, entered), earlier.result, result)
		}
		m.given = m.join([]*Assumption{earlier.given, m.given})
	}
	return result
}

func (m *machine) chooseResult(cond, then, otherwise *Value) *Value {
	if len(m.active.results) < 2 {
		return m.choose(cond, then, otherwise)
	}
	parts := m.arena.lists.take(len(m.active.results))
	for i := range parts {
		parts[i] = m.choose(cond, then.Args[i], otherwise.Args[i])
	}
	return m.value(Encode, resolve.UnknownType, parts...)
}

// exit returns from the active function, with its return variables if result is nil.
func (m *machine) exit(result *Value) {
	if m.halt != running {
		return
	}
	active := m.active
	parts := m.arena.lists.take(len(active.results))
	for i, variable := range active.results {
		switch {
		case result == nil && variable.name == "" && !variable.pointer:
			parts[i] = m.number(variable.typ, 0)
		case result == nil:
			parts[i] = variable.value
		case len(parts) == 1:
			parts[i] = m.fit(variable, result)
		default:
			parts[i] = m.fit(variable, m.component(result, i))
		}
	}
	switch len(parts) {
	case 0:
		result = m.nothing()
	case 1:
		result = parts[0]
	default:
		result = m.value(Encode, resolve.UnknownType, parts...)
	}
	m.noteShared()
	active.exits = append(active.exits, exit{m.given, result})
	m.leave(returned)
}
