// Package heap tunes the garbage collector for scans. Importing it takes effect at once, while later packages still start.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

const (
	// headroom is how much the heap may grow between collections, beyond a share of what is live. Nearly all that a
	// protocol's scan allocates stays live, so collecting earlier is wasted.
	headroom = 80 << 20
	// leastHeap is what Go takes for live when less is.
	leastHeap = 4 << 20
	// hugeHeap covers what the scan of a large protocol allocates.
	hugeHeap = 120 << 20

	// The soft limit on memory keeps the scan of one file under 300 MB, and the largest scans under 1 GB.
	limitForOneFile = 256 << 20
	limitPerFile    = 48 << 20
	highestLimit    = 600 << 20

	// From corpusFiles files on, collecting seldom saves seconds, so the heap may grow by corpusGrowth percent.
	corpusFiles  = 2000
	corpusGrowth = 400
	usualGrowth  = 100
)

var (
	heapFitted sync.Once
	// growth is the percentage of what is live by which the heap may grow.
	growth atomic.Int64
)

// userTunesCollector reports whether GOGC or GOMEMLIMIT replaces all that this file chooses.
func userTunesCollector() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// init leaves the slow part to another core.
func init() {
	if userTunesCollector() {
		return
	}
	growth.Store(usualGrowth)
	debug.SetGCPercent(-1)
	go func() {
		useHugePages(hugeHeap)
		paceCollector()
	}()
}

// paceCollector sets when the next collection comes, and runs again after it.
func paceCollector() {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), leastHeap)
	debug.SetGCPercent(int(growth.Load()) + int(100*headroom/live))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

// Fit suits the collector to the number of files that are about to be scanned. Only its first call counts.
func Fit(files int) {
	if userTunesCollector() {
		return
	}
	heapFitted.Do(func() {
		debug.SetMemoryLimit(min(limitForOneFile+int64(max(files-1, 0))*limitPerFile, highestLimit))
		if files >= corpusFiles {
			growth.Store(corpusGrowth)
		}
	})
}

// FitToProject is Fit for a command that scans several times, or cannot count its files first.
func FitToProject() { Fit(corpusFiles - 1) }

// useHugePages has the next size bytes of heap backed by huge pages, since faults of small ones are a fifth of a
// protocol's scan. Go has no setting for that, so it advises the system on a block that it never touches, and frees the block.
func useHugePages(size int) {
	adviseHugePages(size)
	runtime.GC()
}
