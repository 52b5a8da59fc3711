package analysis

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

var facets Cache[struct{}, []*resolve.Contract]

// Facets lists the project's other contracts that can run on this one's storage, as the facets of a diamond do:
// those that use a library, or a free function, from which this one gets a pointer to storage.
func (c *Contract) Facets() []*resolve.Contract {
	return facets.Get(c, struct{}{}, func() []*resolve.Contract {
		accessors := c.storageAccessors()
		if len(accessors) == 0 {
			return nil
		}
		contracts := c.Resolved.Unit.Index().Contracts
		c.Spend(10 * len(contracts) * len(accessors))
		return filter.Where(contracts, func(other *resolve.Contract) bool {
			return other.Deployable() && !slices.Contains(c.Resolved.Lineage().Order, other) && usesAny(other, accessors)
		})
	})
}

// storageAccessors gives, by name, the libraries and free functions that hand this contract a pointer to storage.
func (c *Contract) storageAccessors() map[string]resolve.Symbol {
	c.AnalyseStorage()
	accessors := map[string]resolve.Symbol{}
	for function := range c.Reached() {
		switch {
		case !IsStorageAccessor(function):
		case function.Contract == nil:
			accessors[function.Decl.Name] = function
		case function.Contract.Decl.Kind == solparser.Library:
			accessors[function.Contract.Decl.Name] = function.Contract
		}
	}
	return accessors
}

// IsStorageAccessor matches a function that takes nothing and returns a pointer to storage.
func IsStorageAccessor(function *resolve.Function) bool {
	returns := function.Decl.Returns
	return len(function.Decl.Params) == 0 && len(returns) == 1 && returns[0].Location == solparser.Storage
}

func usesAny(contract *resolve.Contract, symbols map[string]resolve.Symbol) bool {
	for _, base := range contract.Lineage().Order {
		for name, symbol := range symbols {
			if base.Unit.Lookup(name) == symbol && strings.Contains(base.Text(), name) {
				return true
			}
		}
	}
	return false
}
