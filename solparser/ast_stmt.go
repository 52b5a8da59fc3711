package solparser

// Stmt is a statement. Inline assembly uses the same nodes: `let` is a Declaration,
// `:=` an Assign, `leave` a Return, and an opcode a Call of an Ident.
type Stmt interface {
	Node
	stmt()
}

type (
	// Block is `{ ... }` or `unchecked { ... }`.
	Block struct {
		Span
		Stmts     []Stmt
		Unchecked bool
	}

	// Declaration declares locals. A gap in a tuple is a nil Variable; Value may be nil.
	Declaration struct {
		Span
		Variables []*Variable
		Value     Expr
	}

	// ExprStmt is an expression on its own.
	ExprStmt struct {
		Span
		X Expr
	}

	// If has a nil Else when there is none.
	If struct {
		Span
		Cond       Expr
		Then, Else Stmt
	}

	// Loop is `for`, `while` or `do while`. Init, Cond and Post may be nil.
	Loop struct {
		Span
		Init      Stmt
		Cond      Expr
		Post      Stmt
		Body      Stmt
		BodyFirst bool // `do while`
	}

	// Return has a nil Value when it gives none.
	Return struct {
		Span
		Value Expr
	}

	// Revert is `revert Error(...)` or `throw`, for which Error is nil. `revert("why")` is a plain Call.
	Revert struct {
		Span
		Error Expr
	}

	// Emit is `emit Event(...)`.
	Emit struct {
		Span
		Event Expr
	}

	// Jump is `break` or `continue`.
	Jump struct {
		Span
		Continue bool
	}

	// Placeholder is a modifier's `_`.
	Placeholder struct{ Span }

	// Try is `try Call returns (Returns) Body catch ...`.
	Try struct {
		Span
		Call    Expr
		Returns []*Variable
		Body    *Block
		Catches []*Catch
	}

	// Assembly is `assembly { ... }`.
	Assembly struct {
		Span
		Body *Block
	}

	// Switch is assembly's `switch`.
	Switch struct {
		Span
		Value Expr
		Cases []*Case
	}

	// AssemblyFunction is a function defined inside assembly.
	AssemblyFunction struct {
		Span
		Name            string
		Params, Returns []*Variable
		Body            *Block
	}
)

// Catch is one clause of a Try.
type Catch struct {
	Span
	Params []*Variable
	Body   *Block
}

// Case is one arm of a Switch. Value is nil for `default`.
type Case struct {
	Span
	Value Expr
	Body  *Block
}

func (*Block) stmt()            {}
func (*Declaration) stmt()      {}
func (*ExprStmt) stmt()         {}
func (*If) stmt()               {}
func (*Loop) stmt()             {}
func (*Return) stmt()           {}
func (*Revert) stmt()           {}
func (*Emit) stmt()             {}
func (*Jump) stmt()             {}
func (*Placeholder) stmt()      {}
func (*Try) stmt()              {}
func (*Assembly) stmt()         {}
func (*Switch) stmt()           {}
func (*AssemblyFunction) stmt() {}
