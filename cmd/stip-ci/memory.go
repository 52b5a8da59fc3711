package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, and so takes no memory. It counts as live, which puts the first collection off to about 70 MB.
var ballast []byte //nolint:unused // holding it is its use

// tuneCollector trades memory for speed, unless the user has chosen otherwise. Nearly all that a small scan allocates
// stays live, so collecting early is wasted; the soft limit keeps the largest scans under 1 GB.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
		ballast = make([]byte, 8<<20)
		preferHugePages()
		debug.SetGCPercent(800)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(600 << 20)
	}
}
