package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// ballastSize is how much a scan allocates before the first collection. Nearly all that a protocol's scan allocates
	// stays live, so collecting earlier is wasted. After that the heap may grow to twice what is live, and this much more.
	ballastSize = 80 << 20
	// hugeHeap covers what the scan of a large protocol allocates.
	hugeHeap = 128 << 20

	// The soft limit on memory keeps the scan of one file under 300 MB, and the largest scans under 1 GB.
	limitForOneFile = 256 << 20
	limitPerFile    = 48 << 20
	highestLimit    = 600 << 20

	// From corpusFiles files on, collecting seldom saves seconds, so the heap may grow by corpusGrowth percent.
	corpusFiles  = 2000
	corpusGrowth = 400
)

// ballast is never touched, and so takes no memory. It counts as live, which puts collections off.
var ballast []byte

// prepareHeap sets the ballast aside, and has the start of the heap backed by huge pages, since faults of small ones are
// a fifth of a protocol's scan. Go has no setting for that, so it advises the system on a block that it never touches,
// and frees the block for later use. A user's GOGC or GOMEMLIMIT replaces all that this file chooses.
var prepareHeap = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	ballast = make([]byte, ballastSize)
	adviseHugePages(hugeHeap)
	runtime.GC()
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(ballastSize + highestLimit)
})

// fitHeap suits the collector to the number of files that are about to be scanned.
func fitHeap(files int) {
	prepareHeap()
	if ballast == nil {
		return
	}
	debug.SetMemoryLimit(ballastSize + min(limitForOneFile+int64(max(files-1, 0))*limitPerFile, highestLimit))
	if files >= corpusFiles {
		debug.SetGCPercent(corpusGrowth)
	}
}
