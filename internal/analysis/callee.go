package analysis

import (
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

const (
	// mostCallees is how many implementers a call may have and still be bound to them.
	mostCallees = 4
	// deepestSummary is how many contracts deep a summary follows calls.
	deepestSummary = 3
)

// Callee is a function that an external call can run.
type Callee struct {
	Contract *resolve.Contract
	Function *resolve.Function
}

var callees Cache[*flow.Event, []Callee]

// Callees binds a call to code, on evidence: the target's type is a contract with that code, or contracts of the project
// implement its interface, by inheriting it or by having all its methods. There are none for an address that a user
// chose freely, or for a standard token interface.
func (c *Contract) Callees(call *flow.Event) []Callee {
	return callees.Get(c, call, func() (bound []Callee) {
		declared := call.Target.Type.Contract
		if declared == nil || call.Method == "" || call.Target.IsThis() || isStandardInterface(declared) {
			return nil
		}
		if c.ControlOf(call.Target)&(ByCaller|ByStoredUser) != 0 && !c.Vetted(call.Target, call.Given) {
			return nil
		}
		implementers := []*resolve.Contract{declared}
		if !declared.Deployable() {
			implementers = c.Resolved.Unit.Index().Implementers(declared)
		}
		if len(implementers) == 0 {
			implementers = c.matchingContract(declared)
		}
		if len(implementers) > mostCallees {
			return nil
		}
		for _, contract := range implementers {
			for _, function := range contract.Overloads(nil, call.Method, nil) {
				if function.Implemented() && function.Exposed() && len(function.Decl.Params) == len(call.Arguments) {
					bound = append(bound, Callee{contract, function})
					break
				}
			}
		}
		return bound
	})
}

// matchingContract finds the one other contract of the project that has every method of an interface which nothing inherits.
func (c *Contract) matchingContract(declared *resolve.Contract) []*resolve.Contract {
	found := filter.Where(c.Resolved.Unit.Index().Matching(declared), func(other *resolve.Contract) bool { return other != c.Resolved })
	if len(found) != 1 {
		return nil
	}
	return found
}

// isStandardInterface matches types such as IERC20 and ERC721, which stand for any token and not for the project's own.
func isStandardInterface(declared *resolve.Contract) bool {
	name := strings.TrimPrefix(declared.Decl.Name, "I")
	for _, prefix := range [...]string{"ERC", "BEP", "EIP", "TRC"} {
		if number, found := strings.CutPrefix(name, prefix); found && number != "" && number[0] >= '0' && number[0] <= '9' {
			return true
		}
	}
	return false
}

// Summary is one question about the functions of other contracts. Each answer is worked out once for the whole program.
// Declare it as a package variable. V must be plain data: nothing of a trace outlives its analysis.
type Summary[V any] struct {
	_ byte // gives each Summary an address of its own
}

type summaryKey struct {
	summary any
	callee  Callee
	depth   int
}

type summaryEntry[V any] struct {
	once   sync.Once
	answer V
	steps  int
}

// Of gives an answer for each of the call's Callees, so none means that the callee is unknown. compute must be the same
// function on every call. It gets the callee's own analysis and trace, and may ask about the calls in that trace.
func (s *Summary[V]) Of(c *Contract, call *flow.Event, compute func(*Contract, *flow.Trace) V) (answers []V) {
	if !c.CanAsk() {
		return nil
	}
	for _, callee := range c.Callees(call) {
		answers = append(answers, s.OfCallee(c, callee, compute))
	}
	return answers
}

// CanAsk is false for a contract that is itself so many calls deep that no summary follows its calls.
func (c *Contract) CanAsk() bool { return c.depth < deepestSummary }

var chargedSummaries Cache[summaryKey, bool]

// OfCallee is Of for a function that was found in some other way.
func (s *Summary[V]) OfCallee(c *Contract, callee Callee, compute func(*Contract, *flow.Trace) V) V {
	return s.answer(c, callee, func(other *Contract) V { return compute(other, other.Trace(callee.Function)) })
}

// OfContract is Of for a question about a whole contract.
func (s *Summary[V]) OfContract(c *Contract, contract *resolve.Contract, compute func(*Contract) V) V {
	return s.answer(c, Callee{Contract: contract}, compute)
}

func (s *Summary[V]) answer(c *Contract, callee Callee, compute func(*Contract) V) V {
	// With the depth in the key no summary can wait for itself, and none depends on which caller asked first.
	key := summaryKey{s, callee, c.depth + 1}
	stored, _ := c.Resolved.Unit.Program().Summaries.LoadOrStore(key, &summaryEntry[V]{})
	entry := stored.(*summaryEntry[V])
	entry.once.Do(func() {
		entry.steps = ask(callee.Contract, key.depth, func(other *Contract) { entry.answer = compute(other) })
	})
	chargedSummaries.Get(c, key, func() bool {
		c.Spend(entry.steps / sharedCost)
		return true
	})
	return entry.answer
}

// sharedCost discounts a summary's cost to each caller, since all callers share one computation.
const sharedCost = 16
