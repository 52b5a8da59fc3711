package resolve

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/solparser"
)

// Contract is a contract, interface or library.
type Contract struct {
	Decl *solparser.Contract
	Unit *Unit

	namesakes []*Contract // those of its name in the file, up to itself: flattened files repeat names
	lineage   atomic.Pointer[Lineage]

	once      sync.Once
	names     names
	functions []*Function
	typ       Type

	testOnce      sync.Once
	looksLikeTest bool

	createdOnce sync.Once
	created     []string // the names that follow `new` in its code
}

func (c *Contract) own() *names {
	c.once.Do(func() {
		c.names, c.functions = declare(&c.Decl.Members, c.Scope())
		c.typ = Type{Kind: Instance, Name: c.Decl.Name, Bits: 160, Contract: c}
	})
	return &c.names
}

// Own lists the functions and modifiers that the contract itself declares, in their order.
func (c *Contract) Own() []*Function {
	c.own()
	return c.functions
}

// Scope is the scope of the contract's body.
func (c *Contract) Scope() Scope { return Scope{Unit: c.Unit, Contract: c} }

// Text is the source of the declaration, without that of its bases.
func (c *Contract) Text() string { return c.Unit.Source.Tree.Source(c.Decl) }

// Type is the type of the contract's instances.
func (c *Contract) Type() *Type {
	c.own()
	return &c.typ
}

// Member finds the most derived declaration of name, or returns nil.
func (c *Contract) Member(name string) Symbol {
	bit := filterBit(name)
	for _, base := range c.Lineage().Order {
		if symbol := base.own().find(name, bit); symbol != nil {
			return symbol
		}
	}
	return nil
}

// Variable finds a state variable even if a function of the same name hides it, or returns nil.
func (c *Contract) Variable(name string) *Variable {
	bit := filterBit(name)
	for _, base := range c.Lineage().Order {
		switch symbol := base.own().find(name, bit).(type) {
		case *Variable:
			return symbol
		case *Function:
			if symbol.hides != nil {
				return symbol.hides
			}
		}
	}
	return nil
}

// Constructor returns the contract's own constructor, or nil.
func (c *Contract) Constructor() *Function {
	constructor, _ := c.own().symbols["constructor"].(*Function)
	return constructor
}

// Overloads appends to found the functions called name, most derived first, leaving out those that are overridden.
// With after set it looks only at the bases that follow that contract, as `super` does.
func (c *Contract) Overloads(found []*Function, name string, after *Contract) []*Function {
	order := c.Lineage().Order
	start, bit := len(found), filterBit(name)
	for _, base := range order[slices.Index(order, after)+1:] {
		function, _ := base.own().find(name, bit).(*Function)
		for ; function != nil; function = function.Overload {
			at := slices.IndexFunc(found[start:], function.sameSignature)
			switch {
			case at < 0:
				found = append(found, function)
			case !found[start+at].Implemented():
				found[start+at] = function
			}
		}
	}
	return found
}

// Functions lists the implemented functions that the deployed contract holds, without constructors and modifiers.
func (c *Contract) Functions() []*Function {
	bases := filter.Where(c.Lineage().Order, func(base *Contract) bool { return base.Decl.Kind != solparser.Interface })
	declared := 0
	for _, base := range bases {
		declared += len(base.Decl.Functions)
	}
	functions, seen := make([]*Function, 0, declared), make(map[string]bool, declared)
	for _, base := range bases {
		for _, decl := range base.Decl.Functions {
			if decl.Kind != solparser.Constructor && decl.Kind != solparser.Modifier && !seen[decl.Name] {
				seen[decl.Name] = true
				functions = c.Overloads(functions, decl.Name, nil)
			}
		}
	}
	return slices.DeleteFunc(functions, func(f *Function) bool { return !f.Implemented() })
}

// DeployedInto gives the contract that deployment creates and stores in a state variable, or nil.
func (c *Contract) DeployedInto(name string) (deployed *Contract) {
	variable := c.Variable(name)
	if variable == nil {
		return nil
	}
	created := func(node solparser.Node) bool {
		if creation, ok := node.(*solparser.New); ok {
			deployed = variable.TypeOf(creation.Type).Contract
		}
		return true
	}
	if variable.Decl.Value != nil {
		solparser.Walk(variable.Decl.Value, created)
	}
	if constructor := variable.Contract.Constructor(); constructor != nil {
		solparser.Walk(constructor.Decl, func(node solparser.Node) bool {
			if assign, ok := node.(*solparser.Assign); ok && LastName(assign.Target) == name {
				solparser.Walk(assign.Value, created)
			}
			return true
		})
	}
	return deployed
}

// OnlyAddsTo reports whether the contract, an heir of base, runs each function and modifier of base as base itself does.
func (c *Contract) OnlyAddsTo(base *Contract) bool {
	inherited := base.Lineage().Order
	isInherited := func(part *Contract) bool { return slices.Contains(inherited, part) }
	overrides := func(function *Function) bool {
		return function.Decl.Kind != solparser.Constructor && function.Implemented() &&
			slices.ContainsFunc(base.Overloads(nil, function.Decl.Name, nil), function.sameSignature)
	}
	bringsOverride := func(part *Contract) bool { return !isInherited(part) && slices.ContainsFunc(part.Own(), overrides) }
	order := c.Lineage().Order
	return slices.Equal(filter.Where(order, isInherited), inherited) && !slices.ContainsFunc(order, bringsOverride)
}
