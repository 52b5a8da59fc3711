//go:build amd64 || arm64

package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

var vector = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func gather(dst, table *Row, picks *int32, count int)

//go:noescape
func convolve(dst, src, panel *float32, tiles, taps, inputs int)

//go:noescape
func sum(dst, rows *Row, count int)

//go:noescape
func maximum(dst, rows *Row, count int)

//go:noescape
func scale(factors, rows *Row, count int)
