package analysis

import "github.com/stip-ci/stip-ci/internal/flow"

// Usage is what a contract's entry points do with a slot.
type Usage struct {
	// Changers and Views are the uses of what functions of either kind read from it.
	Changers, Views flow.Use
}

// UsageOf reads every exposed function, views too.
func (c *Contract) UsageOf(slot *flow.Slot) *Usage {
	storage := c.storageOf(slot)
	if storage.usage != nil {
		return storage.usage
	}
	usage := &Usage{}
	for read := range c.Reads(slot) {
		read.Trace.FindUses()
		if read.Trace.Entry.ReadOnly() {
			usage.Views |= read.Value.Uses
		} else {
			usage.Changers |= read.Value.Uses
		}
	}
	storage.usage = usage
	return usage
}

// KeepsAccounts reports whether anyone but an admin can change the contract's state. A router has none to corrupt.
func (c *Contract) KeepsAccounts() bool {
	c.AnalyseStorage()
	return c.keepsAccounts
}
