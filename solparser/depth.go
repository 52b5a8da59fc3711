package solparser

import "fmt"

// MaxDepth bounds both the nesting in the source and the depth of any tree, in which each operator of a chain and
// each `else if` is one level. Code that walks a tree may therefore recurse freely.
const MaxDepth = 1000

func (p *parser) refuseDepth() bool { return p.refuseDepthAt(p.spans[p.at]) }

func (p *parser) refuseDepthAt(span Span) bool {
	return p.refuseSpan(span, fmt.Sprintf("the code is nested or chained more than %d levels deep", MaxDepth))
}

// Chains grow without recursion, so each tree that can stand alone is measured when it is finished.
func (p *parser) exitFunctionBody(m mark) bool { return p.checkDepth(m, p.topStmt()) }
func (p *parser) exitInitialValue(m mark) bool { return p.checkDepth(m, p.top().Expr) }
func (p *parser) exitTypeName(m mark) bool     { return p.checkDepth(m, p.top().Expr) }
func (p *parser) exitPath(m mark) bool         { return p.checkDepth(m, p.top().Expr) }
func (p *parser) exitVariableType(m mark) bool { return p.checkDepth(m, p.top().Expr) }

// checkDepth refuses a tree that is too deep. A level takes a token or more, so most trees need no look.
func (p *parser) checkDepth(m mark, root Node) bool {
	if p.at-m.token < MaxDepth {
		return true
	}
	if node := nodeBelow(root, MaxDepth); node != nil {
		return p.refuseDepthAt(node.Range())
	}
	return true
}

// nodeBelow finds a node that lies the given number of levels under root.
func nodeBelow(root Node, levels int) (found Node) {
	if levels == 0 {
		return root
	}
	Walk(root, func(node Node) bool {
		if node != root && found == nil {
			found = nodeBelow(node, levels-1)
		}
		return node == root
	})
	return found
}
