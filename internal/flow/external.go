package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// external records a call that leaves the contract. With no method, its arguments are encoded calldata.
func (m *machine) external(how CallKind, target *Value, method string, call invocation) *Event {
	target, args := m.load(target), m.loadAll(call.args)
	if how == Delegate && m.constructing > 0 {
		how = LowLevel // it runs on the new contract's storage, not on this one's
	}
	event := m.emit(Call)
	event.How, event.Target, event.Args = how, target, args
	if method != "" {
		event.name(method, args)
	} else if method, args = decodeCalldata(args, 4); method != "" {
		arguments := m.arena.lists.take(len(args))
		for i, arg := range args {
			arguments[i] = unmasked(arg)
		}
		event.name(method, arguments)
	}
	if call.ether != nil && !call.ether.Is(0) {
		event.Value = call.ether
	}
	if call.gas != nil && call.gas.Constant() {
		event.Gas = call.gas
	}
	// Equal calls get equal keys, so that a balance read twice can be recognised.
	event.Result = m.named(Result, resolve.UnknownType, method, append(append(make([]*Value, 0, 8), target), event.Args...)...)
	event.Result.Event = event
	return event
}

// callDeclared calls a function or getter of the receiver's contract type, or returns nil if it has none of that name.
func (m *machine) callDeclared(receiver *Value, name string, call invocation) *Value {
	contract, toSelf := receiver.Type.Contract, receiver.Bare().Op == This
	if toSelf && m.constructing == 0 && m.contract.Resolved.Member(name) != nil {
		contract = m.contract.Resolved
	}
	switch member := contract.Member(name).(type) {
	case *resolve.Variable:
		typ := member.Type()
		for range call.args {
			typ = typ.Element()
		}
		return m.retype(m.view(receiver, name, call).Result, typ)
	case *resolve.Function:
		function := member
		if len(member.Decl.Params) != len(call.args) || member.Overload != nil {
			function = pick(contract.Overloads(nil, name, nil), call.args)
		}
		if function == nil || !function.Exposed() {
			return nil
		}
		call.args = m.byName(call, function.Decl.Params)
		inlined := toSelf && function.Implemented() && contract == m.contract.Resolved
		switch {
		case inlined && function.ReadOnly():
			return m.callSelf(&Event{Callee: function, Args: call.args}) // a view needs no event in the trace
		case !function.ReadOnly():
			event := m.external(Method, receiver, name, call)
			event.Callee = function
			if inlined {
				return m.callSelf(event)
			}
			return m.results(function, event.Result)
		}
		event := m.view(receiver, name, call)
		event.Callee = function
		result := event.Result
		if len(function.Decl.Returns) == 0 && m.tried != call.Call {
			m.check(result) // all that it can do is revert
		}
		return m.results(function, result)
	}
	return nil
}

// callSelf runs `this.f(...)`, in which the contract is its own caller.
func (m *machine) callSelf(call *Event) *Value {
	outer := m.selfCall
	m.selfCall = call
	result := m.inline(call.Callee, call.Args)
	m.selfCall = outer
	return result
}

// callExternalPointer calls a value of an external function type, which holds an address and a selector.
func (m *machine) callExternalPointer(pointer *Value, call invocation) *Value {
	const noName = "(function)"
	if pointer.Type.ReadOnly {
		return m.view(pointer, noName, call).Result
	}
	return m.external(Method, pointer, noName, call).Result
}

func (m *machine) view(receiver *Value, name string, call invocation) *Event {
	how := Method
	if m.contract.Version.StaticViews() {
		how = Static
	}
	event := m.external(how, receiver, name, call)
	event.DeclaredView = true
	return event
}

// callAddress handles the members of `address`, or returns nil.
func (m *machine) callAddress(receiver *Value, name string, call invocation) *Value {
	if kind := receiver.Type.Kind; kind != resolve.Address && kind != resolve.Instance && kind != resolve.Unknown {
		return nil
	}
	var how CallKind
	switch name {
	case "transfer", "send":
		if len(call.args) != 1 {
			return nil
		}
		call.ether, call.args = m.load(call.args[0]), nil
		event := m.external(Stipend, receiver, "", call)
		if name == "transfer" {
			return event.Result
		}
		return m.success(event)
	case "call":
		how = LowLevel
	case "staticcall":
		how = Static
	case "delegatecall", "callcode":
		how = Delegate
	default:
		return nil
	}
	event := m.external(how, receiver, "", call)
	success := m.success(event)
	if !m.contract.Version.StaticViews() {
		return success
	}
	return m.value(Encode, resolve.UnknownType, success, m.named(Part, resolve.BytesType, "data", event.Result))
}

// success gives the flag of a call that does not revert when it fails.
func (m *machine) success(call *Event) *Value {
	call.MayFail = true
	return m.retype(call.Result, resolve.BoolType)
}

func (m *machine) create(how CallKind, typ *resolve.Type, call invocation) *Value {
	args := m.loadAll(call.args)
	event := m.emit(Create)
	event.How, event.Target, event.Value, event.Args = how, call.salt, call.ether, args
	event.Result = m.unique(Created, typ)
	event.Result.Event = event
	return event.Result
}

// instantiate is `new T(...)`. The constructor is followed, since it may call an address that it is given.
func (m *machine) instantiate(typ *resolve.Type, call invocation) *Value {
	if typ.Reference() {
		return m.allocate(typ, call.args)
	}
	created := m.create(Method, typ, call)
	given := slices.ContainsFunc(call.args, func(arg *Value) bool {
		return arg.Origin&FromCaller != 0 && arg.Type.IsAddress()
	})
	if typ.Contract == nil || typ.Contract.Constructor() == nil || !given {
		return created
	}
	constructor, assumed := typ.Contract.Constructor(), m.given
	if constructor.Decl.Kind == solparser.Constructor && m.halt == running {
		m.constructing++
		m.inline(constructor, call.args)
		m.constructing--
		m.given, m.halt = assumed, running
	}
	return created
}
