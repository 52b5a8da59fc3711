package flow

import (
	"math/bits"

	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// halt says why the current path has ended.
type halt uint8

const (
	running halt = iota
	jumped
	returned
	stopped // the whole transaction ended well, by assembly's return or by selfdestruct
	reverted
)

// machine runs one entry point.
type machine struct {
	contract *Contract
	arena    *arena
	trace    *Trace

	active *activation
	span   solparser.Span
	region *Region
	root   *Region
	given  *Assumption
	halt   halt
	// lastExit is the event at which a path last left the current function without reverting. A revert undoes only later events.
	lastExit int32
	stops    []*Assumption
	// lastEffect counts the events up to the latest that is more than a branch or arithmetic.
	lastEffect int32

	journal []change
	stored  map[uint64]*Event
	inlined map[*resolve.Function]*inlining
	memory  []memoryWord
	// shared holds the arguments in memory of the function that returned last.
	shared []sharedArgument
	// constructing counts the constructors of other contracts that are running.
	constructing int
	// selfCall is the innermost call of the contract by itself that is running, if any.
	selfCall *Event
	// tried is the call of the innermost `try` that is being made, if any.
	tried solparser.Expr
	// output is the latest call of the current assembly block, and where it put its answer.
	output memoryWord
	// noResult is made by the first call of nothing.
	noResult *Value
	nesting  int
}

// start gets the machine ready for a new trace.
func (m *machine) start(entry *resolve.Function) {
	m.arena.order, m.arena.earlier = m.arena.order[:0], m.contract.Size()
	clear(m.stored)
	clear(m.inlined)
	const usualSources = 8
	trace := m.arena.traces.next()
	trace.Entry, trace.Events, trace.sources = entry, m.arena.gathering[:0], m.arena.sourceLists.take(usualSources)[:0]
	*m = machine{
		contract: m.contract, arena: m.arena, stored: m.stored, inlined: m.inlined, journal: m.journal[:0],
		trace: trace, span: entry.Decl.NameSpan,
	}
	m.root = m.open()
	m.active = m.activate(entry, Where{})
	m.trace.Root = m.active.frame
}

func (m *machine) run(entry *resolve.Function) *Trace {
	m.start(entry)
	args := m.arena.lists.take(len(entry.Decl.Params))
	paramBits := 0
	for i, param := range entry.Decl.Params {
		m.span = param.Span
		if typ := entry.Params()[i]; param.Location == solparser.Storage {
			args[i] = m.pointer(typ, param.Name)
		} else {
			args[i] = m.named(Param, typ, param.Name)
			args[i].Key = mix(uint64(Param), uint64(i)<<8)
			width := max(len(typ.Fields()), 1)
			args[i].Params = bits.RotateLeft64(1<<width-1, paramBits)
			paramBits += width
		}
	}
	result := m.execute(m.active, args)
	m.span = entry.Decl.NameSpan
	if m.halt == running {
		if len(entry.Decl.Returns) > 0 {
			result = m.load(result)
			m.emit(Return).Args = m.arena.lists.copyOf([]*Value{result})
		}
		m.stops = append(m.stops, m.given)
	}
	m.trace.Final = m.join(m.stops)
	m.close(m.root)
	m.trace.Values = m.arena.lists.copyOf(m.arena.order)
	m.arena.gathering, m.trace.Events = m.trace.Events, m.arena.eventLists.copyOf(m.trace.Events)
	m.arena.endTrace()
	return m.trace
}

func (m *machine) now() int32 { return int32(len(m.trace.Events)) }

func (m *machine) here() Where { return Where{m.active.frame, m.span} }

func (m *machine) scope() resolve.Scope { return m.active.scope }

func (m *machine) emit(kind Kind) *Event {
	m.makeRoom()
	m.contract.Spend(10)
	event := m.arena.events.next()
	event.Kind, event.Index, event.Where, event.Region, event.Given = kind, m.now(), m.here(), m.region, m.given
	event.InAssembly, event.Known = m.active.inAssembly, protocol.Unknown
	m.trace.Events = append(m.trace.Events, event)
	if kind != Branch && kind != Wrap {
		m.lastEffect = m.now()
	}
	return event
}

func (m *machine) open() *Region {
	region := m.arena.regions.next()
	region.Parent, region.Start = m.region, m.now()
	if m.region != nil {
		region.Loop = m.region.Loop
	}
	m.region = region
	return region
}

func (m *machine) close(region *Region) {
	region.End, region.Resume = m.now(), m.now()
	m.region = region.Parent
	var leaves *Region
	switch m.halt {
	case reverted:
		region.Reverts = m.lastExit <= region.Start
		for _, event := range m.trace.Events[max(region.Start, m.lastExit):] {
			event.Reverts = true
		}
	case jumped:
		leaves = m.active.round.region
	case returned:
		leaves = m.active.region
	case stopped:
		leaves = m.root
	}
	if leaves != region {
		region.Leaves = leaves
	}
}

// leave ends the current path without reverting.
func (m *machine) leave(why halt) {
	if m.halt != running {
		return
	}
	if why == stopped {
		m.stops = append(m.stops, m.given)
	}
	m.halt, m.lastExit = why, m.now()
}

// revert ends the current path, unless it has ended already.
func (m *machine) revert() {
	if m.halt == running {
		m.halt = reverted
	}
}

func (m *machine) check(cond *Value) {
	switch {
	case m.halt != running, cond.Is(1):
	case cond.Is(0):
		m.revert()
	default:
		m.emit(Check).Value = cond
		m.assume(cond, true)
	}
}
