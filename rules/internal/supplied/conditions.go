package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// deepestCondition bounds the search through nested `&&` and `||`.
const deepestCondition = 6

// conditionReader says what a condition implies about one value.
type conditionReader struct {
	finder  *finder
	subject *flow.Value
	// anyPath counts what only one side of an `||` implies.
	anyPath bool
}

// readUpTo reads the recent assumptions of given, but for those that it shares with a list which is read anyway.
func (r conditionReader) readUpTo(given, known *flow.Assumption) (limits Limits) {
	shared := given.SharedWith(known)
	for assumption := range given.Recent {
		if assumption == shared {
			break
		}
		limits |= r.read(assumption.Cond, assumption.Holds, deepestCondition)
	}
	return limits
}

func (r conditionReader) read(test *flow.Value, holds bool, depth int) Limits {
	r.finder.contract.Spend(2)
	test = test.Bare()
	if depth == 0 || test.Influence&r.subject.Origin == 0 {
		return 0
	}
	switch test.Op {
	case flow.Not:
		return r.read(test.Args[0], !holds, depth)
	case flow.And, flow.Or:
		first, second := r.read(test.Args[0], holds, depth-1), r.read(test.Args[1], holds, depth-1)
		both := (test.Op == flow.And) == holds
		if first|second == 0 || both || r.anyPath || r.suffices(first, test.Args[0], holds) && r.suffices(second, test.Args[1], holds) {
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
	case other.Origin&flow.FromHash != 0, Plain(other).Op == flow.Unknown && other.Origin&(flow.FromState|flow.FromImmutable) != 0:
		return Matched // an address that a factory derives, perhaps in a library whose source is missing
	case Plain(other).Op == flow.Unknown && side.IsCaller():
		return Sometimes // the answer of a function that an heir or a missing library supplies
	case other.Origin&flow.FromInput != 0, r.anyPath && other.IsThis():
		return 0
	case Whole(other).Op == flow.Result && !r.finder.trustsCallee(Whole(other).Event):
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
	if v.Origin&r.subject.Origin == 0 {
		return false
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
	if v.Origin&(flow.FromState|flow.FromResult|flow.FromUnknown) == 0 {
		return 0
	}
	switch v = Whole(v); v.Op {
	case flow.ShiftRight, flow.Mod, flow.BitAnd, flow.Choice:
		return r.packedRecord(v, set)
	}
	return r.lookup(v, set)
}

// packedRecord is record for a value that is masked, shifted or chosen.
func (r conditionReader) packedRecord(v *flow.Value, set bool) (limits Limits) {
	met := make([]*flow.Value, 0, fewValues) // masks and choices can share their parts, and so have exponentially many paths
	for pending := append(make([]*flow.Value, 0, fewValues), v); len(pending) > 0; {
		last := len(pending) - 1
		v, pending = Whole(pending[last]), pending[:last]
		switch {
		case v.Op == flow.ShiftRight, v.Op == flow.Mod: // one flag of several that share a word
			pending = append(pending, v.Args[0])
		case v.Op != flow.BitAnd && v.Op != flow.Choice:
			limits |= r.lookup(v, set)
		case !slices.Contains(met, v):
			r.finder.contract.Spend(10 + len(met)/8)
			met = append(met, v)
			pending = append(pending, v.Content()[1], v.Content()[0])
		}
	}
	return limits
}

// lookup is record for a value that is neither a mask nor a choice.
func (r conditionReader) lookup(v *flow.Value, set bool) Limits {
	if v.Op == flow.Unknown && set && AnyHolds(v.Args, r.subject) {
		return PassedOn // to a function whose source is missing
	}
	if v.Op != flow.Load && v.Op != flow.Result {
		return 0
	}
	keys := keysOf(v)
	hashed := slices.ContainsFunc(keys, func(key *flow.Value) bool { return key.Origin&flow.FromHash != 0 && r.influences(key) })
	switch {
	case !hashed && !keyedBy(v, r.subject):
		return 0
	case set && v.Op == flow.Result && v.Event.Known.Answer == protocol.Allowance && isConsent(v, r.subject):
		return Consented
	case v.Op == flow.Result && (!r.finder.trustedRecord(v) || !analysis.OnlyReads(v.Event) && !hashed):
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
