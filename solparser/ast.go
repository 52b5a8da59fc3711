package solparser

// Span is a half-open range of byte offsets into File.Text.
type Span struct{ Start, End int32 }

// Range lets every node that embeds a Span satisfy Node.
func (s Span) Range() Span { return s }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Node is anything with a place in the source.
type Node interface{ Range() Span }

// File is one parsed source. After a syntax error it holds whatever could still be read.
type File struct {
	Text     string
	Versions []string // the constraint of each `pragma solidity`, such as "^0.8.20"
	Imports  []*Import
	Members  // declarations at file level
	// Contracts also holds interfaces and libraries.
	Contracts []*Contract
	Comments  []Span
	Errors    []*SyntaxError
	// OnBrokenBody, if set, is called when a body that ParseDependency passed over turns out to have a syntax error.
	OnBrokenBody func()

	lines lineIndex
}

// Import is an import directive. With no Alias and no Symbols it brings in every name.
type Import struct {
	Span
	Path    string
	Alias   string // `import "p" as Alias` and `import * as Alias from "p"`
	Symbols []ImportedSymbol
}

// ImportedSymbol is `Name as Alias`. Alias equals Name when there is no `as`.
type ImportedSymbol struct{ Name, Alias string }

// Members are the declarations that a file and a contract can both hold.
// Events and errors are checked and dropped.
type Members struct {
	Functions  []*Function // modifiers too
	Variables  []*Variable
	Structs    []*Struct
	Enums      []*Enum
	ValueTypes []*ValueType
	Usings     []*Using
	Events     []string // names only: before 0.5 an event is fired like a function
}

// ContractKind tells contracts, interfaces and libraries apart.
type ContractKind uint8

// The kinds of Contract.
const (
	PlainContract ContractKind = iota
	AbstractContract
	Interface
	Library
)

// Contract is a contract, interface or library.
type Contract struct {
	Span
	Kind  ContractKind
	Name  string
	Bases []*Invocation
	Members
}

// Invocation names a base contract or a modifier, with its arguments if any.
type Invocation struct {
	Span
	Name Expr // an Ident or a chain of Member
	Args []Expr
}

// FunctionKind tells apart everything that has parameters and a body.
type FunctionKind uint8

// The kinds of Function. A function named after its contract is a Constructor, and one with no name a Fallback.
const (
	PlainFunction FunctionKind = iota
	Constructor
	Fallback
	Receive
	Modifier
)

// Visibility is as written.
type Visibility uint8

// The values of Visibility.
const (
	DefaultVisibility Visibility = iota
	Public
	External
	Internal
	Private
)

// Mutability is as written; `constant` on a function is View.
type Mutability uint8

// The values of Mutability.
const (
	NonPayable Mutability = iota
	Payable
	View
	Pure
)

// Function is a function, constructor or modifier.
type Function struct {
	Span
	Kind       FunctionKind
	Name       string // "constructor", "fallback" or "receive" where the source gives none
	NameSpan   Span
	Params     []*Variable
	Returns    []*Variable
	Visibility Visibility
	Mutability Mutability
	Virtual    bool
	Modifiers  []*Invocation // base constructor calls too
	BodySpan   Span          // zero without a body; set for a broken one too

	body lazyBody
}

// Location is a variable's data location, as written.
type Location uint8

// The values of Location.
const (
	DefaultLocation Location = iota
	Storage
	Memory
	Calldata
	Transient
)

// Variable is a state variable, constant, parameter, struct field or local.
type Variable struct {
	Span
	Name       string // empty for an unnamed parameter
	Type       Expr   // nil for `var` and in assembly
	Location   Location
	Visibility Visibility
	Constant   bool
	Immutable  bool
	Value      Expr // initial value of a state variable or constant; may be nil
}

// Struct is a struct definition.
type Struct struct {
	Span
	Name   string
	Fields []*Variable
}

// Enum is an enum definition.
type Enum struct {
	Span
	Name  string
	First string // the member whose value is zero; empty if there is none
}

// ValueType is `type Name is Underlying`.
type ValueType struct {
	Span
	Name       string
	Underlying Expr
}

// Using is `using Library for Target` or `using {Functions} for Target`.
type Using struct {
	Span
	Library   Expr // nil when Functions are listed
	Functions []Expr
	Target    Expr // nil for `*`
	Global    bool
}
