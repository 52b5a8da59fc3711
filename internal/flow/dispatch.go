package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// overloads lists what a name can mean in the deployed contract, given what it means where it is written.
func (m *machine) overloads(lexical *resolve.Function) []*resolve.Function {
	deployed := m.contract
	known, ok := deployed.overloads[lexical]
	if ok {
		return known
	}
	switch owner := lexical.Contract; {
	case owner == nil:
		known = appendChain(nil, lexical)
	case lexical.Decl.Visibility != solparser.Private && slices.Contains(deployed.Resolved.Lineage().Order, owner):
		known = deployed.Resolved.Overloads(nil, lexical.Decl.Name, nil)
	default:
		known = owner.Overloads(nil, lexical.Decl.Name, nil)
	}
	deployed.overloads[lexical] = known
	return known
}

// appendChain appends a function and its overloads in the same scope.
func appendChain(all []*resolve.Function, function *resolve.Function) []*resolve.Function {
	for ; function != nil; function = function.Overload {
		all = append(all, function)
	}
	return all
}

// pick chooses the overload that suits the arguments best, or nil if none takes that many.
func pick(candidates []*resolve.Function, args []*Value) *resolve.Function {
	var best *resolve.Function
	bestScore := 0
	for _, candidate := range candidates {
		if len(candidate.Decl.Params) != len(args) {
			continue
		}
		if len(candidates) == 1 {
			return candidate
		}
		score := 0
		for i, param := range candidate.Params() {
			fit := args[i].Type.Fit(param)
			score += int(fit)
			if fit == resolve.NoFit {
				score -= len(args) * int(resolve.Exact)
			}
		}
		if best == nil || score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// byName puts the arguments of `f({b: 1, a: 2})` in the order of the declaration.
func (m *machine) byName(call invocation, declared []*solparser.Variable) []*Value {
	if len(call.Names) == 0 || len(declared) != len(call.args) {
		return call.args
	}
	ordered := m.arena.lists.copyOf(call.args)
	receivers := len(call.args) - len(call.Names)
	for i, variable := range declared {
		if at := slices.Index(call.Names, variable.Name); at >= 0 {
			ordered[i] = call.args[receivers+at]
		}
	}
	return ordered
}

// dispatch inlines the best of candidates. Where its source is missing, a stub of that name serves.
func (m *machine) dispatch(candidates []*resolve.Function, name string, call invocation) *Value {
	m.contract.Spend(len(candidates))
	function := pick(candidates, call.args)
	if function != nil && function.Implemented() {
		return m.invoke(function, call)
	}
	if stub := m.inheritedStub(name, call.args); stub != nil && !takesNumberAsAccount(stub, call.args) {
		return m.inline(stub, call.args)
	}
	args := m.loadAll(call.args)
	if guessed := m.guess(name, function, args); guessed != nil {
		return guessed
	}
	if function == nil || !function.ReadOnly() {
		event := m.emit(Missing)
		event.Args = args
		event.name(name, args)
	}
	mayRefuse := m.active.wrapped != nil || asksOnlyOfCaller(args) || strings.HasPrefix(name, "init") // a base's initialiser runs once
	mayRefuse = mayRefuse || demandsRole(name)
	if function == nil && mayRefuse || function != nil && len(function.Decl.Returns) == 0 {
		m.noteMissingGuard()
	}
	if function != nil {
		return m.opaque(function, args)
	}
	return m.unknown(resolve.UnknownType, args...)
}

// takesNumberAsAccount matches a stub that only shares its name with the missing function, as with ERC-4626's `_mint(shares, to)`.
func takesNumberAsAccount(stub *resolve.Function, args []*Value) bool {
	for i, param := range stub.Params() {
		if param.IsAddress() && args[i].Type.Kind == resolve.Integer && !args[i].Constant() {
			return true
		}
	}
	return false
}

func (m *machine) noteMissingGuard() {
	m.trace.missingGuardFrom = cmp.Or(m.trace.missingGuardFrom, m.now()+1)
}

// inherited lists what `super.name` can mean.
func (m *machine) inherited(name string) []*resolve.Function {
	from, deployed := m.scope().Contract, m.contract.Resolved
	if from == nil {
		return nil
	}
	if !slices.Contains(deployed.Lineage().Order, from) {
		deployed = from
	}
	return deployed.Overloads(nil, name, from)
}

type attachment struct {
	scope resolve.Scope
	typ   *resolve.Type
	name  string
}

func (m *machine) attached(typ *resolve.Type, name string) []*resolve.Function {
	key := attachment{m.scope(), typ, name}
	known, ok := m.contract.attached[key]
	if !ok {
		if owner := key.scope.Contract; owner != nil {
			for _, base := range owner.Lineage().Order {
				m.contract.Spend(5 * len(base.Decl.Usings))
			}
		}
		m.contract.Spend(5 * len(key.scope.Unit.Source.Tree.Usings))
		known = key.scope.Attached(nil, typ, name)
		m.contract.attached[key] = known
	}
	return known
}
