package dataset

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Parallel maps items on all cores. Results, and the error if there are several, do not depend on the number of cores.
func Parallel[Item, Result any](items []Item, work func(Item) (Result, error)) ([]Result, error) {
	results, failures := make([]Result, len(items)), make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() error {
			results[i], failures[i] = work(item)
			return nil
		})
	}
	_ = group.Wait()
	for _, err := range failures {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}
