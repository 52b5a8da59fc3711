//go:build !amd64 && !arm64

package kernel

const vector = false

// These are never called: they let kernel.go compile on every architecture.
var (
	gather              func(dst, table *Row, picks *int32, count int)
	convolve            func(dst, src, panel *float32, tiles, taps, inputs int)
	sum, maximum, scale func(row, rows *Row, count int)
)
