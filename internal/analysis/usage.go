package analysis

import (
	"iter"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Usage is what a contract's entry points do with a slot.
type Usage struct {
	// Changers and Views are the uses of what functions of either kind read from it.
	Changers, Views flow.Use
}

// UsageOf reads every exposed function, views too.
func (c *Contract) UsageOf(slot *flow.Slot) Usage {
	storage := c.storageOf(slot)
	if !storage.viewUsesKnown {
		c.gatherReads()
		c.gatherViewReads()
		reads := c.overlapping(&storage.viewReads, &c.storageOf(slot.Variable()).viewReads, slot)
		storage.usage.Views, storage.viewUsesKnown = usesOf(slices.Values(reads)), true
	}
	return Usage{c.UsesByChangers(slot), storage.usage.Views}
}

// UsesByChangers is the Changers of UsageOf, for which no view need be traced.
func (c *Contract) UsesByChangers(slot *flow.Slot) flow.Use {
	storage := c.storageOf(slot)
	if !storage.changerUsesKnown {
		storage.usage.Changers, storage.changerUsesKnown = usesOf(c.ReadsByChangers(slot)), true
	}
	return storage.usage.Changers
}

func usesOf(reads iter.Seq[Access]) (uses flow.Use) {
	for read := range reads {
		read.Trace.FindUses()
		uses |= read.Value.Uses
	}
	return uses
}

// KeepsAccounts reports whether anyone but an admin can change the contract's state. A router has none to corrupt.
func (c *Contract) KeepsAccounts() bool {
	c.AnalyseStorage()
	return c.keepsAccounts
}
