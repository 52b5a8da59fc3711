package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

func (m *machine) opcode(call *solparser.Call) *Value {
	name := resolve.LastName(call.Callee)
	if name == "revert" && !slices.ContainsFunc(call.Args, isCall) { // where its data lies is of no interest
		m.revert()
		return m.nothing()
	}
	args := m.arena.lists.take(len(call.Args))
	for i := len(args) - 1; i >= 0; i-- { // assembly evaluates from the right
		args[i] = m.operand(call.Args[i])
	}
	m.span = call.Span
	for function := m.active.assemblyFunctions; function != nil; function = function.prev {
		m.contract.Spend(1)
		if function.decl.Name == name {
			return m.callAssembly(function, args)
		}
	}
	return m.operation(name, args)
}

func isCall(expr solparser.Expr) bool {
	_, is := expr.(*solparser.Call)
	return is
}

func (m *machine) operation(name string, args []*Value) *Value {
	var v *Value
	switch len(args) {
	case 0:
		v = m.nullary(name)
	case 1:
		v = m.unaryOpcode(name, args[0])
	case 2:
		v = m.binaryOpcode(name, args[0], args[1])
	default:
		v = m.wideOpcode(name, args)
	}
	if v == nil {
		return m.unknown(resolve.UnknownType, args...)
	}
	return v
}

func (m *machine) nullary(name string) *Value {
	switch name {
	case "caller":
		return m.global("msg", "sender")
	case "callvalue":
		return m.global("msg", "value")
	case "address":
		return m.value(This, resolve.AddressType)
	case "selfbalance":
		return m.value(Balance, resolve.Uint256, m.value(This, resolve.AddressType))
	case "calldatasize":
		return m.value(Length, resolve.Uint256, m.named(Calldata, resolve.BytesType, "data"))
	case "returndatasize", "codesize":
		return m.value(Length, resolve.Uint256, m.unknown(resolve.BytesType))
	case "origin", "timestamp", "number", "coinbase", "difficulty", "prevrandao", "gaslimit", "gasprice",
		"basefee", "blobbasefee", "slotnum", "gas", "chainid":
		return m.global("block", name)
	case "stop":
		m.leave(stopped)
	case "invalid":
		m.revert()
	}
	return nil
}

func (m *machine) unaryOpcode(name string, x *Value) *Value {
	switch name {
	case "iszero":
		if x.Type.Kind == resolve.Bool && !x.Constant() {
			return m.not(x)
		}
		return m.equal(x, m.number(resolve.LiteralType, 0))
	case "not":
		return m.value(BitNot, resolve.UnknownType, x)
	case "mload":
		return m.memoryLoad(x)
	case "sload", "tload":
		return m.load(m.slotAt(x, name == "tload"))
	case "calldataload":
		return m.named(Calldata, resolve.UnknownType, "word", x)
	case "balance":
		return m.value(Balance, resolve.Uint256, x)
	case "extcodesize":
		return m.value(CodeSize, resolve.Uint256, x)
	case "extcodehash":
		return m.named(CodeSize, resolve.Bytes32, "codehash", x)
	case "blockhash", "blobhash", "selfdestruct":
		return m.builtin(name, []*Value{x})
	case "pop":
		return x
	}
	return nil
}

// word takes a value as assembly does: 256 bits, whatever its type.
func (m *machine) word(v *Value) *Value {
	if v.Type.Bits == 0 || v.Type == resolve.Uint256 {
		return v
	}
	return m.retype(v, resolve.Uint256)
}

func (m *machine) wordArithmetic(op Op, x, y *Value) *Value {
	if x.Type.Reference() || y.Type.Reference() {
		return m.value(op, resolve.BytesType, x, y) // a pointer into memory
	}
	// Shifts in assembly pack and clean words: dropping bits is their purpose.
	if op == ShiftLeft {
		return m.value(op, resolve.Uint256, x, y)
	}
	return m.arithmetic(op, m.word(x), m.word(y), true)
}

func (m *machine) binaryOpcode(name string, x, y *Value) *Value {
	conditions := x.Type.Kind == resolve.Bool && y.Type.Kind == resolve.Bool
	switch name {
	case "add":
		return m.wordArithmetic(Add, x, y)
	case "sub":
		return m.wordArithmetic(Sub, x, y)
	case "mul":
		return m.wordArithmetic(Mul, x, y)
	case "div", "sdiv":
		return m.wordArithmetic(Div, x, y)
	case "mod", "smod":
		return m.wordArithmetic(Mod, x, y)
	case "exp":
		return m.wordArithmetic(Pow, x, y)
	case "shl":
		return m.wordArithmetic(ShiftLeft, y, x)
	case "shr", "sar":
		if inner := y.Bare(); inner.Op == ShiftLeft && inner.Args[1].Key == x.Key {
			return inner.Args[0] // cleaning an address
		}
		return m.wordArithmetic(ShiftRight, y, x)
	case "xor":
		return m.wordArithmetic(BitXor, x, y)
	case "and":
		if conditions {
			return m.logic(And, x, y)
		}
		return m.wordArithmetic(BitAnd, x, y)
	case "or":
		if conditions {
			return m.logic(Or, x, y)
		}
		return m.wordArithmetic(BitOr, x, y)
	case "lt", "slt":
		return m.less(x, y)
	case "gt", "sgt":
		return m.less(y, x)
	case "eq":
		return m.equal(x, y)
	case "keccak256", "sha3":
		return m.hash(m.memoryAt(x, y)...)
	case "mstore", "mstore8":
		m.memoryStore(x, y)
	case "sstore", "tstore":
		m.store(m.slotAt(x, name == "tstore"), y)
	case "return":
		m.emit(Return).Args = m.arena.lists.copyOf(m.memoryAt(x, y))
		m.leave(stopped)
	case "revert":
		m.revert()
	default:
		return nil
	}
	return x
}

const ecrecoverPrecompile = 1

func (m *machine) wideOpcode(name string, args []*Value) *Value {
	lowLevel := func(how CallKind, ether, offset, size *Value) *Value {
		data := m.calldataAt(offset, size)
		if how == Static && args[1].Is(ecrecoverPrecompile) {
			m.output = memoryWord{args[len(args)-2], m.value(Recover, resolve.AddressType, data...)}
			return m.unknown(resolve.UnknownType)
		}
		call := m.external(how, args[1], "", invocation{args: data, ether: ether, gas: args[0]})
		m.output = memoryWord{args[len(args)-2], call.Result}
		return m.success(call)
	}
	switch n := len(args); {
	case name == "call" && n == 7:
		return lowLevel(LowLevel, args[2], args[3], args[4])
	case name == "callcode" && n == 7:
		return lowLevel(Delegate, args[2], args[3], args[4])
	case name == "delegatecall" && n == 6:
		return lowLevel(Delegate, nil, args[2], args[3])
	case name == "staticcall" && n == 6:
		return lowLevel(Static, nil, args[2], args[3])
	case name == "create":
		return m.create(LowLevel, resolve.AddressType, invocation{args: m.memoryAt(args[1], args[2]), ether: args[0]})
	case name == "create2" && n == 4:
		code := m.memoryAt(args[1], args[2])
		if args[2].Origin&FromInput != 0 { // input whose length sizes the code has been copied into it
			code = append(code, args[2])
		}
		return m.create(LowLevel, resolve.AddressType, invocation{args: code, ether: args[0], salt: args[3]})
	case name == "calldatacopy":
		m.memoryStore(args[0], m.named(Calldata, resolve.BytesType, "data"))
	case name == "mcopy":
		m.memoryStore(args[0], m.value(Part, resolve.BytesType, args[1]))
	case name == "addmod" || name == "mulmod":
		return m.builtin(name, args)
	}
	return nil
}
