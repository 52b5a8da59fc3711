package analysis

import (
	"sync/atomic"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Cache remembers one kind of answer for as long as a contract's analysis lasts. Declare it as a package variable.
type Cache[K comparable, V any] struct {
	number atomic.Int32 // 0 until it is first used
}

// cachesUsed counts the caches that have a number.
var cachesUsed atomic.Int32

// table holds the answers of one Cache for one contract. Most keys are traces, which need no hashing.
type table[K comparable, V any] struct {
	byTrace []traceAnswer[V] // by the trace's number
	byKey   map[K]V
}

// anyTable is a table of whatever keys and answers.
type anyTable interface{ forget() }

func (t *table[K, V]) forget() {
	clear(t.byTrace)
	clear(t.byKey)
	t.byTrace = t.byTrace[:0]
}

type traceAnswer[V any] struct {
	trace  *flow.Trace
	answer V
}

// Get gives the answer for key, and calls compute only the first time.
func (cache *Cache[K, V]) Get(c *Contract, key K, compute func() V) V {
	answers := cache.tableIn(c)
	if trace, isTrace := any(key).(*flow.Trace); isTrace {
		if trace.Number >= len(answers.byTrace) {
			room := max(trace.Number+1, len(c.Exposed()), 2*len(answers.byTrace))
			answers.byTrace = append(answers.byTrace, make([]traceAnswer[V], room-len(answers.byTrace))...)
		}
		if answers.byTrace[trace.Number].trace != trace {
			answer := compute()
			answers.byTrace[trace.Number] = traceAnswer[V]{trace, answer}
		}
		return answers.byTrace[trace.Number].answer
	}
	answer, known := answers.byKey[key]
	if !known {
		answer = compute()
		if answers.byKey == nil {
			answers.byKey = map[K]V{}
		}
		answers.byKey[key] = answer
	}
	return answer
}

func (cache *Cache[K, V]) tableIn(c *Contract) *table[K, V] {
	if cache.number.Load() == 0 {
		cache.number.CompareAndSwap(0, cachesUsed.Add(1))
	}
	number := int(cache.number.Load())
	if number >= len(c.caches) {
		c.caches = append(c.caches, make([]anyTable, int(cachesUsed.Load())+1-len(c.caches))...)
	}
	if c.caches[number] == nil {
		c.caches[number] = &table[K, V]{}
	}
	return c.caches[number].(*table[K, V])
}
