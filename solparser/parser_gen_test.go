// Code generated from the grammar by go generate. DO NOT EDIT.

package solparser

func (p *parser) finishRule(rule int, m mark) bool {
	switch rule {
	case 2:
		return p.exitLastComment(m)
	case 3:
		p.exitPragmaDirective(m)
		return true
	case 5:
		p.exitImportDirective(m)
		return true
	case 6:
		p.exitImportedSymbol(m)
		return true
	case 7:
		p.exitContractDefinition()
		return true
	case 9:
		p.exitContractName(m)
		return true
	case 11:
		p.exitBase(m)
		return true
	case 12:
		p.exitStorageLayout(m)
		return true
	case 15:
		p.exitStructDefinition(m)
		return true
	case 16:
		p.exitField(m)
		return true
	case 17:
		p.exitEnumDefinition(m)
		return true
	case 18:
		p.exitValueTypeDefinition(m)
		return true
	case 19:
		p.exitEventDefinition(m)
		return true
	case 20:
		p.exitErrorDefinition(m)
		return true
	case 21:
		p.exitUsingDirective(m)
		return true
	case 23:
		p.exitUsingTarget(m)
		return true
	case 25:
		return p.exitVariableEnd(m)
	case 27:
		p.exitVariableName(m)
		return true
	case 28:
		return p.exitInitialValue(m)
	case 29:
		p.exitOverrides(m)
		return true
	case 31:
		p.exitFunctionStart(m)
		return true
	case 33:
		p.exitUnnamedStart(m)
		return true
	case 34:
		return p.exitUnnamedEnd(m)
	case 35:
		p.exitHeaderAsType()
		return true
	case 37:
		p.exitFunctionKeyword()
		return true
	case 40:
		p.exitModifierInvocation(m)
		return true
	case 41:
		return p.exitInvocation(m)
	case 42:
		p.exitInvokedName()
		return true
	case 43:
		p.exitFunctionReturns(m)
		return true
	case 44:
		return p.exitFunctionBody(m)
	case 45:
		p.exitNoBody()
		return true
	case 47:
		p.exitParameter(m)
		return true
	case 49:
		return p.exitTypeName(m)
	case 51:
		return p.exitPath(m)
	case 52:
		p.exitMappingType(m)
		return true
	case 53:
		p.exitFunctionType(m)
		return true
	case 54:
		p.exitFunctionTypeStart(m)
		return true
	case 55:
		p.exitArraySuffix()
		return true
	case 56:
		p.exitBlock(m)
		return true
	case 58:
		p.exitUncheckedBlock(m)
		return true
	case 59:
		p.exitIfStatement(m)
		return true
	case 60:
		p.exitForStatement(m)
		return true
	case 61:
		p.exitWhileStatement(m)
		return true
	case 62:
		p.exitDoStatement(m)
		return true
	case 64:
		p.exitTryClause(m)
		return true
	case 65:
		p.exitCatchClause(m)
		return true
	case 66:
		p.exitReturnStatement(m)
		return true
	case 67:
		p.exitEmitStatement(m)
		return true
	case 68:
		p.exitRevertStatement(m)
		return true
	case 69:
		p.exitJumpStatement(m)
		return true
	case 70:
		p.exitPlaceholderStatement(m)
		return true
	case 71:
		p.exitSimpleStatement(m)
		return true
	case 72:
		return p.exitLocal(m)
	case 73:
		p.exitUntypedLocal(m)
		return true
	case 74:
		p.exitUntypedSlot(m)
		return true
	case 75:
		return p.exitLeadingTuple(m)
	case 76:
		p.exitSlot(m)
		return true
	case 78:
		p.exitOptionalExpression(m)
		return true
	case 80:
		p.exitOperations(m)
		return true
	case 81:
		p.exitOperation(m)
		return true
	case 87:
		p.exitPrefixOperation(m)
		return true
	case 88:
		p.exitName(m)
		return true
	case 89:
		p.exitKeywordCallee()
		return true
	case 90:
		p.exitLiteral(m)
		return true
	case 91:
		p.exitTuple(m)
		return true
	case 92:
		p.exitArray(m)
		return true
	case 93:
		p.exitCreation(m)
		return true
	case 95:
		p.exitMemberSuffix()
		return true
	case 96:
		p.exitCallSuffix(m)
		return true
	case 97:
		p.exitIndexSuffix(m)
		return true
	case 98:
		p.exitOptionsSuffix(m)
		return true
	case 99:
		p.exitStepSuffix()
		return true
	case 101:
		p.exitNamedArgument(m)
		return true
	case 104:
		p.exitAssemblyStatement(m)
		return true
	case 105:
		p.exitYulBlock(m)
		return true
	case 107:
		p.exitYulDeclaration(m)
		return true
	case 109:
		p.exitYulLocal(m)
		return true
	case 111:
		p.exitYulIf(m)
		return true
	case 112:
		p.exitYulFor(m)
		return true
	case 114:
		p.exitYulSwitchValue(m)
		return true
	case 115:
		p.exitYulCase(m)
		return true
	case 116:
		p.exitYulFunction(m)
		return true
	case 117:
		p.exitYulFunctionStart(m)
		return true
	case 118:
		p.exitYulJump(m)
		return true
	case 119:
		p.exitYulSimpleStatement(m)
		return true
	case 122:
		p.exitYulArguments(m)
		return true
	case 124:
		p.exitYulName()
		return true
	case 125:
		p.exitYulMember()
		return true
	case 126:
		p.exitYulLiteral(m)
		return true
	}
	return true
}
