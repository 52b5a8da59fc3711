// Package analysis draws conclusions from all the traces of a contract: who can get past a check, which slots outsiders
// can set, and which are locks. Everything is worked out when it is first asked for. It states facts and judges nothing.
package analysis

import (
	"sync"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Contract adds conclusions to the traces of one deployed contract. It is not safe for concurrent use.
type Contract struct {
	*flow.Contract

	*conclusions

	depth int // how many calls between contracts lead here from the one being sliced

	keepsAccounts                    bool
	storageAnalysed                  bool
	readsGathered, viewReadsGathered bool
	round                            int32 // of the search for slots that anyone can set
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
	return &Contract{Contract: traced, conclusions: spareConclusions.Get().(*conclusions)}, nil
}

// Close gives the memory of the analysis to later ones. Nothing of it may be used afterwards.
func (c *Contract) Close() {
	if !c.Crowded() { // emptying its tables would slow every later contract
		c.release()
	}
	c.Contract.Close()
}

// conclusions are the tables of one analysis. Later ones use them again, which costs less than growing their own.
type conclusions struct {
	storage map[*flow.Slot]*Storage
	grades  []gradedAssumptions // by the ID of the newest assumption
	caches  []anyTable          // the table of each Cache, by its number
}

var spareConclusions = sync.Pool{New: func() any { return &conclusions{storage: map[*flow.Slot]*Storage{}} }}

func (c *conclusions) release() {
	clear(c.storage)
	c.grades = c.grades[:0]
	for _, answers := range c.caches {
		if answers != nil {
			answers.forget()
		}
	}
	spareConclusions.Put(c)
}
