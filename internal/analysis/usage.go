package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Usage is what a contract's entry points do with a slot.
type Usage struct {
	// Changers and Views are the uses of what functions of either kind read from it.
	Changers, Views flow.Use
	// OpenWriters are the entry points by which anyone can change it.
	OpenWriters []*flow.Trace
	// PriceViews are the views that return a ratio which it is part of.
	PriceViews []*flow.Trace
}

// UsageOf surveys every exposed function, views too.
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
			if inRatio(read.Value) && !endsWith(usage.PriceViews, read.Trace) {
				usage.PriceViews = append(usage.PriceViews, read.Trace)
			}
		} else {
			usage.Changers |= read.Value.Uses
		}
	}
	for write := range c.Writes(slot) {
		if !endsWith(usage.OpenWriters, write.Trace) && !c.authorityAt(write.Trace, write.Event.Given).Privileged() {
			usage.OpenWriters = append(usage.OpenWriters, write.Trace)
		}
	}
	storage.usage = usage
	return usage
}

func endsWith(traces []*flow.Trace, trace *flow.Trace) bool {
	return len(traces) > 0 && traces[len(traces)-1] == trace
}

// inRatio matches a total, not one user's record, that goes into a returned quotient.
func inRatio(v *flow.Value) bool {
	return v.Uses&(flow.Divided|flow.Returned) == flow.Divided|flow.Returned && (v.Op != flow.Load || !v.KeyedBy(flow.FromSender) && !v.KeyedByAccount())
}

// Depositors lists the entry points by which anyone can pay in and be credited.
func (c *Contract) Depositors() []*flow.Trace {
	if c.depositors == nil {
		c.Survey()
		c.depositors = slices.DeleteFunc(c.Changers(), func(trace *flow.Trace) bool {
			pulls := slices.ContainsFunc(trace.Events, func(e *flow.Event) bool { return e.Kind == flow.Call && e.Method == "transferFrom" })
			credits := slices.ContainsFunc(trace.Events, func(e *flow.Event) bool {
				return e.Kind == flow.Write && e.Value.Origin&(flow.FromCaller|flow.FromResult) != 0
			})
			return !credits || !pulls && !trace.Entry.Payable() || c.authorityAt(trace, nil).Privileged()
		})
	}
	return c.depositors
}

// KeepsAccounts reports whether anyone but an admin can change the contract's state. A router has none to corrupt.
func (c *Contract) KeepsAccounts() bool {
	c.Survey()
	return c.keepsAccounts
}

var ratios Cache[*flow.Trace, []*flow.Value]

// Ratio lists the state and balances from which a view works out a quotient.
func (c *Contract) Ratio(view *flow.Trace) []*flow.Value {
	return ratios.Get(c, view, func() []*flow.Value {
		return filter.Where(view.Values, func(v *flow.Value) bool { return (v.Op == flow.Load || v.IsBalance()) && inRatio(v) })
	})
}
