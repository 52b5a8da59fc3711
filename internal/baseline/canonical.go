package baseline

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxNames bounds the work for one flaw, since named values can be made of named values, even in a circle.
const maxNames = 100

// operatorNames are part of stored hashes, which the operators' numbers must not be.
var operatorNames = map[solparser.Operator]string{
	solparser.Add: "+", solparser.Sub: "-", solparser.Mul: "*", solparser.Div: "/", solparser.Mod: "%", solparser.Pow: "**",
	solparser.ShiftLeft: "<<", solparser.ShiftRight: ">>", solparser.BitAnd: "&", solparser.BitOr: "|", solparser.BitXor: "^",
	solparser.Less: "<", solparser.LessEqual: "<=", solparser.Greater: ">", solparser.GreaterEqual: ">=",
	solparser.Equal: "==", solparser.NotEqual: "!=", solparser.And: "&&", solparser.Or: "||",
	solparser.Not: "!", solparser.BitNot: "~", solparser.Delete: "delete",
}

// canonical spells the code at a place so that `a += 1`, `a++` and the sum in `a = ONE + (a)` come out alike.
// A constant, and a local that is set once, stand for their values.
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
	names := maxNames
	return speller{scope, localsOf(function), &names}.spell(found)
}

// localsOf gives the value of each local that is set only where it is declared, and nil for every other local or parameter.
func localsOf(function *solparser.Function) map[string]solparser.Expr {
	locals := map[string]solparser.Expr{}
	declare := func(variables []*solparser.Variable, value solparser.Expr) {
		for _, variable := range variables {
			if variable == nil {
				continue
			}
			if _, repeated := locals[variable.Name]; repeated || len(variables) > 1 {
				value = nil
			}
			locals[variable.Name] = value
		}
	}
	change := func(node solparser.Node) bool {
		if name, ok := node.(*solparser.Ident); ok && locals[name.Name] != nil {
			locals[name.Name] = nil
		}
		_, isTuple := node.(*solparser.Tuple)
		return isTuple
	}
	declare(slices.Concat(function.Params, function.Returns), nil)
	solparser.Walk(function, func(node solparser.Node) bool {
		switch node := node.(type) {
		case *solparser.Declaration:
			declare(node.Variables, node.Value)
		case *solparser.Assign:
			solparser.Walk(node.Target, change)
		case *solparser.Unary:
			if node.Op == solparser.Inc || node.Op == solparser.Dec || node.Op == solparser.Delete {
				change(node.X)
			}
		}
		return true
	})
	return locals
}

func expressionOf(node solparser.Node) solparser.Expr {
	if statement, ok := node.(*solparser.ExprStmt); ok {
		return statement.X
	}
	expr, _ := node.(solparser.Expr)
	return expr
}

type speller struct {
	scope  resolve.Scope
	locals map[string]solparser.Expr
	names  *int // how many more may be replaced by their values
}

// valueOf gives what a name stands for and the speller for that, or nil if expr is no such name.
func (s speller) valueOf(expr solparser.Expr) (speller, solparser.Expr) {
	if name, ok := expr.(*solparser.Ident); ok {
		if value, isLocal := s.locals[name.Name]; isLocal {
			return s, value
		}
	}
	if constant, ok := s.scope.Path(expr).(*resolve.Variable); ok && (constant.Decl.Constant || constant.Decl.Immutable) {
		return speller{scope: constant.Scope, names: s.names}, constant.Decl.Value
	}
	return s, nil
}

func (s speller) spell(expr solparser.Expr) string {
	if inner, value := s.valueOf(expr); value != nil && *s.names > 0 {
		*s.names--
		return inner.spell(value)
	}
	if number := numberOf(expr); number != nil {
		return number.RatString()
	}
	switch x := expr.(type) {
	case nil:
		return ""
	case *solparser.Member:
		return s.spell(x.X) + "." + x.Name
	case *solparser.Index:
		return s.spell(x.X) + "[" + s.spell(x.Index) + "]"
	case *solparser.Call:
		if name := resolve.LastName(x.Callee); len(x.Args) == 1 && (name == "payable" || name == "address") {
			return s.spell(x.Args[0])
		}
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

// unitSizes are those of Solidity's literals.
var unitSizes = map[string]int64{
	"": 1, "wei": 1, "gwei": 1e9, "szabo": 1e12, "finney": 1e15, "ether": 1e18,
	"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400, "weeks": 604800, "years": 31536000,
}

// numberOf gives the value of a literal, or of one raised to another. It is nil for anything else, and for what no word can hold.
func numberOf(expr solparser.Expr) *big.Rat {
	const wordBits, longestLiteral, longestExponent = 256, 100, len("-77")
	switch x := expr.(type) {
	case *solparser.Literal:
		text := strings.ToLower(strings.ReplaceAll(x.Text, "_", ""))
		_, exponent, _ := strings.Cut(text, "e")
		tooLong := len(text) > longestLiteral || len(exponent) > longestExponent && !strings.HasPrefix(text, "0x")
		if x.Kind != solparser.Number || tooLong {
			return nil
		}
		if number, ok := new(big.Rat).SetString(text); ok {
			return number.Mul(number, big.NewRat(unitSizes[x.Unit], 1))
		}
	case *solparser.Binary:
		_, baseIsLiteral := x.X.(*solparser.Literal)
		_, powerIsLiteral := x.Y.(*solparser.Literal)
		if x.Op != solparser.Pow || !baseIsLiteral || !powerIsLiteral {
			return nil
		}
		base, power := numberOf(x.X), numberOf(x.Y)
		if base != nil && power != nil && base.IsInt() && power.IsInt() && power.Cmp(big.NewRat(wordBits, 1)) <= 0 {
			return new(big.Rat).SetInt(new(big.Int).Exp(base.Num(), power.Num(), nil))
		}
	}
	return nil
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
