package solparser

// maxErrors bounds the errors that a file reports. Reading goes on after the last of them.
const maxErrors = 100

func (p *parser) aroundFileItem() bool {
	m := p.mark()
	if p.parseFileItem() {
		return true
	}
	if p.contract == nil {
		p.resume(m, fileItemRule)
	} else { // it was never closed, and the next item starts here
		p.exitContractDefinition()
	}
	return true
}

// aroundContractHeader keeps the members of a contract whose list of bases is broken.
func (p *parser) aroundContractHeader() bool {
	m := p.mark()
	if p.parseContractHeader() && p.kinds[p.at] == tokOpenBrace {
		return true
	}
	if p.contract == nil {
		return false
	}
	p.report(m, fileItemRule)
	for p.kinds[p.at] != tokOpenBrace && !p.startsDeclaration(p.at) {
		p.at++
	}
	return true
}

func (p *parser) aroundContractMember() bool {
	m := p.mark()
	if p.endsContract(p.at) {
		p.refuse(p.at, "'}'")
		p.report(m, memberRule)
		return false
	}
	if !p.parseContractMember() {
		p.resume(m, memberRule)
	}
	return true
}

// report records why the rule that began at the mark failed, and forgets what it had built.
func (p *parser) report(m mark, rule stockRule) {
	// A rule that fails at once, just where reading went on, is the rest of what failed before.
	leftOver := len(p.errors) > 0 && m.token == p.resumedAt && p.at <= m.token+1
	if len(p.errors) < maxErrors && !leftOver {
		err := p.refusal
		if err == nil {
			err = p.diagnose(m.token, rule)
		}
		// One fault can fail a rule and then the rule around it.
		if len(p.errors) == 0 || err.Start > p.errors[len(p.errors)-1].Start {
			p.errors = append(p.errors, err)
		}
	}
	p.drop(m)
	p.refusal, p.symbols, p.depth = nil, nil, 0
}

// resume reports a failure and moves on to the next declaration.
func (p *parser) resume(m mark, rule stockRule) {
	failed := p.at
	p.report(m, rule)
	p.at = p.nextDeclaration(m.token, failed)
	p.resumedAt = p.at
}

// nextDeclaration guesses where one starts: after the `;` or `}` that ends the broken one or, since braces may be
// what is wrong, at words that can start nothing else.
func (p *parser) nextDeclaration(start, failed int) int {
	depth, assemblyDepth := 0, -1
	for at := start; ; at++ {
		kind := p.kinds[at]
		// In a body, `function f` fails only at the name.
		if kind == tokEOF || at > start && at >= failed-1 && assemblyDepth < 0 && p.startsDeclaration(at) {
			return at
		}
		switch {
		case kind == tokAssembly && assemblyDepth < 0:
			assemblyDepth = depth
		case kind == tokOpenBrace:
			depth++
		case kind == tokCloseBrace && depth == 0 && p.contract != nil:
			return at
		case kind == tokCloseBrace:
			depth = max(depth-1, 0)
			if depth <= assemblyDepth {
				assemblyDepth = -1
			}
		}
		if depth == 0 && at >= failed-1 && (kind == tokCloseBrace || kind == tokSemicolon) {
			return at + 1
		}
	}
}

func (p *parser) endsContract(token int) bool {
	switch p.kinds[token] {
	case tokContract, tokInterface, tokLibrary, tokPragma:
		return p.kinds[token+1] == tokIdentifier
	case tokAbstract:
		return p.kinds[token+1] == tokContract
	case tokImport:
		return p.kinds[token+1] == tokString || p.kinds[token+1] == tokOpenBrace || p.kinds[token+1] == tokStar
	}
	return p.kinds[token] == tokEOF
}

func (p *parser) startsDeclaration(token int) bool {
	switch p.kinds[token] {
	case tokFunction, tokModifier, tokEvent, tokStruct, tokEnum, tokUsing:
		return p.kinds[token+1] == tokIdentifier
	}
	return p.endsContract(token)
}
