package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxConstants bounds the work for one flaw, since constants can be made of constants, even in a circle.
const maxConstants = 100

// operatorNames are part of stored hashes, which the operators' numbers must not be.
var operatorNames = map[solparser.Operator]string{
	solparser.Add: "+", solparser.Sub: "-", solparser.Mul: "*", solparser.Div: "/", solparser.Mod: "%", solparser.Pow: "**",
	solparser.ShiftLeft: "<<", solparser.ShiftRight: ">>", solparser.BitAnd: "&", solparser.BitOr: "|", solparser.BitXor: "^",
	solparser.Less: "<", solparser.LessEqual: "<=", solparser.Greater: ">", solparser.GreaterEqual: ">=",
	solparser.Equal: "==", solparser.NotEqual: "!=", solparser.And: "&&", solparser.Or: "||",
	solparser.Not: "!", solparser.BitNot: "~", solparser.Delete: "delete",
}

// canonical spells the code at a place so that `a += 1`, `a++` and the sum in `a = ONE + (a)` come out alike.
func canonical(scope resolve.Scope, function *solparser.Function, at segment.Place) string {
	var found solparser.Expr
	if function != nil {
		solparser.Walk(function, func(node solparser.Node) bool {
			if found == nil && node.Range() == at.Span {
				found = expressionOf(node)
			}
			return found == nil && node.Range().Contains(at.Span)
		})
	}
	if found == nil {
		return finding.Code(at.Source.Tree, at.Span)
	}
	constants := maxConstants
	return speller{scope, &constants}.spell(found)
}

func expressionOf(node solparser.Node) solparser.Expr {
	if statement, ok := node.(*solparser.ExprStmt); ok {
		return statement.X
	}
	expr, _ := node.(solparser.Expr)
	return expr
}

type speller struct {
	scope     resolve.Scope
	constants *int // how many more may be replaced by their values
}

func (s speller) spell(expr solparser.Expr) string {
	if constant, ok := s.scope.Path(expr).(*resolve.Variable); ok && hasFixedValue(constant.Decl) && *s.constants > 0 {
		*s.constants--
		return speller{constant.Scope, s.constants}.spell(constant.Decl.Value)
	}
	switch x := expr.(type) {
	case nil:
		return ""
	case *solparser.Literal:
		if x.Kind == solparser.Number {
			return strings.ReplaceAll(x.Text, "_", "") + x.Unit
		}
	case *solparser.Member:
		return s.spell(x.X) + "." + x.Name
	case *solparser.Index:
		return s.spell(x.X) + "[" + s.spell(x.Index) + "]"
	case *solparser.Call:
		return fmt.Sprint(s.spell(x.Callee), x.Names, s.spellAll(x.Args...))
	case *solparser.CallOptions:
		return fmt.Sprint(s.spell(x.X), x.Names, s.spellAll(x.Values...))
	case *solparser.Conditional:
		return fmt.Sprint("?", s.spellAll(x.Cond, x.Then, x.Else))
	case *solparser.Binary:
		return s.operation(x.Op, x.X, x.Y)
	case *solparser.Assign:
		if x.Op == solparser.NoOperator {
			return fmt.Sprint("=", s.spellAll(x.Target, x.Value))
		}
		return s.operation(x.Op, x.Target, x.Value)
	case *solparser.Unary:
		return s.unary(x)
	}
	return finding.Code(s.scope.Unit.Source.Tree, expr.Range())
}

func hasFixedValue(variable *solparser.Variable) bool {
	return variable.Value != nil && (variable.Constant || variable.Immutable)
}

func (s speller) spellAll(exprs ...solparser.Expr) []string {
	spelled := make([]string, len(exprs))
	for i, expr := range exprs {
		spelled[i] = s.spell(expr)
	}
	return spelled
}

func (s speller) unary(x *solparser.Unary) string {
	one := &solparser.Literal{Kind: solparser.Number, Text: "1"}
	switch x.Op {
	case solparser.Inc:
		return s.operation(solparser.Add, x.X, one)
	case solparser.Dec:
		return s.operation(solparser.Sub, x.X, one)
	}
	return fmt.Sprint(operatorNames[x.Op], s.spellAll(x.X))
}

// operation puts the operands of a sum or a product in one order, however they were grouped.
func (s speller) operation(op solparser.Operator, operands ...solparser.Expr) string {
	if op != solparser.Add && op != solparser.Mul {
		return fmt.Sprint(operatorNames[op], s.spellAll(operands...))
	}
	var terms []string
	for ; len(operands) > 0; operands = operands[1:] {
		if inner, ok := operands[0].(*solparser.Binary); ok && inner.Op == op {
			operands = append(operands, inner.X, inner.Y)
		} else {
			terms = append(terms, s.spell(operands[0]))
		}
	}
	slices.Sort(terms)
	return fmt.Sprint(operatorNames[op], terms)
}
