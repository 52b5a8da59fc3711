package flow

import "sync"

// arena holds everything that the traces of one contract allocate, so that the next contract can use it again.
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

	gathering []*Event // of the trace being run
	order     []*Value // every value, each after its arguments
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

func (a *arena) release() {
	if len(a.order) > crowded {
		return // too large to keep
	}
	a.values.reset()
	a.events.reset()
	a.regions.reset()
	a.frames.reset()
	a.assumptions.reset()
	a.locals.reset()
	a.activations.reset()
	a.inlinings.reset()
	a.eventLists.reset()
	a.lists.reset()
	a.order = a.order[:0]
	arenas.Put(a)
}

const chunkSize = 256

type slab[T any] struct {
	chunks [][]T
	used   int // chunks handed out
	free   []T // the rest of the last one
}

func (s *slab[T]) take(n int) []T {
	if n > chunkSize {
		return make([]T, n)
	}
	if len(s.free) < n {
		if s.used == len(s.chunks) {
			s.chunks = append(s.chunks, make([]T, chunkSize))
		}
		s.free = s.chunks[s.used]
		s.used++
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) count() int { return s.used*chunkSize - len(s.free) }

func (s *slab[T]) next() *T { return &s.take(1)[0] }

func (s *slab[T]) copyOf(items []T) []T {
	taken := s.take(len(items))
	copy(taken, items)
	return taken
}

func (s *slab[T]) reset() {
	for _, chunk := range s.chunks[:s.used] {
		clear(chunk)
	}
	s.used, s.free = 0, nil
}
