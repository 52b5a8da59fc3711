// Package analysis draws conclusions from all the traces of a contract: who can get past a check, which slots outsiders
// can set, and which are locks. Everything is worked out when it is first asked for. It states facts and judges nothing.
package analysis

import (
	"sync/atomic"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Contract adds conclusions to the traces of one deployed contract. It is not safe for concurrent use.
type Contract struct {
	*flow.Contract

	storage map[*flow.Slot]*Storage
	grades  []gradedAssumptions // by the ID of the newest assumption
	caches  []any               // the table of each Cache, by its number

	depth int // how many calls between contracts lead here from the one being sliced

	keepsAccounts                  bool
	storageAnalysed, readsGathered bool
	round                          int32 // of the search for slots that anyone can set
}

// Run calls use with the contract's analysis, which is valid only during that call. The error is a *flow.LimitError.
func Run(resolved *resolve.Contract, version resolve.Version, budget *flow.Budget, use func(*Contract)) error {
	c, err := open(resolved, version, budget)
	if err != nil {
		return err
	}
	defer c.Close()
	return c.Attempt(func() { use(c) })
}

func open(resolved *resolve.Contract, version resolve.Version, budget *flow.Budget) (*Contract, error) {
	traced, err := flow.Open(resolved, version, budget)
	if err != nil {
		return nil, err
	}
	return &Contract{Contract: traced, storage: map[*flow.Slot]*Storage{}}, nil
}

// Cache remembers one kind of answer for as long as a contract's analysis lasts. Declare it as a package variable.
type Cache[K comparable, V any] struct {
	number atomic.Int32 // 0 until it is first used
}

// cachesUsed counts the caches that have a number.
var cachesUsed atomic.Int32

// Get gives the answer for key, and calls compute only the first time.
func (cache *Cache[K, V]) Get(c *Contract, key K, compute func() V) V {
	table := cache.tableIn(c)
	answer, known := table[key]
	if !known {
		answer = compute()
		table[key] = answer
	}
	return answer
}

func (cache *Cache[K, V]) tableIn(c *Contract) map[K]V {
	if cache.number.Load() == 0 {
		cache.number.CompareAndSwap(0, cachesUsed.Add(1))
	}
	number := int(cache.number.Load())
	if number >= len(c.caches) {
		c.caches = append(c.caches, make([]any, int(cachesUsed.Load())+1-len(c.caches))...)
	}
	table, _ := c.caches[number].(map[K]V)
	if table == nil {
		table = map[K]V{}
		c.caches[number] = table
	}
	return table
}
