package segment

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// ruleSlices lists each rule's way of cutting a trace.
var ruleSlices = [...]struct {
	rule string
	cut  func(*slicer)
	// contractWide is set where a derived contract can cause the flaw in code that it merely inherits.
	contractWide bool
}{
	{Reentrancy, (*slicer).reentrancy, true},
	{Delegatecall, (*slicer).delegatecall, true},
	{IntegerOverflow, (*slicer).overflow, false},
	{TimestampDependence, (*slicer).timestamp, false},
	{WeakRandomness, (*slicer).randomness, false},
	{DeploymentAddress, (*slicer).deployment, false},
}

// File gives the sequences of every rule for the contracts that source declares.
// After an error, which names a contract over a limit, those of the other contracts are still returned.
func File(program *resolve.Program, source *project.Source) ([]Sequence, error) {
	return Select(program, source, "", nil)
}

// Select is File for one rule and for the entry points that keep accepts. An empty rule or a nil keep means all.
func Select(program *resolve.Program, source *project.Source, rule string, keep func(entry *solparser.Function) bool) ([]Sequence, error) {
	covered := map[*resolve.Function]bool{}
	return eachContract(source, heirsFirst(program.Unit(source)), func(contract *resolve.Contract, inherited bool) func(*slicer) {
		// A base is judged as part of what is built on it, but for functions that its heirs all replace.
		replaced := func(function *resolve.Function) bool {
			return function.Exposed() && function.Implemented() && !function.ReadOnly() && !covered[function]
		}
		if inherited && (contract.Decl.Kind != solparser.PlainContract || !slices.ContainsFunc(contract.Own(), replaced)) {
			return nil
		}
		return func(s *slicer) {
			eachEntry(s.contract, func(entry *resolve.Function) {
				if (keep == nil || keep(entry.Decl)) && (!inherited || replaced(entry)) {
					s.sliceEntry(entry, rule)
				}
				covered[entry] = true
			})
			maps.Copy(covered, s.contract.Reached())
		}
	})
}

func (s *slicer) sliceEntry(entry *resolve.Function, rule string) {
	s.trace = s.contract.Trace(entry)
	own := s.trace.Enters(s.contract.Resolved.Unit.Source)
	for _, slice := range ruleSlices {
		if (rule == "" || rule == slice.rule) && (own || slice.contractWide) {
			s.out.rule = slice.rule
			slice.cut(s)
		}
	}
}

// eachContract analyses, on one budget, the contracts for which plan returns work.
// inherited says whether one that came earlier is built on the contract.
func eachContract(source *project.Source, contracts []*resolve.Contract, plan func(contract *resolve.Contract, inherited bool) func(*slicer)) ([]Sequence, error) {
	out, version, budget := newCollector(), resolve.VersionOf(source), &flow.Budget{}
	inherited := map[*resolve.Contract]bool{}
	var errs []error
	for _, resolved := range contracts {
		if resolved.Decl.Kind == solparser.Interface || budget.Spent() {
			continue
		}
		if work := plan(resolved, inherited[resolved]); work != nil {
			errs = append(errs, flow.Analyse(resolved, version, budget, func(contract *flow.Contract) { work(&slicer{contract: contract, out: out}) }))
		}
		if !inherited[resolved] {
			for _, base := range resolved.Lineage().Order[1:] {
				inherited[base] = true
			}
		}
	}
	// In the order of the source, whatever the order of analysis.
	slices.SortStableFunc(out.sequences, func(a, b Sequence) int { return cmp.Compare(a.Entry.Place.Start, b.Entry.Place.Start) })
	return out.sequences, errors.Join(errs...)
}

// heirsFirst lists a file's contracts so that each comes before its bases, which the compiler wants declared earlier.
func heirsFirst(unit *resolve.Unit) []*resolve.Contract {
	contracts := slices.Clone(unit.Contracts)
	slices.Reverse(contracts)
	return contracts
}

// eachEntry visits the exposed functions, the constructors, and the internal functions that are there for heirs to call.
func eachEntry(contract *flow.Contract, visit func(*resolve.Function)) {
	deployed := contract.Resolved
	for _, function := range contract.Exposed() {
		if function.Unit == deployed.Unit && function.Decl.Mutability != solparser.Pure || !function.ReadOnly() {
			visit(function)
		}
	}
	for _, constructor := range contract.Constructors() {
		visit(constructor)
	}
	// Beside the contracts that use it, as in a flattened file, what a library does not run is dead code.
	if deployed.Decl.Kind == solparser.Library && slices.ContainsFunc(deployed.Unit.Contracts, holdsState) {
		return
	}
	// Callers usually come first, and reach the functions after them.
	for _, function := range deployed.Own() {
		if function.Decl.Visibility == solparser.Internal && function.Decl.Kind == solparser.PlainFunction &&
			function.Implemented() && !function.ReadOnly() && !contract.Reached()[function] {
			visit(function)
		}
	}
}

func holdsState(contract *resolve.Contract) bool {
	return contract.Decl.Kind == solparser.PlainContract || contract.Decl.Kind == solparser.AbstractContract
}

// collector gathers a file's sequences, each once.
type collector struct {
	rule      string
	sequences []Sequence
	bySink    map[sinkKey][]int
	callsBack map[*resolve.Function]bool
}

func newCollector() *collector {
	return &collector{bySink: map[sinkKey][]int{}, callsBack: map[*resolve.Function]bool{}}
}

type sinkKey struct {
	rule        string
	site, entry Place
}

// finish ends a sequence. One with no place in the user's own code is dropped.
// tell words its evidence, and is called only for a sequence that is kept.
func (s *slicer) finish(site flow.Where, tell func(*story)) *Sequence {
	if site = inOwnCode(site); site.Frame == nil {
		return nil
	}
	out, entry := s.out, functionOf(s.trace.Entry)
	key := sinkKey{out.rule, placeOf(site), entry.Place}
	for _, earlier := range out.bySink[key] {
		if slices.EqualFunc(out.sequences[earlier].Tokens, s.tokens, func(a, b Token) bool { return a.Word == b.Word && a.Facts == b.Facts }) {
			return nil
		}
	}
	out.bySink[key] = append(out.bySink[key], len(out.sequences))
	told := s.story()
	tell(told)
	out.sequences = append(out.sequences, Sequence{
		Rule: out.rule, Tokens: slices.Clone(s.tokens), Sink: s.sink,
		Site: key.site, Function: functionOf(site.Frame.Function), Entry: entry, explain: told.evidence,
	})
	return &out.sequences[len(out.sequences)-1]
}
