package solparser

import "sync"

// lazyBody is a function's body, which may not have been read yet.
type lazyBody struct {
	once  sync.Once
	file  *File // nil unless the body was skipped
	block *Block
}

// Body gives the function's body, or nil if it has none or the body has a syntax error.
// It is safe for concurrent use.
func (f *Function) Body() *Block {
	if f.body.file != nil {
		f.body.once.Do(func() {
			p := newParser(f.body.file, f.BodySpan)
			defer p.release()
			f.body.block = p.readBody(f.Kind)
			if f.body.block == nil && f.body.file.OnBrokenBody != nil {
				f.body.file.OnBrokenBody()
			}
		})
	}
	return f.body.block
}

// aroundFunctionBody keeps a function whose body is broken, with a BodySpan but no Body.
func (p *parser) aroundFunctionBody() bool {
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	f, m := p.function, p.mark()
	if p.skipBodies {
		f.body.file = p.file
		p.skipBody()
	} else {
		f.body.block = p.readBody(f.Kind)
		if f.body.block == nil {
			p.resume(m, bodyRule)
		}
	}
	f.BodySpan = p.since(m)
	p.addFunction()
	return true
}

// skipBody passes the brace that closes the body ahead, and fails the file if there is none.
func (p *parser) skipBody() {
	at := p.at + 1
	for depth := 1; depth > 0; at++ {
		switch p.kinds[at] {
		case tokOpenBrace:
			depth++
		case tokCloseBrace:
			depth--
		case tokEOF:
			p.errors = append(p.errors, p.unexpected(at, "'}'"))
			p.at = at
			return
		}
	}
	p.at = at
}

// readBody gives nil if the body is broken.
func (p *parser) readBody(kind FunctionKind) *Block {
	if kind == Modifier {
		p.findPlaceholders()
	}
	if !p.parseFunctionBody() {
		return nil
	}
	return p.popBlock()
}

// findPlaceholders marks each `_` that starts a statement in the body ahead. If the body is never closed,
// it stops at the next modifier, so that no text is searched twice.
func (p *parser) findPlaceholders() {
	for token, depth := p.at+1, 1; depth > 0; token++ {
		switch p.kinds[token] {
		case tokEOF, tokModifier:
			return
		case tokOpenBrace:
			depth++
		case tokCloseBrace:
			depth--
		case tokUnderscore:
			switch p.kinds[token-1] {
			case tokOpenBrace, tokCloseBrace, tokSemicolon, tokCloseParen, tokElse, tokDo:
				p.kinds[token] = tokPlaceholder
			}
		}
	}
}
