package scan

import (
	"context"
	"runtime"
	"strings"
	"sync"
)

// Parsed files are kept for one batch only, which bounds memory. What two batches both import is parsed twice.
const (
	minBatch = 300
	maxBatch = 900
)

// nextBatch takes the first of the sorted files, up to the most prominent folder boundary, which is likely a project's.
func nextBatch(files []string) []string {
	if len(files) <= maxBatch {
		return files
	}
	cut := minBatch
	for at := minBatch; at <= maxBatch; at++ {
		if sharedFolders(files[at-1], files[at]) < sharedFolders(files[cut-1], files[cut]) {
			cut = at
		}
	}
	return files[:cut]
}

func sharedFolders(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return strings.Count(a[:length], "/")
}

// inBatches calls start for each batch, and what that returns for each of the batch's files, on all cores.
// When ctx ends it returns at once, and the files in hand finish unheeded.
func inBatches(ctx context.Context, files []string, start func(batch []string) func(path string)) error {
	type job struct {
		do   func(path string)
		path string
	}
	jobs := make(chan job, 64)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for next := range jobs {
				if ctx.Err() == nil {
					next.do(next.path)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() {
		for len(files) > 0 && ctx.Err() == nil {
			batch := nextBatch(files)
			do := start(batch)
			for _, path := range batch {
				jobs <- job{do, path}
			}
			files = files[len(batch):]
		}
		close(jobs)
		workers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err()
}
