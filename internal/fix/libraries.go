package fix

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// usings gives the directives that attach a library to a type in the function's own contract or file.
// Those of a base are left out, since they have not been inherited since 0.7.
func (e Editor) usings(receiver *resolve.Type) (found []*solparser.Using) {
	all := e.Tree.Usings
	if contract := e.Function.Contract; contract != nil {
		all = slices.Concat(contract.Decl.Usings, all)
	}
	for _, using := range all {
		if using.Library != nil && (using.Target == nil || isSame(e.Function.TypeOf(using.Target), receiver)) {
			found = append(found, using)
		}
	}
	return found
}

func isSame(a, b *resolve.Type) bool {
	return a == b || a.Name != "" && a.Name == b.Name && a.Contract == b.Contract
}

// Attached gives the functions of a name that a value of a type is sure to have through `using for`.
func (e Editor) Attached(receiver *resolve.Type, name string) (functions []*resolve.Function) {
	for _, using := range e.usings(receiver) {
		functions = append(functions, Overloads(e.Function.Path(using.Library), name)...)
	}
	return functions
}

// UsesMissing reports whether one of some well-known libraries is attached to a type, although its source was not found.
func (e Editor) UsesMissing(receiver *resolve.Type, libraries ...string) bool {
	return slices.ContainsFunc(e.usings(receiver), func(using *solparser.Using) bool {
		return e.Function.Path(using.Library) == nil && slices.Contains(libraries, resolve.LastName(using.Library))
	})
}

// Overloads gives the functions of a name in a library or contract, but for the private ones. The owner may be nil.
func Overloads(owner resolve.Symbol, name string) (functions []*resolve.Function) {
	function, _ := resolve.MemberOf(owner, name).(*resolve.Function)
	for ; function != nil; function = function.Overload {
		if visibility := function.Decl.Visibility; visibility != solparser.Private && visibility != solparser.External {
			functions = append(functions, function)
		}
	}
	return functions
}
