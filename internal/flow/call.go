package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// invocation is a call with its options taken off the callee and its arguments evaluated.
type invocation struct {
	*solparser.Call
	args             []*Value
	receiver         solparser.Expr // the x of `x.f()`
	ether, gas, salt *Value
}

func (m *machine) arguments(call *solparser.Call) []*Value {
	args := m.arena.lists.take(len(call.Args))
	for i, arg := range call.Args {
		args[i] = m.expr(arg)
	}
	m.span = call.Span
	return args
}

func (m *machine) loadAll(values []*Value) []*Value {
	loaded := m.arena.lists.take(len(values))
	for i, v := range values {
		loaded[i] = m.load(v)
	}
	return loaded
}

func (m *machine) call(expr *solparser.Call) *Value {
	call := invocation{Call: expr}
	callee := m.options(expr.Callee, &call)
	switch callee := callee.(type) {
	case *solparser.Ident:
		return m.callName(callee.Name, call)
	case *solparser.Member:
		return m.callMember(callee, call)
	case *solparser.New:
		call.args = m.arguments(expr)
		return m.instantiate(m.scope().TypeOf(callee.Type), call)
	}
	call.args = m.arguments(expr)
	if element, ok := callee.(*solparser.Index); ok {
		if pointer := m.place(element); pointer.Type.External {
			return m.callExternalPointer(pointer, call)
		}
	}
	return m.unknown(resolve.UnknownType, m.loadAll(call.args)...)
}

// options reads `f{value: x}` and the older `f.value(x)`, and returns f.
func (m *machine) options(callee solparser.Expr, call *invocation) solparser.Expr {
	set := func(name string, value solparser.Expr) {
		switch v := m.operand(value); name {
		case "value":
			call.ether = v
		case "gas":
			call.gas = v
		case "salt":
			call.salt = v
		}
	}
	for {
		switch outer := callee.(type) {
		case *solparser.CallOptions:
			for i, name := range outer.Names {
				set(name, outer.Values[i])
			}
			callee = outer.X
		case *solparser.Call:
			member, ok := outer.Callee.(*solparser.Member)
			if !ok || member.Name != "value" && member.Name != "gas" || len(outer.Args) != 1 {
				return callee
			}
			set(member.Name, outer.Args[0])
			callee = member.X
		default:
			return callee
		}
	}
}

func (m *machine) callName(name string, call invocation) *Value {
	if typ := resolve.Elementary(name); typ != nil && len(call.Args) == 1 {
		v := m.operand(call.Args[0])
		m.span = call.Span
		return m.convert(v, typ)
	}
	if name == "require" && len(call.Args) > 0 { // the reason is no part of the check
		cond := m.operand(call.Args[0])
		m.span = call.Span
		m.check(cond)
		return cond
	}
	call.args = m.arguments(call.Call)
	if pointer := m.lookup(name); pointer != nil {
		if pointer.typ.External {
			return m.callExternalPointer(m.retype(pointer.value, pointer.typ), call)
		}
		return m.callPointer(pointer.value.Bare(), call, 2)
	}
	if override := m.heirsOverride(name, call.args); override != nil {
		return m.invoke(override, call)
	}
	symbol := m.scope().Lookup(name)
	if function, ok := symbol.(*resolve.Function); ok {
		return m.dispatch(m.overloads(function), name, call)
	}
	if symbol == nil {
		if v := m.builtin(name, call.args); v != nil {
			return v
		}
	}
	return m.callSymbol(symbol, name, call)
}

// callPointer calls through a function pointer, if it is known which internal functions it can hold.
func (m *machine) callPointer(pointer *Value, call invocation, depth int) *Value {
	if function := pointer.extras().function; function != nil {
		return m.dispatch(m.overloads(function), pointer.Name, call)
	}
	result := m.unknown(resolve.UnknownType, m.loadAll(call.args)...)
	if pointer.Op == Choice && depth > 0 {
		m.branch(pointer.Args[0], call.Span,
			func() { result = m.callPointer(pointer.Args[1].Bare(), call, depth-1) },
			func() { result = m.callPointer(pointer.Args[2].Bare(), call, depth-1) })
	}
	return result
}

// callSymbol handles a callee that is not a known function: an event, a cast, a struct, or something missing.
func (m *machine) callSymbol(symbol resolve.Symbol, name string, call invocation) *Value {
	switch symbol := symbol.(type) {
	case *resolve.Variable:
		if symbol.Type().External {
			return m.callExternalPointer(m.symbolValue(symbol, name), call)
		}
	case resolve.Event:
		m.log(call.args)
		return m.unknown(resolve.UnknownType)
	case *resolve.Contract:
		if len(call.args) == 1 {
			return m.retype(m.load(call.args[0]), symbol.Type())
		}
	case *resolve.Type:
		if symbol.Kind == resolve.Struct {
			return m.value(Struct, symbol, m.loadAll(m.byName(call, symbol.Fields()))...)
		}
		if symbol.Kind == resolve.Enum && len(call.args) == 1 {
			return m.retype(m.load(call.args[0]), symbol)
		}
	case nil:
		if !capitalised(name) {
			return m.dispatch(nil, name, call)
		}
		if len(call.Names) > 0 {
			return m.missingStruct(name, call)
		}
		if len(call.args) == 1 {
			return m.retype(m.load(call.args[0]), &resolve.Type{Name: name})
		}
	}
	return m.unknown(resolve.UnknownType, m.loadAll(call.args)...)
}

func (m *machine) callMember(callee *solparser.Member, call invocation) *Value {
	name := callee.Name
	owner := m.symbol(callee.X)
	ident, _ := callee.X.(*solparser.Ident)
	free := ident != nil && owner == nil && m.lookup(ident.Name) == nil
	switch owner := owner.(type) {
	case *resolve.Contract, *resolve.Unit:
		call.args = m.arguments(call.Call)
		member := resolve.MemberOf(owner, name)
		if function, ok := member.(*resolve.Function); ok {
			var room [4]*resolve.Function
			candidates := appendChain(room[:0], function)
			if base, ok := owner.(*resolve.Contract); ok && len(base.Lineage().Order) > 1 {
				candidates = base.Overloads(room[:0], name, nil)
			}
			return m.dispatch(candidates, name, call)
		}
		return m.callSymbol(member, name, call)
	case *resolve.Type: // wrap and unwrap
		if args := m.arguments(call.Call); len(args) == 1 {
			typ := *owner
			if name == "unwrap" {
				typ = resolve.Type{Kind: owner.Kind, Bits: owner.Bits, Signed: owner.Signed}
			}
			return m.retype(m.load(args[0]), &typ)
		}
	}
	switch {
	case free && ident.Name == "super":
		call.args = m.arguments(call.Call)
		return m.dispatch(m.inherited(name), name, call)
	case free && (ident.Name == "abi" || ident.Name == "bytes" || ident.Name == "string"):
		return m.encoding(name, call)
	case free && ident.Name == "block":
		return m.named(BlockEntropy, resolve.Bytes32, "blockhash", m.loadAll(m.arguments(call.Call))...)
	case free && slices.Contains(m.contract.Resolved.Lineage().Missing, ident.Name):
		call.args = m.arguments(call.Call)
		return m.dispatch(nil, name, call)
	case free && capitalised(ident.Name):
		call.args = m.arguments(call.Call)
		if len(call.Names) > 0 && capitalised(name) {
			return m.missingStruct(name, call)
		}
		return m.missingLibrary(name, call.args)
	}
	receiver := m.place(callee.X)
	call.args, call.receiver = m.arguments(call.Call), callee.X
	return m.callOn(receiver, name, call)
}

// callOn is `receiver.name(...)`.
func (m *machine) callOn(receiver *Value, name string, call invocation) *Value {
	typ := receiver.Type
	if receiver.Op == Ref && (name == "push" || name == "pop") && typ.Kind != resolve.Struct && typ.Kind != resolve.Instance {
		return m.resize(receiver, name, call.args)
	}
	if typ.Kind == resolve.Instance {
		if v := m.callDeclared(m.load(receiver), name, call); v != nil {
			return v
		}
	}
	if typ.Field(name) != nil && typ.Field(name).External {
		return m.callExternalPointer(m.field(receiver, name), call)
	}
	if v := m.callAddress(receiver, name, call); v != nil {
		return v
	}
	bound := call
	bound.args = m.arena.lists.take(len(call.args) + 1)
	bound.args[0] = m.read(receiver)
	copy(bound.args[1:], call.args)
	if function := pick(m.attached(typ, name), bound.args); function != nil && function.Implemented() {
		return m.invoke(function, bound)
	}
	return m.missingMember(receiver, name, bound)
}

func (m *machine) resize(array *Value, name string, args []*Value) *Value {
	length := m.field(array, "length")
	if length == nil {
		return m.unknown(resolve.UnknownType)
	}
	old, op := m.load(length), Add
	if name == "pop" {
		op = Sub
	}
	resized := m.arithmetic(op, old, m.number(resolve.LiteralType, 1), false)
	m.store(length, resized)
	if len(args) == 0 {
		return m.element(array, old)
	}
	m.store(m.element(array, old), args[0])
	return resized
}
