// The syntax of Solidity 0.4 to 0.8, all versions at once, with inline assembly.
//
// Every decision must be settled by at most four tokens, or `go generate` refuses the grammar. So operators
// are a flat list, ranked when the tree is built, and a local's type is read as an expression and checked
// afterwards. A rule `foo` builds its node in the method exitFoo, if there is one.
parser grammar SolidityParser;

options { tokenVocab = SolidityLexer; }

// Files

sourceFile : fileItem* EOF ;

fileItem : pragmaDirective | importDirective | contractDefinition | member | lastComment ;

// Most 0.4 compilers let a file end inside a documentation comment.
lastComment : UnclosedComment ;

pragmaDirective : 'pragma' Identifier pragmaWord* ';' ;

pragmaWord
    : Identifier | Number | String | '.' | '*' | '^' | '~' | '=' | '<' | '<=' | '>' | '>=' | '-' | '+' | '||'
    ;

importDirective
    : 'import'
      ( String ('as' identifier)?
      | '*' 'as' identifier 'from' String
      | '{' importedSymbol (',' importedSymbol)* '}' 'from' String
      ) ';'
    ;

importedSymbol : identifier ('as' identifier)? ;

// Contracts

contractDefinition : contractHeader '{' contractMember* '}' ;

contractHeader : contractName (bases storageLayout? | storageLayout bases?)? ;

contractName : ('abstract'? 'contract' | 'interface' | 'library') identifier ;

bases : 'is' base (',' base)* ;

base : invocation ;

storageLayout : 'layout' 'at' expression ;

contractMember : member ;

member
    : functionDefinition
    | unnamedFunction
    | structDefinition
    | enumDefinition
    | valueTypeDefinition
    | eventDefinition
    | errorDefinition
    | usingDirective
    | stateVariable
    ;

structDefinition : 'struct' identifier '{' (field ';')* '}' ;

field : typeName identifier ;

enumDefinition : 'enum' identifier '{' (identifier (',' identifier)*)? '}' ;

valueTypeDefinition : 'type' identifier 'is' typeName ';' ;

eventDefinition : 'event' identifier parameters? 'anonymous'? ';' ;

errorDefinition : 'error' plainIdentifier parameters ';' ;

usingDirective
    : 'using' (path | '{' usedFunction (',' usedFunction)* '}') 'for' usingTarget 'global'? ';'
    ;

usedFunction : path ('as' (binaryOperator | '~'))? ;

usingTarget : '*' | typeName ;

stateVariable : (path | mappingType) arraySuffix* variableEnd ;

variableEnd : variableAttribute* variableName initialValue? ';' ;

variableAttribute : 'public' | 'internal' | 'private' | 'constant' | 'immutable' | 'transient' | overrides ;

variableName : identifier ;

initialValue : '=' expression ;

overrides : 'override' ('(' path (',' path)* ')')? ;

// Functions

functionDefinition : functionStart functionAttribute* functionReturns? (functionBody | noBody) ;

functionStart
    : ('function' identifier | 'constructor' | 'fallback' | 'receive') parameters
    | 'modifier' identifier parameters?
    ;

// The fallback function before 0.6, or a state variable of function type: only the end tells which.
unnamedFunction
    : unnamedStart functionAttribute*
      ( functionBody
      | unnamedEnd
      | headerAsType arraySuffix+ variableEnd
      | functionReturns (functionBody | noBody | headerAsType arraySuffix* variableEnd)
      )
    ;

unnamedStart : 'function' parameters ;

// In `function () external f;` the variable's name has been read as a modifier.
unnamedEnd : initialValue? ';' ;

headerAsType : ;

functionAttribute : functionKeyword | overrides | modifierInvocation ;

functionKeyword : visibility | mutability | 'virtual' ;

visibility : 'public' | 'external' | 'internal' | 'private' ;

mutability : 'payable' | 'view' | 'pure' | 'constant' ;

modifierInvocation : invocation ;

invocation : invokedName memberSuffix* ('(' expressions? ')')? ;

invokedName : plainIdentifier ;

functionReturns : 'returns' parameters ;

functionBody : block ;

noBody : ';' ;

parameters : '(' (parameter (',' parameter)*)? ')' ;

parameter : typeName (location | 'indexed')? identifier? ;

location : 'storage' | 'memory' | 'calldata' ;

// Types

typeName : path arraySuffix* | keywordType ;

keywordType : (mappingType | functionType) arraySuffix* ;

path : name memberSuffix* ;

mappingType : 'mapping' '(' typeName identifier? '=>' typeName identifier? ')' ;

functionType : functionTypeStart ('returns' parameters)? ;

functionTypeStart : 'function' parameters (visibility | mutability)* ;

arraySuffix : '[' optionalExpression ']' ;

// Statements

block : '{' statement* '}' ;

statement
    : block
    | uncheckedBlock
    | ifStatement
    | forStatement
    | whileStatement
    | doStatement
    | tryStatement
    | returnStatement
    | emitStatement
    | revertStatement
    | jumpStatement
    | placeholderStatement
    | assemblyStatement
    | simpleStatement
    ;

uncheckedBlock : 'unchecked' block ;

ifStatement : 'if' '(' expression ')' statement ('else' statement)? ;

forStatement : 'for' '(' (simpleStatement | ';') optionalExpression ';' optionalExpression ')' statement ;

whileStatement : 'while' '(' expression ')' statement ;

doStatement : 'do' statement 'while' '(' expression ')' ';' ;

tryStatement : tryClause catchClause+ ;

tryClause : 'try' expression ('returns' parameters)? block ;

catchClause : 'catch' (identifier? parameters)? block ;

returnStatement : 'return' optionalExpression ';' ;

emitStatement : 'emit' path callSuffix ';' ;

revertStatement : ('revert' path callSuffix | 'throw') ';' ;

jumpStatement : ('break' | 'continue') ';' ;

// Before 0.4 it took no semicolon.
placeholderStatement : Placeholder ';'? ;

// A declaration or an expression. `a.b[c]` may start either.
simpleStatement
    : ( namedOperand (local initialValue? | operations)?
      | keywordType local initialValue?
      | 'var' (untypedLocal | '(' untypedSlot (',' untypedSlot)* ')') initialValue?
      | (leadingTuple suffix* | unnamedOperand) operations?
      ) ';'
    ;

local : location? identifier ;

untypedLocal : identifier ;

untypedSlot : untypedLocal? ;

leadingTuple : '(' slot (',' slot)* ')' ;

slot
    : ( namedOperand (local | operations)?
      | keywordType local
      | (tuple suffix* | unnamedOperand) operations?
      )?
    ;

// Expressions

expression : operand operations? ;

optionalExpression : expression? ;

expressions : expression (',' expression)* ;

operations : operation+ ;

operation : (binaryOperator | assignmentOperator | '?' expression ':') operand ;

binaryOperator
    : '+' | '-' | '*' | '/' | '%' | '**' | '<<' | '>>' | '>>>' | '&' | '|' | '^'
    | '<' | '<=' | '>' | '>=' | '==' | '!=' | '&&' | '||'
    ;

assignmentOperator : '=' | '+=' | '-=' | '*=' | '/=' | '%=' | '<<=' | '>>=' | '>>>=' | '&=' | '|=' | '^=' ;

operand : namedOperand | tuple suffix* | unnamedOperand ;

namedOperand : name suffix* ;

unnamedOperand
    : (literal | array | keywordCallee) suffix*
    | creation ((callSuffix | optionsSuffix) suffix*)?
    | prefixOperation
    ;

prefixOperation : ('!' | '~' | '-' | '+' | '++' | '--' | 'delete') operand ;

name : identifier | 'address' 'payable'? ;

keywordCallee : 'payable' | 'type' ;

// Before 0.5 a number could end in its point.
literal : Number (Unit | '.')? | String+ | 'true' | 'false' ;

tuple : '(' optionalExpression (',' optionalExpression)* ')' ;

array : '[' expressions ']' ;

creation : 'new' (path arraySuffix* | (mappingType | functionType) arraySuffix+) ;

suffix : memberSuffix | callSuffix | indexSuffix | optionsSuffix | stepSuffix ;

memberSuffix : '.' (identifier | 'address') ;

callSuffix : '(' (expressions | '{' namedArguments? '}')? ')' ;

indexSuffix : '[' optionalExpression (':' optionalExpression)? ']' ;

optionsSuffix : '{' namedArguments '}' ;

stepSuffix : '++' | '--' ;

// Old compilers allowed the last comma.
namedArguments : namedArgument (',' namedArgument)* ','? ;

namedArgument : identifier ':' expression ;

identifier : plainIdentifier | 'virtual' | 'override' ;

plainIdentifier
    : Identifier | Unit | '_' | 'at' | 'calldata' | 'constructor' | 'emit' | 'error' | 'fallback' | 'from'
    | 'global' | 'immutable' | 'layout' | 'receive' | 'revert' | 'transient' | 'unchecked'
    ;

// Inline assembly

assemblyStatement : 'assembly' String? ('(' String (',' String)* ')')? yulBlock ;

yulBlock : '{' yulStatement* '}' ;

yulStatement
    : yulBlock
    | yulDeclaration
    | yulIf
    | yulFor
    | yulSwitch
    | yulFunction
    | yulJump
    | yulSimpleStatement
    | yulStackAssignment
    ;

yulDeclaration : 'let' yulLocals (yulAssign yulExpression)? ;

yulLocals : yulLocal (',' yulLocal)* ;

yulLocal : yulIdentifier ('.' yulIdentifier)* ;

// Old compilers read `:=`, and `->` too, as two tokens, so there may be space between them.
yulAssign : ':=' | ':' '=' ;

yulIf : 'if' yulExpression yulBlock ;

yulFor : 'for' yulBlock yulExpression yulBlock yulBlock ;

yulSwitch : yulSwitchValue yulCase+ ;

yulSwitchValue : 'switch' yulExpression ;

yulCase : ('case' yulLiteral | 'default') yulBlock ;

yulFunction : yulFunctionStart (('->' | '-' '>') yulLocals)? yulBlock ;

yulFunctionStart : 'function' yulLocal '(' yulLocals? ')' ;

yulJump : 'break' | 'continue' ;

// A call, an assignment or `leave`; before 0.5 also a label, a bare opcode or a bare literal.
yulSimpleStatement
    : yulPath (yulArguments | (',' yulPath)* yulAssign yulExpression | ':')?
    | yulLiteral
    ;

// Before 0.5.
yulStackAssignment : '=' ':' yulIdentifier ;

yulExpression : yulPath yulArguments? | yulLiteral ;

yulArguments : '(' (yulExpression (',' yulExpression)*)? ')' ;

yulPath : yulName yulMember* ;

yulName : yulIdentifier ;

yulMember : '.' yulIdentifier ;

yulLiteral : Number | String | 'true' | 'false' ;

yulIdentifier
    : identifier | 'abstract' | 'address' | 'anonymous' | 'as' | 'assembly' | 'catch' | 'constant' | 'contract'
    | 'delete' | 'do' | 'else' | 'enum' | 'event' | 'external' | 'import' | 'indexed' | 'interface' | 'internal'
    | 'is' | 'library' | 'mapping' | 'memory' | 'modifier' | 'new' | 'payable' | 'pragma' | 'private' | 'public'
    | 'pure' | 'return' | 'returns' | 'storage' | 'struct' | 'throw' | 'try' | 'type' | 'using' | 'var' | 'view'
    | 'while' | Placeholder
    ;
