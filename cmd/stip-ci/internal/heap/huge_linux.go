package heap

import "syscall"

// adviseHugePages marks size bytes of fresh heap. A kernel that refuses only makes the scan slower.
func adviseHugePages(size int) { _ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) }
