package kernel

import "golang.org/x/sys/cpu"

// wide is set where AVX-512 takes the place of AVX2 in the costliest loops.
var wide = vector && cpu.X86.HasAVX512F

//go:noescape
func gatherWide(dst, table *Row, picks *int32, count int)

//go:noescape
func convolveWide(dst, src, panel *float32, tiles, taps, inputs int)

//go:noescape
func convolveRowsWide(dst, src *Row, panels *float32, tiles, inputs int)
