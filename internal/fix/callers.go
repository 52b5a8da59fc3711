package fix

import (
	"regexp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// CalledInternally reports whether code of a contract, of its bases or of the project's heirs of it names one of its functions,
// so that a modifier added to that function would bind its callers too.
func CalledInternally(contract *resolve.Contract, function *resolve.Function) bool {
	name := function.Decl.Name
	callsIt := func(node solparser.Node) bool {
		if member, ok := node.(*solparser.Member); ok && member.Name == name {
			owner := resolve.LastName(member.X)
			return owner == "this" || owner == "super" || owner == function.Contract.Decl.Name
		}
		ident, ok := node.(*solparser.Ident)
		return ok && ident.Name == name
	}
	family := slices.Clone(contract.Lineage().Order)
	if function.Decl.Visibility != solparser.External {
		family = append(family, contract.Unit.Index().Heirs(function.Contract)...)
	}
	return slices.ContainsFunc(family, func(relative *resolve.Contract) bool {
		return slices.ContainsFunc(relative.Own(), func(other *resolve.Function) bool { return Holds(other.Decl, callsIt) })
	})
}

// CalledByProject reports whether some contract of the project seems to call a function from outside. It goes by the name alone.
// Such a caller is msg.sender, and would not pass a guard that is meant for a person.
func CalledByProject(function *resolve.Function) bool {
	return NamedAsMethod(function, function.Unit.Index().Contracts...)
}

// NamedAsMethod reports whether the code of some contracts calls or encodes a method that has a function's name.
func NamedAsMethod(function *resolve.Function, contracts ...*resolve.Contract) bool {
	method := regexp.MustCompile(`\.` + regexp.QuoteMeta(function.Decl.Name) + `\s*[({.,]`)
	return slices.ContainsFunc(contracts, func(contract *resolve.Contract) bool {
		return method.MatchString(contract.Unit.Source.Tree.Source(contract.Decl.Span))
	})
}

// IsCalledBack matches the functions that other contracts call as a matter of course.
func IsCalledBack(function *resolve.Function) bool {
	return function.IsFallback() || analysis.CallbackOf(function) != analysis.NoCallback || IsTokenTransfer(function)
}

// IsTokenTransfer matches the functions of a token that pools and routers call, often in the course of the token's own swap.
func IsTokenTransfer(function *resolve.Function) bool {
	return slices.Contains([]string{"transfer", "transferFrom", "approve"}, function.Decl.Name)
}
