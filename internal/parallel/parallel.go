// Package parallel spreads many small jobs over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map gives the result of work for each item, in their order. If work panics, Map does so in the caller's goroutine.
func Map[Item, Result any](items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	var taken atomic.Int64
	var crash atomic.Pointer[any]
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					crash.Store(&cause)
				}
			}()
			for i := taken.Add(1) - 1; i < int64(len(items)); i = taken.Add(1) - 1 {
				results[i] = work(items[i])
			}
		})
	}
	workers.Wait()
	if cause := crash.Load(); cause != nil {
		panic(*cause)
	}
	return results
}
