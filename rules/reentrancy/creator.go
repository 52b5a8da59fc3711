package reentrancy

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// namedByCreator reports whether an address is an argument of the constructor or an initialiser, in a contract that anyone
// can have a factory make.
func namedByCreator(c *analysis.Contract, address *flow.Value) bool {
	slot := address.Bare().Slot
	return slot != nil && slotsOfCreator.Get(c, slot, func() bool {
		isArgument := func(v *flow.Value) bool { return v.Origin&flow.FromParam != 0 }
		if slices.ContainsFunc(c.InitialValues(slot), isArgument) && anyoneCreates(c) {
			return true
		}
		for write := range c.Writes(slot) {
			// The test of the name spares the search of a whole project for the callers of every setter.
			if isArgument(write.Event.Value) && resolve.StartsLikeInitialiser(write.Trace.Entry.Decl.Name) && anyoneSetsUp(c, write) {
				return true
			}
		}
		return false
	})
}

var (
	slotsOfCreator  analysis.Cache[*flow.Slot, bool]
	openSetUps      analysis.Summary[[]setUp]
	createdByAnyone analysis.Cache[struct{}, bool]
	openCreations   analysis.Summary[[]*resolve.Contract]
)

func anyoneCreates(c *analysis.Contract) bool {
	return createdByAnyone.Get(c, struct{}{}, func() bool {
		return slices.ContainsFunc(c.Resolved.Makers(), func(maker *resolve.Contract) bool {
			return slices.Contains(openCreations.OfContract(c, maker, openCreationsOf), c.Resolved)
		})
	})
}

// openCreationsOf lists the contracts that anyone can make a factory create with an address of their choice.
func openCreationsOf(factory *analysis.Contract) (created []*resolve.Contract) {
	for _, trace := range factory.Changers() {
		for _, event := range trace.Events {
			if event.Kind != flow.Create || trace.MissingGuardBefore(event.Index) {
				continue
			}
			if freeChoices(factory, event, event.Args) != 0 && !factory.AuthorityAt(trace, event.Given).Privileged() {
				created = append(created, event.Result.Type.Contract)
			}
		}
	}
	return created
}

// freeChoices gives a bit for each argument of a factory's creation or call that is an address of its caller's choice.
func freeChoices(factory *analysis.Contract, event *flow.Event, arguments []*flow.Value) (positions uint64) {
	for i, argument := range arguments {
		mayBeAddress := argument.Type.IsAddress() || argument.Type.Kind == resolve.Struct || argument.Type.NamedAsInterface()
		if mayBeAddress && argument.Origin&flow.FromParam != 0 && chosenByUser(factory, argument, event) {
			positions |= 1 << i
		}
	}
	return positions
}

// setUp is a call of an initialiser that anyone can have a factory make, as it does on a clone.
type setUp struct {
	declared *resolve.Contract
	method   string
	chosen   uint64 // a bit for each argument that the factory's caller picks
}

// anyoneSetsUp reports whether an open factory of the project passes its caller's choice to the initialiser that makes a write.
func anyoneSetsUp(c *analysis.Contract, write analysis.Access) bool {
	name, index := write.Trace.Entry.Decl.Name, c.Resolved.Unit.Index()
	lineage := c.Resolved.Lineage().Order
	isOurs := func(contract *resolve.Contract) bool { return slices.Contains(lineage, contract) }
	feedsWrite := func(call setUp) bool {
		return call.method == name && call.chosen&parametersIn(write.Trace, write.Event.Value) != 0 &&
			slices.ContainsFunc(index.Implementers(call.declared), isOurs)
	}
	return slices.ContainsFunc(index.Contracts, func(factory *resolve.Contract) bool {
		source := factory.Text()
		isNamed := func(base *resolve.Contract) bool {
			return base.Deployable() && strings.Contains(source, base.Decl.Name)
		}
		return factory != c.Resolved && factory.Deployable() && strings.Contains(source, "."+name+"(") &&
			slices.ContainsFunc(lineage, isNamed) && slices.ContainsFunc(openSetUps.OfContract(c, factory, openSetUpsOf), feedsWrite)
	})
}

func openSetUpsOf(factory *analysis.Contract) (found []setUp) {
	for _, trace := range factory.Changers() {
		for _, call := range trace.Events {
			if call.Kind != flow.Call || !resolve.StartsLikeInitialiser(call.Method) || trace.MissingGuardBefore(call.Index) {
				continue
			}
			declared, chosen := call.Target.Type.Contract, freeChoices(factory, call, call.Arguments)
			if declared != nil && chosen != 0 && !factory.AuthorityAt(trace, call.Given).Privileged() {
				found = append(found, setUp{declared, call.Method, chosen})
			}
		}
	}
	return found
}
