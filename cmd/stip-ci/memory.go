package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// ballastSize is how much a scan allocates before the first collection. Nearly all that a protocol's scan allocates
	// stays live, so collecting earlier is wasted. After that the heap may grow to twice what is live, and this much more.
	ballastSize = 80 << 20
	// hugeHeap covers what the scan of a large protocol allocates.
	hugeHeap = 128 << 20

	// Setting those two aside would take a tenth of the time of a scan of up to fewFiles. Such a scan puts collections off
	// by letting the heap grow by smallScanGrowth percent, which Go takes to mean 100 MB, for as long as smallScanTime.
	fewFiles          = 100
	smallScanGrowth   = 2500
	smallScanTime     = 100 * time.Millisecond
	smallScanHugeHeap = 60 << 20

	// The soft limit on memory keeps the scan of one file under 300 MB, and the largest scans under 1 GB.
	limitForOneFile = 256 << 20
	limitPerFile    = 48 << 20
	highestLimit    = 600 << 20

	// From corpusFiles files on, collecting seldom saves seconds, so the heap may grow by corpusGrowth percent.
	corpusFiles  = 2000
	corpusGrowth = 400
	usualGrowth  = 100
)

// ballast is never touched, and so takes no memory. It counts as live, which puts collections off.
var ballast []byte

var heapFitted sync.Once

// userTunesCollector reports whether GOGC or GOMEMLIMIT replaces all that this file chooses.
func userTunesCollector() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// delayFirstCollection starts every command off as a small scan. After a collection the ballast could land on used
// memory, which Go would have to clear, and so touch.
func delayFirstCollection() {
	if !userTunesCollector() {
		debug.SetGCPercent(smallScanGrowth)
	}
}

// fitHeap suits the collector to the number of files that are about to be scanned. Only its first call counts.
func fitHeap(files int) {
	if userTunesCollector() {
		return
	}
	heapFitted.Do(func() {
		limit := min(limitForOneFile+int64(max(files-1, 0))*limitPerFile, highestLimit)
		switch {
		case files <= fewFiles:
			fitSmallHeap(limit)
		case files < corpusFiles:
			fitLargeHeap(usualGrowth, limit)
		default:
			fitLargeHeap(corpusGrowth, limit)
		}
	})
}

// fitHeapToProject is fitHeap for a command that scans several times, or cannot count its files first.
func fitHeapToProject() { fitHeap(fewFiles + 1) }

func fitSmallHeap(limit int64) {
	debug.SetMemoryLimit(limit)
	useHugePages(smallScanHugeHeap)
	time.AfterFunc(smallScanTime, func() { debug.SetGCPercent(usualGrowth) })
}

func fitLargeHeap(growth int, limit int64) {
	debug.SetGCPercent(-1)
	ballast = make([]byte, ballastSize)
	useHugePages(hugeHeap)
	debug.SetGCPercent(growth)
	debug.SetMemoryLimit(int64(len(ballast)) + limit)
}

// useHugePages has the next size bytes of heap backed by huge pages, since faults of small ones are a fifth of a
// protocol's scan. Go has no setting for that, so it advises the system on a block that it never touches, and frees the block.
func useHugePages(size int) {
	adviseHugePages(size)
	runtime.GC()
}
