// Code generated from the grammar by go generate. DO NOT EDIT.

package solparser

func (p *parser) parseSourceFile() bool {
	goto s0
s0:
	if p.kinds[p.at] == tokEOF {
		p.at++
		return true
	}
	if !p.aroundFileItem() {
		return false
	}
	goto s0
}

func (p *parser) parseFileItem() bool {
	switch p.kinds[p.at] {
	case tokAbstract, tokContract, tokInterface, tokLibrary:
		if !p.parseContractDefinition() {
			return false
		}
		goto s0
	case tokAddress, tokEnum, tokEvent, tokFunction, tokMapping, tokModifier, tokStruct, tokType, tokUsing, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
		if !p.parseMember() {
			return false
		}
		goto s0
	case tokImport:
		if !p.parseImportDirective() {
			return false
		}
		goto s0
	case tokPragma:
		if !p.parsePragmaDirective() {
			return false
		}
		goto s0
	}
	if !p.parseLastComment() {
		return false
	}
	goto s0
s0:
	return true
}

func (p *parser) parseLastComment() bool {
	m := p.mark()
	if p.kinds[p.at] != tokUnclosedComment {
		return false
	}
	p.at++
	return p.exitLastComment(m)
}

func (p *parser) parsePragmaDirective() bool {
	m := p.mark()
	if p.kinds[p.at] != tokPragma {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokIdentifier {
		return false
	}
	p.at++
	goto s0
s0:
	if tokenSet0[p.kinds[p.at]] {
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitPragmaDirective(m)
	return true
}

func (p *parser) parseImportDirective() bool {
	m := p.mark()
	if p.kinds[p.at] != tokImport {
		return false
	}
	p.at++
	switch p.kinds[p.at] {
	case tokStar:
		p.at++
		if p.kinds[p.at] != tokAs {
			return false
		}
		p.at++
		if !tokenSet1[p.kinds[p.at]] {
			return false
		}
		p.at++
		if p.kinds[p.at] != tokFrom {
			return false
		}
		p.at++
		if p.kinds[p.at] != tokString {
			return false
		}
		p.at++
		goto s0
	case tokString:
		p.at++
		if p.kinds[p.at] == tokAs {
			p.at++
			if !tokenSet1[p.kinds[p.at]] {
				return false
			}
			p.at++
			goto s1
		}
		goto s1
	}
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	if !p.parseImportedSymbol() {
		return false
	}
	goto s2
s0:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitImportDirective(m)
	return true
s1:
	goto s0
s2:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseImportedSymbol() {
			return false
		}
		goto s2
	}
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokFrom {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokString {
		return false
	}
	p.at++
	goto s0
}

func (p *parser) parseImportedSymbol() bool {
	m := p.mark()
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokAs {
		p.at++
		if !tokenSet1[p.kinds[p.at]] {
			return false
		}
		p.at++
		goto s0
	}
	goto s0
s0:
	p.exitImportedSymbol(m)
	return true
}

func (p *parser) parseContractDefinition() bool {
	if !p.aroundContractHeader() {
		return false
	}
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	goto s0
s0:
	if p.kinds[p.at] == tokCloseBrace {
		p.at++
		p.exitContractDefinition()
		return true
	}
	if !p.aroundContractMember() {
		return false
	}
	goto s0
}

func (p *parser) parseContractHeader() bool {
	if !p.parseContractName() {
		return false
	}
	switch p.kinds[p.at] {
	case tokIs:
		if !p.parseBases() {
			return false
		}
		if p.kinds[p.at] == tokLayout {
			if !p.parseStorageLayout() {
				return false
			}
			goto s0
		}
		goto s0
	case tokLayout:
		if !p.parseStorageLayout() {
			return false
		}
		if p.kinds[p.at] == tokIs {
			if !p.parseBases() {
				return false
			}
			goto s1
		}
		goto s1
	}
	goto s2
s0:
	goto s2
s1:
	goto s2
s2:
	return true
}

func (p *parser) parseContractName() bool {
	m := p.mark()
	switch p.kinds[p.at] {
	case tokAbstract, tokContract:
		if p.kinds[p.at] == tokAbstract {
			p.at++
			goto s0
		}
		goto s0
	case tokInterface:
		p.at++
		goto s1
	}
	if p.kinds[p.at] != tokLibrary {
		return false
	}
	p.at++
	goto s1
s0:
	if p.kinds[p.at] != tokContract {
		return false
	}
	p.at++
	goto s1
s1:
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitContractName(m)
	return true
}

func (p *parser) parseBases() bool {
	if p.kinds[p.at] != tokIs {
		return false
	}
	p.at++
	if !p.parseBase() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseBase() {
			return false
		}
		goto s0
	}
	return true
}

func (p *parser) parseBase() bool {
	m := p.mark()
	if !p.parseInvocation() {
		return false
	}
	p.exitBase(m)
	return true
}

func (p *parser) parseStorageLayout() bool {
	m := p.mark()
	if p.kinds[p.at] != tokLayout {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokAt {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	p.exitStorageLayout(m)
	return true
}

func (p *parser) parseContractMember() bool {
	if !p.parseMember() {
		return false
	}
	return true
}

func (p *parser) parseMember() bool {
	switch p.kinds[p.at] {
	case tokEnum:
		if !p.parseEnumDefinition() {
			return false
		}
		goto s0
	case tokEvent:
		if !p.parseEventDefinition() {
			return false
		}
		goto s0
	case tokFunction:
		if tokenSet1[p.kinds[p.at+1]] {
			goto s1
		}
		if !p.parseUnnamedFunction() {
			return false
		}
		goto s0
	case tokModifier:
		goto s1
	case tokStruct:
		if !p.parseStructDefinition() {
			return false
		}
		goto s0
	case tokType:
		if !p.parseValueTypeDefinition() {
			return false
		}
		goto s0
	case tokUsing:
		if !p.parseUsingDirective() {
			return false
		}
		goto s0
	case tokConstructor, tokFallback, tokReceive:
		if p.kinds[p.at+1] == tokOpenParen {
			goto s1
		}
		goto s2
	case tokError:
		if tokenSet2[p.kinds[p.at+1]] {
			if p.kinds[p.at+2] == tokOpenParen {
				if !p.parseErrorDefinition() {
					return false
				}
				goto s0
			}
			goto s2
		}
		goto s2
	}
	goto s2
s0:
	return true
s1:
	if !p.parseFunctionDefinition() {
		return false
	}
	goto s0
s2:
	if !p.parseStateVariable() {
		return false
	}
	goto s0
}

func (p *parser) parseStructDefinition() bool {
	m := p.mark()
	if p.kinds[p.at] != tokStruct {
		return false
	}
	p.at++
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	goto s0
s0:
	if tokenSet3[p.kinds[p.at]] {
		if !p.parseField() {
			return false
		}
		if p.kinds[p.at] != tokSemicolon {
			return false
		}
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	p.exitStructDefinition(m)
	return true
}

func (p *parser) parseField() bool {
	m := p.mark()
	if !p.parseTypeName() {
		return false
	}
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitField(m)
	return true
}

func (p *parser) parseEnumDefinition() bool {
	m := p.mark()
	if p.kinds[p.at] != tokEnum {
		return false
	}
	p.at++
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	if tokenSet1[p.kinds[p.at]] {
		p.at++
		goto s0
	}
	goto s1
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !tokenSet1[p.kinds[p.at]] {
			return false
		}
		p.at++
		goto s0
	}
	goto s1
s1:
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	p.exitEnumDefinition(m)
	return true
}

func (p *parser) parseValueTypeDefinition() bool {
	m := p.mark()
	if p.kinds[p.at] != tokType {
		return false
	}
	p.at++
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokIs {
		return false
	}
	p.at++
	if !p.parseTypeName() {
		return false
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitValueTypeDefinition(m)
	return true
}

func (p *parser) parseEventDefinition() bool {
	m := p.mark()
	if p.kinds[p.at] != tokEvent {
		return false
	}
	p.at++
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokOpenParen {
		if !p.parseParameters() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	if p.kinds[p.at] == tokAnonymous {
		p.at++
		goto s1
	}
	goto s1
s1:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitEventDefinition(m)
	return true
}

func (p *parser) parseErrorDefinition() bool {
	m := p.mark()
	if p.kinds[p.at] != tokError {
		return false
	}
	p.at++
	if !tokenSet2[p.kinds[p.at]] {
		return false
	}
	p.at++
	if !p.parseParameters() {
		return false
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitErrorDefinition(m)
	return true
}

func (p *parser) parseUsingDirective() bool {
	m := p.mark()
	if p.kinds[p.at] != tokUsing {
		return false
	}
	p.at++
	if tokenSet4[p.kinds[p.at]] {
		if !p.parsePath() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	if !p.parseUsedFunction() {
		return false
	}
	goto s1
s0:
	if p.kinds[p.at] != tokFor {
		return false
	}
	p.at++
	if !p.parseUsingTarget() {
		return false
	}
	if p.kinds[p.at] == tokGlobal {
		p.at++
		goto s2
	}
	goto s2
s1:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseUsedFunction() {
			return false
		}
		goto s1
	}
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	goto s0
s2:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitUsingDirective(m)
	return true
}

func (p *parser) parseUsedFunction() bool {
	if !p.parsePath() {
		return false
	}
	if p.kinds[p.at] == tokAs {
		p.at++
		if tokenSet5[p.kinds[p.at]] {
			p.at++
			goto s0
		}
		if p.kinds[p.at] != tokTilde {
			return false
		}
		p.at++
		goto s0
	}
	goto s1
s0:
	goto s1
s1:
	return true
}

func (p *parser) parseUsingTarget() bool {
	m := p.mark()
	if p.kinds[p.at] == tokStar {
		p.at++
		goto s0
	}
	if !p.parseTypeName() {
		return false
	}
	goto s0
s0:
	p.exitUsingTarget(m)
	return true
}

func (p *parser) parseStateVariable() bool {
	if tokenSet4[p.kinds[p.at]] {
		if !p.parsePath() {
			return false
		}
		goto s0
	}
	if !p.parseMappingType() {
		return false
	}
	goto s0
s0:
	goto s1
s1:
	if p.kinds[p.at] == tokOpenBracket {
		if !p.parseArraySuffix() {
			return false
		}
		goto s1
	}
	if !p.parseVariableEnd() {
		return false
	}
	return true
}

func (p *parser) parseVariableEnd() bool {
	m := p.mark()
	goto s0
s0:
	switch p.kinds[p.at] {
	case tokConstant, tokInternal, tokPrivate, tokPublic:
		goto s1
	case tokImmutable, tokTransient:
		if tokenSet6[p.kinds[p.at+1]] {
			goto s1
		}
		goto s2
	case tokOverride:
		if tokenSet7[p.kinds[p.at+1]] {
			goto s1
		}
		goto s2
	}
	goto s2
s1:
	if !p.parseVariableAttribute() {
		return false
	}
	goto s0
s2:
	if !p.parseVariableName() {
		return false
	}
	if p.kinds[p.at] == tokAssign {
		if !p.parseInitialValue() {
			return false
		}
		goto s3
	}
	goto s3
s3:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	return p.exitVariableEnd(m)
}

func (p *parser) parseVariableAttribute() bool {
	switch p.kinds[p.at] {
	case tokConstant:
		p.at++
		goto s0
	case tokInternal:
		p.at++
		goto s0
	case tokPrivate:
		p.at++
		goto s0
	case tokPublic:
		p.at++
		goto s0
	case tokImmutable:
		p.at++
		goto s0
	case tokTransient:
		p.at++
		goto s0
	}
	if !p.parseOverrides() {
		return false
	}
	goto s0
s0:
	return true
}

func (p *parser) parseVariableName() bool {
	m := p.mark()
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitVariableName(m)
	return true
}

func (p *parser) parseInitialValue() bool {
	m := p.mark()
	if p.kinds[p.at] != tokAssign {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	return p.exitInitialValue(m)
}

func (p *parser) parseOverrides() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOverride {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokOpenParen {
		p.at++
		if !p.parsePath() {
			return false
		}
		goto s0
	}
	goto s1
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parsePath() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	goto s1
s1:
	p.exitOverrides(m)
	return true
}

func (p *parser) parseFunctionDefinition() bool {
	if !p.parseFunctionStart() {
		return false
	}
	goto s0
s0:
	if tokenSet8[p.kinds[p.at]] {
		if !p.parseFunctionAttribute() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] == tokReturns {
		if !p.parseFunctionReturns() {
			return false
		}
		goto s1
	}
	goto s1
s1:
	if p.kinds[p.at] == tokSemicolon {
		if !p.parseNoBody() {
			return false
		}
		goto s2
	}
	if !p.aroundFunctionBody() {
		return false
	}
	goto s2
s2:
	return true
}

func (p *parser) parseFunctionStart() bool {
	m := p.mark()
	if tokenSet9[p.kinds[p.at]] {
		switch p.kinds[p.at] {
		case tokFunction:
			p.at++
			if !tokenSet1[p.kinds[p.at]] {
				return false
			}
			p.at++
			goto s0
		case tokConstructor:
			p.at++
			goto s0
		case tokFallback:
			p.at++
			goto s0
		}
		if p.kinds[p.at] != tokReceive {
			return false
		}
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokModifier {
		return false
	}
	p.at++
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokOpenParen {
		if !p.parseParameters() {
			return false
		}
		goto s1
	}
	goto s1
s0:
	if !p.parseParameters() {
		return false
	}
	goto s2
s1:
	goto s2
s2:
	p.exitFunctionStart(m)
	return true
}

func (p *parser) parseUnnamedFunction() bool {
	if !p.parseUnnamedStart() {
		return false
	}
	goto s0
s0:
	if tokenSet8[p.kinds[p.at]] {
		if !p.parseFunctionAttribute() {
			return false
		}
		goto s0
	}
	switch p.kinds[p.at] {
	case tokOpenBracket:
		if !p.parseHeaderAsType() {
			return false
		}
		goto s1
	case tokOpenBrace:
		if !p.aroundFunctionBody() {
			return false
		}
		goto s2
	case tokSemicolon, tokAssign:
		if !p.parseUnnamedEnd() {
			return false
		}
		goto s2
	}
	if !p.parseFunctionReturns() {
		return false
	}
	switch p.kinds[p.at] {
	case tokOpenBrace:
		if !p.aroundFunctionBody() {
			return false
		}
		goto s3
	case tokSemicolon:
		if !p.parseNoBody() {
			return false
		}
		goto s3
	}
	if !p.parseHeaderAsType() {
		return false
	}
	goto s4
s1:
	if !p.parseArraySuffix() {
		return false
	}
	if p.kinds[p.at] == tokOpenBracket {
		goto s1
	}
	if !p.parseVariableEnd() {
		return false
	}
	goto s2
s2:
	return true
s3:
	goto s2
s4:
	if p.kinds[p.at] == tokOpenBracket {
		if !p.parseArraySuffix() {
			return false
		}
		goto s4
	}
	if !p.parseVariableEnd() {
		return false
	}
	goto s3
}

func (p *parser) parseUnnamedStart() bool {
	m := p.mark()
	if p.kinds[p.at] != tokFunction {
		return false
	}
	p.at++
	if !p.parseParameters() {
		return false
	}
	p.exitUnnamedStart(m)
	return true
}

func (p *parser) parseUnnamedEnd() bool {
	m := p.mark()
	if p.kinds[p.at] == tokAssign {
		if !p.parseInitialValue() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	return p.exitUnnamedEnd(m)
}

func (p *parser) parseHeaderAsType() bool {
	p.exitHeaderAsType()
	return true
}

func (p *parser) parseFunctionAttribute() bool {
	switch p.kinds[p.at] {
	case tokConstant, tokExternal, tokInternal, tokPayable, tokPrivate, tokPublic, tokPure, tokView, tokVirtual:
		if !p.parseFunctionKeyword() {
			return false
		}
		goto s0
	case tokOverride:
		if !p.parseOverrides() {
			return false
		}
		goto s0
	}
	if !p.parseModifierInvocation() {
		return false
	}
	goto s0
s0:
	return true
}

func (p *parser) parseFunctionKeyword() bool {
	switch p.kinds[p.at] {
	case tokConstant, tokPayable, tokPure, tokView:
		p.at++
		goto s0
	case tokExternal, tokInternal, tokPrivate, tokPublic:
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokVirtual {
		return false
	}
	p.at++
	goto s0
s0:
	p.exitFunctionKeyword()
	return true
}

func (p *parser) parseModifierInvocation() bool {
	m := p.mark()
	if !p.parseInvocation() {
		return false
	}
	p.exitModifierInvocation(m)
	return true
}

func (p *parser) parseInvocation() bool {
	m := p.mark()
	if !p.parseInvokedName() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokDot {
		if !p.parseMemberSuffix() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] == tokOpenParen {
		p.at++
		if tokenSet10[p.kinds[p.at]] {
			if !p.parseExpressions() {
				return false
			}
			goto s1
		}
		goto s1
	}
	goto s2
s1:
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	goto s2
s2:
	return p.exitInvocation(m)
}

func (p *parser) parseInvokedName() bool {
	if !tokenSet2[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitInvokedName()
	return true
}

func (p *parser) parseFunctionReturns() bool {
	m := p.mark()
	if p.kinds[p.at] != tokReturns {
		return false
	}
	p.at++
	if !p.parseParameters() {
		return false
	}
	p.exitFunctionReturns(m)
	return true
}

func (p *parser) parseFunctionBody() bool {
	m := p.mark()
	if !p.parseBlock() {
		return false
	}
	return p.exitFunctionBody(m)
}

func (p *parser) parseNoBody() bool {
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitNoBody()
	return true
}

func (p *parser) parseParameters() bool {
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if tokenSet3[p.kinds[p.at]] {
		if !p.parseParameter() {
			return false
		}
		goto s0
	}
	goto s1
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseParameter() {
			return false
		}
		goto s0
	}
	goto s1
s1:
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	return true
}

func (p *parser) parseParameter() bool {
	m := p.mark()
	if !p.parseTypeName() {
		return false
	}
	switch p.kinds[p.at] {
	case tokIndexed:
		p.at++
		goto s0
	case tokMemory, tokStorage, tokCalldata:
		p.at++
		goto s0
	}
	goto s0
s0:
	if tokenSet1[p.kinds[p.at]] {
		p.at++
		goto s1
	}
	goto s1
s1:
	p.exitParameter(m)
	return true
}

func (p *parser) parseTypeName() bool {
	m := p.mark()
	if tokenSet4[p.kinds[p.at]] {
		if !p.parsePath() {
			return false
		}
		goto s0
	}
	if !p.parseKeywordType() {
		return false
	}
	goto s1
s0:
	if p.kinds[p.at] == tokOpenBracket {
		if !p.parseArraySuffix() {
			return false
		}
		goto s0
	}
	goto s1
s1:
	return p.exitTypeName(m)
}

func (p *parser) parseKeywordType() bool {
	if p.depth++; p.depth > MaxDepth {
		return p.refuseDepth()
	}
	if p.kinds[p.at] == tokMapping {
		if !p.parseMappingType() {
			return false
		}
		goto s0
	}
	if !p.parseFunctionType() {
		return false
	}
	goto s0
s0:
	goto s1
s1:
	if p.kinds[p.at] == tokOpenBracket {
		if !p.parseArraySuffix() {
			return false
		}
		goto s1
	}
	p.depth--
	return true
}

func (p *parser) parsePath() bool {
	m := p.mark()
	if !p.parseName() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokDot {
		if !p.parseMemberSuffix() {
			return false
		}
		goto s0
	}
	return p.exitPath(m)
}

func (p *parser) parseMappingType() bool {
	m := p.mark()
	if p.kinds[p.at] != tokMapping {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if !p.parseTypeName() {
		return false
	}
	if tokenSet1[p.kinds[p.at]] {
		p.at++
		goto s0
	}
	goto s0
s0:
	if p.kinds[p.at] != tokFatArrow {
		return false
	}
	p.at++
	if !p.parseTypeName() {
		return false
	}
	if tokenSet1[p.kinds[p.at]] {
		p.at++
		goto s1
	}
	goto s1
s1:
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	p.exitMappingType(m)
	return true
}

func (p *parser) parseFunctionType() bool {
	m := p.mark()
	if !p.parseFunctionTypeStart() {
		return false
	}
	if p.kinds[p.at] == tokReturns {
		p.at++
		if !p.parseParameters() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	p.exitFunctionType(m)
	return true
}

func (p *parser) parseFunctionTypeStart() bool {
	m := p.mark()
	if p.kinds[p.at] != tokFunction {
		return false
	}
	p.at++
	if !p.parseParameters() {
		return false
	}
	goto s0
s0:
	if tokenSet11[p.kinds[p.at]] {
		if tokenSet12[p.kinds[p.at]] {
			p.at++
			goto s1
		}
		if !tokenSet13[p.kinds[p.at]] {
			return false
		}
		p.at++
		goto s1
	}
	p.exitFunctionTypeStart(m)
	return true
s1:
	goto s0
}

func (p *parser) parseArraySuffix() bool {
	if p.kinds[p.at] != tokOpenBracket {
		return false
	}
	p.at++
	if !p.parseOptionalExpression() {
		return false
	}
	if p.kinds[p.at] != tokCloseBracket {
		return false
	}
	p.at++
	p.exitArraySuffix()
	return true
}

func (p *parser) parseBlock() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	goto s0
s0:
	if tokenSet14[p.kinds[p.at]] {
		if !p.parseStatement() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	p.exitBlock(m)
	return true
}

func (p *parser) parseStatement() bool {
	if p.depth++; p.depth > MaxDepth {
		return p.refuseDepth()
	}
	switch p.kinds[p.at] {
	case tokPlaceholder:
		if !p.parsePlaceholderStatement() {
			return false
		}
		goto s0
	case tokAssembly:
		if !p.parseAssemblyStatement() {
			return false
		}
		goto s0
	case tokBreak, tokContinue:
		if !p.parseJumpStatement() {
			return false
		}
		goto s0
	case tokDo:
		if !p.parseDoStatement() {
			return false
		}
		goto s0
	case tokFor:
		if !p.parseForStatement() {
			return false
		}
		goto s0
	case tokIf:
		if !p.parseIfStatement() {
			return false
		}
		goto s0
	case tokReturn:
		if !p.parseReturnStatement() {
			return false
		}
		goto s0
	case tokThrow:
		goto s1
	case tokTry:
		if !p.parseTryStatement() {
			return false
		}
		goto s0
	case tokWhile:
		if !p.parseWhileStatement() {
			return false
		}
		goto s0
	case tokEmit:
		switch p.kinds[p.at+1] {
		case tokAddress:
			goto s2
		case tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
			if tokenSet15[p.kinds[p.at+2]] {
				goto s2
			}
			goto s3
		}
		goto s3
	case tokRevert:
		switch p.kinds[p.at+1] {
		case tokAddress:
			goto s1
		case tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
			if tokenSet15[p.kinds[p.at+2]] {
				goto s1
			}
			goto s3
		}
		goto s3
	case tokUnchecked:
		if p.kinds[p.at+1] == tokOpenBrace {
			switch p.kinds[p.at+2] {
			case tokPlaceholder, tokAddress, tokAssembly, tokBreak, tokContinue, tokDelete, tokDo, tokFalse, tokFor, tokFunction, tokIf, tokMapping, tokNew, tokPayable, tokReturn, tokThrow, tokTrue, tokTry, tokType, tokVar, tokWhile, tokOpenParen, tokOpenBracket, tokOpenBrace, tokCloseBrace, tokPlus, tokMinus, tokBang, tokTilde, tokIncrement, tokDecrement, tokNumber, tokString:
				goto s4
			case tokAt, tokCalldata, tokConstructor, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
				if tokenSet16[p.kinds[p.at+3]] {
					goto s4
				}
				goto s3
			case tokEmit, tokRevert:
				if tokenSet17[p.kinds[p.at+3]] {
					goto s4
				}
				goto s3
			}
			goto s3
		}
		goto s3
	case tokOpenBrace:
		if !p.parseBlock() {
			return false
		}
		goto s0
	}
	goto s3
s0:
	p.depth--
	return true
s1:
	if !p.parseRevertStatement() {
		return false
	}
	goto s0
s2:
	if !p.parseEmitStatement() {
		return false
	}
	goto s0
s3:
	if !p.parseSimpleStatement() {
		return false
	}
	goto s0
s4:
	if !p.parseUncheckedBlock() {
		return false
	}
	goto s0
}

func (p *parser) parseUncheckedBlock() bool {
	m := p.mark()
	if p.kinds[p.at] != tokUnchecked {
		return false
	}
	p.at++
	if !p.parseBlock() {
		return false
	}
	p.exitUncheckedBlock(m)
	return true
}

func (p *parser) parseIfStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokIf {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	if !p.parseStatement() {
		return false
	}
	if p.kinds[p.at] == tokElse {
		p.at++
		if !p.parseStatement() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	p.exitIfStatement(m)
	return true
}

func (p *parser) parseForStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokFor {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if tokenSet18[p.kinds[p.at]] {
		if !p.parseSimpleStatement() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	goto s0
s0:
	if !p.parseOptionalExpression() {
		return false
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	if !p.parseOptionalExpression() {
		return false
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	if !p.parseStatement() {
		return false
	}
	p.exitForStatement(m)
	return true
}

func (p *parser) parseWhileStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokWhile {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	if !p.parseStatement() {
		return false
	}
	p.exitWhileStatement(m)
	return true
}

func (p *parser) parseDoStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokDo {
		return false
	}
	p.at++
	if !p.parseStatement() {
		return false
	}
	if p.kinds[p.at] != tokWhile {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitDoStatement(m)
	return true
}

func (p *parser) parseTryStatement() bool {
	if !p.parseTryClause() {
		return false
	}
	goto s0
s0:
	if !p.parseCatchClause() {
		return false
	}
	if p.kinds[p.at] == tokCatch {
		goto s0
	}
	return true
}

func (p *parser) parseTryClause() bool {
	m := p.mark()
	if p.kinds[p.at] != tokTry {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	if p.kinds[p.at] == tokReturns {
		p.at++
		if !p.parseParameters() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	if !p.parseBlock() {
		return false
	}
	p.exitTryClause(m)
	return true
}

func (p *parser) parseCatchClause() bool {
	m := p.mark()
	if p.kinds[p.at] != tokCatch {
		return false
	}
	p.at++
	if tokenSet19[p.kinds[p.at]] {
		if tokenSet1[p.kinds[p.at]] {
			p.at++
			goto s0
		}
		goto s0
	}
	goto s1
s0:
	if !p.parseParameters() {
		return false
	}
	goto s1
s1:
	if !p.parseBlock() {
		return false
	}
	p.exitCatchClause(m)
	return true
}

func (p *parser) parseReturnStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokReturn {
		return false
	}
	p.at++
	if !p.parseOptionalExpression() {
		return false
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitReturnStatement(m)
	return true
}

func (p *parser) parseEmitStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokEmit {
		return false
	}
	p.at++
	if !p.parsePath() {
		return false
	}
	if !p.parseCallSuffix() {
		return false
	}
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitEmitStatement(m)
	return true
}

func (p *parser) parseRevertStatement() bool {
	m := p.mark()
	if p.kinds[p.at] == tokRevert {
		p.at++
		if !p.parsePath() {
			return false
		}
		if !p.parseCallSuffix() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokThrow {
		return false
	}
	p.at++
	goto s0
s0:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitRevertStatement(m)
	return true
}

func (p *parser) parseJumpStatement() bool {
	m := p.mark()
	if !tokenSet20[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitJumpStatement(m)
	return true
}

func (p *parser) parsePlaceholderStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokPlaceholder {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokSemicolon {
		p.at++
		goto s0
	}
	goto s0
s0:
	p.exitPlaceholderStatement(m)
	return true
}

func (p *parser) parseSimpleStatement() bool {
	m := p.mark()
	switch p.kinds[p.at] {
	case tokAddress, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
		if !p.parseNamedOperand() {
			return false
		}
		switch p.kinds[p.at] {
		case tokMemory, tokStorage, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
			if !p.parseLocal() {
				return false
			}
			if p.kinds[p.at] == tokAssign {
				if !p.parseInitialValue() {
					return false
				}
				goto s0
			}
			goto s0
		case tokQuestion, tokPlus, tokMinus, tokStar, tokSlash, tokPercent, tokPower, tokShiftLeft, tokShiftRight, tokShiftRightLogical, tokAmpersand, tokBar, tokCaret, tokLess, tokLessEqual, tokGreater, tokGreaterEqual, tokEqual, tokNotEqual, tokAnd, tokOr, tokAssign, tokPlusAssign, tokMinusAssign, tokStarAssign, tokSlashAssign, tokPercentAssign, tokShiftLeftAssign, tokShiftRightAssign, tokShiftRightLogicalAssign, tokAmpersandAssign, tokBarAssign, tokCaretAssign:
			if !p.parseOperations() {
				return false
			}
			goto s1
		}
		goto s1
	case tokFunction, tokMapping:
		if !p.parseKeywordType() {
			return false
		}
		if !p.parseLocal() {
			return false
		}
		if p.kinds[p.at] == tokAssign {
			if !p.parseInitialValue() {
				return false
			}
			goto s2
		}
		goto s2
	case tokVar:
		p.at++
		if tokenSet1[p.kinds[p.at]] {
			if !p.parseUntypedLocal() {
				return false
			}
			goto s3
		}
		if p.kinds[p.at] != tokOpenParen {
			return false
		}
		p.at++
		if !p.parseUntypedSlot() {
			return false
		}
		goto s4
	}
	if p.kinds[p.at] == tokOpenParen {
		if !p.parseLeadingTuple() {
			return false
		}
		goto s5
	}
	if !p.parseUnnamedOperand() {
		return false
	}
	goto s6
s0:
	goto s1
s1:
	goto s7
s2:
	goto s7
s3:
	if p.kinds[p.at] == tokAssign {
		if !p.parseInitialValue() {
			return false
		}
		goto s8
	}
	goto s8
s4:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseUntypedSlot() {
			return false
		}
		goto s4
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	goto s3
s5:
	if tokenSet21[p.kinds[p.at]] {
		if !p.parseSuffix() {
			return false
		}
		goto s5
	}
	goto s6
s6:
	if tokenSet22[p.kinds[p.at]] {
		if !p.parseOperations() {
			return false
		}
		goto s9
	}
	goto s9
s7:
	if p.kinds[p.at] != tokSemicolon {
		return false
	}
	p.at++
	p.exitSimpleStatement(m)
	return true
s8:
	goto s7
s9:
	goto s7
}

func (p *parser) parseLocal() bool {
	m := p.mark()
	switch p.kinds[p.at] {
	case tokMemory, tokStorage:
		goto s0
	case tokCalldata:
		if tokenSet1[p.kinds[p.at+1]] {
			goto s0
		}
		goto s1
	}
	goto s1
s0:
	if !tokenSet23[p.kinds[p.at]] {
		return false
	}
	p.at++
	goto s1
s1:
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	return p.exitLocal(m)
}

func (p *parser) parseUntypedLocal() bool {
	m := p.mark()
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitUntypedLocal(m)
	return true
}

func (p *parser) parseUntypedSlot() bool {
	m := p.mark()
	if tokenSet1[p.kinds[p.at]] {
		if !p.parseUntypedLocal() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	p.exitUntypedSlot(m)
	return true
}

func (p *parser) parseLeadingTuple() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if !p.parseSlot() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseSlot() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	return p.exitLeadingTuple(m)
}

func (p *parser) parseSlot() bool {
	m := p.mark()
	switch p.kinds[p.at] {
	case tokAddress, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
		if !p.parseNamedOperand() {
			return false
		}
		switch p.kinds[p.at] {
		case tokMemory, tokStorage, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
			if !p.parseLocal() {
				return false
			}
			goto s0
		case tokQuestion, tokPlus, tokMinus, tokStar, tokSlash, tokPercent, tokPower, tokShiftLeft, tokShiftRight, tokShiftRightLogical, tokAmpersand, tokBar, tokCaret, tokLess, tokLessEqual, tokGreater, tokGreaterEqual, tokEqual, tokNotEqual, tokAnd, tokOr, tokAssign, tokPlusAssign, tokMinusAssign, tokStarAssign, tokSlashAssign, tokPercentAssign, tokShiftLeftAssign, tokShiftRightAssign, tokShiftRightLogicalAssign, tokAmpersandAssign, tokBarAssign, tokCaretAssign:
			if !p.parseOperations() {
				return false
			}
			goto s0
		}
		goto s0
	case tokDelete, tokFalse, tokNew, tokPayable, tokTrue, tokType, tokOpenParen, tokOpenBracket, tokPlus, tokMinus, tokBang, tokTilde, tokIncrement, tokDecrement, tokNumber, tokString:
		if p.kinds[p.at] == tokOpenParen {
			if !p.parseTuple() {
				return false
			}
			goto s1
		}
		if !p.parseUnnamedOperand() {
			return false
		}
		goto s2
	case tokFunction, tokMapping:
		if !p.parseKeywordType() {
			return false
		}
		if !p.parseLocal() {
			return false
		}
		goto s3
	}
	goto s3
s0:
	goto s3
s1:
	if tokenSet21[p.kinds[p.at]] {
		if !p.parseSuffix() {
			return false
		}
		goto s1
	}
	goto s2
s2:
	if tokenSet22[p.kinds[p.at]] {
		if !p.parseOperations() {
			return false
		}
		goto s4
	}
	goto s4
s3:
	p.exitSlot(m)
	return true
s4:
	goto s3
}

func (p *parser) parseExpression() bool {
	if !p.parseOperand() {
		return false
	}
	if tokenSet22[p.kinds[p.at]] {
		if !p.parseOperations() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	return true
}

func (p *parser) parseOptionalExpression() bool {
	m := p.mark()
	if tokenSet10[p.kinds[p.at]] {
		if !p.parseExpression() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	p.exitOptionalExpression(m)
	return true
}

func (p *parser) parseExpressions() bool {
	if !p.parseExpression() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseExpression() {
			return false
		}
		goto s0
	}
	return true
}

func (p *parser) parseOperations() bool {
	m := p.mark()
	goto s0
s0:
	if !p.parseOperation() {
		return false
	}
	if tokenSet22[p.kinds[p.at]] {
		goto s0
	}
	p.exitOperations(m)
	return true
}

func (p *parser) parseOperation() bool {
	if p.depth++; p.depth > MaxDepth {
		return p.refuseDepth()
	}
	m := p.mark()
	switch p.kinds[p.at] {
	case tokPlus, tokMinus, tokStar, tokSlash, tokPercent, tokPower, tokShiftLeft, tokShiftRight, tokShiftRightLogical, tokAmpersand, tokBar, tokCaret, tokLess, tokLessEqual, tokGreater, tokGreaterEqual, tokEqual, tokNotEqual, tokAnd, tokOr:
		p.at++
		goto s0
	case tokAssign, tokPlusAssign, tokMinusAssign, tokStarAssign, tokSlashAssign, tokPercentAssign, tokShiftLeftAssign, tokShiftRightAssign, tokShiftRightLogicalAssign, tokAmpersandAssign, tokBarAssign, tokCaretAssign:
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokQuestion {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	if p.kinds[p.at] != tokColon {
		return false
	}
	p.at++
	goto s0
s0:
	if !p.parseOperand() {
		return false
	}
	p.depth--
	p.exitOperation(m)
	return true
}

func (p *parser) parseOperand() bool {
	if p.depth++; p.depth > MaxDepth {
		return p.refuseDepth()
	}
	switch p.kinds[p.at] {
	case tokAddress, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier:
		if !p.parseNamedOperand() {
			return false
		}
		goto s0
	case tokOpenParen:
		if !p.parseTuple() {
			return false
		}
		goto s1
	}
	if !p.parseUnnamedOperand() {
		return false
	}
	goto s0
s0:
	p.depth--
	return true
s1:
	switch p.kinds[p.at] {
	case tokOpenParen, tokOpenBracket, tokDot, tokIncrement, tokDecrement:
		goto s2
	case tokOpenBrace:
		if tokenSet1[p.kinds[p.at+1]] {
			if p.kinds[p.at+2] == tokColon {
				goto s2
			}
			goto s3
		}
		goto s3
	}
	goto s3
s2:
	if !p.parseSuffix() {
		return false
	}
	goto s1
s3:
	goto s0
}

func (p *parser) parseNamedOperand() bool {
	if !p.parseName() {
		return false
	}
	goto s0
s0:
	switch p.kinds[p.at] {
	case tokOpenParen, tokOpenBracket, tokDot, tokIncrement, tokDecrement:
		goto s1
	case tokOpenBrace:
		if tokenSet1[p.kinds[p.at+1]] {
			if p.kinds[p.at+2] == tokColon {
				goto s1
			}
			goto s2
		}
		goto s2
	}
	goto s2
s1:
	if !p.parseSuffix() {
		return false
	}
	goto s0
s2:
	return true
}

func (p *parser) parseUnnamedOperand() bool {
	switch p.kinds[p.at] {
	case tokFalse, tokPayable, tokTrue, tokType, tokOpenBracket, tokNumber, tokString:
		switch p.kinds[p.at] {
		case tokFalse, tokTrue, tokNumber, tokString:
			if !p.parseLiteral() {
				return false
			}
			goto s0
		case tokOpenBracket:
			if !p.parseArray() {
				return false
			}
			goto s0
		}
		if !p.parseKeywordCallee() {
			return false
		}
		goto s0
	case tokNew:
		if !p.parseCreation() {
			return false
		}
		switch p.kinds[p.at] {
		case tokOpenParen:
			goto s1
		case tokOpenBrace:
			if tokenSet1[p.kinds[p.at+1]] {
				if p.kinds[p.at+2] == tokColon {
					goto s1
				}
				goto s2
			}
			goto s2
		}
		goto s2
	}
	if !p.parsePrefixOperation() {
		return false
	}
	goto s3
s0:
	goto s4
s1:
	if p.kinds[p.at] == tokOpenParen {
		if !p.parseCallSuffix() {
			return false
		}
		goto s5
	}
	if !p.parseOptionsSuffix() {
		return false
	}
	goto s5
s2:
	goto s3
s3:
	return true
s4:
	switch p.kinds[p.at] {
	case tokOpenParen, tokOpenBracket, tokDot, tokIncrement, tokDecrement:
		goto s6
	case tokOpenBrace:
		if tokenSet1[p.kinds[p.at+1]] {
			if p.kinds[p.at+2] == tokColon {
				goto s6
			}
			goto s7
		}
		goto s7
	}
	goto s7
s5:
	goto s8
s6:
	if !p.parseSuffix() {
		return false
	}
	goto s4
s7:
	goto s3
s8:
	switch p.kinds[p.at] {
	case tokOpenParen, tokOpenBracket, tokDot, tokIncrement, tokDecrement:
		goto s9
	case tokOpenBrace:
		if tokenSet1[p.kinds[p.at+1]] {
			if p.kinds[p.at+2] == tokColon {
				goto s9
			}
			goto s10
		}
		goto s10
	}
	goto s10
s9:
	if !p.parseSuffix() {
		return false
	}
	goto s8
s10:
	goto s2
}

func (p *parser) parsePrefixOperation() bool {
	m := p.mark()
	if !tokenSet24[p.kinds[p.at]] {
		return false
	}
	p.at++
	if !p.parseOperand() {
		return false
	}
	p.exitPrefixOperation(m)
	return true
}

func (p *parser) parseName() bool {
	m := p.mark()
	if tokenSet1[p.kinds[p.at]] {
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokAddress {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokPayable {
		p.at++
		goto s1
	}
	goto s1
s0:
	p.exitName(m)
	return true
s1:
	goto s0
}

func (p *parser) parseKeywordCallee() bool {
	if !tokenSet25[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitKeywordCallee()
	return true
}

func (p *parser) parseLiteral() bool {
	m := p.mark()
	switch p.kinds[p.at] {
	case tokTrue:
		p.at++
		goto s0
	case tokNumber:
		p.at++
		switch p.kinds[p.at] {
		case tokUnit:
			goto s1
		case tokDot:
			if tokenSet26[p.kinds[p.at+1]] {
				goto s1
			}
			goto s2
		}
		goto s2
	case tokString:
		goto s3
	}
	if p.kinds[p.at] != tokFalse {
		return false
	}
	p.at++
	goto s0
s0:
	p.exitLiteral(m)
	return true
s1:
	if !tokenSet27[p.kinds[p.at]] {
		return false
	}
	p.at++
	goto s2
s2:
	goto s0
s3:
	if p.kinds[p.at] != tokString {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokString {
		goto s3
	}
	goto s0
}

func (p *parser) parseTuple() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if !p.parseOptionalExpression() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseOptionalExpression() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	p.exitTuple(m)
	return true
}

func (p *parser) parseArray() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenBracket {
		return false
	}
	p.at++
	if !p.parseExpressions() {
		return false
	}
	if p.kinds[p.at] != tokCloseBracket {
		return false
	}
	p.at++
	p.exitArray(m)
	return true
}

func (p *parser) parseCreation() bool {
	m := p.mark()
	if p.kinds[p.at] != tokNew {
		return false
	}
	p.at++
	if tokenSet4[p.kinds[p.at]] {
		if !p.parsePath() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] == tokMapping {
		if !p.parseMappingType() {
			return false
		}
		goto s1
	}
	if !p.parseFunctionType() {
		return false
	}
	goto s1
s0:
	if p.kinds[p.at] == tokOpenBracket {
		if !p.parseArraySuffix() {
			return false
		}
		goto s0
	}
	goto s2
s1:
	goto s3
s2:
	p.exitCreation(m)
	return true
s3:
	if !p.parseArraySuffix() {
		return false
	}
	if p.kinds[p.at] == tokOpenBracket {
		goto s3
	}
	goto s2
}

func (p *parser) parseSuffix() bool {
	switch p.kinds[p.at] {
	case tokOpenParen:
		if !p.parseCallSuffix() {
			return false
		}
		goto s0
	case tokOpenBracket:
		if !p.parseIndexSuffix() {
			return false
		}
		goto s0
	case tokOpenBrace:
		if !p.parseOptionsSuffix() {
			return false
		}
		goto s0
	case tokDot:
		if !p.parseMemberSuffix() {
			return false
		}
		goto s0
	}
	if !p.parseStepSuffix() {
		return false
	}
	goto s0
s0:
	return true
}

func (p *parser) parseMemberSuffix() bool {
	if p.kinds[p.at] != tokDot {
		return false
	}
	p.at++
	if tokenSet1[p.kinds[p.at]] {
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokAddress {
		return false
	}
	p.at++
	goto s0
s0:
	p.exitMemberSuffix()
	return true
}

func (p *parser) parseCallSuffix() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	switch p.kinds[p.at] {
	case tokAddress, tokDelete, tokFalse, tokNew, tokPayable, tokTrue, tokType, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokOpenParen, tokOpenBracket, tokPlus, tokMinus, tokBang, tokTilde, tokIncrement, tokDecrement, tokIdentifier, tokNumber, tokString:
		if !p.parseExpressions() {
			return false
		}
		goto s0
	case tokOpenBrace:
		p.at++
		if tokenSet1[p.kinds[p.at]] {
			if !p.parseNamedArguments() {
				return false
			}
			goto s1
		}
		goto s1
	}
	goto s0
s0:
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	p.exitCallSuffix(m)
	return true
s1:
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	goto s0
}

func (p *parser) parseIndexSuffix() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenBracket {
		return false
	}
	p.at++
	if !p.parseOptionalExpression() {
		return false
	}
	if p.kinds[p.at] == tokColon {
		p.at++
		if !p.parseOptionalExpression() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	if p.kinds[p.at] != tokCloseBracket {
		return false
	}
	p.at++
	p.exitIndexSuffix(m)
	return true
}

func (p *parser) parseOptionsSuffix() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	if !p.parseNamedArguments() {
		return false
	}
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	p.exitOptionsSuffix(m)
	return true
}

func (p *parser) parseStepSuffix() bool {
	if !tokenSet28[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitStepSuffix()
	return true
}

func (p *parser) parseNamedArguments() bool {
	if !p.parseNamedArgument() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokComma {
		if tokenSet1[p.kinds[p.at+1]] {
			p.at++
			if !p.parseNamedArgument() {
				return false
			}
			goto s0
		}
		goto s1
	}
	goto s1
s1:
	if p.kinds[p.at] == tokComma {
		p.at++
		goto s2
	}
	goto s2
s2:
	return true
}

func (p *parser) parseNamedArgument() bool {
	m := p.mark()
	if !tokenSet1[p.kinds[p.at]] {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokColon {
		return false
	}
	p.at++
	if !p.parseExpression() {
		return false
	}
	p.exitNamedArgument(m)
	return true
}

func (p *parser) parseAssemblyStatement() bool {
	m := p.mark()
	if p.kinds[p.at] != tokAssembly {
		return false
	}
	p.at++
	if p.kinds[p.at] == tokString {
		p.at++
		goto s0
	}
	goto s0
s0:
	if p.kinds[p.at] == tokOpenParen {
		p.at++
		if p.kinds[p.at] != tokString {
			return false
		}
		p.at++
		goto s1
	}
	goto s2
s1:
	if p.kinds[p.at] == tokComma {
		p.at++
		if p.kinds[p.at] != tokString {
			return false
		}
		p.at++
		goto s1
	}
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	goto s2
s2:
	if !p.parseYulBlock() {
		return false
	}
	p.exitAssemblyStatement(m)
	return true
}

func (p *parser) parseYulBlock() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenBrace {
		return false
	}
	p.at++
	goto s0
s0:
	if tokenSet29[p.kinds[p.at]] {
		if !p.parseYulStatement() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokCloseBrace {
		return false
	}
	p.at++
	p.exitYulBlock(m)
	return true
}

func (p *parser) parseYulStatement() bool {
	if p.depth++; p.depth > MaxDepth {
		return p.refuseDepth()
	}
	switch p.kinds[p.at] {
	case tokPlaceholder, tokAbstract, tokAddress, tokAnonymous, tokAs, tokAssembly, tokCatch, tokConstant, tokContract, tokDelete, tokDo, tokElse, tokEnum, tokEvent, tokExternal, tokFalse, tokImport, tokIndexed, tokInterface, tokInternal, tokIs, tokLibrary, tokMapping, tokMemory, tokModifier, tokNew, tokPayable, tokPragma, tokPrivate, tokPublic, tokPure, tokReturn, tokReturns, tokStorage, tokStruct, tokThrow, tokTrue, tokTry, tokType, tokUsing, tokVar, tokView, tokWhile, tokAt, tokCalldata, tokConstructor, tokEmit, tokError, tokFallback, tokFrom, tokGlobal, tokImmutable, tokLayout, tokOverride, tokReceive, tokRevert, tokTransient, tokUnchecked, tokVirtual, tokUnderscore, tokUnit, tokIdentifier, tokNumber, tokString:
		if !p.parseYulSimpleStatement() {
			return false
		}
		goto s0
	case tokBreak, tokContinue:
		if !p.parseYulJump() {
			return false
		}
		goto s0
	case tokFor:
		if !p.parseYulFor() {
			return false
		}
		goto s0
	case tokFunction:
		if !p.parseYulFunction() {
			return false
		}
		goto s0
	case tokIf:
		if !p.parseYulIf() {
			return false
		}
		goto s0
	case tokLet:
		if !p.parseYulDeclaration() {
			return false
		}
		goto s0
	case tokSwitch:
		if !p.parseYulSwitch() {
			return false
		}
		goto s0
	case tokOpenBrace:
		if !p.parseYulBlock() {
			return false
		}
		goto s0
	}
	if !p.parseYulStackAssignment() {
		return false
	}
	goto s0
s0:
	p.depth--
	return true
}

func (p *parser) parseYulDeclaration() bool {
	m := p.mark()
	if p.kinds[p.at] != tokLet {
		return false
	}
	p.at++
	if !p.parseYulLocals() {
		return false
	}
	if tokenSet30[p.kinds[p.at]] {
		if !p.parseYulAssign() {
			return false
		}
		if !p.parseYulExpression() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	p.exitYulDeclaration(m)
	return true
}

func (p *parser) parseYulLocals() bool {
	if !p.parseYulLocal() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseYulLocal() {
			return false
		}
		goto s0
	}
	return true
}

func (p *parser) parseYulLocal() bool {
	m := p.mark()
	if !tokenSet31[p.kinds[p.at]] {
		return false
	}
	p.at++
	goto s0
s0:
	if p.kinds[p.at] == tokDot {
		p.at++
		if !tokenSet31[p.kinds[p.at]] {
			return false
		}
		p.at++
		goto s0
	}
	p.exitYulLocal(m)
	return true
}

func (p *parser) parseYulAssign() bool {
	if p.kinds[p.at] == tokWalrus {
		p.at++
		goto s0
	}
	if p.kinds[p.at] != tokColon {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokAssign {
		return false
	}
	p.at++
	goto s0
s0:
	return true
}

func (p *parser) parseYulIf() bool {
	m := p.mark()
	if p.kinds[p.at] != tokIf {
		return false
	}
	p.at++
	if !p.parseYulExpression() {
		return false
	}
	if !p.parseYulBlock() {
		return false
	}
	p.exitYulIf(m)
	return true
}

func (p *parser) parseYulFor() bool {
	m := p.mark()
	if p.kinds[p.at] != tokFor {
		return false
	}
	p.at++
	if !p.parseYulBlock() {
		return false
	}
	if !p.parseYulExpression() {
		return false
	}
	if !p.parseYulBlock() {
		return false
	}
	if !p.parseYulBlock() {
		return false
	}
	p.exitYulFor(m)
	return true
}

func (p *parser) parseYulSwitch() bool {
	if !p.parseYulSwitchValue() {
		return false
	}
	goto s0
s0:
	if !p.parseYulCase() {
		return false
	}
	if tokenSet32[p.kinds[p.at]] {
		goto s0
	}
	return true
}

func (p *parser) parseYulSwitchValue() bool {
	m := p.mark()
	if p.kinds[p.at] != tokSwitch {
		return false
	}
	p.at++
	if !p.parseYulExpression() {
		return false
	}
	p.exitYulSwitchValue(m)
	return true
}

func (p *parser) parseYulCase() bool {
	m := p.mark()
	if p.kinds[p.at] == tokCase {
		p.at++
		if !p.parseYulLiteral() {
			return false
		}
		goto s0
	}
	if p.kinds[p.at] != tokDefault {
		return false
	}
	p.at++
	goto s0
s0:
	if !p.parseYulBlock() {
		return false
	}
	p.exitYulCase(m)
	return true
}

func (p *parser) parseYulFunction() bool {
	m := p.mark()
	if !p.parseYulFunctionStart() {
		return false
	}
	if tokenSet33[p.kinds[p.at]] {
		if p.kinds[p.at] == tokArrow {
			p.at++
			goto s0
		}
		if p.kinds[p.at] != tokMinus {
			return false
		}
		p.at++
		if p.kinds[p.at] != tokGreater {
			return false
		}
		p.at++
		goto s0
	}
	goto s1
s0:
	if !p.parseYulLocals() {
		return false
	}
	goto s1
s1:
	if !p.parseYulBlock() {
		return false
	}
	p.exitYulFunction(m)
	return true
}

func (p *parser) parseYulFunctionStart() bool {
	m := p.mark()
	if p.kinds[p.at] != tokFunction {
		return false
	}
	p.at++
	if !p.parseYulLocal() {
		return false
	}
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if tokenSet31[p.kinds[p.at]] {
		if !p.parseYulLocals() {
			return false
		}
		goto s0
	}
	goto s0
s0:
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	p.exitYulFunctionStart(m)
	return true
}

func (p *parser) parseYulJump() bool {
	m := p.mark()
	if !tokenSet20[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitYulJump(m)
	return true
}

func (p *parser) parseYulSimpleStatement() bool {
	m := p.mark()
	if tokenSet31[p.kinds[p.at]] {
		if !p.parseYulPath() {
			return false
		}
		switch p.kinds[p.at] {
		case tokOpenParen:
			if !p.parseYulArguments() {
				return false
			}
			goto s0
		case tokComma, tokWalrus:
			goto s1
		case tokColon:
			if p.kinds[p.at+1] == tokAssign {
				if tokenSet34[p.kinds[p.at+2]] {
					goto s1
				}
				goto s2
			}
			goto s2
		}
		goto s0
	}
	if !p.parseYulLiteral() {
		return false
	}
	goto s3
s0:
	goto s3
s1:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseYulPath() {
			return false
		}
		goto s1
	}
	if !p.parseYulAssign() {
		return false
	}
	if !p.parseYulExpression() {
		return false
	}
	goto s0
s2:
	if p.kinds[p.at] != tokColon {
		return false
	}
	p.at++
	goto s0
s3:
	p.exitYulSimpleStatement(m)
	return true
}

func (p *parser) parseYulStackAssignment() bool {
	if p.kinds[p.at] != tokAssign {
		return false
	}
	p.at++
	if p.kinds[p.at] != tokColon {
		return false
	}
	p.at++
	if !tokenSet31[p.kinds[p.at]] {
		return false
	}
	p.at++
	return true
}

func (p *parser) parseYulExpression() bool {
	if p.depth++; p.depth > MaxDepth {
		return p.refuseDepth()
	}
	if tokenSet31[p.kinds[p.at]] {
		if !p.parseYulPath() {
			return false
		}
		if p.kinds[p.at] == tokOpenParen {
			if !p.parseYulArguments() {
				return false
			}
			goto s0
		}
		goto s0
	}
	if !p.parseYulLiteral() {
		return false
	}
	goto s1
s0:
	goto s1
s1:
	p.depth--
	return true
}

func (p *parser) parseYulArguments() bool {
	m := p.mark()
	if p.kinds[p.at] != tokOpenParen {
		return false
	}
	p.at++
	if tokenSet34[p.kinds[p.at]] {
		if !p.parseYulExpression() {
			return false
		}
		goto s0
	}
	goto s1
s0:
	if p.kinds[p.at] == tokComma {
		p.at++
		if !p.parseYulExpression() {
			return false
		}
		goto s0
	}
	goto s1
s1:
	if p.kinds[p.at] != tokCloseParen {
		return false
	}
	p.at++
	p.exitYulArguments(m)
	return true
}

func (p *parser) parseYulPath() bool {
	if !p.parseYulName() {
		return false
	}
	goto s0
s0:
	if p.kinds[p.at] == tokDot {
		if !p.parseYulMember() {
			return false
		}
		goto s0
	}
	return true
}

func (p *parser) parseYulName() bool {
	if !tokenSet31[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitYulName()
	return true
}

func (p *parser) parseYulMember() bool {
	if p.kinds[p.at] != tokDot {
		return false
	}
	p.at++
	if !tokenSet31[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitYulMember()
	return true
}

func (p *parser) parseYulLiteral() bool {
	m := p.mark()
	if !tokenSet35[p.kinds[p.at]] {
		return false
	}
	p.at++
	p.exitYulLiteral(m)
	return true
}

var tokenSet0 = [256]bool{tokDot: true, tokPlus: true, tokMinus: true, tokStar: true, tokCaret: true, tokLess: true, tokLessEqual: true, tokGreater: true, tokGreaterEqual: true, tokOr: true, tokTilde: true, tokAssign: true, tokIdentifier: true, tokNumber: true, tokString: true}

var tokenSet1 = [256]bool{tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet2 = [256]bool{tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet3 = [256]bool{tokAddress: true, tokFunction: true, tokMapping: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet4 = [256]bool{tokAddress: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet5 = [256]bool{tokPlus: true, tokMinus: true, tokStar: true, tokSlash: true, tokPercent: true, tokPower: true, tokShiftLeft: true, tokShiftRight: true, tokShiftRightLogical: true, tokAmpersand: true, tokBar: true, tokCaret: true, tokLess: true, tokLessEqual: true, tokGreater: true, tokGreaterEqual: true, tokEqual: true, tokNotEqual: true, tokAnd: true, tokOr: true}

var tokenSet6 = [256]bool{tokConstant: true, tokInternal: true, tokPrivate: true, tokPublic: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet7 = [256]bool{tokConstant: true, tokInternal: true, tokPrivate: true, tokPublic: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokIdentifier: true}

var tokenSet8 = [256]bool{tokConstant: true, tokExternal: true, tokInternal: true, tokPayable: true, tokPrivate: true, tokPublic: true, tokPure: true, tokView: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet9 = [256]bool{tokFunction: true, tokConstructor: true, tokFallback: true, tokReceive: true}

var tokenSet10 = [256]bool{tokAddress: true, tokDelete: true, tokFalse: true, tokNew: true, tokPayable: true, tokTrue: true, tokType: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokOpenBracket: true, tokPlus: true, tokMinus: true, tokBang: true, tokTilde: true, tokIncrement: true, tokDecrement: true, tokIdentifier: true, tokNumber: true, tokString: true}

var tokenSet11 = [256]bool{tokConstant: true, tokExternal: true, tokInternal: true, tokPayable: true, tokPrivate: true, tokPublic: true, tokPure: true, tokView: true}

var tokenSet12 = [256]bool{tokExternal: true, tokInternal: true, tokPrivate: true, tokPublic: true}

var tokenSet13 = [256]bool{tokConstant: true, tokPayable: true, tokPure: true, tokView: true}

var tokenSet14 = [256]bool{tokPlaceholder: true, tokAddress: true, tokAssembly: true, tokBreak: true, tokContinue: true, tokDelete: true, tokDo: true, tokFalse: true, tokFor: true, tokFunction: true, tokIf: true, tokMapping: true, tokNew: true, tokPayable: true, tokReturn: true, tokThrow: true, tokTrue: true, tokTry: true, tokType: true, tokVar: true, tokWhile: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokOpenBracket: true, tokOpenBrace: true, tokPlus: true, tokMinus: true, tokBang: true, tokTilde: true, tokIncrement: true, tokDecrement: true, tokIdentifier: true, tokNumber: true, tokString: true}

var tokenSet15 = [256]bool{tokOpenParen: true, tokDot: true}

var tokenSet16 = [256]bool{tokMemory: true, tokStorage: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokOpenBracket: true, tokOpenBrace: true, tokSemicolon: true, tokDot: true, tokQuestion: true, tokPlus: true, tokMinus: true, tokStar: true, tokSlash: true, tokPercent: true, tokPower: true, tokShiftLeft: true, tokShiftRight: true, tokShiftRightLogical: true, tokAmpersand: true, tokBar: true, tokCaret: true, tokLess: true, tokLessEqual: true, tokGreater: true, tokGreaterEqual: true, tokEqual: true, tokNotEqual: true, tokAnd: true, tokOr: true, tokIncrement: true, tokDecrement: true, tokAssign: true, tokPlusAssign: true, tokMinusAssign: true, tokStarAssign: true, tokSlashAssign: true, tokPercentAssign: true, tokShiftLeftAssign: true, tokShiftRightAssign: true, tokShiftRightLogicalAssign: true, tokAmpersandAssign: true, tokBarAssign: true, tokCaretAssign: true, tokIdentifier: true}

var tokenSet17 = [256]bool{tokAddress: true, tokMemory: true, tokStorage: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokOpenBracket: true, tokOpenBrace: true, tokSemicolon: true, tokDot: true, tokQuestion: true, tokPlus: true, tokMinus: true, tokStar: true, tokSlash: true, tokPercent: true, tokPower: true, tokShiftLeft: true, tokShiftRight: true, tokShiftRightLogical: true, tokAmpersand: true, tokBar: true, tokCaret: true, tokLess: true, tokLessEqual: true, tokGreater: true, tokGreaterEqual: true, tokEqual: true, tokNotEqual: true, tokAnd: true, tokOr: true, tokIncrement: true, tokDecrement: true, tokAssign: true, tokPlusAssign: true, tokMinusAssign: true, tokStarAssign: true, tokSlashAssign: true, tokPercentAssign: true, tokShiftLeftAssign: true, tokShiftRightAssign: true, tokShiftRightLogicalAssign: true, tokAmpersandAssign: true, tokBarAssign: true, tokCaretAssign: true, tokIdentifier: true}

var tokenSet18 = [256]bool{tokAddress: true, tokDelete: true, tokFalse: true, tokFunction: true, tokMapping: true, tokNew: true, tokPayable: true, tokTrue: true, tokType: true, tokVar: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokOpenBracket: true, tokPlus: true, tokMinus: true, tokBang: true, tokTilde: true, tokIncrement: true, tokDecrement: true, tokIdentifier: true, tokNumber: true, tokString: true}

var tokenSet19 = [256]bool{tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenParen: true, tokIdentifier: true}

var tokenSet20 = [256]bool{tokBreak: true, tokContinue: true}

var tokenSet21 = [256]bool{tokOpenParen: true, tokOpenBracket: true, tokOpenBrace: true, tokDot: true, tokIncrement: true, tokDecrement: true}

var tokenSet22 = [256]bool{tokQuestion: true, tokPlus: true, tokMinus: true, tokStar: true, tokSlash: true, tokPercent: true, tokPower: true, tokShiftLeft: true, tokShiftRight: true, tokShiftRightLogical: true, tokAmpersand: true, tokBar: true, tokCaret: true, tokLess: true, tokLessEqual: true, tokGreater: true, tokGreaterEqual: true, tokEqual: true, tokNotEqual: true, tokAnd: true, tokOr: true, tokAssign: true, tokPlusAssign: true, tokMinusAssign: true, tokStarAssign: true, tokSlashAssign: true, tokPercentAssign: true, tokShiftLeftAssign: true, tokShiftRightAssign: true, tokShiftRightLogicalAssign: true, tokAmpersandAssign: true, tokBarAssign: true, tokCaretAssign: true}

var tokenSet23 = [256]bool{tokMemory: true, tokStorage: true, tokCalldata: true}

var tokenSet24 = [256]bool{tokDelete: true, tokPlus: true, tokMinus: true, tokBang: true, tokTilde: true, tokIncrement: true, tokDecrement: true}

var tokenSet25 = [256]bool{tokPayable: true, tokType: true}

var tokenSet26 = [256]bool{tokIs: true, tokReturns: true, tokOpenParen: true, tokCloseParen: true, tokOpenBracket: true, tokCloseBracket: true, tokOpenBrace: true, tokCloseBrace: true, tokSemicolon: true, tokComma: true, tokDot: true, tokColon: true, tokQuestion: true, tokPlus: true, tokMinus: true, tokStar: true, tokSlash: true, tokPercent: true, tokPower: true, tokShiftLeft: true, tokShiftRight: true, tokShiftRightLogical: true, tokAmpersand: true, tokBar: true, tokCaret: true, tokLess: true, tokLessEqual: true, tokGreater: true, tokGreaterEqual: true, tokEqual: true, tokNotEqual: true, tokAnd: true, tokOr: true, tokIncrement: true, tokDecrement: true, tokAssign: true, tokPlusAssign: true, tokMinusAssign: true, tokStarAssign: true, tokSlashAssign: true, tokPercentAssign: true, tokShiftLeftAssign: true, tokShiftRightAssign: true, tokShiftRightLogicalAssign: true, tokAmpersandAssign: true, tokBarAssign: true, tokCaretAssign: true}

var tokenSet27 = [256]bool{tokUnit: true, tokDot: true}

var tokenSet28 = [256]bool{tokIncrement: true, tokDecrement: true}

var tokenSet29 = [256]bool{tokPlaceholder: true, tokAbstract: true, tokAddress: true, tokAnonymous: true, tokAs: true, tokAssembly: true, tokBreak: true, tokCatch: true, tokConstant: true, tokContinue: true, tokContract: true, tokDelete: true, tokDo: true, tokElse: true, tokEnum: true, tokEvent: true, tokExternal: true, tokFalse: true, tokFor: true, tokFunction: true, tokIf: true, tokImport: true, tokIndexed: true, tokInterface: true, tokInternal: true, tokIs: true, tokLet: true, tokLibrary: true, tokMapping: true, tokMemory: true, tokModifier: true, tokNew: true, tokPayable: true, tokPragma: true, tokPrivate: true, tokPublic: true, tokPure: true, tokReturn: true, tokReturns: true, tokStorage: true, tokStruct: true, tokSwitch: true, tokThrow: true, tokTrue: true, tokTry: true, tokType: true, tokUsing: true, tokVar: true, tokView: true, tokWhile: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokOpenBrace: true, tokAssign: true, tokIdentifier: true, tokNumber: true, tokString: true}

var tokenSet30 = [256]bool{tokColon: true, tokWalrus: true}

var tokenSet31 = [256]bool{tokPlaceholder: true, tokAbstract: true, tokAddress: true, tokAnonymous: true, tokAs: true, tokAssembly: true, tokCatch: true, tokConstant: true, tokContract: true, tokDelete: true, tokDo: true, tokElse: true, tokEnum: true, tokEvent: true, tokExternal: true, tokImport: true, tokIndexed: true, tokInterface: true, tokInternal: true, tokIs: true, tokLibrary: true, tokMapping: true, tokMemory: true, tokModifier: true, tokNew: true, tokPayable: true, tokPragma: true, tokPrivate: true, tokPublic: true, tokPure: true, tokReturn: true, tokReturns: true, tokStorage: true, tokStruct: true, tokThrow: true, tokTry: true, tokType: true, tokUsing: true, tokVar: true, tokView: true, tokWhile: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true}

var tokenSet32 = [256]bool{tokCase: true, tokDefault: true}

var tokenSet33 = [256]bool{tokArrow: true, tokMinus: true}

var tokenSet34 = [256]bool{tokPlaceholder: true, tokAbstract: true, tokAddress: true, tokAnonymous: true, tokAs: true, tokAssembly: true, tokCatch: true, tokConstant: true, tokContract: true, tokDelete: true, tokDo: true, tokElse: true, tokEnum: true, tokEvent: true, tokExternal: true, tokFalse: true, tokImport: true, tokIndexed: true, tokInterface: true, tokInternal: true, tokIs: true, tokLibrary: true, tokMapping: true, tokMemory: true, tokModifier: true, tokNew: true, tokPayable: true, tokPragma: true, tokPrivate: true, tokPublic: true, tokPure: true, tokReturn: true, tokReturns: true, tokStorage: true, tokStruct: true, tokThrow: true, tokTrue: true, tokTry: true, tokType: true, tokUsing: true, tokVar: true, tokView: true, tokWhile: true, tokAt: true, tokCalldata: true, tokConstructor: true, tokEmit: true, tokError: true, tokFallback: true, tokFrom: true, tokGlobal: true, tokImmutable: true, tokLayout: true, tokOverride: true, tokReceive: true, tokRevert: true, tokTransient: true, tokUnchecked: true, tokVirtual: true, tokUnderscore: true, tokUnit: true, tokIdentifier: true, tokNumber: true, tokString: true}

var tokenSet35 = [256]bool{tokFalse: true, tokTrue: true, tokNumber: true, tokString: true}
