package resolve

import "slices"

// MadeByFactory reports whether another contract of the project, other than a test, creates this one with `new`.
func (c *Contract) MadeByFactory() bool {
	return slices.ContainsFunc(c.Unit.Index().Contracts, func(maker *Contract) bool {
		return maker != c && maker.Unit.Lookup(c.Decl.Name) == Symbol(c) && maker.creates(c.Decl.Name)
	})
}
