package resolve

import (
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// ManyContracts is how many deployable contracts with no heirs, in other files than a contract's own, make its project a whole system.
const ManyContracts = 4

// Index says how the contracts of one project relate, which imports alone do not show: a caller imports an interface
// and not what implements it, and a base does not import its heirs.
type Index struct {
	// Contracts are those with code that are meant to be deployed, or to be built on: no interface, library or test double.
	Contracts []*Contract

	heirs    map[*Contract][]*Contract
	byName   map[string][]*Contract
	matching sync.Map // what Matching has given for each interface
}

// Index gives the index of the unit's project, which it reads when first asked. A loose file that imports nothing
// and has a contract with code is taken to be flattened, and stands alone.
func (u *Unit) Index() *Index {
	home := u.Source.Project()
	if home == nil || home.Loose && len(u.Source.Imports) == 0 && slices.ContainsFunc(u.Contracts, (*Contract).Deployable) {
		return u.program.index(u, func() []*project.Source { return []*project.Source{u.Source} })
	}
	return u.program.index(home, home.Sources)
}

func (p *Program) index(key any, sources func() []*project.Source) *Index {
	build, known := p.indexes.Load(key)
	if !known {
		build, _ = p.indexes.LoadOrStore(key, sync.OnceValue(func() *Index { return p.newIndex(sources()) }))
	}
	return build.(func() *Index)()
}

func (p *Program) newIndex(sources []*project.Source) *Index {
	index := &Index{heirs: map[*Contract][]*Contract{}, byName: map[string][]*Contract{}}
	for _, source := range sources {
		for _, contract := range p.Unit(source).Contracts {
			if !contract.HoldsState() || contract.LooksLikeTest() && !contract.createdInItsFile() {
				continue
			}
			index.Contracts = append(index.Contracts, contract)
			index.byName[contract.Decl.Name] = append(index.byName[contract.Decl.Name], contract)
			for _, base := range contract.Lineage().Order[1:] {
				index.heirs[base] = append(index.heirs[base], contract)
			}
		}
	}
	return index
}

// Heirs lists the project's contracts that are built on base, however indirectly.
func (x *Index) Heirs(base *Contract) []*Contract { return x.heirs[base] }

// Implementers lists the deployable contracts that an address of the declared type is likely to be: the type itself,
// or else its heirs that have none of their own, or else the contract Name for an interface IName.
func (x *Index) Implementers(declared *Contract) []*Contract {
	if declared.Deployable() {
		return []*Contract{declared}
	}
	candidates := x.heirs[declared]
	if len(candidates) == 0 {
		candidates = x.byName[strings.TrimPrefix(declared.Decl.Name, "I")]
	}
	return filter.Where(candidates, func(candidate *Contract) bool {
		return candidate.Deployable() && !slices.ContainsFunc(x.heirs[candidate], (*Contract).Deployable)
	})
}

// HoldsState reports whether the contract is neither an interface nor a library.
func (c *Contract) HoldsState() bool { return c.Decl.HoldsState() }

// Deployable reports whether the contract has code and is not abstract, by its keyword or, as before 0.6, by lacking a body.
func (c *Contract) Deployable() bool {
	return c.Decl.Kind == solparser.PlainContract && !slices.ContainsFunc(c.Own(), func(f *Function) bool { return !f.Implemented() })
}
