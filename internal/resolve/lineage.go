package resolve

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/stip-ci/stip-ci/solparser"
)

// MaxBases limits the contracts that one contract inherits from. Large protocols reach about 50.
const MaxBases = 1000

var (
	errCyclic   = errors.New("its inheritance is cyclic")
	errTooLarge = fmt.Errorf("it inherits from more than %d contracts", MaxBases)
)

// Lineage is a contract's inheritance.
type Lineage struct {
	Order   []*Contract // the contract itself, then its bases from the most derived on
	Missing []string    // bases whose source was not found
	Err     error       // when set, Order holds the contract alone
}

// Lineage gives the C3 order, in which Solidity takes the last base listed as the most derived.
func (c *Contract) Lineage() *Lineage {
	if known := c.lineage.Load(); known != nil {
		return known
	}
	return c.linearise(map[*Contract]bool{})
}

// linearise takes no lock: racing goroutines reach the same result, and a lock could deadlock on a cycle.
func (c *Contract) linearise(visiting map[*Contract]bool) *Lineage {
	if known := c.lineage.Load(); known != nil {
		return known
	}
	if visiting[c] {
		return &Lineage{Err: errCyclic}
	}
	visiting[c] = true
	lineage := &Lineage{Order: []*Contract{c}}
	var chains [][]*Contract
	var direct []*Contract
	for _, invocation := range slices.Backward(c.Decl.Bases) {
		base := c.base(invocation.Name)
		if base == nil {
			lineage.Missing = append(lineage.Missing, LastName(invocation.Name))
			continue
		}
		inherited := base.linearise(visiting)
		lineage.Err = inherited.Err
		if lineage.Err != nil {
			break
		}
		lineage.Missing = append(lineage.Missing, inherited.Missing...)
		chains, direct = append(chains, inherited.Order), append(direct, base)
	}
	slices.Sort(lineage.Missing)
	lineage.Missing = slices.Compact(lineage.Missing)
	if lineage.Err == nil {
		lineage.Order = append(lineage.Order, merge(chains, direct)...)
	}
	if len(lineage.Order) > MaxBases {
		lineage.Order, lineage.Err = []*Contract{c}, errTooLarge
	}
	c.lineage.Store(lineage)
	return lineage
}

// base prefers the nearest earlier contract of a repeated name.
func (c *Contract) base(name solparser.Expr) *Contract {
	found, _ := Scope{Unit: c.Unit}.Path(name).(*Contract)
	if found == nil || found.Unit != c.Unit {
		return found
	}
	earlier := sort.Search(len(found.namesakes), func(i int) bool { return found.namesakes[i].Decl.Start >= c.Decl.Start })
	return found.namesakes[max(earlier-1, 0)]
}

// merge is C3's merge. Where no order exists, which the compiler would refuse, it takes the first head.
func merge(chains [][]*Contract, direct []*Contract) []*Contract {
	if len(chains) == 1 {
		return chains[0]
	}
	chains = append(chains, direct)
	inTails := map[*Contract]int{}
	for _, chain := range chains {
		for i := 1; i < len(chain); i++ {
			inTails[chain[i]]++
		}
	}
	var order []*Contract
	taken := map[*Contract]bool{}
	for len(order) <= MaxBases {
		chains = slices.DeleteFunc(chains, func(chain []*Contract) bool { return len(chain) == 0 })
		if len(chains) == 0 {
			break
		}
		free := slices.IndexFunc(chains, func(chain []*Contract) bool { return inTails[chain[0]] == 0 })
		next := chains[max(free, 0)][0]
		order, taken[next] = append(order, next), true
		for i := range chains {
			for len(chains[i]) > 0 && taken[chains[i][0]] {
				chains[i] = chains[i][1:]
				if len(chains[i]) > 0 {
					inTails[chains[i][0]]--
				}
			}
		}
	}
	return order
}
