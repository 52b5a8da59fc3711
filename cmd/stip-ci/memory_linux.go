package main

import "golang.org/x/sys/unix"

// adviseHugePages marks size bytes of fresh heap. A kernel that refuses only makes the scan slower.
func adviseHugePages(size int) { _ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) }
