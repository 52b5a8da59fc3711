// Package kernel holds the few loops in which the student spends its time, in plain Go and for AVX2, AVX-512 and NEON.
// All vector versions do the same operations in the same order, so they agree to the last bit.
package kernel

const (
	// Width is the number of channels in a Row.
	Width = 64
	// Panel is how many channels Convolve writes.
	Panel = 16
	// Tile is how many rows Convolve writes at a time. With Panel it fills twelve of AVX2's sixteen registers.
	Tile = 6
)

// Row is the channels of one position.
type Row = [Width]float32

// Gather sets dst to the ReLU of the sum of the rows of table that picks names. There must be at least one, and all in range.
func Gather(dst *Row, table []Row, picks []int32) {
	switch {
	case wide:
		gatherWide(dst, &table[0], &picks[0], len(picks))
	case vector:
		gather(dst, &table[0], &picks[0], len(picks))
	default:
		gatherPlain(dst, table, picks)
	}
}

// Convolve sets channels out to out+Panel of each row t of dst from channels in to in+inputs of rows t to t+taps of src.
// The length of dst is a multiple of Tile, inputs is a multiple of 4, and panel is [taps, inputs, Panel].
func Convolve(dst []Row, out int, src []Row, in, inputs int, panel []float32) {
	taps := len(panel) / (inputs * Panel)
	_, _ = dst[len(dst)-1][out+Panel-1], src[len(dst)+taps-2][in+inputs-1] // the assembly checks no bounds
	switch {
	case wide:
		convolveWide(&dst[0][out], &src[0][in], &panel[0], len(dst)/Tile, taps, inputs)
	case vector:
		convolve(&dst[0][out], &src[0][in], &panel[0], len(dst)/Tile, taps, inputs)
	default:
		convolvePlain(dst, out, src, in, inputs, panel)
	}
}

// ConvolveRows is Convolve from whole rows to whole rows, with one panel after another.
func ConvolveRows(dst, src []Row, panels []float32) {
	size := len(panels) / (Width / Panel)
	if wide {
		_ = src[len(dst)+size/(Width*Panel)-2] // the assembly checks no bounds
		convolveRowsWide(&dst[0], &src[0], &panels[0], len(dst)/Tile, size/Panel)
		return
	}
	for out := 0; out < Width; out, panels = out+Panel, panels[size:] {
		Convolve(dst, out, src, 0, Width, panels[:size])
	}
}

// Sum sets dst to the sum of at least one row.
func Sum(dst *Row, rows []Row) {
	if vector {
		sum(dst, &rows[0], len(rows))
		return
	}
	sumPlain(dst, rows)
}

// Max sets dst to the maximum of at least one row.
func Max(dst *Row, rows []Row) {
	if vector {
		maximum(dst, &rows[0], len(rows))
		return
	}
	maxPlain(dst, rows)
}

// Scale multiplies each of at least one row by factors.
func Scale(rows []Row, factors *Row) {
	if vector {
		scale(factors, &rows[0], len(rows))
		return
	}
	scalePlain(rows, factors)
}
