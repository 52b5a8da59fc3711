package solparser

func (p *parser) startFunction(m mark, kind FunctionKind, nameToken int) {
	f := p.nodes.functions.one()
	f.Span, f.Kind, f.Params = p.since(m), kind, p.popVariables(m)
	f.Name, f.NameSpan = p.text(nameToken), p.spans[nameToken]
	p.function, p.attributes = f, p.at
}

func (p *parser) exitFunctionStart(m mark) {
	switch p.kinds[m.token] {
	case tokConstructor:
		p.startFunction(m, Constructor, m.token)
	case tokFallback:
		p.startFunction(m, Fallback, m.token)
	case tokReceive:
		p.startFunction(m, Receive, m.token)
	case tokModifier:
		p.startFunction(m, Modifier, m.token+1)
	default:
		p.startFunction(m, PlainFunction, m.token+1)
		if p.contract != nil && p.function.Name == p.contract.Name {
			p.function.Kind = Constructor
		}
	}
}

func (p *parser) exitUnnamedStart(m mark) {
	p.startFunction(m, Fallback, m.token)
	p.function.Name = "fallback"
}

func (p *parser) exitParameter(m mark) {
	typ := p.pop()
	v := p.pushVariable(p.since(m), "", typ.Expr)
	for token := p.at - 1; p.spans[token].End > typ.outer.End; token-- {
		afterType := p.spans[token-1].End == typ.outer.End
		if afterType && (location(p.kinds[token]) != DefaultLocation || p.kinds[token] == tokIndexed) {
			v.Location = location(p.kinds[token])
		} else {
			v.Name = p.text(token)
		}
	}
}

func (p *parser) exitFunctionKeyword() {
	kind := p.kinds[p.at-1]
	p.function.Virtual = p.function.Virtual || kind == tokVirtual
	applyKeyword(kind, &p.function.Visibility, &p.function.Mutability)
}

func (p *parser) exitModifierInvocation(m mark) {
	p.function.Modifiers = append(p.function.Modifiers, p.popInvocation(m))
}

func (p *parser) exitFunctionReturns(m mark) { p.function.Returns = p.popVariables(m) }

func (p *parser) addFunction() {
	p.function.End = p.end()
	p.members.Functions = append(p.members.Functions, p.function)
}

func (p *parser) exitNoBody() { p.addFunction() }

func (p *parser) exitHeaderAsType() {
	f := p.function
	x := &FunctionType{Span{f.Start, p.end()}, f.Visibility, f.Mutability}
	p.push(x, x.Span)
}

// exitUnnamedEnd tells a fallback function without a body from a variable, as the compiler does: a name just
// before the `;` or `=` makes it a variable.
func (p *parser) exitUnnamedEnd(m mark) bool {
	f, name, value := p.function, m.token-1, p.popOptional(m)
	if len(f.Modifiers) > 0 && f.Modifiers[len(f.Modifiers)-1].Span == p.spans[name] {
		x := &FunctionType{Span{f.Start, p.spans[name-1].End}, f.Visibility, f.Mutability}
		p.addStateVariable(operand{Expr: x, outer: x.Span}, p.attributes, name, value)
		return true
	}
	if value != nil {
		return p.refuse(m.token, "a name")
	}
	p.addFunction()
	return true
}

// applyKeyword records a visibility or mutability. The first of each counts: in a variable of function type,
// a second one belongs to the variable.
func applyKeyword(kind tokenKind, v *Visibility, m *Mutability) {
	if *v == DefaultVisibility {
		*v = visibility(kind)
	}
	if *m == NonPayable {
		*m = mutability(kind)
	}
}

func visibility(kind tokenKind) Visibility {
	switch kind {
	case tokPublic:
		return Public
	case tokExternal:
		return External
	case tokInternal:
		return Internal
	case tokPrivate:
		return Private
	}
	return DefaultVisibility
}

func mutability(kind tokenKind) Mutability {
	switch kind {
	case tokPayable:
		return Payable
	case tokView, tokConstant:
		return View
	case tokPure:
		return Pure
	}
	return NonPayable
}

func location(kind tokenKind) Location {
	switch kind {
	case tokStorage:
		return Storage
	case tokMemory:
		return Memory
	case tokCalldata:
		return Calldata
	}
	return DefaultLocation
}
