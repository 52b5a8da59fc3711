package resolve

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// MadeByFactory reports whether another contract of the project, other than a test, creates this one or an heir of it with `new`.
func (c *Contract) MadeByFactory() bool {
	isMade := func(made *Contract) bool { return len(made.Makers()) > 0 }
	return isMade(c) || slices.ContainsFunc(c.Unit.Index().Heirs(c), isMade)
}

// Makers lists the project's other contracts that create this very one with `new`.
func (c *Contract) Makers() (makers []*Contract) {
	for _, maker := range c.Unit.Index().Contracts {
		if maker != c && maker.creates(c.Decl.Name) && maker.Unit.Lookup(c.Decl.Name) == Symbol(c) {
			makers = append(makers, maker)
		}
	}
	return makers
}

// MadeByNeighbour reports whether a contract of the same file deploys this one, and so is likely its admin.
func (c *Contract) MadeByNeighbour() bool {
	return slices.ContainsFunc(c.Unit.Contracts, func(maker *Contract) bool { return maker.creates(c.Decl.Name) })
}

// creates reports whether the contract's own code has `new` before the name.
func (c *Contract) creates(name string) bool {
	c.createdOnce.Do(func() {
		note := func(node solparser.Node) bool {
			if creation, ok := node.(*solparser.New); ok {
				c.created = append(c.created, LastName(creation.Type))
			}
			return true
		}
		for _, function := range c.Decl.Functions {
			if strings.Contains(c.Unit.Source.Tree.Source(function), "new") {
				solparser.Walk(function, note)
			}
		}
		for _, variable := range c.Decl.Variables {
			if variable.Value != nil {
				solparser.Walk(variable.Value, note)
			}
		}
	})
	return slices.Contains(c.created, name)
}
