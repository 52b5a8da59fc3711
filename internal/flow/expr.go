package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// expr evaluates an expression. Structs, arrays and mappings in storage stay a Ref.
func (m *machine) expr(expr solparser.Expr) *Value { return m.read(m.place(expr)) }

// operand evaluates an expression to a plain value.
func (m *machine) operand(expr solparser.Expr) *Value { return m.load(m.place(expr)) }

// condition evaluates a test. In assembly anything but zero is true.
func (m *machine) condition(expr solparser.Expr) *Value {
	v := m.operand(expr)
	if m.active.inAssembly && v.Type.Kind != resolve.Bool {
		return m.not(m.equal(v, m.number(v.Type, 0)))
	}
	return v
}

// place evaluates an expression without reading the storage that it names.
func (m *machine) place(expr solparser.Expr) *Value {
	switch expr := expr.(type) {
	case *solparser.Ident:
		m.span = expr.Span
		return m.ident(expr.Name)
	case *solparser.Literal:
		m.span = expr.Span
		return m.literal(expr)
	case *solparser.Member:
		return m.member(expr)
	case *solparser.Index:
		return m.index(expr)
	case *solparser.Call:
		if m.active.inAssembly {
			return m.opcode(expr)
		}
		return m.call(expr)
	case *solparser.Binary:
		return m.binary(expr)
	case *solparser.Unary:
		return m.unary(expr)
	case *solparser.Assign:
		value := m.expr(expr.Value)
		if expr.Op != solparser.NoOperator {
			_, updated := m.modify(expr.Target, expr.Op, m.load(value), expr.Span)
			return updated
		}
		m.assign(expr.Target, value, expr.Span)
		return value
	case *solparser.Conditional:
		return m.conditional(expr)
	case *solparser.Slice:
		whole := m.operand(expr.X)
		return m.unique(Part, whole.Type, whole)
	case *solparser.Tuple:
		elements := m.arena.lists.take(len(expr.Elements))
		for i, element := range expr.Elements {
			elements[i] = m.expr(element)
		}
		return m.value(Encode, resolve.UnknownType, elements...)
	}
	return m.unknown(resolve.UnknownType)
}

func (m *machine) ident(name string) *Value {
	if variable := m.lookup(name); variable != nil {
		return variable.value
	}
	switch name {
	case "this":
		return m.value(This, m.contract.Resolved.Type())
	case "now":
		return m.value(Timestamp, resolve.Uint256)
	}
	symbol := m.scope().Lookup(name)
	if function, ok := symbol.(*resolve.Function); ok && function.Contract != nil {
		if variable := m.scope().Contract.Variable(name); variable != nil {
			symbol = variable
		}
	}
	if symbol == nil && m.active.inAssembly {
		return m.bareOpcode(name)
	}
	if symbol == nil && name == "totalSupply" { // Solmate's is a variable, and the stubs of _mint and _burn change it
		symbol = resolve.MemberOf(stubs().Lookup("Inherited"), "supply")
	}
	if symbol == nil && !capitalised(name) {
		return m.pointer(resolve.UnknownType, name) // declared by a base that is missing
	}
	return m.symbolValue(symbol, name)
}

func capitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

func (m *machine) symbolValue(symbol resolve.Symbol, name string) *Value {
	variable, ok := symbol.(*resolve.Variable)
	switch {
	case !ok:
		v := m.named(Fixed, resolve.UnknownType, name)
		if function, ok := symbol.(*resolve.Function); ok {
			v.rare = &rareFields{function: function}
		}
		return v
	case variable.Decl.Constant:
		return m.constant(variable)
	case variable.Decl.Immutable:
		v := m.named(Immutable, variable.Type(), name)
		v.Slot = m.contract.slot(slotID{variable: variable})
		return v
	}
	return m.ref(m.contract.slot(slotID{variable: variable}), variable.Type())
}

const selectorBits = 32

// constant evaluates a constant's definition once for each contract.
func (m *machine) constant(variable *resolve.Variable) *Value {
	known := m.contract.constants[variable]
	if known == nil {
		m.aside(func() { m.define(variable) }) // so that no trace differs by being the first to use it
		known = m.contract.constants[variable]
	}
	v := m.blank(known.Op, variable.Type(), nil)
	v.Name, v.Number, v.Key, v.Bits = known.Name, known.Number, known.Key, known.Bits
	return v
}

// define records a constant's value if that is a number, a selector or a member of an enum, and else its name.
func (m *machine) define(constant *resolve.Variable) {
	m.contract.constants[constant] = m.named(Fixed, constant.Type(), constant.Decl.Name) // a definition may refer to itself
	if constant.Decl.Value == nil {
		return
	}
	active := m.arena.activations.next()
	active.frame, active.scope, active.region = m.active.frame, constant.Scope, m.active.region
	m.active = active
	defined := m.operand(constant.Decl.Value).Bare()
	if method, _ := decodeCalldata([]*Value{defined}, 4); defined.Op == Hash && method != "" && constant.Type().Bits == selectorBits {
		defined = m.named(Selector, constant.Type(), method)
	}
	switch {
	case defined.Op == Number, defined.Op == Selector, isEnumMember(defined):
		m.contract.constants[constant] = defined
	case defined.Constant() && defined.Origin&FromHash != 0: // many libraries each call their slot STORAGE_SLOT
		named := m.contract.constants[constant]
		named.Key = mix(named.Key, defined.Key)
	case constant.Type().Kind == resolve.Enum: // its own name must not pass for a member's
		m.contract.constants[constant] = m.named(Unknown, constant.Type(), constant.Decl.Name)
	}
}

// symbol resolves a name or a dotted path unless a local hides it.
func (m *machine) symbol(expr solparser.Expr) resolve.Symbol {
	switch expr := expr.(type) {
	case *solparser.Ident:
		if m.lookup(expr.Name) == nil {
			return m.scope().Lookup(expr.Name)
		}
	case *solparser.Member:
		return resolve.MemberOf(m.symbol(expr.X), expr.Name)
	}
	return nil
}

func (m *machine) member(expr *solparser.Member) *Value {
	m.span = expr.Span
	if owner, ok := expr.X.(*solparser.Ident); ok {
		if v := m.global(owner.Name, expr.Name); v != nil {
			return v
		}
	}
	if expr.Name == "selector" {
		return m.named(Selector, resolve.Bytes32, resolve.LastName(expr.X))
	}
	if call, ok := expr.X.(*solparser.Call); ok && resolve.LastName(call.Callee) == "type" && len(call.Args) == 1 {
		return m.typeInformation(call.Args[0], expr.Name)
	}
	switch owner := m.symbol(expr.X).(type) {
	case *resolve.Contract, *resolve.Unit:
		return m.symbolValue(resolve.MemberOf(owner, expr.Name), expr.Name)
	case *resolve.Type:
		if expr.Name == owner.First {
			return m.number(owner, 0)
		}
		return m.named(Fixed, owner, expr.Name)
	}
	whole := m.place(expr.X)
	m.span = expr.Span
	if m.active.inAssembly {
		return m.assemblyMember(whole, expr.Name)
	}
	if whole.Type.Kind != resolve.Struct {
		switch expr.Name {
		case "balance":
			return m.value(Balance, resolve.Uint256, m.load(whole))
		case "code":
			return m.named(Part, resolve.BytesType, "code", m.load(whole))
		case "codehash":
			return m.named(CodeSize, resolve.Bytes32, "codehash", m.load(whole))
		case "length":
			if whole.Op == Part && whole.Name == "code" {
				return m.value(CodeSize, resolve.Uint256, whole.Args[0])
			}
		}
	}
	if v := m.field(whole, expr.Name); v != nil {
		return v
	}
	return m.named(Part, resolve.UnknownType, expr.Name, m.load(whole))
}

func (m *machine) typeInformation(of solparser.Expr, name string) *Value {
	typ := m.scope().TypeOf(of)
	if typ.Kind != resolve.Integer {
		return m.named(Fixed, resolve.UnknownType, resolve.LastName(of)+"."+name)
	}
	switch {
	case name == "max":
		return m.largest(typ)
	case typ.Signed:
		return m.number(typ, -m.largest(typ).Number-1)
	}
	return m.number(typ, 0)
}

func (m *machine) index(expr *solparser.Index) *Value {
	whole, key := m.place(expr.X), m.operand(expr.Index)
	m.span = expr.Span
	if whole.Op == Ref {
		return m.element(whole, key)
	}
	return m.elementInMemory(whole, key)
}

// component gives one of several results.
func (m *machine) component(tuple *Value, i int) *Value {
	if tuple.Op == Encode && i < len(tuple.Args) {
		return tuple.Args[i]
	}
	return m.value(Part, resolve.UnknownType, tuple, m.number(resolve.LiteralType, float64(i)))
}
