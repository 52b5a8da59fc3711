package analysis

import (
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// What a program keeps of its idle analyses: about 50 MB.
const (
	mostIdle       = 32
	mostIdleValues = 200_000
)

// questionSteps is what a question about an ordinary contract is taken to cost. The real cost depends on who asked first.
const questionSteps = 50_000

// idleAnalyses holds the analyses of the contracts that summaries last asked about, since most are asked several questions.
// An answer must therefore not depend on which of a contract's functions have been traced before.
type idleAnalyses struct {
	mu        sync.Mutex
	contracts []*Contract // the latest last
}

type idleKey struct{}

func idleOf(program *resolve.Program) *idleAnalyses {
	idle, known := program.Summaries.Load(idleKey{})
	if !known {
		idle, _ = program.Summaries.LoadOrStore(idleKey{}, &idleAnalyses{})
	}
	return idle.(*idleAnalyses)
}

// ask puts a question to a contract's analysis at some depth, and gives the steps to charge, which are the same on every run.
// A contract over a limit gives no answer: it is reported when its own file is scanned.
func ask(resolved *resolve.Contract, depth int, question func(*Contract)) (steps int) {
	idle := idleOf(resolved.Unit.Program())
	answers := func(c *Contract) bool {
		if c.Attempt(func() { question(c) }) != nil || c.Crowded() {
			c.Close()
			return false
		}
		idle.put(c)
		return true
	}
	// Earlier questions count towards the limits, so an analysis that meets one is begun again.
	if used := idle.take(resolved, depth); used != nil && answers(used) {
		return questionSteps
	}
	budget := &flow.Budget{Depth: depth}
	if fresh, err := open(resolved, resolve.VersionOf(resolved.Unit.Source), budget); err == nil {
		fresh.depth = depth
		if answers(fresh) {
			return questionSteps
		}
	}
	return budget.Steps()
}

// take gives an analysis for the caller alone to use, or nil. Waiting for one that is in use could deadlock.
func (idle *idleAnalyses) take(resolved *resolve.Contract, depth int) *Contract {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	at := slices.IndexFunc(idle.contracts, func(c *Contract) bool { return c.Resolved == resolved && c.depth == depth })
	if at < 0 {
		return nil
	}
	taken := idle.contracts[at]
	idle.contracts = slices.Delete(idle.contracts, at, at+1)
	return taken
}

// put keeps an analysis, and closes the oldest to make room.
func (idle *idleAnalyses) put(c *Contract) {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	idle.contracts = append(idle.contracts, c)
	values := 0
	for _, kept := range idle.contracts {
		values += kept.Size()
	}
	for len(idle.contracts) > mostIdle || values > mostIdleValues {
		values -= idle.contracts[0].Size()
		idle.contracts[0].Close()
		idle.contracts = slices.Delete(idle.contracts, 0, 1)
	}
}
