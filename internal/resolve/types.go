package resolve

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/stip-ci/stip-ci/solparser"
)

// Kind is the family of a Type.
type Kind uint8

// The kinds of Type. Those from Bytes to Struct are the reference types.
const (
	Unknown Kind = iota // its source is missing, or it is an assembly word
	Integer
	Bool
	Address
	FixedBytes
	Bytes // `string` too
	Array
	Mapping
	Struct
	Enum
	Instance // of a contract or interface
	Callable
)

// Type is a Solidity type. It is never nil: what cannot be resolved is of kind Unknown.
type Type struct {
	Kind     Kind
	Signed   bool
	Bits     int16  // of a value type
	Name     string // of a declared or missing type
	Elem     *Type  // of an Array or a Mapping
	First    string // the member of an Enum that is zero
	Contract *Contract
	// External marks a Callable of another contract, and ReadOnly one that is declared view or pure.
	External, ReadOnly bool

	structure *structure
	home      *Unit // where a value type or an enum is declared
}

type structure struct {
	decl  *solparser.Struct
	scope Scope

	once   sync.Once
	fields []*Type
}

// The types that the language itself names.
var (
	UnknownType = &Type{}
	BoolType    = &Type{Kind: Bool, Bits: 1}
	AddressType = &Type{Kind: Address, Bits: 160}
	BytesType   = &Type{Kind: Bytes}
	// LiteralType is that of a number that has not met another type yet.
	LiteralType = &Type{Kind: Integer}
	Uint256     = &unsignedTypes[31]
	Bytes32     = &fixedBytesTypes[31]

	unsignedTypes   = sized(Integer, false)
	signedTypes     = sized(Integer, true)
	fixedBytesTypes = sized(FixedBytes, false)
)

func sized(kind Kind, signed bool) (types [32]Type) {
	for i := range types {
		types[i] = Type{Kind: kind, Signed: signed, Bits: int16(8 * (i + 1))}
	}
	return types
}

// Elementary returns the built-in type of that name, or nil.
func Elementary(name string) *Type {
	switch name {
	case "uint", "uint256":
		return Uint256
	case "int":
		return &signedTypes[31]
	case "address", "payable":
		return AddressType
	case "bool":
		return BoolType
	case "bytes", "string":
		return BytesType
	case "byte":
		return &fixedBytesTypes[0]
	}
	switch {
	case strings.HasPrefix(name, "uint"):
		return ofSize(&unsignedTypes, name[4:], 8)
	case strings.HasPrefix(name, "int"):
		return ofSize(&signedTypes, name[3:], 8)
	case strings.HasPrefix(name, "bytes"):
		return ofSize(&fixedBytesTypes, name[5:], 1)
	}
	return nil
}

func ofSize(types *[32]Type, digits string, unit int) *Type {
	if digits[0] < '1' || digits[0] > '9' {
		return nil
	}
	size, err := strconv.Atoi(digits)
	if err != nil || size%unit != 0 || size/unit > len(types) {
		return nil
	}
	return &types[size/unit-1]
}

// TypeOf resolves a type as written.
func (s Scope) TypeOf(expr solparser.Expr) *Type {
	switch expr := expr.(type) {
	case nil:
		return UnknownType
	case *solparser.Index:
		return &Type{Kind: Array, Elem: s.TypeOf(expr.X)}
	case *solparser.MappingType:
		return &Type{Kind: Mapping, Elem: s.TypeOf(expr.Value)}
	case *solparser.FunctionType:
		return s.functionType(expr.Range())
	case *solparser.Ident:
		if elementary := Elementary(expr.Name); elementary != nil {
			return elementary
		}
	}
	switch symbol := s.Path(expr).(type) {
	case *Type:
		return symbol
	case *Contract:
		return symbol.Type()
	}
	if _, nested := expr.(*solparser.Member); nested {
		return &Type{Kind: Struct, Name: LastName(expr)} // such as EnumerableSet.AddressSet; contracts do not nest
	}
	return &Type{Name: LastName(expr)}
}

// Fields lists a struct's fields as declared; other types have none.
func (t *Type) Fields() []*solparser.Variable {
	if t.structure == nil {
		return nil
	}
	return t.structure.decl.Fields
}

// NamedAsInterface matches a name such as IVault, which is all that is known of a type whose source is missing.
func (t *Type) NamedAsInterface() bool {
	return len(t.Name) > 1 && t.Name[0] == 'I' && unicode.IsUpper(rune(t.Name[1]))
}

// Field gives the type of a struct's field, or nil if there is no such field.
func (t *Type) Field(name string) *Type {
	for i, field := range t.Fields() {
		if field.Name == name {
			t.structure.once.Do(t.structure.resolveFields)
			return t.structure.fields[i]
		}
	}
	return nil
}

func (s *structure) resolveFields() {
	for _, field := range s.decl.Fields {
		s.fields = append(s.fields, s.scope.TypeOf(field.Type))
	}
}

// Element gives the type that indexing yields.
func (t *Type) Element() *Type {
	switch {
	case t.Elem != nil:
		return t.Elem
	case t.Kind == Bytes, t.Kind == FixedBytes:
		return &fixedBytesTypes[0]
	}
	return UnknownType
}

// Reference reports whether values of the type live in a data location.
func (t *Type) Reference() bool { return t.Kind >= Bytes && t.Kind <= Struct }

func (t *Type) declaredIn() *Unit {
	if t.structure != nil {
		return t.structure.scope.Unit
	}
	return t.home
}

// Same reports whether two types are one. Declared types go by name, since one of the two may be missing.
func (t *Type) Same(other *Type) bool {
	if t == other {
		return true
	}
	if t.Name != "" || other.Name != "" {
		return t.Name == other.Name
	}
	return t.Kind == other.Kind && t.Bits == other.Bits && t.Signed == other.Signed &&
		(t.Elem == nil || t.Elem.Same(other.Elem))
}

// Fit grades how well an argument suits a parameter.
type Fit uint8

// The grades of Fit, from worst to best.
const (
	NoFit Fit = iota
	MayFit
	Converts
	Exact
)

// Fit grades passing a value of type t where wanted is declared.
func (t *Type) Fit(wanted *Type) Fit {
	switch {
	case t.Same(wanted):
		return Exact
	case t.Kind == Unknown && t.Name == "":
		return MayFit
	case t.Kind == Unknown || wanted.Kind == Unknown:
		if t.IsAddress() || wanted.IsAddress() || t.Kind == wanted.Kind {
			return MayFit
		}
	case t.Kind == Integer && wanted.Kind == Integer && t.Name == "" && wanted.Name == "":
		if t == LiteralType || t.Signed == wanted.Signed && t.Bits <= wanted.Bits {
			return Converts
		}
	case t.Kind == Instance && wanted.IsAddress(), t.Kind == Array && wanted.Kind == Array && t.Elem.Fit(wanted.Elem) != NoFit:
		return Converts
	case wanted.Kind == FixedBytes && (t.Kind == Bytes || t.Kind == FixedBytes), t == LiteralType && !wanted.Reference():
		return MayFit
	}
	return NoFit
}

// IsAddress reports whether values of the type are addresses.
func (t *Type) IsAddress() bool { return t.Kind == Address || t.Kind == Instance }
