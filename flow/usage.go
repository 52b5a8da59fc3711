package flow

// Usage is what a contract's entry points do with a slot.
type Usage struct {
	// Changers and Views are the uses of what functions of either kind read from it.
	Changers, Views Use
	// OpenWriters are the entry points by which anyone can change it.
	OpenWriters []*Trace
}

// UsageOf surveys every exposed function, views too.
func (c *Contract) UsageOf(slot *Slot) *Usage {
	if slot.usage != nil {
		return slot.usage
	}
	c.surveyViews()
	usage, variable := &Usage{}, slot.Variable()
	for _, read := range variable.reads {
		if !read.Value.Slot.Overlaps(slot) {
			continue
		}
		if read.Trace.FindUses(); read.Trace.Entry.ReadOnly() {
			usage.Views |= read.Value.Uses
		} else {
			usage.Changers |= read.Value.Uses
		}
	}
	for _, write := range variable.Writes {
		known := len(usage.OpenWriters) > 0 && usage.OpenWriters[len(usage.OpenWriters)-1] == write.Trace
		if !known && write.Value.Slot.Overlaps(slot) && !c.authorityAt(write.Trace, write.Event.Given).Privileged() {
			usage.OpenWriters = append(usage.OpenWriters, write.Trace)
		}
	}
	slot.usage = usage
	return usage
}
