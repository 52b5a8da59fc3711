//go:build !amd64

package kernel

const wide = false

// These are never called: they let kernel.go compile on every architecture.
var (
	gatherWide       func(dst, table *Row, picks *int32, count int)
	convolveWide     func(dst, src, panel *float32, tiles, taps, inputs int)
	convolveRowsWide func(dst, src *Row, panels *float32, tiles, inputs int)
)
