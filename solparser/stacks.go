package solparser

// mark is where a rule began: its first token, and the height of each stack.
type mark struct{ token, operands, stmts, variables int }

// operand is an expression on the stack. Expr is nil for one that was left out.
type operand struct {
	Expr
	outer Span  // with any parentheses around it
	lead  int32 // the token of the operator or argument name before it
}

func (p *parser) mark() mark {
	return mark{p.at, len(p.operands), len(p.stmts), len(p.variables)}
}

// drop forgets the nodes made since a mark.
func (p *parser) drop(m mark) {
	p.operands, p.stmts, p.variables = p.operands[:m.operands], p.stmts[:m.stmts], p.variables[:m.variables]
}

func (p *parser) text(token int) string {
	span := p.spans[token]
	return p.file.Text[span.Start:span.End]
}

// end is where the last token read ends.
func (p *parser) end() int32 { return p.spans[p.at-1].End }

// since is the span of a rule that has just matched.
func (p *parser) since(m mark) Span { return Span{p.spans[m.token].Start, p.end()} }

func (p *parser) push(x Expr, span Span) {
	p.operands = append(p.operands, operand{Expr: x, outer: span})
}

func (p *parser) top() *operand { return &p.operands[len(p.operands)-1] }

func (p *parser) pop() operand {
	last := *p.top()
	p.operands = p.operands[:len(p.operands)-1]
	return last
}

// popOptional takes the one expression made since a mark, if there is one.
func (p *parser) popOptional(m mark) Expr {
	if len(p.operands) == m.operands {
		return nil
	}
	return p.pop().Expr
}

// popExprs takes the expressions above a height.
func (p *parser) popExprs(height int) []Expr {
	exprs := p.nodes.exprLists.many(len(p.operands) - height)
	for i := range exprs {
		exprs[i] = p.operands[height+i].Expr
	}
	p.operands = p.operands[:height]
	return exprs
}

func (p *parser) pushStmt(s Stmt) { p.stmts = append(p.stmts, s) }

func (p *parser) topStmt() Stmt { return p.stmts[len(p.stmts)-1] }

func (p *parser) popStmt() Stmt {
	last := p.topStmt()
	p.stmts = p.stmts[:len(p.stmts)-1]
	return last
}

func (p *parser) popBlock() *Block { return p.popStmt().(*Block) }

func (p *parser) pushVariable(span Span, name string, typ Expr) *Variable {
	v := p.nodes.variables.one()
	v.Span, v.Name, v.Type = span, name, typ
	p.variables = append(p.variables, v)
	return v
}

// popVariables takes the variables made since a mark.
func (p *parser) popVariables(m mark) []*Variable {
	variables := p.nodes.variableLists.copyOf(p.variables[m.variables:])
	p.variables = p.variables[:m.variables]
	return variables
}
