package resolve

import "github.com/stip-ci/stip-ci/solparser"

// functionType reads the attributes of a function type, which stand outside its brackets.
func (s Scope) functionType(written solparser.Span) *Type {
	typ, depth := &Type{Kind: Callable}, 0
	for token := range s.Unit.Source.Tree.Tokens(written) {
		switch token.Text {
		case "(":
			depth++
		case ")":
			depth--
		case "external":
			typ.External = typ.External || depth == 0
		case "view", "pure":
			typ.ReadOnly = typ.ReadOnly || depth == 0
		}
	}
	return typ
}

// Operator gives the function behind a binary operator of a user-defined value type, or nil.
// Solidity allows such a definition only in the file that declares the type.
func (t *Type) Operator(symbol string) *Function {
	home := t.declaredIn()
	if home == nil || symbol == "" {
		return nil
	}
	scope, tree := Scope{Unit: home}, home.Source.Tree
	for _, using := range tree.Usings {
		if !using.Global || LastName(using.Target) != t.Name {
			continue
		}
		for _, listed := range using.Functions {
			function, _ := scope.Path(listed).(*Function)
			rest := solparser.Span{Start: listed.Range().End, End: using.End}
			if function != nil && len(function.Decl.Params) == 2 && function.Implemented() && boundOperator(tree, rest) == symbol {
				return function
			}
		}
	}
	return nil
}

// boundOperator gives the operator in the `as OPERATOR` that a span starts with, or "".
func boundOperator(tree *solparser.File, span solparser.Span) string {
	afterAs := false
	for token := range tree.Tokens(span) {
		if afterAs {
			return token.Text
		}
		afterAs = token.Text == "as"
		if !afterAs {
			break
		}
	}
	return ""
}
