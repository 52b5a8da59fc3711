package solparser

import "slices"

// HoldsState reports whether the contract is neither an interface nor a library.
func (c *Contract) HoldsState() bool { return c.Kind == PlainContract || c.Kind == AbstractContract }

// DeclaresStorage reports whether the contract itself declares a variable that is neither constant nor immutable.
func (c *Contract) DeclaresStorage() bool {
	return slices.ContainsFunc(c.Variables, func(v *Variable) bool { return !v.Constant && !v.Immutable })
}
