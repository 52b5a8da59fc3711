package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector trades memory for speed, unless the user has chosen otherwise. Nearly all that a small scan allocates
// stays live, so collecting early is wasted; the soft limit keeps the largest scans under 1 GB.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(800)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(600 << 20)
	}
}

const (
	// manyFiles is about where preparing the heap repays the millisecond or two that it takes.
	manyFiles = 20
	// hugeHeap covers what the scan of a large protocol allocates.
	hugeHeap = 128 << 20
)

// ballast is never touched, and so takes no memory. It counts as live, which puts the next collection off to about 70 MB.
var ballast []byte //nolint:unused // holding it is its use

// prepareHeap has the start of the heap backed by huge pages, since faults of small ones are a fifth of a protocol's scan.
// Go has no setting for that, so it advises the system on a block that it never touches, and frees the block for later use.
func prepareHeap(files int) {
	if files < manyFiles || os.Getenv("GOGC") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	defer debug.SetGCPercent(percent)
	ballast = make([]byte, 8<<20)
	adviseHugePages(hugeHeap)
	runtime.GC()
}
