package flow

import (
	"reflect"
	"sync"

	"github.com/stip-ci/stip-ci/internal/project"
)

// arena holds everything that the traces of one contract allocate, in chunks that later contracts use again.
type arena struct {
	traces      slab[Trace]
	values      slab[Value]
	events      slab[Event]
	regions     slab[Region]
	frames      slab[Frame]
	assumptions slab[Assumption]
	locals      slab[local]
	activations slab[activation]
	inlinings   slab[inlining]
	eventLists  slab[*Event]
	lists       slab[*Value]
	sourceLists slab[*project.Source]

	// The events and the values of the trace being run, each value after its arguments.
	gathering []*Event
	order     []*Value
	earlier   int // how many values the traces before it have
	made      int // values and events, forgotten ones too

	replayed []*Event // room for the events of a summary
}

var arenas = sync.Pool{New: func() any {
	a := new(arena)
	for i, part := range a.slabs() {
		part.drawFrom(&spareChunks[i])
	}
	return a
}}

const slabCount = 12

// spareChunks has a pool for each slab of an arena. Sharing chunks, and not whole arenas, keeps a small contract
// from holding the memory that a large one left.
var spareChunks [slabCount]sync.Pool

type anySlab interface {
	drawFrom(spare *sync.Pool)
	release()
}

func (a *arena) slabs() [slabCount]anySlab {
	return [...]anySlab{
		&a.traces, &a.values, &a.events, &a.regions, &a.frames, &a.assumptions, &a.locals, &a.activations, &a.inlinings,
		&a.eventLists, &a.lists, &a.sourceLists,
	}
}

func (a *arena) release() {
	for _, part := range a.slabs() {
		part.release()
	}
	a.gathering, a.order, a.replayed = emptied(a.gathering), emptied(a.order), emptied(a.replayed)
	a.earlier, a.made = 0, 0
	arenas.Put(a)
}

// emptied clears a list to its capacity, or drops a long one. A pointer left behind would lead into a chunk that another contract
// has taken since, and so keep all of that contract's project alive.
func emptied[T any](list []T) []T {
	const longestKept = 8192
	if cap(list) > longestKept {
		return nil
	}
	clear(list[:cap(list)])
	return list[:0]
}

// endTrace frees what only a running trace needs.
func (a *arena) endTrace() {
	a.locals.release()
	a.activations.release()
	a.inlinings.release()
}

// chunkBytes fills one of the allocator's size classes, less its header. A small contract leaves most of each chunk unused.
const chunkBytes = 8<<10 - 8

type slab[T any] struct {
	spare     *sync.Pool // of zeroed chunks
	chunkSize int
	chunks    []*[]T
	last      []T // the last of them
	used      int // how much of it is taken
}

func (s *slab[T]) drawFrom(spare *sync.Pool) {
	s.spare, s.chunkSize = spare, chunkBytes/int(reflect.TypeFor[T]().Size())
}

func (s *slab[T]) take(n int) []T {
	if n > s.chunkSize {
		return make([]T, n)
	}
	if !s.holds(n) {
		s.grow()
	}
	return s.cut(n)
}

func (s *slab[T]) holds(n int) bool { return s.used+n <= len(s.last) }

// cut is take, and cutOne is next, for a slab that holds enough. Unlike those, they are small enough to be inlined.
func (s *slab[T]) cut(n int) []T {
	items := s.last[s.used:][:n:n]
	s.used += n
	return items
}

func (s *slab[T]) cutOne() *T {
	item := &s.last[s.used]
	s.used++
	return item
}

func (s *slab[T]) grow() {
	chunk, _ := s.spare.Get().(*[]T)
	if chunk == nil {
		chunk = new(make([]T, s.chunkSize))
	}
	s.chunks, s.last, s.used = append(s.chunks, chunk), *chunk, 0
}

func (s *slab[T]) count() int { return len(s.chunks)*s.chunkSize - len(s.last) + s.used }

func (s *slab[T]) next() *T {
	if !s.holds(1) {
		s.grow()
	}
	return s.cutOne()
}

func (s *slab[T]) copyOf(items []T) []T {
	taken := s.take(len(items))
	copy(taken, items)
	return taken
}

func (s *slab[T]) release() {
	for i, chunk := range s.chunks {
		clear((*chunk)[:min(s.count()-i*s.chunkSize, s.chunkSize)])
		s.spare.Put(chunk)
	}
	clear(s.chunks)
	s.chunks, s.last, s.used = s.chunks[:0], nil, 0
}
