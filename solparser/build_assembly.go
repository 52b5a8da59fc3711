package solparser

func (p *parser) exitAssemblyStatement(m mark) { p.pushStmt(&Assembly{p.since(m), p.popBlock()}) }

func (p *parser) exitYulBlock(m mark)       { p.exitBlock(m) }
func (p *parser) exitYulDeclaration(m mark) { p.pushDeclaration(m) }
func (p *parser) exitYulIf(m mark)          { p.exitIfStatement(m) }
func (p *parser) exitYulJump(m mark)        { p.exitJumpStatement(m) }
func (p *parser) exitYulArguments(m mark)   { p.exitCallSuffix(m) }
func (p *parser) exitYulLiteral(m mark)     { p.exitLiteral(m) }
func (p *parser) exitYulName()              { p.pushIdent(p.at - 1) }
func (p *parser) exitYulMember()            { p.exitMemberSuffix() }

func (p *parser) exitYulLocal(m mark) {
	span := p.since(m)
	p.pushVariable(span, p.file.Text[span.Start:span.End], nil)
}

func (p *parser) exitYulFor(m mark) {
	body, post, init := p.popStmt(), p.popStmt(), p.popStmt()
	p.pushStmt(&Loop{Span: p.since(m), Init: init, Cond: p.pop().Expr, Post: post, Body: body})
}

func (p *parser) exitYulSwitchValue(m mark) {
	p.pushStmt(&Switch{Span: p.since(m), Value: p.pop().Expr})
}

func (p *parser) exitYulCase(m mark) {
	arm := &Case{p.since(m), p.popOptional(m), p.popBlock()}
	s := p.topStmt().(*Switch)
	s.End, s.Cases = arm.End, append(s.Cases, arm)
}

func (p *parser) exitYulFunctionStart(m mark) {
	locals := p.popVariables(m)
	p.pushStmt(&AssemblyFunction{Name: locals[0].Name, Params: locals[1:]})
}

func (p *parser) exitYulFunction(m mark) {
	body := p.popBlock()
	f := p.topStmt().(*AssemblyFunction)
	f.Span, f.Returns, f.Body = p.since(m), p.popVariables(m), body
}

func (p *parser) exitYulSimpleStatement(m mark) {
	span := p.since(m)
	switch {
	case p.kinds[p.at-1] == tokColon: // a label leaves no node
		p.drop(m)
	case len(p.operands) > m.operands+1:
		x := p.nodes.assigns.one()
		x.Span, x.Value = span, p.pop().Expr
		if len(p.operands) > m.operands+1 {
			targets := Span{span.Start, p.top().outer.End}
			x.Target = &Tuple{Span: targets, Elements: p.popExprs(m.operands)}
		} else {
			x.Target = p.pop().Expr
		}
		p.pushStmt(p.newExprStmt(span, x))
	case p.at == m.token+1 && p.text(m.token) == "leave":
		p.drop(m)
		p.pushStmt(&Return{Span: span})
	default:
		p.pushStmt(p.newExprStmt(span, p.pop().Expr))
	}
}
