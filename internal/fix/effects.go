package fix

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// MayAct reports whether the node itself, leaving aside those in it, can change anything: it is an assignment,
// or a call that is no cast and is not known to only read.
func (e Editor) MayAct(node solparser.Node) bool {
	call, isCall := node.(*solparser.Call)
	if !isCall {
		return Assigned(node) != nil
	}
	var callees []*resolve.Function
	switch callee := call.Callee.(type) {
	case *solparser.Ident:
		if IsCast(call) || callee.Name == "_msgSender" || callee.Name == "type" {
			return false
		}
		symbol := e.Function.Lookup(callee.Name)
		if _, isConversion := symbol.(*resolve.Contract); isConversion {
			return false
		}
		for function, _ := symbol.(*resolve.Function); function != nil; function = function.Overload {
			callees = append(callees, function)
		}
	case *solparser.Member:
		return callee.Name != "balanceOf"
	}
	return len(callees) == 0 || slices.ContainsFunc(callees, func(callee *resolve.Function) bool { return !callee.ReadOnly() })
}

// IsCast matches a conversion to an elementary type.
func IsCast(call *solparser.Call) bool {
	callee, isName := call.Callee.(*solparser.Ident)
	return isName && resolve.Elementary(callee.Name) != nil
}

// Repeatable reports whether an expression can be worked out once more, with the same result and no other effect.
// A call of another contract is not repeated, since it need not give the same answer twice.
func (e Editor) Repeatable(expr solparser.Expr) bool {
	return !Holds(expr, func(node solparser.Node) bool {
		call, isCall := node.(*solparser.Call)
		return e.MayAct(node) || isCall && resolve.LastName(call.Callee) == "balanceOf"
	})
}
