package main

import (
	"os"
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
