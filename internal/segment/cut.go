package segment

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Options say which sequences of a file are wanted.
type Options struct {
	Rules []*Rule
	// Entry, if set, accepts the entry points to slice.
	Entry func(*solparser.Function) bool
	// Keep, if set, accepts the sequences to explain and return. It must not hold on to one.
	Keep func(*Sequence) bool
	// Budget, if set, counts the work.
	Budget *flow.Budget
}

// Cut gives the sequences of the contracts that source declares, in the order of their entry points.
// After an error, which names a contract over a limit, those of the other contracts are still returned.
func Cut(program *resolve.Program, source *project.Source, options Options) ([]Sequence, error) {
	c := cutter{options: options, out: newCollector(options.Keep), covered: map[*resolve.Function]bool{}}
	c.entryRules = make([]*Rule, 0, len(options.Rules))
	for _, rule := range options.Rules {
		switch {
		case !rule.mayApply(program, source):
		case rule.EveryFunction:
			c.functionRules = append(c.functionRules, rule)
		default:
			c.entryRules = append(c.entryRules, rule)
		}
	}
	version, budget := resolve.VersionOf(source), cmp.Or(options.Budget, &flow.Budget{})
	inherited := map[*resolve.Contract]bool{}
	var errs []error
	for _, contract := range heirsFirst(program.Unit(source)) {
		if contract.Decl.Kind == solparser.Interface || budget.Spent() {
			continue
		}
		if hasEntries := c.hasEntries(contract, inherited[contract]); hasEntries || len(c.functionRules) > 0 {
			errs = append(errs, analysis.Run(contract, version, budget, func(analysed *analysis.Contract) {
				pass := &Pass{Contract: analysed, out: c.out}
				if hasEntries {
					c.sliceEntries(pass, inherited[contract])
				}
				c.sliceFunctions(pass)
			}))
		}
		// A mock says nothing of how its base is deployed, and a base that a factory creates is deployed as it is.
		if !inherited[contract] && len(contract.Decl.Bases) > 0 && !contract.LooksLikeTest() {
			for _, base := range contract.Lineage().Order[1:] {
				inherited[base] = base.Unit == contract.Unit && !base.MadeByNeighbour()
			}
		}
	}
	slices.SortStableFunc(c.out.sequences, func(a, b Sequence) int { return cmp.Compare(a.Entry.Place.Start, b.Entry.Place.Start) })
	return c.out.sequences, errors.Join(errs...)
}

// cutter takes the rules through the contracts of one file.
type cutter struct {
	options                   Options
	entryRules, functionRules []*Rule
	out                       *collector
	// covered holds the functions that were sliced as part of an earlier contract.
	covered map[*resolve.Function]bool
}

// hasEntries is false for a base that is judged wholly as part of what is built on it.
func (c *cutter) hasEntries(contract *resolve.Contract, inherited bool) bool {
	if len(c.entryRules) == 0 {
		return false
	}
	return !inherited || contract.Decl.Kind == solparser.PlainContract && slices.ContainsFunc(contract.Own(), c.replacedByHeirs)
}

func (c *cutter) replacedByHeirs(function *resolve.Function) bool {
	return function.Exposed() && function.Implemented() && !function.ReadOnly() && !c.covered[function]
}

func (c *cutter) wanted(entry *resolve.Function) bool {
	return c.options.Entry == nil || c.options.Entry(entry.Decl)
}

func (c *cutter) sliceEntries(pass *Pass, inherited bool) {
	contract := pass.Contract
	onlyForTests := contract.Resolved.OnlyForTests()
	eachEntry(contract, func(entry *resolve.Function) {
		// What a mock inherits from another file is judged there, or is not the user's.
		judgedElsewhere := onlyForTests && entry.Unit != contract.Resolved.Unit
		if c.wanted(entry) && !judgedElsewhere && (!inherited || c.replacedByHeirs(entry)) {
			pass.Trace = contract.Trace(entry)
			runsOwnCode := pass.Trace.Enters(contract.Resolved.Unit.Source)
			for _, rule := range c.entryRules {
				if runsOwnCode || rule.ContractWide {
					pass.rule = rule
					rule.Slice(pass)
				}
			}
		}
		c.covered[entry] = true
	})
	if len(contract.Resolved.Unit.Contracts) > 1 {
		maps.Copy(c.covered, contract.Reached())
	}
}

func (c *cutter) sliceFunctions(pass *Pass) {
	for _, rule := range c.functionRules {
		views := rule.mayApplyToViews(pass.Contract.Resolved.Unit.Source, pass.Contract.Version)
		eachFunction(pass.Contract.Resolved, func(function *resolve.Function) {
			if c.wanted(function) && (views || !function.ReadOnly()) {
				pass.Trace, pass.rule = pass.Contract.Trace(function), rule
				rule.Slice(pass)
			}
		})
	}
}
