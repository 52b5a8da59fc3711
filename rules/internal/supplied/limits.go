package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Limits is the set of things that the code checks about a supplied value.
type Limits uint16

// The members of Limits.
const (
	IsCaller  Limits = 1 << iota // it must be the caller, unless the caller is privileged
	Matched                      // it must equal a value that this call's arguments do not give
	Listed                       // it must be in a record that outsiders cannot extend, here or in a trusted contract
	Consented                    // a record of both it and the caller must be set, as with an allowance
	Signed                       // it is part of a message whose signature is checked
	Committed                    // its hash must have been recorded by a trusted party

	Sometimes    // one of the above is checked, but not on every path
	OpenList     // it must be in a record that anyone can extend
	Denied       // some values are refused
	Rated        // a record that outsiders cannot extend is looked up by it
	PassedOn     // a trusted contract is given it, and may refuse it
	RecordTested // it is stored in a record whose other fields are tested, as a proposal's votes are
	Hashed       // its hash is checked, looked up or passed on

	confining = IsCaller | Matched | Listed | Consented | Signed | Committed
)

// Confine reports whether the limits keep an outsider from naming any value they like.
func (l Limits) Confine() bool { return l&confining != 0 }

// trusts is Confine for a contract that is to be called or believed, to which its own consent is nothing.
func (l Limits) trusts() bool { return (l &^ Consented).Confine() }

type mention struct {
	trace *flow.Trace
	key   uint64
}

// deepestCondition bounds the search through nested `&&` and `||`.
const deepestCondition = 6

// limitsAt gathers what must hold of a value for event to run and the transaction to succeed.
func (f *Finder) limitsAt(trace *flow.Trace, event *flow.Event, option alternative) Limits {
	reader := conditionReader{finder: f, subject: option.value}
	var limits Limits
	for _, when := range option.when {
		limits |= reader.read(when.test, when.holds, deepestCondition)
	}
	for _, given := range [...]*flow.Assumption{event.Given, trace.Final} {
		for assumption := range given.Recent {
			limits |= reader.read(assumption.Cond, assumption.Holds, deepestCondition)
		}
	}
	limits |= f.limitsAnywhere(trace, option.value)
	if limits.Confine() {
		limits &^= Sometimes
	}
	return limits
}

// limitsAnywhere gathers what any part of the trace does with v.
func (f *Finder) limitsAnywhere(trace *flow.Trace, v *flow.Value) Limits {
	limits, known := f.mentions[mention{trace, v.Key}]
	if known {
		return limits
	}
	f.contract.Spend(len(trace.Values) + 5*len(trace.Events))
	trace.FindUses()
	for _, event := range trace.Events {
		if !event.Doomed {
			limits |= f.limitsOfEvent(event, v)
		}
	}
	for _, other := range trace.Values {
		limits |= f.limitsOfValue(other, v)
	}
	f.mentions[mention{trace, v.Key}] = limits
	return limits
}

func (f *Finder) limitsOfEvent(event *flow.Event, v *flow.Value) Limits {
	reader := conditionReader{finder: f, subject: v, anyPath: true}
	switch inLoop := event.Region.Loop != nil; {
	case event.Kind == flow.Check:
		limits := reader.read(event.Value, true, deepestCondition)
		// What a loop checks of each element is forgotten when the loop ends, yet holds for all of them.
		if limits.Confine() && (!inLoop || v.Influence&flow.FromLoop == 0) {
			return limits&^confining | Sometimes
		}
		return limits
	case event.Kind == flow.Branch && inLoop && searchesList(event.Value, v):
		return Listed
	case event.Kind == flow.Call:
		return f.limitsOfCall(event, v)
	case event.Kind == flow.Missing && AnyHolds(event.Args, v):
		return PassedOn
	}
	return 0
}

// searchesList matches `list[i] == v`.
func searchesList(test, v *flow.Value) bool {
	if test = test.Bare(); test.Op == flow.Not {
		test = test.Args[0].Bare()
	}
	if test.Op != flow.Equal {
		return false
	}
	isElement := func(side *flow.Value) bool {
		return side.Influence&flow.FromLoop != 0 && side.Origin&flow.FromInput == 0
	}
	return Same(test.Args[0], v) && isElement(test.Args[1]) || Same(test.Args[1], v) && isElement(test.Args[0])
}

func (f *Finder) limitsOfCall(call *flow.Event, v *flow.Value) Limits {
	target := Whole(call.Target)
	switch {
	case (target.Op == flow.Load || target.Op == flow.Result) && keyedBy(target, v) && f.trustedRecord(target):
		return Listed // a call of `feeds[v]` reverts unless there is one
	case checksSignature(call) && covers(firstArgument(call), v):
		return Signed
	case !AnyHolds(call.Arguments, v):
		return 0
	case f.trusted(call.Target) && !call.Target.IsThis() && !takesAnyAddress(call):
		return PassedOn
	}
	return 0
}

func checksSignature(call *flow.Event) bool {
	const ecrecoverAddress = 1
	return len(call.Args) > 0 && (call.Method == "isValidSignature" || call.Target.Is(ecrecoverAddress))
}

func firstArgument(call *flow.Event) *flow.Value {
	if len(call.Arguments) > 0 {
		return call.Arguments[0]
	}
	return call.Args[0]
}

// covers reports whether the arguments that v comes from all go into digest.
func covers(digest, v *flow.Value) bool { return v.Params != 0 && digest.Params&v.Params == v.Params }

// takesAnyAddress matches the well-known methods of tokens and exchanges, which refuse no address.
func takesAnyAddress(call *flow.Event) bool {
	switch call.Known.Answer {
	case protocol.Balance, protocol.Allowance, protocol.Quote, protocol.PoolAddress:
		return true
	}
	return call.Known.Effect > protocol.Reads && len(call.Known.Params) > 0
}

func (f *Finder) limitsOfValue(other, v *flow.Value) Limits {
	switch {
	case other.Op == flow.Recover && other.Uses != 0 && len(other.Args) > 0 && covers(other.Args[0], v):
		return Signed
	case other.Op == flow.Hash && covers(other, v) && other.Uses&(flow.Checked|flow.Passed) != 0:
		return Hashed
	case other.Op == flow.Sub && other.Args[0].Bare().Op == flow.Load && isConsent(other.Args[0].Bare(), v):
		return Consented // an allowance that is only subtracted from, which reverts if it is too small
	case other.Op == flow.Load && other.Uses&(flow.Checked|flow.Decides) != 0 && isSiblingField(other, v):
		return RecordTested
	case other.Op == flow.Load && other.Uses != 0 && keyedBy(other, v) && f.trustedRecord(other):
		return Rated
	}
	return 0
}

// isConsent matches `record[v][msg.sender]`.
func isConsent(record, v *flow.Value) bool {
	keys := keysOf(record)
	return len(keys) > 1 && !v.IsCaller() && Same(keys[0], v) && slices.ContainsFunc(keys[1:], (*flow.Value).IsCaller)
}

// isSiblingField reports whether a load reads another field of the stored record that holds v.
func isSiblingField(load, v *flow.Value) bool {
	return v.Op == flow.Load && load.Slot != v.Slot && load.Slot.Variable() == v.Slot.Variable() && load.Slot.Name != "length"
}

// keyedBy reports whether v is among the keys of a load or the arguments behind an answer.
func keyedBy(record, v *flow.Value) bool { return AnyHolds(keysOf(record), v) }

func keysOf(record *flow.Value) []*flow.Value {
	if record.Op == flow.Result {
		return record.Event.Arguments
	}
	return record.Args
}

func (f *Finder) trusted(v *flow.Value) bool {
	return f.contract.ControlOf(v)&(analysis.ByCaller|analysis.ByStoredUser) == 0
}

// trustedRecord reports whether outsiders cannot add a key of their choice to a mapping, or to what another contract keeps.
func (f *Finder) trustedRecord(record *flow.Value) bool {
	if record.Op == flow.Result {
		return f.trusted(record.Event.Target) && !takesAnyAddress(record.Event)
	}
	joinable, known := f.joinable[record.Slot]
	if !known {
		f.joinable[record.Slot] = false // a record that only its own members extend stays closed
		joinable = slices.ContainsFunc(f.openWrites(record.Slot), f.addsAnyKey)
		f.joinable[record.Slot] = joinable
	}
	return !joinable
}

// addsAnyKey reports whether every address among the keys of a write is the outsider's to choose.
func (f *Finder) addsAnyKey(write analysis.Access) bool {
	for _, key := range write.Value.Args {
		if !MayBeAddress(Plain(key)) {
			continue
		}
		in := f.find(write.Trace, write.Event, key, 0)
		if !in.Free() && in.Source != Caller && in.Source != Entry {
			return false
		}
	}
	return true
}

// conditionReader says what a condition implies about one value.
type conditionReader struct {
	finder  *Finder
	subject *flow.Value
	// anyPath counts what only one side of an `||` implies.
	anyPath bool
}

func (r conditionReader) read(test *flow.Value, holds bool, depth int) Limits {
	r.finder.contract.Spend(2)
	if test = test.Bare(); depth == 0 || test.Influence&r.subject.Origin == 0 {
		return 0
	}
	switch test.Op {
	case flow.Not:
		return r.read(test.Args[0], !holds, depth)
	case flow.And, flow.Or:
		first, second := r.read(test.Args[0], holds, depth-1), r.read(test.Args[1], holds, depth-1)
		both := (test.Op == flow.And) == holds
		if both || r.anyPath || r.suffices(first, test.Args[0], holds) && r.suffices(second, test.Args[1], holds) {
			return first | second
		}
		return 0
	case flow.Equal:
		return r.equality(test.Args[0], test.Args[1], holds) | r.equality(test.Args[1], test.Args[0], holds)
	case flow.Less:
		if holds {
			return r.record(test.Args[1], true)
		}
		return r.record(test.Args[0], true)
	}
	return r.record(test, holds)
}

// suffices reports whether one side of an `||` confines the subject, or lets only privileged callers through.
func (r conditionReader) suffices(limits Limits, test *flow.Value, holds bool) bool {
	return limits.Confine() || r.finder.contract.Grants(test, holds).Privileged()
}

func (r conditionReader) equality(side, other *flow.Value, holds bool) Limits {
	switch {
	case !r.isSubject(side):
		return r.comparedRecord(side, other, holds)
	case !holds && other.Is(0):
		return 0
	case !holds:
		return Denied
	case other.IsCaller():
		return IsCaller
	case Plain(other).Op == flow.Recover:
		return Signed
	case other.Origin&flow.FromHash != 0:
		return Matched // an address that a factory derives
	case other.Origin&flow.FromInput != 0, r.anyPath && other.IsThis():
		return 0
	case Whole(other).Op == flow.Result && !r.finder.trusted(Whole(other).Event.Target):
		return 0
	}
	return Matched
}

// isSubject also accepts a choice between the subject and something else, an address in a subject that is a struct,
// and the selector of a subject that is calldata.
func (r conditionReader) isSubject(v *flow.Value) bool {
	if isSelectorOf(v, r.subject) {
		return true
	}
	v = Plain(v)
	if v.Op == flow.Choice {
		return Holds(v, r.subject)
	}
	return Same(v, r.subject) || r.subject.Type.Kind == resolve.Struct && MayBeAddress(v) && Holds(r.subject, v)
}

// comparedRecord reads `side == other` where side is not the subject, but may be looked up by it or be its hash.
func (r conditionReader) comparedRecord(side, other *flow.Value, holds bool) Limits {
	switch {
	case other.Is(0):
		return r.record(side, !holds)
	case !holds:
		return 0
	case other.IsCaller() && r.namesItsOwner(side):
		return Consented
	case side.Origin&flow.FromHash != 0 && r.influences(side) && other.Origin&(flow.FromState|flow.FromResult|flow.FromImmutable) != 0:
		return Committed
	}
	return r.record(side, true)
}

// namesItsOwner matches `owners[subject]` and `registry.ownerOf(subject)`.
func (r conditionReader) namesItsOwner(v *flow.Value) bool {
	v = Whole(v)
	return (v.Op == flow.Load || v.Op == flow.Result && r.finder.trustedRecord(v)) && keyedBy(v, r.subject)
}

func (r conditionReader) influences(v *flow.Value) bool {
	return covers(v, r.subject) || Holds(v, r.subject)
}

// record reads a test that v, which may be looked up by the subject, is set or is not.
func (r conditionReader) record(v *flow.Value, set bool) Limits {
	v = Whole(v)
	if v.Op == flow.BitAnd || v.Op == flow.Choice {
		content := v.Content()
		return r.record(content[0], set) | r.record(content[1], set)
	}
	if v.Op != flow.Load && v.Op != flow.Result {
		return 0
	}
	keys := keysOf(v)
	hashed := slices.ContainsFunc(keys, func(key *flow.Value) bool { return key.Origin&flow.FromHash != 0 && r.influences(key) })
	switch {
	case !hashed && !keyedBy(v, r.subject):
		return 0
	case v.Op == flow.Result && (!r.finder.trustedRecord(v) || Changes(v.Event) && !hashed):
		return 0
	case !set:
		return Denied
	case hashed && (v.Op == flow.Result || !r.finder.contract.Open(v.Slot)):
		return Committed
	case hashed:
		return OpenList
	case r.finder.trustedRecord(v):
		return Listed
	case isConsent(v, r.subject):
		return Consented
	}
	return OpenList
}
