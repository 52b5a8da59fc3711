package solparser

func (p *parser) pushIdent(token int) {
	x := p.nodes.idents.one()
	x.Span, x.Name = Span{p.spans[token].Start, p.end()}, p.text(token)
	p.push(x, x.Span)
}

func (p *parser) exitName(m mark)    { p.pushIdent(m.token) }
func (p *parser) exitKeywordCallee() { p.pushIdent(p.at - 1) }
func (p *parser) exitInvokedName()   { p.pushIdent(p.at - 1) }

func (p *parser) exitLiteral(m mark) {
	x := p.nodes.literals.one()
	x.Span = p.since(m)
	x.Text = p.file.Text[x.Start:x.End]
	switch p.kinds[m.token] {
	case tokString:
		x.Kind = String
	case tokTrue, tokFalse:
		x.Kind = Bool
	default:
		if p.kinds[p.at-1] == tokUnit {
			x.Text, x.Unit = p.text(m.token), p.text(p.at-1)
		}
	}
	p.push(x, x.Span)
}

func (p *parser) exitOptionalExpression(m mark) {
	if p.at == m.token {
		p.push(nil, Span{})
	}
}

func (p *parser) exitTuple(m mark) {
	if len(p.operands) == m.operands+1 {
		if inner := p.top(); inner.Expr != nil {
			inner.outer = p.since(m)
			return
		}
		p.pop() // `()` has no gap
	}
	p.push(&Tuple{Span: p.since(m), Elements: p.popExprs(m.operands)}, p.since(m))
}

func (p *parser) exitArray(m mark) {
	p.push(&Tuple{Span: p.since(m), Elements: p.popExprs(m.operands), Array: true}, p.since(m))
}

func (p *parser) exitCreation(m mark) {
	p.push(&New{p.since(m), p.pop().Expr}, p.since(m))
}

func (p *parser) exitPrefixOperation(m mark) {
	p.push(&Unary{Span: p.since(m), Op: operators[p.kinds[m.token]].op, X: p.pop().Expr}, p.since(m))
}

// extend puts a node in the place of the operand that a suffix follows. It gives the node's span, and that operand.
func (p *parser) extend(node Expr) (Span, Expr) {
	top := p.top()
	inner := top.Expr
	top.Expr, top.outer.End = node, p.end()
	return top.outer, inner
}

func (p *parser) exitMemberSuffix() {
	x := p.nodes.members.one()
	x.Name = p.text(p.at - 1)
	x.Span, x.X = p.extend(x)
}

func (p *parser) exitCallSuffix(m mark) {
	x := p.nodes.calls.one()
	if p.kinds[m.token+1] == tokOpenBrace {
		x.Names = p.argumentNames(m)
	}
	x.Args = p.popExprs(m.operands)
	x.Span, x.Callee = p.extend(x)
}

func (p *parser) exitOptionsSuffix(m mark) {
	x := &CallOptions{Names: p.argumentNames(m)}
	x.Values = p.popExprs(m.operands)
	x.Span, x.X = p.extend(x)
}

func (p *parser) exitNamedArgument(m mark) { p.top().lead = int32(m.token) }

func (p *parser) argumentNames(m mark) []string {
	names := make([]string, len(p.operands)-m.operands)
	for i := range names {
		names[i] = p.text(int(p.operands[m.operands+i].lead))
	}
	return names
}

func (p *parser) exitArraySuffix() {
	x := p.nodes.indexes.one()
	x.Index = p.pop().Expr
	x.Span, x.X = p.extend(x)
}

func (p *parser) exitIndexSuffix(m mark) {
	if len(p.operands) == m.operands+1 {
		p.exitArraySuffix()
		return
	}
	x := &Slice{To: p.pop().Expr}
	x.From = p.pop().Expr
	x.Span, x.X = p.extend(x)
}

func (p *parser) exitStepSuffix() {
	x := &Unary{Op: operators[p.kinds[p.at-1]].op, Postfix: true}
	x.Span, x.X = p.extend(x)
}

func (p *parser) exitMappingType(m mark) {
	value, key := p.pop(), p.pop()
	p.push(&MappingType{p.since(m), key.Expr, value.Expr}, p.since(m))
}

func (p *parser) exitFunctionTypeStart(m mark) {
	x := &FunctionType{}
	for token := p.at - 1; p.kinds[token] != tokCloseParen; token-- {
		applyKeyword(p.kinds[token], &x.Visibility, &x.Mutability)
	}
	p.push(x, p.since(m))
}

func (p *parser) exitFunctionType(m mark) {
	p.variables = p.variables[:m.variables]
	top := p.top()
	top.outer = p.since(m)
	top.Expr.(*FunctionType).Span = top.outer
}
