package reproduce

import (
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// mark is a fact about a source token that the syntax alone shows. It is the paper's annotation by syntax analysis.
type mark uint8

const (
	inCondition mark = iota
	inAssertion
	inReturn
	inTarget
	inAssignedValue
	inArithmetic
	inBranch
	inTimeBranch // the branch's condition holds a value that comes from the time
	afterLowLevelCall
	fromTime // the block's timestamp, or a name that was assigned from it
	tested   // a name that an earlier condition or assertion holds
	returned // a name that some return statement holds
	assigned // a name that the function assigns to
	marks
)

var markNames = [marks]string{"in-condition", "in-assertion", "in-return", "in-target", "in-assigned-value", "in-arithmetic",
	"in-branch", "in-time-branch", "after-low-level-call", "from-time", "tested", "returned", "assigned"}

func (m mark) fact() segment.Fact { return segment.Fact(len(segment.FactNames()) + int(m)) }

// annotator marks the tokens of one function.
type annotator struct {
	tokens []solparser.Token
	facts  []segment.Facts
	isName func(text string) bool
}

// each visits the tokens of a node, which may be absent.
func (a *annotator) each(node solparser.Node, visit func(i int)) {
	for i, token := range a.tokens {
		if node != nil && node.Range().Contains(token.Span) {
			visit(i)
		}
	}
}

func (a *annotator) mark(m mark, nodes ...solparser.Node) {
	for _, node := range nodes {
		a.each(node, func(i int) { a.facts[i].Add(m.fact()) })
	}
}

func (a *annotator) holds(node solparser.Node, m mark) (found bool) {
	a.each(node, func(i int) { found = found || a.facts[i].Has(m.fact()) })
	return found
}

// markNamesOf marks every use, from an offset on, of the names that node holds.
func (a *annotator) markNamesOf(node solparser.Node, from int32, m mark) {
	a.each(node, func(i int) {
		for j, token := range a.tokens {
			if token.Start >= from && token.Text == a.tokens[i].Text && a.isName(token.Text) {
				a.facts[j].Add(m.fact())
			}
		}
	})
}

func (a *annotator) annotate(function *solparser.Function) {
	called := false
	for i, token := range a.tokens {
		if token.Text == "timestamp" || token.Text == "now" {
			a.facts[i].Add(fromTime.fact())
		}
		if called {
			a.facts[i].Add(afterLowLevelCall.fact())
		}
		called = called || token.Text == "call" || token.Text == "delegatecall"
	}
	solparser.Walk(function, func(node solparser.Node) bool {
		switch node := node.(type) {
		case *solparser.If:
			a.branch(node.Cond, node.Then, node.Else)
		case *solparser.Loop:
			a.branch(node.Cond, node.Body)
		case *solparser.Call:
			if callee, ok := node.Callee.(*solparser.Ident); ok && (callee.Name == "require" || callee.Name == "assert") {
				a.mark(inAssertion, node)
				a.markNamesOf(node, node.End, tested)
			}
		case *solparser.Return:
			a.mark(inReturn, node)
			a.markNamesOf(node, 0, returned)
		case *solparser.Assign:
			a.assign(node.Target, node.Value)
		case *solparser.Declaration:
			for _, variable := range node.Variables {
				if variable != nil {
					a.assign(variable, node.Value)
				}
			}
		case *solparser.Binary:
			if node.Op == solparser.Add || node.Op == solparser.Sub || node.Op == solparser.Mul {
				a.mark(inArithmetic, node)
			}
		}
		return true
	})
}

func (a *annotator) branch(condition solparser.Node, bodies ...solparser.Node) {
	if condition == nil {
		return
	}
	a.mark(inCondition, condition)
	a.markNamesOf(condition, condition.Range().End, tested)
	a.mark(inBranch, bodies...)
	if a.holds(condition, fromTime) {
		a.mark(inTimeBranch, bodies...)
	}
}

func (a *annotator) assign(target, value solparser.Node) {
	a.mark(inTarget, target)
	a.mark(inAssignedValue, value)
	a.markNamesOf(target, 0, assigned)
	if a.holds(value, fromTime) {
		a.markNamesOf(target, target.Range().Start, fromTime)
	}
}
