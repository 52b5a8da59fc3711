package flow

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// external records a call that leaves the contract, and gives its result.
func (m *machine) external(how CallKind, target *Value, method string, call invocation) *Event {
	target, args := m.load(target), m.loadAll(call.args)
	if how == Delegate && m.constructing > 0 {
		how = LowLevel // it runs on the new contract's storage, not on this one's
	}
	event := m.emit(Call)
	event.How, event.Target, event.Method, event.Args = how, target, method, args
	if call.ether != nil && !call.ether.Is(0) {
		event.Value = call.ether
	}
	if call.gas != nil && call.gas.Constant() {
		event.Gas = call.gas
	}
	// Equal calls get equal keys, so that a balance read twice can be recognised.
	event.Result = m.named(Result, resolve.UnknownType, method, append(append(make([]*Value, 0, 8), target), args...)...)
	event.Result.Event = event
	return event
}

// callDeclared calls a function or getter of the receiver's contract type, or returns nil if it has none of that name.
func (m *machine) callDeclared(receiver *Value, name string, call invocation) *Value {
	contract := receiver.Type.Contract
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
		switch {
		case function == nil || !function.Exposed():
			return nil
		case function.ReadOnly() && function.Implemented() && receiver.Op == This:
			return m.inline(function, call.args)
		case !function.ReadOnly():
			event := m.external(Method, receiver, name, call)
			event.Callee = function
			return m.results(function, event.Result)
		}
		result := m.view(receiver, name, call).Result
		if len(function.Decl.Returns) == 0 {
			m.check(result) // all that it can do is revert
		}
		return m.results(function, result)
	}
	return nil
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
	event := m.external(how, receiver, selectorIn(call.args, 4), call)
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

// selectorIn names the function that encoded calldata calls, if it can be told.
func selectorIn(data []*Value, depth int) string {
	for _, v := range data {
		switch v = v.Bare(); {
		case v.Op == Selector:
			return v.Name
		case v.Op == Fixed && strings.HasSuffix(v.Name, `)"`):
			name, _, _ := strings.Cut(v.Name[1:], "(")
			return name
		case v.Op == Number:
			if name := tokenSelector(v.Number); name != "" {
				return name
			}
		case depth > 0 && (v.Op == Encode || v.Op == Hash || v.Op == Add || v.Op == ShiftLeft):
			if name := selectorIn(v.Args, depth-1); name != "" {
				return name
			}
		}
	}
	return ""
}

// tokenSelector knows the ERC-20 selectors that transfer libraries write as numbers, shifted or not.
func tokenSelector(number float64) string {
	for _, shift := range [...]float64{1, 0x1p96, 0x1p224} {
		switch number / shift {
		case 0xa9059cbb:
			return "transfer"
		case 0x23b872dd:
			return "transferFrom"
		case 0x095ea7b3:
			return "approve"
		}
	}
	return ""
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
		return m.value(Encode, typ)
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
