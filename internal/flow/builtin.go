package flow

import (
	"cmp"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// global gives a member of msg, block or tx, or nil.
func (m *machine) global(owner, name string) *Value {
	if owner != "msg" && owner != "block" && owner != "tx" || m.lookup(owner) != nil {
		return nil
	}
	switch name {
	case "sender":
		if m.constructing > 0 || m.selfCall != nil {
			return m.value(This, resolve.AddressType)
		}
		return m.value(Sender, resolve.AddressType)
	case "value":
		if m.selfCall != nil {
			return cmp.Or(m.selfCall.Value, m.number(resolve.Uint256, 0))
		}
		return m.value(MsgValue, resolve.Uint256)
	case "data", "sig":
		return m.named(Calldata, resolve.BytesType, name)
	case "origin":
		return m.value(TxOrigin, resolve.AddressType)
	case "timestamp":
		return m.value(Timestamp, resolve.Uint256)
	case "number", "slotnum":
		return m.value(BlockNumber, resolve.Uint256)
	case "coinbase":
		return m.named(BlockEntropy, resolve.AddressType, name)
	case "difficulty", "prevrandao", "gaslimit", "gas", "gasprice", "basefee", "blobbasefee":
		return m.named(BlockEntropy, resolve.Uint256, name)
	}
	return m.named(Immutable, resolve.Uint256, name)
}

// builtin calls one of the language's functions, or returns nil.
func (m *machine) builtin(name string, args []*Value) *Value {
	switch name {
	case "assert":
		if len(args) == 1 {
			m.check(args[0])
		}
	case "revert":
		m.revert()
	case "keccak256", "sha3", "sha256", "ripemd160":
		return m.hash(m.loadAll(args)...)
	case "ecrecover":
		return m.value(Recover, resolve.AddressType, m.loadAll(args)...)
	case "erc7201":
		return m.retype(m.hash(m.loadAll(args)...), resolve.Uint256)
	case "blockhash", "blobhash":
		return m.named(BlockEntropy, resolve.Bytes32, name, m.loadAll(args)...)
	case "gasleft":
		return m.named(BlockEntropy, resolve.Uint256, "gas")
	case "addmod", "mulmod":
		if len(args) == 3 {
			return m.value(Mod, resolve.Uint256, m.value(Encode, resolve.Uint256, args[0], args[1]), args[2])
		}
	case "selfdestruct", "suicide":
		if len(args) == 1 {
			m.emit(Destroy).Target = args[0]
			m.leave(stopped)
		}
	default:
		return nil
	}
	return m.value(Encode, resolve.UnknownType)
}

// encoding is a member of abi, or bytes.concat or string.concat.
func (m *machine) encoding(name string, call invocation) *Value {
	if name == "decode" && len(call.Args) == 2 {
		data := m.operand(call.Args[0])
		types, several := call.Args[1].(*solparser.Tuple)
		if !several {
			return m.value(Part, m.scope().TypeOf(call.Args[1]), data)
		}
		parts := m.arena.lists.take(len(types.Elements))
		for i, typ := range types.Elements {
			parts[i] = m.value(Part, m.scope().TypeOf(typ), data, m.number(resolve.LiteralType, float64(i)))
		}
		return m.value(Encode, resolve.UnknownType, parts...)
	}
	args := m.loadAll(m.arguments(call.Call))
	if name == "encodeCall" && len(args) > 0 {
		args[0] = m.named(Selector, resolve.Bytes32, resolve.LastName(call.Args[0]))
		if _, several := call.Args[len(args)-1].(*solparser.Tuple); several && len(args) == 2 {
			args = append(args[:1:1], args[1].Args...)
		}
	}
	return m.value(Encode, resolve.BytesType, args...)
}
