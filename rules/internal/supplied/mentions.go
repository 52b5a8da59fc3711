package supplied

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

type valueInTrace struct {
	trace *flow.Trace
	key   uint64
}

// mention is something that a trace does with a value, and the event that it leads to, which is nil if there is none.
type mention struct {
	limits Limits
	event  *flow.Event
}

// bearsOn is false for a mention on another path. The commands of a dispatcher decode the same bytes,
// and what one of them checks says nothing of another.
func (m mention) bearsOn(event *flow.Event) bool {
	return m.event == nil || m.event == event || analysis.Together(m.event, event)
}

// mentionsOf lists what any part of the trace does with v.
func (f *finder) mentionsOf(trace *flow.Trace, v *flow.Value) []mention {
	mentions, known := f.mentions[valueInTrace{trace, v.Key}]
	if known {
		return mentions
	}
	values := f.limitingValues(trace)
	f.contract.Spend(len(values) + 5*len(trace.Events))
	add := func(limits Limits, event *flow.Event) {
		if limits != 0 {
			mentions = append(mentions, mention{limits, event})
		}
	}
	for _, event := range trace.Events {
		if !event.Reverts {
			add(f.limitsOfEvent(trace, event, v), event)
		}
	}
	for _, other := range values {
		if other.Influence&v.Origin == 0 && other.Params&v.Params == 0 {
			continue
		}
		event := other.Use
		if event != nil && event.Reverts {
			event = nil
		}
		add(f.limitsOfValue(trace, other, v), event)
	}
	f.mentions[valueInTrace{trace, v.Key}] = mentions
	return mentions
}

func (f *finder) limitsOfEvent(trace *flow.Trace, event *flow.Event, v *flow.Value) Limits {
	switch {
	case event.Kind == flow.Check:
		limits := conditionReader{finder: f, subject: v, anyPath: true}.read(event.Value, true, deepestCondition)
		inLoop := event.Region.Loop != nil
		// What a loop checks of each element is forgotten when the loop ends, yet holds for all of them.
		if limits.Confine() && (!inLoop || v.Influence&flow.FromLoop == 0 || optionalBranchAround(trace, event, v) != nil) {
			return limits&^confining | Sometimes
		}
		return limits
	case event.Kind == flow.Branch && event.Region.Loop != nil && searchesList(event.Value, v):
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
	test = analysis.Unnegated(test)
	if test.Op != flow.Equal {
		return false
	}
	isElement := func(side *flow.Value) bool {
		return side.Influence&flow.FromLoop != 0 && side.Origin&flow.FromInput == 0
	}
	return Same(test.Args[0], v) && isElement(test.Args[1]) || Same(test.Args[1], v) && isElement(test.Args[0])
}

func (f *finder) limitsOfCall(call *flow.Event, v *flow.Value) Limits {
	target := Whole(call.Target)
	switch {
	case (target.Op == flow.Load || target.Op == flow.Result) && keyedBy(target, v) && f.trustedRecord(target):
		return Listed // a call of `feeds[v]` reverts unless there is one
	case checksSignature(call) && covers(firstArgument(call), v):
		return Signed
	case !AnyHolds(call.Arguments, v):
		return 0
	case f.trustsCallee(call) && !call.Target.IsThis() && !takesAnyAddress(call) && !isYesOrNo(call):
		return PassedOn
	}
	return 0
}

// isYesOrNo matches a question whose answer only counts where a condition tests it.
func isYesOrNo(call *flow.Event) bool {
	return call.Callee != nil && analysis.OnlyReads(call) && analysis.ReturnsBool(call.Callee)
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

// commitsTo is covers for a hash. It is false for that of a contract's answer in text, which is how a name or a symbol is compared.
func commitsTo(hash, v *flow.Value) bool {
	parts := flow.HashParts(hash)
	isOfText := len(parts) == 1 && Plain(parts[0]).Op == flow.Result && Plain(parts[0]).Type.Kind == resolve.Bytes
	return covers(hash, v) && !isOfText
}

// takesAnyAddress matches the well-known methods of tokens and exchanges, which refuse no address.
func takesAnyAddress(call *flow.Event) bool {
	switch call.Known.Answer {
	case protocol.Balance, protocol.Allowance, protocol.Quote, protocol.PoolAddress:
		return true
	}
	return call.Known.Effect > protocol.Reads && len(call.Known.Params) > 0
}

var limitingValuesOf analysis.Cache[*flow.Trace, []*flow.Value]

// limitingValues gives the values of a trace in which limitsOfValue may find something.
func (f *finder) limitingValues(trace *flow.Trace) []*flow.Value {
	return limitingValuesOf.Get(f.contract, trace, func() []*flow.Value {
		f.contract.Spend(len(trace.Values))
		trace.FindUses()
		return filter.Where(trace.Values, mayLimit)
	})
}

func mayLimit(v *flow.Value) bool {
	switch v.Op {
	case flow.Sub:
		return v.Args[0].Bare().Op == flow.Load && len(v.Args[0].Bare().Args) > 1
	case flow.Recover, flow.Hash:
		return v.Uses != 0
	case flow.Load:
		return v.Uses != 0 && (len(v.Args) > 0 || v.Uses&(flow.Checked|flow.Decides) != 0)
	}
	return IsMissingLibraryStep(v)
}

func (f *finder) limitsOfValue(trace *flow.Trace, other, v *flow.Value) Limits {
	isTestedRead := other.Op == flow.Load && other.Uses&(flow.Checked|flow.Decides) != 0
	switch {
	case other.Op == flow.Recover && other.Uses != 0 && len(other.Args) > 0 && covers(other.Args[0], v):
		return Signed
	case IsMissingLibraryStep(other) && AnyHolds(other.Args, v) && !movesOrLogs(other.Name):
		return PassedOn
	case other.Op == flow.Hash && commitsTo(other, v) && other.Uses&(flow.Checked|flow.Passed) != 0 && !f.onlyStopsRepeats(trace, other):
		return Hashed
	case other.Op == flow.Sub && other.Args[0].Bare().Op == flow.Load && isConsent(other.Args[0].Bare(), v):
		return Consented // an allowance that is only subtracted from, which reverts if it is too small
	case isTestedRead && isSiblingField(other, v) && f.isSetApart(other.Slot, v.Slot):
		return RecordTested
	case other.Op == flow.Load && other.Uses != 0 && other.Slot.Name != "length" && keyedBy(other, v) && f.trustedRecord(other):
		return Rated
	}
	return 0
}

// IsMissingLibraryStep matches a call, for no result, of a library whose source is missing. Such a call leaves no event.
func IsMissingLibraryStep(v *flow.Value) bool {
	return v.Op == flow.Unknown && v.Name != "" && v.Uses == 0
}

// movesOrLogs matches a name such as `maxApproveERC20`, `transferAsset` or `log`. Such a helper takes any address.
func movesOrLogs(name string) bool {
	lower := strings.ToLower(name)
	isHelper := strings.Contains(lower, "approve") || strings.Contains(lower, "transfer") || strings.HasPrefix(lower, "log")
	return isHelper && !analysis.AsksPermission(&flow.Event{Method: name})
}

// onlyStopsRepeats matches a hash that is nothing but the key of marks which must not be set yet.
func (f *finder) onlyStopsRepeats(trace *flow.Trace, hash *flow.Value) bool {
	if hash.Uses&flow.AsKey == 0 || hash.Uses&flow.Passed != 0 {
		return false
	}
	return !hashesWithOtherUses.Get(f.contract, trace, func() map[*flow.Value]bool {
		f.contract.Spend(len(trace.Values))
		used := map[*flow.Value]bool{}
		for _, user := range trace.Values {
			for _, arg := range user.Args {
				if arg.Op == flow.Hash && !used[arg] {
					isMark := user.Op == flow.Ref || user.Op == flow.Load && mustBeUnset(trace, user)
					used[arg] = !isMark
				}
			}
		}
		return used
	})[hash]
}

var hashesWithOtherUses analysis.Cache[*flow.Trace, map[*flow.Value]bool]

func mustBeUnset(trace *flow.Trace, mark *flow.Value) bool {
	for assumption := range trace.Final.Recent {
		if analysis.UnsetMark(assumption) == mark {
			return true
		}
	}
	return false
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

var fieldsSetApart analysis.Cache[[2]*flow.Slot, bool]

// isSetApart reports whether a field is written by a function that neither makes its record nor carries it out, as votes are.
func (f *finder) isSetApart(field, held *flow.Slot) bool {
	return fieldsSetApart.Get(f.contract, [2]*flow.Slot{field, held}, func() bool {
		usesHeld := map[*flow.Trace]bool{}
		for write := range f.contract.Writes(held) {
			usesHeld[write.Trace] = true
		}
		for read := range f.contract.Reads(held) {
			usesHeld[read.Trace] = usesHeld[read.Trace] || read.Value.Uses&(flow.Called|flow.Passed|flow.Paid) != 0
		}
		for write := range f.contract.Writes(field) {
			if !usesHeld[write.Trace] {
				return true
			}
		}
		return false
	})
}
