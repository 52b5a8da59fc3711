// The tokens of Solidity 0.4 to 0.8 and of its inline assembly.
//
// A table lexer is derived from this file, so it has no modes, predicates or non-greedy loops, and it
// treats all characters beyond ASCII alike. Every input is a run of tokens: the parser refuses the bad ones.
lexer grammar SolidityLexer;

// A `_` that starts a statement in a modifier. As in the compiler, the parser tells it from the name `_`.
tokens { Placeholder }

// Words that are reserved in every version.
Abstract : 'abstract' ;
Address : 'address' ;
Anonymous : 'anonymous' ;
As : 'as' ;
Assembly : 'assembly' ;
Break : 'break' ;
Case : 'case' ;
Catch : 'catch' ;
Constant : 'constant' ;
Continue : 'continue' ;
Contract : 'contract' ;
Default : 'default' ;
Delete : 'delete' ;
Do : 'do' ;
Else : 'else' ;
Enum : 'enum' ;
Event : 'event' ;
External : 'external' ;
False : 'false' ;
For : 'for' ;
Function : 'function' ;
If : 'if' ;
Import : 'import' ;
Indexed : 'indexed' ;
Interface : 'interface' ;
Internal : 'internal' ;
Is : 'is' ;
Let : 'let' ;
Library : 'library' ;
Mapping : 'mapping' ;
Memory : 'memory' ;
Modifier : 'modifier' ;
New : 'new' ;
Payable : 'payable' ;
Pragma : 'pragma' ;
Private : 'private' ;
Public : 'public' ;
Pure : 'pure' ;
Return : 'return' ;
Returns : 'returns' ;
Storage : 'storage' ;
Struct : 'struct' ;
Switch : 'switch' ;
Throw : 'throw' ;
True : 'true' ;
Try : 'try' ;
Type : 'type' ;
Using : 'using' ;
Var : 'var' ;
View : 'view' ;
While : 'while' ;

// Words that are names too, in some places or in some versions.
At : 'at' ;
Calldata : 'calldata' ;
Constructor : 'constructor' ;
Emit : 'emit' ;
Error : 'error' ;
Fallback : 'fallback' ;
From : 'from' ;
Global : 'global' ;
Immutable : 'immutable' ;
Layout : 'layout' ;
Override : 'override' ;
Receive : 'receive' ;
Revert : 'revert' ;
Transient : 'transient' ;
Unchecked : 'unchecked' ;
Virtual : 'virtual' ;
Underscore : '_' ;
Unit
    : 'wei' | 'gwei' | 'szabo' | 'finney' | 'ether'
    | 'seconds' | 'minutes' | 'hours' | 'days' | 'weeks' | 'years'
    ;

OpenParen : '(' ;
CloseParen : ')' ;
OpenBracket : '[' ;
CloseBracket : ']' ;
OpenBrace : '{' ;
CloseBrace : '}' ;
Semicolon : ';' ;
Comma : ',' ;
Dot : '.' ;
Colon : ':' ;
Question : '?' ;
FatArrow : '=>' ;
Arrow : '->' ;
Walrus : ':=' ;

Plus : '+' ;
Minus : '-' ;
Star : '*' ;
Slash : '/' ;
Percent : '%' ;
Power : '**' ;
ShiftLeft : '<<' ;
ShiftRight : '>>' ;
ShiftRightLogical : '>>>' ;
Ampersand : '&' ;
Bar : '|' ;
Caret : '^' ;
Less : '<' ;
LessEqual : '<=' ;
Greater : '>' ;
GreaterEqual : '>=' ;
Equal : '==' ;
NotEqual : '!=' ;
And : '&&' ;
Or : '||' ;
Bang : '!' ;
Tilde : '~' ;
Increment : '++' ;
Decrement : '--' ;

Assign : '=' ;
PlusAssign : '+=' ;
MinusAssign : '-=' ;
StarAssign : '*=' ;
SlashAssign : '/=' ;
PercentAssign : '%=' ;
ShiftLeftAssign : '<<=' ;
ShiftRightAssign : '>>=' ;
ShiftRightLogicalAssign : '>>>=' ;
AmpersandAssign : '&=' ;
BarAssign : '|=' ;
CaretAssign : '^=' ;

// Elementary types other than `address` are plain identifiers.
Identifier : [a-zA-Z_$] [a-zA-Z0-9_$]* ;

Number
    : '0' [xX] [0-9a-fA-F_]*
    | (Digits ('.' Digits)? | '.' Digits) ([eE] '-'? Digits)?
    ;
fragment Digits : [0-9] [0-9_]* ;

String : StringPrefix? (DoubleQuoted '"' | SingleQuoted '\'') ;
fragment StringPrefix : 'hex' | 'unicode' ;
fragment DoubleQuoted : '"' (~["\\\r\n] | Escape)* ;
fragment SingleQuoted : '\'' (~['\\\r\n] | Escape)* ;
fragment Escape : '\\' ('\r\n' | .) ;

Space : [ \t\r\n\f]+ -> skip ;
Comment : ('//' ~[\r\n]* | OpenComment '*'+ '/') -> channel(HIDDEN) ;
fragment OpenComment : '/*' (~'*' | '*'+ ~[*/])* ;

// Without these two, each unclosed opener would be read to its end and then read again.
UnclosedComment : OpenComment '*'* ;
UnclosedString : StringPrefix? (DoubleQuoted | SingleQuoted) ;

Stray : ~[\u0000-\u007F]+ | . ;
