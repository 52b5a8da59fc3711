package solparser

import (
	"slices"
	"strconv"
	"strings"
)

// exitPragmaDirective keeps a version constraint without its comments, and with one space for any gap.
func (p *parser) exitPragmaDirective(m mark) {
	if p.text(m.token+1) != "solidity" {
		return
	}
	var constraint strings.Builder
	for token := m.token + 2; token < p.at-1; token++ {
		if constraint.Len() > 0 && p.spans[token].Start > p.spans[token-1].End {
			constraint.WriteByte(' ')
		}
		constraint.WriteString(p.text(token))
	}
	p.file.Versions = append(p.file.Versions, constraint.String())
}

// exitLastComment lets the comment pass only in a file that asks for a 0.4 compiler.
func (p *parser) exitLastComment(m mark) bool {
	old := len(p.file.Versions) > 0 && strings.HasPrefix(strings.TrimLeft(p.file.Versions[0], "^~= "), "0.4.")
	return old && strings.HasPrefix(p.text(m.token), "/**") || p.refuse(m.token, "'*/'")
}

func (p *parser) exitImportedSymbol(m mark) {
	p.symbols = append(p.symbols, ImportedSymbol{p.text(m.token), p.text(p.at - 1)})
}

func (p *parser) exitImportDirective(m mark) {
	kinds := p.kinds[m.token:p.at]
	directive := &Import{Span: p.since(m), Path: unquote(p.text(m.token + slices.Index(kinds, tokString)))}
	if kinds[1] == tokOpenBrace {
		directive.Symbols, p.symbols = p.symbols, nil
	} else if kinds[2] == tokAs {
		directive.Alias = p.text(m.token + 3)
	}
	p.file.Imports = append(p.file.Imports, directive)
}

// unquote gives the value of a string token. An escape that Go does not share stays as written.
func unquote(token string) string {
	inner := token[strings.IndexAny(token, `"'`)+1 : len(token)-1]
	if strings.Contains(inner, `\`) {
		if value, err := strconv.Unquote(`"` + inner + `"`); err == nil {
			return value
		}
	}
	return inner
}

// exitContractName adds the contract at once, so that it keeps its members if it is never closed.
func (p *parser) exitContractName(m mark) {
	p.contract = &Contract{Span: p.since(m), Name: p.text(p.at - 1)}
	switch p.kinds[m.token] {
	case tokAbstract:
		p.contract.Kind = AbstractContract
	case tokInterface:
		p.contract.Kind = Interface
	case tokLibrary:
		p.contract.Kind = Library
	}
	p.members = &p.contract.Members
	p.file.Contracts = append(p.file.Contracts, p.contract)
}

func (p *parser) exitContractDefinition() {
	p.contract.End = p.end()
	p.contract, p.members = nil, &p.file.Members
}

func (p *parser) exitBase(m mark) { p.contract.Bases = append(p.contract.Bases, p.popInvocation(m)) }

func (p *parser) popInvocation(m mark) *Invocation {
	args := p.popExprs(m.operands + 1)
	return &Invocation{p.since(m), p.pop().Expr, args}
}

func (p *parser) exitStorageLayout(m mark)   { p.drop(m) }
func (p *parser) exitOverrides(m mark)       { p.drop(m) }
func (p *parser) exitErrorDefinition(m mark) { p.drop(m) }

func (p *parser) exitEventDefinition(m mark) {
	p.drop(m)
	p.members.Events = append(p.members.Events, p.text(m.token+1))
}

func (p *parser) exitField(m mark) { p.pushVariable(p.since(m), p.text(p.at-1), p.pop().Expr) }

func (p *parser) exitStructDefinition(m mark) {
	p.members.Structs = append(p.members.Structs, &Struct{p.since(m), p.text(m.token + 1), p.popVariables(m)})
}

func (p *parser) exitEnumDefinition(m mark) {
	enum := &Enum{Span: p.since(m), Name: p.text(m.token + 1)}
	if first := m.token + 3; p.kinds[first] != tokCloseBrace {
		enum.First = p.text(first)
	}
	p.members.Enums = append(p.members.Enums, enum)
}

func (p *parser) exitValueTypeDefinition(m mark) {
	p.members.ValueTypes = append(p.members.ValueTypes, &ValueType{p.since(m), p.text(m.token + 1), p.pop().Expr})
}

func (p *parser) exitUsingTarget(m mark) {
	if p.kinds[m.token] == tokStar {
		p.push(nil, p.since(m))
	}
}

func (p *parser) exitUsingDirective(m mark) {
	target := p.pop()
	using := &Using{Span: p.since(m), Target: target.Expr, Global: p.spans[p.at-2].End > target.outer.End}
	if p.kinds[m.token+1] == tokOpenBrace {
		using.Functions = p.popExprs(m.operands)
	} else {
		using.Library = p.pop().Expr
	}
	p.members.Usings = append(p.members.Usings, using)
}

func (p *parser) exitVariableName(m mark) { p.variableName = m.token }

func (p *parser) exitVariableEnd(m mark) bool {
	value := p.popOptional(m)
	typ := p.pop()
	if !p.checkDepth(typ.Expr, int(typ.outer.End-typ.outer.Start)) {
		return false
	}
	p.addStateVariable(typ, m.token, p.variableName, value)
	return true
}

// addStateVariable reads the variable's attributes from the tokens between `attributes` and `name`.
func (p *parser) addStateVariable(typ operand, attributes, name int, value Expr) {
	v := p.nodes.variables.one()
	v.Span, v.Name, v.Type, v.Value = Span{typ.outer.Start, p.end()}, p.text(name), typ.Expr, value
	for _, kind := range p.kinds[attributes:name] {
		switch kind {
		case tokPublic, tokInternal, tokPrivate:
			v.Visibility = visibility(kind)
		case tokConstant:
			v.Constant = true
		case tokImmutable:
			v.Immutable = true
		case tokTransient:
			v.Location = Transient
		}
	}
	p.members.Variables = append(p.members.Variables, v)
}
