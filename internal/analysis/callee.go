package analysis

import (
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

const (
	// MostCallees is how many implementers a call may have and still be bound to them.
	MostCallees = 4
	// DeepestSummary is how many contracts deep a summary follows calls.
	DeepestSummary = 3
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
	declared := call.Target.Type.Contract
	if declared == nil || call.Method == "" || call.Target.IsThis() || isStandardInterface(declared) {
		return nil
	}
	return callees.Get(c, call, func() []Callee {
		isChosenFreely := func() bool { return c.ControlOf(call.Target)&ByUser != 0 && !c.Vetted(call.Target, call.Given) }
		// Who chooses a stored address takes an analysis of the whole contract, so that is asked last.
		isStored := call.Target.Origin&(flow.FromState|flow.FromResult) != 0
		if !isStored && isChosenFreely() {
			return nil
		}
		bound := c.implementations(declared, call)
		if isStored && len(bound) > 0 && isChosenFreely() {
			return nil
		}
		return bound
	})
}

// implementations lists the functions of the project that a call to an address of the declared type can run.
func (c *Contract) implementations(declared *resolve.Contract, call *flow.Event) (bound []Callee) {
	for _, contract := range c.implementers(declared) {
		for _, function := range contract.Overloads(nil, call.Method, nil) {
			if function.Implemented() && function.Exposed() && len(function.Decl.Params) == len(call.Arguments) {
				bound = append(bound, Callee{contract, function})
				break
			}
		}
	}
	return bound
}

var implementers Cache[*resolve.Contract, []*resolve.Contract]

// implementers gives none where there are too many to tell which is meant.
func (c *Contract) implementers(declared *resolve.Contract) []*resolve.Contract {
	return implementers.Get(c, declared, func() []*resolve.Contract {
		if declared.Deployable() {
			return []*resolve.Contract{declared}
		}
		found := c.Resolved.Unit.Index().Implementers(declared)
		switch {
		case len(found) == 0:
			return c.matchingContract(declared)
		case len(found) > MostCallees:
			return nil
		}
		return found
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
	charged Cache[Callee, *summaryEntry[V]] // the answers that a contract has paid for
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
// function on every call. It gets the callee's own analysis and trace, and may ask about the calls in that trace,
// or in that of a function named ...Callback. A diff relies on it asking about no others.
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
func (c *Contract) CanAsk() bool { return c.depth < DeepestSummary }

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
	return s.charged.Get(c, callee, func() *summaryEntry[V] {
		stored, _ := c.Resolved.Unit.Program().Summaries.LoadOrStore(summaryKey{s, callee, c.depth + 1}, &summaryEntry[V]{})
		entry := stored.(*summaryEntry[V])
		entry.once.Do(func() {
			entry.steps = ask(callee.Contract, c.depth+1, func(other *Contract) { entry.answer = compute(other) })
		})
		c.Spend(entry.steps / sharedCost)
		return entry
	}).answer
}

// sharedCost discounts a summary's cost to each caller, since all callers share one computation.
const sharedCost = 16
