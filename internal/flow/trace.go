// Package flow runs a contract's entry points on unknown input, with modifiers, helpers and assembly inlined,
// and records what happens: the checks, writes and calls in order, and where each value comes from.
// It states facts and judges nothing.
package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Trace is one run through every path of an entry point.
type Trace struct {
	Entry  *resolve.Function
	Events []*Event
	Values []*Value // each after its arguments
	Root   *Frame
	// Final is what holds whenever the entry point returns.
	Final *Assumption
	// MissingModifier is set when a modifier's source was not found and nothing stands in for it.
	MissingModifier bool

	// Number counts the traces of one contract from 0, so that a table can hold what is known about each.
	Number int

	// FirstOwn is the first function or modifier that the trace enters outside a dependency, or nil.
	FirstOwn *Frame

	sources []*project.Source
	// missingGuardFrom is one more than the number of events before the first call that may be a missing guard, or 0.
	missingGuardFrom int32
	acts, landmarks  []*Event
	usesKnown        bool
	ops              uint64 // a bit for each Op among the values
}

// Frame is one inlined function or modifier.
type Frame struct {
	Function *resolve.Function
	Caller   Where // the call or the modifier's use; zero for an entry point
	Depth    int
}

// Where is a span in the source of a frame's function.
type Where struct {
	Frame *Frame
	solparser.Span
}

// Kind tells events apart.
type Kind uint8

// The kinds of Event.
const (
	Check   Kind = iota // reverts unless Value holds
	Branch              // on Value, into Then and Else
	Write               // of Value to Target
	Call                // of Target, with Value as ether and Args
	Create              // of a contract with Target as salt and Args as code
	Wrap                // Value is an operation that can wrap
	Emit                // Args
	Return              // Args, from the entry point
	Destroy             // selfdestruct in favour of Target
	Missing             // a call of an internal function whose source was not found
)

// CallKind tells external calls, and ways of creating a contract, apart.
type CallKind uint8

// The values of CallKind.
const (
	Method   CallKind = iota // also `new`
	LowLevel                 // also assembly's create and create2
	Stipend                  // transfer and send
	Static
	Delegate
)

// Event is something that a trace does. Its small fields come first, so that they need no padding.
type Event struct {
	Index int32
	Kind  Kind
	How   CallKind
	// Reverts marks an event after which every path reverts.
	Reverts    bool
	InAssembly bool
	// Replayed marks a copy of an event from an earlier run of a large function. Its values are those of that run.
	Replayed     bool
	DeclaredView bool // before 0.5 such a call is not static
	MayFail      bool // the call returns false where others revert
	// BlankSelector marks a call in assembly whose Args start after the first four bytes of its input.
	BlankSelector bool

	Where
	Region *Region
	Given  *Assumption // what holds when it runs

	Value, Target *Value // either may be nil for a Call or a Create
	Args          []*Value

	Method    string            // the function called, where that is known
	Arguments []*Value          // of Method, in the order of its declaration, however the call is spelled
	Known     *protocol.Method  // never nil
	Callee    *resolve.Function // its declaration, where that is known
	Gas       *Value            // nil unless limited
	Result    *Value

	Then, Else *Region
}

// Region is a run of events that is entered as one: an arm of a branch, a loop or a function's body.
type Region struct {
	Parent     *Region
	Start, End int32
	Loop       *Region // the innermost loop around it, or itself
	// Leaves is the enclosing region whose end this one jumps to, by return or break.
	Leaves *Region
	// Resume is the first event that can follow: an arm skips its sibling.
	Resume  int32
	Reverts bool
}

// Precedes reports whether later can run after e without going round a loop.
func (e *Event) Precedes(later *Event) bool {
	if later.Index <= e.Index || e.Reverts || later.Reverts {
		return false
	}
	for region := e.Region; later.Index >= region.End; {
		switch {
		case region.Leaves != nil:
			region = region.Leaves
			if later.Index < region.End {
				return false
			}
		case later.Index < region.Resume:
			return false
		default:
			region = region.Parent
		}
	}
	return true
}

// Assumption is a list of conditions that hold, newest first. None of them is a Not.
type Assumption struct {
	Cond  *Value
	Holds bool
	// Joined marks "one of these paths was taken", which no single branch or check stands behind.
	Joined bool
	Prev   *Assumption

	// ID counts the assumptions of one contract from 0, so that a table can hold what is known about each.
	ID int32

	length int32
}

// Order gives the two sides of an assumption that one number is at most another, or nil for any other assumption.
func (a *Assumption) Order() (less, more *Value) {
	switch {
	case a.Cond.Op != Less:
		return nil, nil
	case a.Holds:
		return a.Cond.Args[0], a.Cond.Args[1]
	default:
		return a.Cond.Args[1], a.Cond.Args[0]
	}
}

// Exits reports whether an arm of a branch returns or breaks out.
func (e *Event) Exits() bool { return e.Then.Leaves != nil || e.Else.Leaves != nil }

// Enters reports whether the trace runs any code of source.
func (t *Trace) Enters(source *project.Source) bool { return slices.Contains(t.sources, source) }

// Makes reports whether the trace has a value of that kind.
func (t *Trace) Makes(op Op) bool { return t.ops&(1<<op) != 0 }

// Reach gives the end of the events that a branch decides: its arms, and whatever an early return skips.
func (e *Event) Reach() int32 {
	end := e.Else.End
	for _, arm := range [...]*Region{e.Then, e.Else} {
		if arm.Leaves != nil {
			end = max(end, arm.Leaves.End)
		}
	}
	return end
}

// MissingGuardBefore reports whether a guard whose source is missing may run before event number index:
// a modifier, or a function that is called for no result.
func (t *Trace) MissingGuardBefore(index int32) bool {
	return t.MissingModifier || t.missingGuardFrom > 0 && t.missingGuardFrom <= index+1
}
