package flow

// Control is the set of parties that choose a value.
type Control uint8

// The members of Control. A constant has none.
const (
	ByCaller     Control = 1 << iota // in this transaction
	ByStoredUser                     // anyone, in an earlier one
	ByAdmin                          // or by the deployer
	ByContract                       // the answer of a contract that users do not choose
	ByUnknown
)

// ControlOf says who chooses v.
func (c *Contract) ControlOf(v *Value) Control {
	if v.Origin&(FromState|FromResult) != 0 {
		c.Survey()
	}
	return c.control(v)
}

func (c *Contract) control(v *Value) Control {
	budget := 64
	return controlOf(v, &budget)
}

func controlOf(v *Value, budget *int) (control Control) {
	if v.Origin&(FromState|FromResult) == 0 || *budget <= 0 {
		if v.Origin&FromCaller != 0 {
			control |= ByCaller
		}
		if v.Origin&(FromImmutable|FromState) != 0 {
			control |= ByAdmin
		}
		if v.Origin&FromUnknown != 0 {
			control |= ByUnknown
		}
		return control
	}
	*budget--
	switch v.Op {
	case Load, Ref:
		if control = ByAdmin; v.Slot.UserValued() {
			control = ByStoredUser
		}
		if v.Stored != nil {
			control |= controlOf(v.Stored, budget)
		}
	case Result:
		if control = controlOf(v.Event.Target, budget) & (ByCaller | ByStoredUser); control == 0 {
			control = ByContract
		}
		if v.Event.Method == "ownerOf" {
			control |= ByStoredUser
		}
	default:
		for _, arg := range v.Content() {
			control |= controlOf(arg, budget)
		}
	}
	return control
}

// Survey finds what the entry points that change state read and write, and which slots outsiders can set.
func (c *Contract) Survey() {
	if c.surveyed {
		return
	}
	c.surveyed = true
	var writes []Access
	for _, trace := range c.Changers() {
		c.findLocks(trace)
		noteReads(trace)
		for _, event := range trace.Events {
			if event.Kind == Write && !event.Doomed {
				write := Access{trace, event, event.Target}
				variable := event.Target.Slot.Variable()
				variable.Writes, writes = append(variable.Writes, write), append(writes, write)
				event.Target.Slot.Holds |= event.Value.Origin
			}
		}
	}
	for _, constructor := range c.Constructors() {
		for _, event := range c.Trace(constructor).Events {
			if event.Kind == Write {
				event.Target.Slot.Holds |= event.Value.Origin
				event.Target.Slot.SetAtDeployment = true
			}
		}
	}
	// Every slot starts out trusted. One that is written with no guard, or under a guard that has
	// itself lost trust, loses it in turn.
	for changed := true; changed; {
		changed = false
		c.round++
		c.Spend(10 * len(writes))
		for _, write := range writes {
			authority := c.authorityAt(write.Trace, write.Event.Given)
			guarded := write.Trace.once || authority.Privileged()
			c.keepsAccounts = c.keepsAccounts || !write.Trace.once && authority < Admin && !write.Trace.IsLock(write.Value.Slot)
			changed = c.taint(write.Value.Slot, write.Event.Value, guarded, write.Event.Given) || changed
		}
	}
}

// surveyViews adds the reads of the exposed view functions to Survey's.
func (c *Contract) surveyViews() {
	if c.Survey(); c.viewsSurveyed {
		return
	}
	c.viewsSurveyed = true
	for _, function := range c.exposed {
		if function.ReadOnly() {
			noteReads(c.Trace(function))
		}
	}
}

func noteReads(trace *Trace) {
	for _, v := range trace.Values {
		if v.Op == Load {
			variable := v.Slot.Variable()
			variable.reads = append(variable.reads, Access{Trace: trace, Value: v})
		}
	}
}

// taint records that v is stored in slot, and reports whether that is news.
func (c *Contract) taint(slot *Slot, v *Value, guarded bool, given *Assumption) (changed bool) {
	for v = v.Bare(); v.Op == Update && v.Name != ""; v = v.Args[0].Bare() {
		changed = c.taint(slot.field(v.Name), v.Args[1], guarded, given) || changed
	}
	switch {
	case v.Op == Struct && len(v.Args) == len(v.Type.Fields()):
		for i, field := range v.Type.Fields() {
			changed = c.taint(slot.field(field.Name), v.Args[i], guarded, given) || changed
		}
		return changed
	case v.Is(0), v.Op == Load && v.Slot == slot, slot.open && slot.user:
		return changed
	}
	control := c.control(v)
	user := control&ByStoredUser != 0 || !guarded && control&ByCaller != 0
	user = user && (slot.user || v.IsCaller() || v.Op != Param && v.Op != Part || !c.Vetted(v, given))
	open := !guarded && !spends(slot, v) && !handsOver(v, control)
	changed = changed || user && !slot.user || open && !slot.open
	slot.user, slot.open = slot.user || user, slot.open || open
	return changed
}

// spends matches `slot -= x`, by which nobody gains a right.
func spends(slot *Slot, v *Value) bool {
	return v.Op == Sub && !v.Wraps && v.Args[0].Bare().Slot == slot
}

// handsOver matches copying one trusted slot to another, as when a timelock ends.
func handsOver(v *Value, control Control) bool { return v.Op == Load && control == ByAdmin }
