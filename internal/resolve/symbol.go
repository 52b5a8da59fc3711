package resolve

import (
	"sync"

	"github.com/stip-ci/stip-ci/solparser"
)

// Symbol is what a name stands for: a *Unit, *Contract, *Function, *Variable, *Type or Event.
type Symbol interface{ symbol() }

// Event stands for any event.
type Event struct{}

// Function is a function or modifier with the scope that it was written in.
type Function struct {
	Decl *solparser.Function
	Scope
	// Overload is the next function of the same name in the same scope.
	Overload *Function

	hides *Variable // of the same name and scope, as 0.4 allows

	once            sync.Once
	params, returns []*Type
}

// Variable is a state variable or a constant.
type Variable struct {
	Decl *solparser.Variable
	Scope

	once sync.Once
	typ  *Type
}

func (*Unit) symbol()     {}
func (*Contract) symbol() {}
func (*Function) symbol() {}
func (*Variable) symbol() {}
func (*Type) symbol()     {}
func (Event) symbol()     {}

// Params gives the parameters' types.
func (f *Function) Params() []*Type {
	f.once.Do(f.resolveTypes)
	return f.params
}

// Returns gives the results' types.
func (f *Function) Returns() []*Type {
	f.once.Do(f.resolveTypes)
	return f.returns
}

func (f *Function) resolveTypes() {
	types := make([]*Type, 0, len(f.Decl.Params)+len(f.Decl.Returns))
	for _, variables := range [][]*solparser.Variable{f.Decl.Params, f.Decl.Returns} {
		for _, variable := range variables {
			types = append(types, f.TypeOf(variable.Type))
		}
	}
	f.params, f.returns = types[:len(f.Decl.Params)], types[len(f.Decl.Params):]
}

// Implemented reports whether the function has a body.
func (f *Function) Implemented() bool { return f.Decl.BodySpan.End > 0 }

// ReadOnly reports whether the function is declared view or pure.
func (f *Function) ReadOnly() bool {
	return f.Decl.Mutability == solparser.View || f.Decl.Mutability == solparser.Pure
}

// Payable reports whether the function accepts ether.
func (f *Function) Payable() bool { return f.Decl.Mutability == solparser.Payable }

// IsFallback reports whether the function runs when no other matches.
func (f *Function) IsFallback() bool {
	return f.Decl.Kind == solparser.Fallback || f.Decl.Kind == solparser.Receive
}

// Exposed reports whether a transaction can start here.
func (f *Function) Exposed() bool {
	switch {
	case f.Contract == nil, f.Decl.Kind == solparser.Constructor, f.Decl.Kind == solparser.Modifier:
		return false
	default:
		return f.Decl.Visibility != solparser.Internal && f.Decl.Visibility != solparser.Private
	}
}

func (f *Function) sameSignature(other *Function) bool {
	if len(f.Decl.Params) != len(other.Decl.Params) {
		return false
	}
	for i, param := range f.Params() {
		if !param.Same(other.Params()[i]) {
			return false
		}
	}
	return true
}

// Type gives the variable's type.
func (v *Variable) Type() *Type {
	v.once.Do(func() { v.typ = v.TypeOf(v.Decl.Type) })
	return v.typ
}

func declare(members *solparser.Members, scope Scope) (names, []*Function) {
	declared := names{symbols: make(map[string]Symbol, len(members.Functions)+len(members.Variables)+len(members.Events))}
	for _, name := range members.Events {
		declared.add(name, Event{})
	}
	for _, decl := range members.Structs {
		declared.add(decl.Name, &Type{Kind: Struct, Name: decl.Name, structure: &structure{decl: decl, scope: scope}})
	}
	for _, decl := range members.Enums {
		declared.add(decl.Name, &Type{Kind: Enum, Name: decl.Name, Bits: 8, First: decl.First, home: scope.Unit})
	}
	for _, decl := range members.ValueTypes {
		wrapper := Type{}
		if underlying, ok := decl.Underlying.(*solparser.Ident); ok && Elementary(underlying.Name) != nil {
			wrapper = *Elementary(underlying.Name)
		}
		wrapper.Name, wrapper.home = decl.Name, scope.Unit
		declared.add(decl.Name, &wrapper)
	}
	variables := make([]Variable, len(members.Variables))
	for i, decl := range members.Variables {
		variables[i].Decl, variables[i].Scope = decl, scope
		declared.add(decl.Name, &variables[i])
	}
	functions := make([]Function, len(members.Functions))
	inOrder := make([]*Function, len(functions))
	for i := len(functions) - 1; i >= 0; i-- {
		function := &functions[i]
		inOrder[i] = function
		function.Decl, function.Scope = members.Functions[i], scope
		name := memberName(function.Decl)
		switch namesake := declared.find(name, filterBit(name)).(type) {
		case *Function:
			function.Overload, function.hides = namesake, namesake.hides
		case *Variable:
			function.hides = namesake
		}
		declared.add(name, function)
	}
	return declared, inOrder
}

// memberName keeps an old-style constructor from hiding its contract's name.
func memberName(decl *solparser.Function) string {
	if decl.Kind == solparser.Constructor {
		return "constructor"
	}
	return decl.Name
}
