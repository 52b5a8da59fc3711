package solparser

// Expr is an expression or a type: `uint256` is an Ident, `A.B` a Member and `T[]` an Index.
// Parentheses around one expression leave no node.
type Expr interface {
	Node
	expr()
}

// LiteralKind tells literals apart.
type LiteralKind uint8

// The kinds of Literal.
const (
	Number LiteralKind = iota
	String             // hex and unicode strings too
	Bool
)

type (
	// Ident is a name, an elementary type, or `payable` or `type` as a callee.
	// `address payable` is the Ident "address". In assembly `x.slot` is a Member.
	Ident struct {
		Span
		Name string
	}

	// Literal keeps its Text as written, quotes included, and a number's Unit, such as "ether".
	Literal struct {
		Span
		Kind LiteralKind
		Text string
		Unit string
	}

	// Member is `X.Name`.
	Member struct {
		Span
		X    Expr
		Name string
	}

	// Index is `X[Index]`. Index is nil in the type `X[]`.
	Index struct {
		Span
		X, Index Expr
	}

	// Slice is `X[From:To]`. Either bound may be nil.
	Slice struct {
		Span
		X, From, To Expr
	}

	// Call is a call, a cast or a struct literal. Names is set for `f({name: arg})`.
	Call struct {
		Span
		Callee Expr
		Args   []Expr
		Names  []string
	}

	// CallOptions is `X{name: value}`.
	CallOptions struct {
		Span
		X      Expr
		Names  []string
		Values []Expr
	}

	// New is `new Type`, the callee of a Call.
	New struct {
		Span
		Type Expr
	}

	// Unary is Not, BitNot, Sub, Add, Inc, Dec or Delete applied to X.
	Unary struct {
		Span
		Op      Operator
		X       Expr
		Postfix bool
	}

	// Binary is `X Op Y`.
	Binary struct {
		Span
		Op   Operator
		X, Y Expr
	}

	// Assign is `Target = Value`, or `Target Op= Value` when Op is not NoOperator.
	Assign struct {
		Span
		Op            Operator
		Target, Value Expr
	}

	// Conditional is `Cond ? Then : Else`.
	Conditional struct {
		Span
		Cond, Then, Else Expr
	}

	// Tuple is `(a, , b)`, with nil for a gap, or the array `[a, b]`.
	Tuple struct {
		Span
		Elements []Expr
		Array    bool
	}

	// MappingType is `mapping(Key => Value)`.
	MappingType struct {
		Span
		Key, Value Expr
	}

	// FunctionType is `function (...) external returns (...)`.
	FunctionType struct {
		Span
		Visibility Visibility
		Mutability Mutability
	}
)

// Operator is a unary or binary operator.
type Operator uint8

// The operators.
const (
	NoOperator Operator = iota
	Add
	Sub
	Mul
	Div
	Mod
	Pow
	ShiftLeft
	ShiftRight
	BitAnd
	BitOr
	BitXor
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	And
	Or
	Not
	BitNot
	Inc
	Dec
	Delete
)

func (*Ident) expr()        {}
func (*Literal) expr()      {}
func (*Member) expr()       {}
func (*Index) expr()        {}
func (*Slice) expr()        {}
func (*Call) expr()         {}
func (*CallOptions) expr()  {}
func (*New) expr()          {}
func (*Unary) expr()        {}
func (*Binary) expr()       {}
func (*Assign) expr()       {}
func (*Conditional) expr()  {}
func (*Tuple) expr()        {}
func (*MappingType) expr()  {}
func (*FunctionType) expr() {}
