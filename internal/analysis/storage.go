package analysis

import (
	"iter"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Storage is what a contract's entry points do to one slot.
type Storage struct {
	// Holds is where the values that are stored here come from.
	Holds           flow.Origin
	SetAtDeployment bool

	open bool // anyone can set it
	user bool // it can hold a value that anyone chose
	// openValues holds a sample of each constant that anyone can store, and of the other values.
	openValues []*flow.Value
	// unprivileged says that a caller with no privilege can set it, if only once.
	unprivileged bool
	// Each half of usage is worked out when it is first asked for.
	usage                           Usage
	changerUsesKnown, viewUsesKnown bool
	// callerWrites counts the writes that store the caller.
	callerWrites int
	// The accesses are gathered for whole variables. A field has those that bear on it, or nil until they are asked for.
	writes, reads, viewReads []Access
}

// Access is a read or a write of a slot by one entry point.
type Access struct {
	Trace *flow.Trace
	Event *flow.Event // nil for a read
	Value *flow.Value // the Ref written or the Load
}

// StorageOf says what is stored in a slot.
func (c *Contract) StorageOf(slot *flow.Slot) *Storage {
	c.AnalyseStorage()
	return c.storageOf(slot)
}

func (c *Contract) storageOf(slot *flow.Slot) *Storage {
	storage := c.storage[slot]
	if storage == nil {
		storage = &Storage{}
		c.storage[slot] = storage
	}
	return storage
}

// Writes yields the writes, by any exposed function, that can change a slot.
func (c *Contract) Writes(slot *flow.Slot) iter.Seq[Access] {
	c.AnalyseStorage()
	return slices.Values(c.overlapping(&c.storageOf(slot).writes, &c.storageOf(slot.Variable()).writes, slot))
}

// Reads yields the reads of a slot by any exposed function: first by those that change state, and then by the views.
func (c *Contract) Reads(slot *flow.Slot) iter.Seq[Access] {
	c.gatherReads()
	c.gatherViewReads()
	storage, variable := c.storageOf(slot), c.storageOf(slot.Variable())
	changers, views := c.overlapping(&storage.reads, &variable.reads, slot), c.overlapping(&storage.viewReads, &variable.viewReads, slot)
	return func(yield func(Access) bool) {
		for _, reads := range [...][]Access{changers, views} {
			for _, read := range reads {
				if !yield(read) {
					return
				}
			}
		}
	}
}

// ReadsByChangers is Reads without the views, which it does not trace.
func (c *Contract) ReadsByChangers(slot *flow.Slot) iter.Seq[Access] {
	c.gatherReads()
	return slices.Values(c.overlapping(&c.storageOf(slot).reads, &c.storageOf(slot.Variable()).reads, slot))
}

// overlapping gives those of a variable's accesses that bear on slot, and keeps them in known.
func (c *Contract) overlapping(known, ofVariable *[]Access, slot *flow.Slot) []Access {
	if slot.Parent != nil && *known == nil {
		c.Spend(2 * len(*ofVariable))
		*known = []Access{}
		for _, access := range *ofVariable {
			if access.Value.Slot.Overlaps(slot) {
				*known = append(*known, access)
			}
		}
	}
	c.Spend(len(*known))
	return *known
}

// Open reports whether anyone can set the slot to something other than zero.
func (c *Contract) Open(slot *flow.Slot) bool {
	return slot != nil && (c.StorageOf(slot).open || c.Open(slot.Parent))
}

// openTo reports whether anyone can set the slot to one constant, such as the highest of several ranks.
func (c *Contract) openTo(slot *flow.Slot, wanted *flow.Value) bool {
	mayBeWanted := func(v *flow.Value) bool { return !v.Constant() || v.Op != wanted.Bare().Op || v.Key == wanted.Key }
	return slices.ContainsFunc(c.StorageOf(slot).openValues, mayBeWanted) || c.Open(slot.Parent)
}

// onlyPrivilegedSet is stricter than !Open: not even an initialiser, or a function whose guard is missing, sets the slot.
func (c *Contract) onlyPrivilegedSet(slot *flow.Slot) bool {
	return slot == nil || !c.StorageOf(slot).unprivileged && c.onlyPrivilegedSet(slot.Parent)
}

// UserValued reports whether the slot can hold a value that anyone chose.
func (c *Contract) UserValued(slot *flow.Slot) bool {
	return slot != nil && (c.StorageOf(slot).user || c.UserValued(slot.Parent))
}

// AnalyseStorage finds what the entry points write, and which slots outsiders can set.
func (c *Contract) AnalyseStorage() {
	if c.storageAnalysed {
		return
	}
	c.storageAnalysed = true
	writers := c.gatherWrites()
	// Every slot starts out trusted. One that is written with no guard, or under a guard that has
	// itself lost trust, loses it in turn.
	for changed := true; changed; {
		changed = false
		c.round++
		c.Spend(10 * len(writers))
		for i := range writers {
			by := &writers[i]
			if by.guarded { // a guard never comes back
				c.gradeWriter(by)
			}
			changed = c.taint(by.event.Target.Slot, by.event.Value, *by) || changed
		}
	}
}

// gatherWrites notes what the entry points and the constructors store, and gives the writes of the entry points.
func (c *Contract) gatherWrites() (writers []writer) {
	for _, trace := range c.Changers() {
		for _, event := range trace.Events {
			if event.Kind != flow.Write || event.Reverts {
				continue
			}
			writers = append(writers, writer{trace: trace, event: event, guarded: true})
			variable, storage := c.storageOf(event.Target.Slot.Variable()), c.storageOf(event.Target.Slot)
			variable.writes = append(variable.writes, Access{trace, event, event.Target})
			storage.Holds |= event.Value.Origin
			if event.Value.IsCaller() {
				storage.callerWrites++
			}
		}
	}
	for _, constructor := range c.Constructors() {
		for _, event := range c.Trace(constructor).Events {
			if event.Kind == flow.Write {
				c.storageOf(event.Target.Slot).Holds |= event.Value.Origin
				c.storageOf(event.Target.Slot).SetAtDeployment = true
			}
		}
	}
	return writers
}

// gatherReads notes what the exposed functions that change state read.
func (c *Contract) gatherReads() {
	if c.readsGathered {
		return
	}
	c.readsGathered = true
	for _, trace := range c.Changers() {
		c.noteReads(trace)
	}
}

func (c *Contract) gatherViewReads() {
	if c.viewReadsGathered {
		return
	}
	c.viewReadsGathered = true
	for _, function := range c.Exposed() {
		if function.ReadOnly() {
			c.noteReads(c.Trace(function))
		}
	}
}

func (c *Contract) noteReads(trace *flow.Trace) {
	for _, v := range trace.Values {
		if v.Op != flow.Load {
			continue
		}
		variable, read := c.storageOf(v.Slot.Variable()), Access{Trace: trace, Value: v}
		if trace.Entry.ReadOnly() {
			variable.viewReads = append(variable.viewReads, read)
		} else {
			variable.reads = append(variable.reads, read)
		}
	}
}

// writer says who can make a write.
type writer struct {
	trace *flow.Trace
	event *flow.Event
	// guarded is also true where privileged is not, but the write is no evidence that outsiders set the slot at will.
	guarded, privileged bool
}

// gradeWriter works out who can make a write, with the trust that the slots have left.
func (c *Contract) gradeWriter(by *writer) {
	trace, write := by.trace, by.event
	authority, once := c.AuthorityAt(trace, write.Given), c.RunsOnce(trace)
	by.privileged = authority.Privileged()
	// A guard whose source is missing, or that a derived contract must supply, is no evidence that the slot is open.
	by.guarded = once || by.privileged || trace.MissingGuardBefore(write.Index) ||
		c.onlyWhileInitialising(trace) || c.setsAddressOnce(trace, write) || reorders(write) || refreshes(write)
	c.keepsAccounts = c.keepsAccounts || !once && authority < Admin && !c.IsLock(trace, write.Target.Slot)
}

// taint records that v is stored in slot, and reports whether that changes what is known of the slot.
func (c *Contract) taint(slot *flow.Slot, v *flow.Value, by writer) (changed bool) {
	for v = v.Bare(); v.Op == flow.Update && v.Name != ""; v = v.Args[0].Bare() {
		changed = c.taint(slot.Field(v.Name), v.Args[1], by) || changed
	}
	storage := c.storageOf(slot)
	switch {
	case v.Op == flow.Struct && len(v.Args) == len(v.Type.Fields()):
		for i, field := range v.Type.Fields() {
			changed = c.taint(slot.Field(field.Name), v.Args[i], by) || changed
		}
		return changed
	case v.Is(0), v.Op == flow.Load && v.Slot == slot:
		return changed
	}
	if !by.privileged && !storage.unprivileged {
		storage.unprivileged, changed = true, true
	}
	if storage.open && storage.user {
		return !by.guarded && storage.noteOpenValue(v) || changed
	}
	var control Control
	if !storage.user || v.Op == flow.Load || v.Op == flow.Result { // or else it can change nothing
		control = c.ControlOf(v)
	}
	user := control&ByStoredUser != 0 || !by.guarded && control&ByCaller != 0
	if user && !storage.user && !v.IsCaller() {
		isVettedArgument := (v.Op == flow.Param || v.Op == flow.Part) && c.Vetted(v, by.event.Given)
		user = !isVettedArgument
	}
	open := !by.guarded && !givesUp(slot, by.event.Target.Args, v) && !handsOver(v, control)
	losesTrust := open && storage.noteOpenValue(v) || user && !storage.user
	changed = changed || losesTrust
	storage.user, storage.open = storage.user || user, storage.open || open
	return changed
}

// noteOpenValue records that anyone can store v, and reports whether that is new.
func (s *Storage) noteOpenValue(v *flow.Value) bool {
	covers := func(known *flow.Value) bool { return !known.Constant() || known.Key == v.Key }
	if slices.ContainsFunc(s.openValues, covers) {
		return false
	}
	s.openValues = append(s.openValues, v)
	return true
}

// setsAddressOnce matches an address that the first caller sets, and after that at most the privileged.
func (c *Contract) setsAddressOnce(trace *flow.Trace, write *flow.Event) bool {
	typ := write.Target.Type
	mayBeAddress := typ.IsAddress() || typ.Kind == resolve.Unknown && typ.Name != "" // an interface whose source is missing
	return len(write.Target.Args) == 0 && mayBeAddress && c.OpenOnlyOnce(trace, write.Given)
}

// reorders matches moving a member of a set into the gap that a removed one leaves. Nobody joins the set by that.
func reorders(write *flow.Event) bool {
	keys := write.Target.Args
	if len(keys) == 0 || write.Value.Origin != flow.FromState {
		return false
	}
	member := keys[len(keys)-1].Bare()
	return member.Op == flow.Load && member.Type.Kind != resolve.Integer && member.Slot.Variable() == write.Target.Slot.Variable()
}

// refreshes matches bringing up to date an account's number that must be set already. Nobody gets on a list by that.
func refreshes(write *flow.Event) bool {
	if !write.Target.KeyedByAccount() || write.Target.Type.Kind != resolve.Integer || write.Value.Origin&flow.FromCaller != 0 {
		return false
	}
	for assumption := range write.Given.Recent {
		if assumption.Cond.Reads&write.Target.Slot.ReadSet() == 0 {
			continue
		}
		if mark := DemandedMark(assumption); mark != nil && mark.Key == write.Target.Key {
			return true
		}
	}
	return false
}

// givesUp matches `slot -= x` and the clearing of bits, by which nobody gains a right.
func givesUp(slot *flow.Slot, keys []*flow.Value, v *flow.Value) bool {
	isOld := func(operand *flow.Value) bool {
		return operand.Bare().Slot == slot && slices.EqualFunc(operand.Bare().Args, keys, func(a, b *flow.Value) bool { return a.Key == b.Key })
	}
	masksOld := func(operand *flow.Value) bool {
		return operand.Bare().Op == flow.BitAnd && slices.ContainsFunc(operand.Bare().Args, isOld)
	}
	switch v.Op {
	case flow.Sub:
		return !v.Wraps && v.Args[0].Bare().Slot == slot
	case flow.BitXor: // `x ^ (x & bits)`
		return slices.ContainsFunc(v.Args, isOld) && slices.ContainsFunc(v.Args, masksOld)
	}
	return masksOld(v)
}

// handsOver matches copying what is trusted: one slot to another, as when a timelock ends, or a registry's yes or no.
func handsOver(v *flow.Value, control Control) bool {
	return v.Op == flow.Load && v.Stored == nil && v.Type.Kind != resolve.Integer && control == ByAdmin ||
		v.Op == flow.Result && control == ByContract && isRegistrysAnswer(v.Event)
}

// isRegistrysAnswer matches a question for a yes or no, other than about an approval, which any account can give.
func isRegistrysAnswer(call *flow.Event) bool {
	return IsView(call) && call.Callee != nil && ReturnsBool(call.Callee) && call.Method != "isApprovedForAll"
}
