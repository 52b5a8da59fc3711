package solparser

import "slices"

func (p *parser) exitBlock(m mark) {
	block := p.nodes.blocks.one()
	block.Span, block.Stmts = p.since(m), p.nodes.stmtLists.copyOf(p.stmts[m.stmts:])
	p.stmts = append(p.stmts[:m.stmts], block)
}

func (p *parser) exitUncheckedBlock(m mark) {
	block := p.topStmt().(*Block)
	block.Span, block.Unchecked = p.since(m), true
}

func (p *parser) exitPlaceholderStatement(m mark) { p.pushStmt(&Placeholder{p.since(m)}) }

func (p *parser) exitIfStatement(m mark) {
	s := p.nodes.ifs.one()
	if len(p.stmts) == m.stmts+2 {
		s.Else = p.popStmt()
	}
	s.Span, s.Cond, s.Then = p.since(m), p.pop().Expr, p.popStmt()
	p.pushStmt(s)
}

func (p *parser) exitForStatement(m mark) {
	s := &Loop{Span: p.since(m), Body: p.popStmt()}
	if post := p.pop(); post.Expr != nil {
		s.Post = p.newExprStmt(post.outer, post.Expr)
	}
	s.Cond = p.pop().Expr
	if len(p.stmts) > m.stmts {
		s.Init = p.popStmt()
	}
	p.pushStmt(s)
}

func (p *parser) exitWhileStatement(m mark) {
	p.pushStmt(&Loop{Span: p.since(m), Cond: p.pop().Expr, Body: p.popStmt()})
}

func (p *parser) exitDoStatement(m mark) {
	p.pushStmt(&Loop{Span: p.since(m), Cond: p.pop().Expr, Body: p.popStmt(), BodyFirst: true})
}

func (p *parser) exitTryClause(m mark) {
	p.pushStmt(&Try{Span: p.since(m), Call: p.pop().Expr, Returns: p.popVariables(m), Body: p.popBlock()})
}

func (p *parser) exitCatchClause(m mark) {
	clause := &Catch{p.since(m), p.popVariables(m), p.popBlock()}
	try := p.topStmt().(*Try)
	try.End, try.Catches = clause.End, append(try.Catches, clause)
}

func (p *parser) exitReturnStatement(m mark) {
	s := p.nodes.returns.one()
	s.Span, s.Value = p.since(m), p.pop().Expr
	p.pushStmt(s)
}

func (p *parser) exitEmitStatement(m mark) { p.pushStmt(&Emit{p.since(m), p.pop().Expr}) }

func (p *parser) exitRevertStatement(m mark) { p.pushStmt(&Revert{p.since(m), p.popOptional(m)}) }

func (p *parser) exitJumpStatement(m mark) {
	p.pushStmt(&Jump{p.since(m), p.kinds[m.token] == tokContinue})
}

func (p *parser) exitSimpleStatement(m mark) {
	if len(p.variables) == m.variables {
		p.pushStmt(p.newExprStmt(p.since(m), p.pop().Expr))
		return
	}
	if p.kinds[m.token] == tokOpenParen { // `(T a, U b) = value` was read as an assignment
		p.top().Expr = p.top().Expr.(*Assign).Value
	}
	p.pushDeclaration(m)
}

func (p *parser) newExprStmt(span Span, x Expr) *ExprStmt {
	s := p.nodes.exprStmts.one()
	s.Span, s.X = span, x
	return s
}

func (p *parser) pushDeclaration(m mark) {
	s := p.nodes.declarations.one()
	s.Span, s.Variables, s.Value = p.since(m), p.popVariables(m), p.popOptional(m)
	p.pushStmt(s)
}

// exitLocal refuses `f() x`, which the grammar lets through, and which is nearly always a missing semicolon.
func (p *parser) exitLocal(m mark) bool {
	typ := p.pop()
	if !isType(typ.Expr) {
		return p.refuse(m.token, "';'")
	}
	v := p.pushVariable(Span{typ.outer.Start, p.end()}, p.text(p.at-1), typ.Expr)
	if p.at > m.token+1 {
		v.Location = location(p.kinds[m.token])
	}
	return true
}

func isType(x Expr) bool {
	for inPath := false; ; {
		switch node := x.(type) {
		case *Ident, *MappingType, *FunctionType:
			return true
		case *Member:
			x, inPath = node.X, true
		case *Index:
			if inPath {
				return false
			}
			x = node.X
		default:
			return false
		}
	}
}

func (p *parser) exitUntypedLocal(m mark) { p.pushVariable(p.since(m), p.text(m.token), nil) }

func (p *parser) exitUntypedSlot(m mark) {
	if p.at == m.token {
		p.variables = append(p.variables, nil)
	}
}

// exitSlot leaves one entry on the stack of variables and one on that of operands. At most one is not nil.
func (p *parser) exitSlot(m mark) {
	if len(p.variables) == m.variables {
		p.variables = append(p.variables, nil)
	}
	if len(p.operands) == m.operands {
		p.push(nil, Span{})
	}
}

// exitLeadingTuple keeps the variables of a tuple that declares, which must then be the target of `=`.
func (p *parser) exitLeadingTuple(m mark) bool {
	if !slices.ContainsFunc(p.variables[m.variables:], func(v *Variable) bool { return v != nil }) {
		p.variables = p.variables[:m.variables]
		p.exitTuple(m)
		return true
	}
	for _, slot := range p.operands[m.operands:] {
		if slot.Expr != nil {
			return p.refuseSpan(slot.outer, "found an expression among declarations, expected a type and a name")
		}
	}
	if p.kinds[p.at] != tokAssign {
		return p.refuse(p.at, "'='")
	}
	p.operands = p.operands[:m.operands+1]
	return true
}
