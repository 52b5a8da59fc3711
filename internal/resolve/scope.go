package resolve

import "github.com/stip-ci/stip-ci/solparser"

// Scope is a place in which names are looked up. Contract is nil at file level.
type Scope struct {
	Unit     *Unit
	Contract *Contract
}

// Lookup finds a name, or returns nil.
func (s Scope) Lookup(name string) Symbol {
	if s.Contract != nil {
		if symbol := s.Contract.Member(name); symbol != nil {
			return symbol
		}
	}
	return s.Unit.Lookup(name)
}

// Path finds a name such as `A` or `A.B.C`, or returns nil.
func (s Scope) Path(expr solparser.Expr) Symbol {
	switch expr := expr.(type) {
	case *solparser.Ident:
		return s.Lookup(expr.Name)
	case *solparser.Member:
		return MemberOf(s.Path(expr.X), expr.Name)
	}
	return nil
}

// MemberOf finds a name inside a contract or an imported file, or returns nil.
func MemberOf(owner Symbol, name string) Symbol {
	switch owner := owner.(type) {
	case *Contract:
		return owner.Member(name)
	case *Unit:
		return owner.Lookup(name)
	}
	return nil
}

// LastName gives the `C` of `A.B.C`.
func LastName(expr solparser.Expr) string {
	switch expr := expr.(type) {
	case *solparser.Ident:
		return expr.Name
	case *solparser.Member:
		return expr.Name
	}
	return ""
}

// Attached appends to found the functions called name that `using for` attaches to receiver.
// Directives of base contracts count, as they did before 0.7.
func (s Scope) Attached(found []*Function, receiver *Type, name string) []*Function {
	if s.Contract != nil {
		for _, base := range s.Contract.Lineage().Order {
			found = base.Scope().attach(found, base.Decl.Usings, receiver, name)
		}
	}
	found = Scope{Unit: s.Unit}.attach(found, s.Unit.Source.Tree.Usings, receiver, name)
	if home := receiver.declaredIn(); home != nil && home != s.Unit {
		found = Scope{Unit: home}.attach(found, home.Source.Tree.Usings, receiver, name)
	}
	return found
}

func (s Scope) attach(found []*Function, usings []*solparser.Using, receiver *Type, name string) []*Function {
	for _, using := range usings {
		var function *Function
		if using.Library != nil {
			function, _ = MemberOf(Scope{Unit: s.Unit}.Path(using.Library), name).(*Function)
		}
		for _, listed := range using.Functions {
			if LastName(listed) == name {
				function, _ = s.Path(listed).(*Function)
			}
		}
		if function == nil || using.Target != nil && receiver.Fit(s.TypeOf(using.Target)) == NoFit {
			continue
		}
		for ; function != nil; function = function.Overload {
			if len(function.Decl.Params) > 0 && receiver.Fit(function.Params()[0]) != NoFit {
				found = append(found, function)
			}
		}
	}
	return found
}
