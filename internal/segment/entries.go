package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// heirsFirst lists a file's contracts so that each comes before its bases, which the compiler wants declared earlier.
func heirsFirst(unit *resolve.Unit) []*resolve.Contract {
	contracts := slices.Clone(unit.Contracts)
	slices.Reverse(contracts)
	return contracts
}

// eachEntry visits the exposed functions, the constructors, and the internal functions that are there for heirs to call.
func eachEntry(contract *analysis.Contract, visit func(*resolve.Function)) {
	deployed := contract.Resolved
	for _, function := range contract.Exposed() {
		if function.Unit == deployed.Unit && function.Decl.Mutability != solparser.Pure || !function.ReadOnly() {
			visit(function)
		}
	}
	for _, constructor := range contract.Constructors() {
		visit(constructor)
	}
	// Beside the contracts that use it, as in a flattened file, what a library does not run is dead code.
	if deployed.Decl.Kind == solparser.Library && slices.ContainsFunc(deployed.Unit.Contracts, (*resolve.Contract).HoldsState) {
		return
	}
	// Callers usually come first, and reach the functions after them.
	for _, function := range deployed.Own() {
		mayServeHeirs := function.Decl.Visibility == solparser.Internal && function.Decl.Kind == solparser.PlainFunction &&
			function.Implemented() && !function.ReadOnly()
		if mayServeHeirs && !isCalled(contract, function) {
			visit(function)
		}
	}
}

// isCalled traces the entry points that were passed over only if those so far have not reached the function.
func isCalled(contract *analysis.Contract, function *resolve.Function) bool {
	if !contract.Reached()[function] {
		contract.Changers()
	}
	return contract.Reached()[function]
}

func invokedModifiers(contract *resolve.Contract) map[string]bool {
	invoked := map[string]bool{}
	for _, function := range contract.Own() {
		for _, invocation := range function.Decl.Modifiers {
			invoked[resolve.LastName(invocation.Name)] = true
		}
	}
	return invoked
}

// eachFunction visits the functions that a contract itself declares, and the modifiers that it leaves to heirs.
func eachFunction(declared *resolve.Contract, visit func(*resolve.Function)) {
	invoked := invokedModifiers(declared)
	for _, function := range declared.Own() {
		seenWhereUsed := function.Decl.Kind == solparser.Modifier && invoked[function.Decl.Name]
		if function.Implemented() && !seenWhereUsed {
			visit(function)
		}
	}
}
