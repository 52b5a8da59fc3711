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
func (p *parser) exitFunctionBody(m mark) bool { return p.checkDepth(p.topStmt(), p.at-m.token) }
func (p *parser) exitInitialValue(m mark) bool { return p.checkOperands(m) }
func (p *parser) exitInvocation(m mark) bool   { return p.checkOperands(m) }
func (p *parser) exitTypeName(m mark) bool     { return p.checkOperands(m) }
func (p *parser) exitPath(m mark) bool         { return p.checkOperands(m) }

func (p *parser) checkOperands(m mark) bool {
	if size := p.at - m.token; size >= MaxDepth {
		for _, x := range p.operands[m.operands:] {
			if !p.checkDepth(x.Expr, size) {
				return false
			}
		}
	}
	return true
}

// checkDepth refuses a tree that is too deep. Each level adds to its size in tokens or bytes, so most trees need
// no look, and a nested one is measured with the tree around it.
func (p *parser) checkDepth(root Node, size int) bool {
	if size < MaxDepth || p.depth > 0 {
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
