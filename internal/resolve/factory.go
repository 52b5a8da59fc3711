package resolve

import "slices"

// MadeByFactory reports whether another contract of the project, other than a test, creates this one or an heir of it with `new`.
func (c *Contract) MadeByFactory() bool {
	index := c.Unit.Index()
	isMade := func(made *Contract) bool {
		return slices.ContainsFunc(index.Contracts, func(maker *Contract) bool {
			return maker != made && maker.Unit.Lookup(made.Decl.Name) == Symbol(made) && maker.creates(made.Decl.Name)
		})
	}
	return isMade(c) || slices.ContainsFunc(index.Heirs(c), isMade)
}
