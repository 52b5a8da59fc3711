package delegatecall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// setter is one way to change the stored target of a delegatecall.
type setter struct {
	facts    segment.Facts
	place    segment.Place // in the entry point that makes the write
	entry    string
	variable string      // empty for a slot that is known only by its number
	write    *flow.Event // nil in another facet
}

// open reports whether an outsider can get there, and chooses what is stored.
func (s setter) open() bool {
	return s.facts.Has(segment.OpenToUsers) && s.facts.Has(segment.UserChosen)
}

// unhindered reports whether an outsider can use the setter again and again, past no check that might be a guard.
func (s setter) unhindered() bool {
	return s.open() && s.facts.Has(supplied.NoSignOfGuard) && !s.facts.Has(segment.RunsOnce)
}

// weakestSetters gives each different way in which an outsider can change a stored target, or else one guarded way.
// A guarded setter says nothing against an open one beside it, so the two never share a sequence.
func (s *slicer) weakestSetters(target *flow.Value) (weakest []setter) {
	var guarded []setter
	for _, slot := range s.slotsBehind(target) {
		for _, set := range s.settersOf(slot) {
			switch {
			case !set.open():
				guarded = append(guarded, set)
			case !slices.ContainsFunc(weakest, func(known setter) bool { return known.facts == set.facts }):
				weakest = append(weakest, set)
			}
		}
	}
	if weakest == nil {
		return guarded[:min(len(guarded), 1)]
	}
	return weakest
}

// slotsBehind lists the slots that target is read from, or that hold the contract which is asked for it.
func (s *slicer) slotsBehind(target *flow.Value) (slots []*flow.Slot) {
	s.Contract.NewWalk().From(target, func(v *flow.Value) bool {
		if v.Op == flow.Load && !slices.Contains(slots, v.Slot) {
			slots = append(slots, v.Slot)
		}
		return v.Op != flow.Load && v.Origin&(flow.FromState|flow.FromResult) != 0
	})
	return slots
}

func (s *slicer) settersOf(slot *flow.Slot) (setters []setter) {
	for write := range s.Contract.Writes(slot) {
		if !write.Event.Value.Is(0) {
			set := describe(s.Contract, write)
			set.write = write.Event
			setters = append(setters, set)
		}
	}
	if slot.Variable().Declared != nil || !s.Trace.Entry.IsFallback() {
		return setters
	}
	for _, facet := range s.Contract.Facets() {
		for _, set := range facetSetters.OfContract(s.Contract, facet, settersByAddress)[slot.Address()] {
			set.facts.Add(inOtherFacet)
			setters = append(setters, set)
		}
	}
	return setters
}

var facetSetters analysis.Summary[map[flow.Address][]setter]

// settersByAddress describes the writes of a facet to storage that it does not declare itself.
func settersByAddress(facet *analysis.Contract) map[flow.Address][]setter {
	setters := map[flow.Address][]setter{}
	for _, trace := range facet.Changers() {
		for _, event := range trace.Events {
			if event.Kind == flow.Write && !event.Reverts && !event.Value.Is(0) && event.Target.Slot.Variable().Declared == nil {
				address := event.Target.Slot.Address()
				setters[address] = append(setters[address], describe(facet, analysis.Access{Trace: trace, Event: event}))
			}
		}
	}
	return setters
}

func describe(contract *analysis.Contract, write analysis.Access) setter {
	pass := supplied.NewPass(&segment.Pass{Contract: contract, Trace: write.Trace})
	facts := pass.Access(write.Event).With(pass.Control(write.Event.Value))
	if facts.Has(segment.OpenToUsers) && contract.RunsOnce(write.Trace) {
		facts.Add(segment.RunsOnce)
		facts.AddIf(contract.StorageOf(write.Event.Target.Slot).SetAtDeployment, runAtDeployment)
		facts.AddIf(contract.Resolved.MadeByFactory(), madeByFactory)
	}
	if facts.Has(segment.OpenToUsers) && facts.Has(segment.UserChosen) {
		facts = facts.With(pass.SignsOfGuard(write.Event, facts, pass.Find(write.Event, write.Event.Value)))
	}
	return setter{
		facts: facts, place: segment.PlaceOf(segment.InEntry(write.Event.Where)),
		entry: write.Trace.Entry.Decl.Name, variable: write.Event.Target.Slot.String(),
	}
}
