package flow

import "slices"

// Usage is what a contract's entry points do with a slot.
type Usage struct {
	// Changers and Views are the uses of what functions of either kind read from it.
	Changers, Views Use
	// OpenWriters are the entry points by which anyone can change it.
	OpenWriters []*Trace
	// PriceViews are the views that return a ratio which it is part of.
	PriceViews []*Trace
}

// UsageOf surveys every exposed function, views too.
func (c *Contract) UsageOf(slot *Slot) *Usage {
	if slot.usage != nil {
		return slot.usage
	}
	c.surveyViews()
	usage, variable := &Usage{}, slot.Variable()
	c.Spend(len(variable.reads) + len(variable.Writes))
	for _, read := range variable.reads {
		if !read.Value.Slot.Overlaps(slot) {
			continue
		}
		if read.Trace.FindUses(); read.Trace.Entry.ReadOnly() {
			usage.Views |= read.Value.Uses
			if inRatio(read.Value) && !endsWith(usage.PriceViews, read.Trace) {
				usage.PriceViews = append(usage.PriceViews, read.Trace)
			}
		} else {
			usage.Changers |= read.Value.Uses
		}
	}
	for _, write := range variable.Writes {
		if !endsWith(usage.OpenWriters, write.Trace) && write.Value.Slot.Overlaps(slot) && !c.authorityAt(write.Trace, write.Event.Given).Privileged() {
			usage.OpenWriters = append(usage.OpenWriters, write.Trace)
		}
	}
	slot.usage = usage
	return usage
}

func endsWith(traces []*Trace, trace *Trace) bool {
	return len(traces) > 0 && traces[len(traces)-1] == trace
}

// inRatio matches a total, not one user's record, that goes into a returned quotient.
func inRatio(v *Value) bool {
	return v.Uses&(Divided|Returned) == Divided|Returned && (v.Op != Load || !v.KeyedBy(FromSender) && !v.KeyedByAccount())
}

// KeyedByAccount reports whether one of the keys of a load is an address.
func (v *Value) KeyedByAccount() bool {
	return slices.ContainsFunc(v.Args, func(key *Value) bool { return key.Type.IsAddress() })
}

// Ratio lists the state and balances from which a view works out a quotient.
func (t *Trace) Ratio() []*Value {
	if t.ratio == nil {
		t.ratio = []*Value{}
		for _, v := range t.Values {
			if (v.Op == Load || v.IsBalance()) && inRatio(v) {
				t.ratio = append(t.ratio, v)
			}
		}
	}
	return t.ratio
}

// Depositors lists the entry points by which anyone can pay in and be credited.
func (c *Contract) Depositors() []*Trace {
	if c.depositors == nil {
		c.Survey()
		c.depositors = slices.DeleteFunc(c.Changers(), func(trace *Trace) bool {
			pulls := slices.ContainsFunc(trace.Events, func(e *Event) bool { return e.Kind == Call && e.Method == "transferFrom" })
			credits := slices.ContainsFunc(trace.Events, func(e *Event) bool { return e.Kind == Write && e.Value.Origin&(FromCaller|FromResult) != 0 })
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
