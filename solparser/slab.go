package solparser

// slabs hand out the common nodes. They serve one file only, so that dropping its tree frees them.
type slabs struct {
	idents       slab[Ident]
	literals     slab[Literal]
	members      slab[Member]
	indexes      slab[Index]
	calls        slab[Call]
	binaries     slab[Binary]
	assigns      slab[Assign]
	blocks       slab[Block]
	declarations slab[Declaration]
	exprStmts    slab[ExprStmt]
	ifs          slab[If]
	returns      slab[Return]
	variables    slab[Variable]
	functions    slab[Function]

	exprLists     slab[Expr]
	stmtLists     slab[Stmt]
	variableLists slab[*Variable]
}

// slab allocates values in chunks that grow with use, so a small file wastes little.
type slab[T any] struct {
	chunk []T
	used  int
}

const smallestChunk, largestChunk = 4, 32

func (s *slab[T]) grow(atLeast int) {
	s.chunk = make([]T, max(atLeast, smallestChunk, min(2*len(s.chunk), largestChunk)))
	s.used = 0
}

func (s *slab[T]) one() *T {
	if s.used == len(s.chunk) {
		s.grow(1)
	}
	s.used++
	return &s.chunk[s.used-1]
}

// many gives n values, or nil for none. Appending to them leaves their neighbours alone.
func (s *slab[T]) many(n int) []T {
	if n == 0 {
		return nil
	}
	if s.used+n > len(s.chunk) {
		s.grow(n)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) copyOf(values []T) []T {
	kept := s.many(len(values))
	copy(kept, values)
	return kept
}
