package flow

import "sync"

// arena holds everything that the traces of one contract allocate, in chunks that later contracts use again.
type arena struct {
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

const slabCount = 10

// spareChunks has a pool for each slab of an arena. Sharing chunks, and not whole arenas, keeps a small contract
// from holding the memory that a large one left.
var spareChunks [slabCount]sync.Pool

type anySlab interface {
	drawFrom(spare *sync.Pool)
	release()
}

func (a *arena) slabs() [slabCount]anySlab {
	return [...]anySlab{
		&a.values, &a.events, &a.regions, &a.frames, &a.assumptions, &a.locals, &a.activations, &a.inlinings, &a.eventLists, &a.lists,
	}
}

func (a *arena) release() {
	for _, part := range a.slabs() {
		part.release()
	}
	a.order, a.earlier, a.made = a.order[:0], 0, 0
	arenas.Put(a)
}

// endTrace frees what only a running trace needs.
func (a *arena) endTrace() {
	a.locals.release()
	a.activations.release()
	a.inlinings.release()
}

const chunkSize = 256

type slab[T any] struct {
	spare  *sync.Pool // of zeroed chunks
	chunks []*[chunkSize]T
	free   []T // the rest of the last one
}

func (s *slab[T]) drawFrom(spare *sync.Pool) { s.spare = spare }

func (s *slab[T]) take(n int) []T {
	if n > chunkSize {
		return make([]T, n)
	}
	if len(s.free) < n {
		s.grow()
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) grow() {
	chunk, _ := s.spare.Get().(*[chunkSize]T)
	if chunk == nil {
		chunk = new([chunkSize]T)
	}
	s.chunks, s.free = append(s.chunks, chunk), chunk[:]
}

func (s *slab[T]) count() int { return len(s.chunks)*chunkSize - len(s.free) }

func (s *slab[T]) next() *T {
	if len(s.free) == 0 {
		s.grow()
	}
	taken := &s.free[0]
	s.free = s.free[1:]
	return taken
}

func (s *slab[T]) copyOf(items []T) []T {
	taken := s.take(len(items))
	copy(taken, items)
	return taken
}

func (s *slab[T]) release() {
	for i, chunk := range s.chunks {
		clear(chunk[:min(s.count()-i*chunkSize, chunkSize)])
		s.spare.Put(chunk)
	}
	clear(s.chunks)
	s.chunks, s.free = s.chunks[:0], nil
}
