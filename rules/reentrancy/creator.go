package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// namedByCreator reports whether an address is a constructor's argument, in a contract that anyone can have a factory make.
func namedByCreator(c *analysis.Contract, address *flow.Value) bool {
	slot := address.Bare().Slot
	isArgument := func(v *flow.Value) bool { return v.Origin&flow.FromParam != 0 }
	return slot != nil && slices.ContainsFunc(c.InitialValues(slot), isArgument) && anyoneCreates(c)
}

var (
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
			isFreeChoice := func(argument *flow.Value) bool {
				return argument.Type.IsAddress() && argument.Origin&flow.FromParam != 0 && chosenByUser(factory, argument, event)
			}
			if slices.ContainsFunc(event.Args, isFreeChoice) && !factory.AuthorityAt(trace, event.Given).Privileged() {
				created = append(created, event.Result.Type.Contract)
			}
		}
	}
	return created
}
