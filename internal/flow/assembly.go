package flow

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// assemblyFunction links the functions that are in scope in an assembly block.
type assemblyFunction struct {
	decl  *solparser.AssemblyFunction
	calls int
	prev  *assemblyFunction
}

func (m *machine) assembly(stmt *solparser.Assembly) {
	m.active.inAssembly, m.memory, m.output = true, m.memory[:0], memoryWord{}
	m.block(stmt.Body)
	m.active.inAssembly = false
	m.fillArrays()
}

func (m *machine) hoist(block *solparser.Block) {
	for _, stmt := range block.Stmts {
		if decl, ok := stmt.(*solparser.AssemblyFunction); ok {
			m.active.assemblyFunctions = &assemblyFunction{decl: decl, prev: m.active.assemblyFunctions}
		}
	}
}

func (m *machine) callAssembly(function *assemblyFunction, args []*Value) *Value {
	if function.calls++; function.calls > maxInlinings || len(args) != len(function.decl.Params) {
		return m.unknown(resolve.UnknownType, args...)
	}
	outer, span := m.active, m.span
	m.active = &activation{frame: outer.frame, scope: outer.scope, inAssembly: true, assemblyFunctions: outer.assemblyFunctions}
	for i, param := range function.decl.Params {
		m.declare(param, resolve.UnknownType, args[i], false)
	}
	for _, result := range function.decl.Returns {
		m.active.results = append(m.active.results, m.declare(result, resolve.UnknownType, nil, false))
	}
	m.descend()
	result := m.body(function.decl.Body)
	m.endScope(nil)
	m.nesting--
	m.active, m.span = outer, span
	if result == nil {
		return m.unknown(resolve.UnknownType)
	}
	return result
}

// assemblyMember is `x.slot`, `x.offset` or `x.length`.
func (m *machine) assemblyMember(whole *Value, name string) *Value {
	if name == "slot" {
		return m.named(Convert, resolve.UnknownType, name, whole)
	}
	return m.named(Length, resolve.Uint256, name, m.load(whole))
}

// bareOpcode is a name that is neither local nor declared: `x_slot`, or an opcode with no brackets, as before 0.6.
func (m *machine) bareOpcode(name string) *Value {
	if variable, ok := strings.CutSuffix(name, "_slot"); ok {
		return m.assemblyMember(m.ident(variable), "slot")
	}
	return m.operation(name, nil)
}

// slotAt gives the storage that a number addresses. Its constant parts name the slot, and the rest are its keys.
func (m *machine) slotAt(address *Value, transient bool) *Value {
	var (
		keys   []*Value
		number uint64
		named  *Value
		budget = 32
		split  func(v *Value)
	)
	split = func(v *Value) {
		budget--
		v = v.Bare()
		switch {
		case v.Op == Ref:
			named, keys = v, append(keys, v.Args...)
		case v.Constant():
			number += v.Key
		case budget > 0 && (v.Op == Hash || v.Op == Encode || v.Op == Add || v.Op == BitOr || v.Op == ShiftLeft):
			for _, arg := range v.Args {
				split(arg)
			}
		default:
			keys = append(keys, v)
		}
	}
	if split(address); named != nil {
		return m.ref(named.Slot, resolve.UnknownType, keys...)
	}
	return m.ref(m.contract.slot(slotID{number: number, transient: transient}), resolve.UnknownType, keys...)
}
