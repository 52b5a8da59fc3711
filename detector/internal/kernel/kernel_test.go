package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Small whole numbers make every sum exact, so the vector code must match the plain code exactly.
func randomRows(random *rand.Rand, count int) []Row {
	rows := make([]Row, count)
	for t := range rows {
		for c := range rows[t] {
			rows[t][c] = float32(random.IntN(41) - 20)
		}
	}
	return rows
}

func TestRowLoopsMatchPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for count := 1; count < 20; count++ {
		rows := randomRows(random, count)
		picks := make([]int32, 1+random.IntN(30))
		for i := range picks {
			picks[i] = random.Int32N(int32(count))
		}
		var got, want [3]Row
		Gather(&got[0], rows, picks)
		gatherPlain(&want[0], rows, picks)
		Sum(&got[1], rows)
		sumPlain(&want[1], rows)
		Max(&got[2], rows)
		maxPlain(&want[2], rows)
		for i, name := range []string{"Gather", "Sum", "Max"} {
			if got[i] != want[i] {
				t.Fatalf("%s of %d rows = %v, want %v", name, count, got[i], want[i])
			}
		}

		scaled := slices.Clone(rows)
		Scale(scaled[:max(count-1, 1)], &got[1])
		scalePlain(rows[:max(count-1, 1)], &got[1])
		if !slices.Equal(scaled, rows) {
			t.Fatalf("Scale of %d rows = %v, want %v", count, scaled, rows)
		}
	}
}

func TestConvolveMatchesPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		length, taps, inputs := Tile*(1+random.IntN(4)), 1+random.IntN(9), 4*(1+random.IntN(Width/4))
		in, out := random.IntN(Width-inputs+1), random.IntN(Width-Panel+1)
		src := randomRows(random, length+taps-1)
		panel := make([]float32, taps*inputs*Panel)
		for i := range panel {
			panel[i] = float32(random.IntN(9) - 4)
		}
		got := randomRows(random, length+1) // the last row, and the other channels, must stay as they are
		want := slices.Clone(got)
		Convolve(got[:length], out, src, in, inputs, panel)
		convolvePlain(want[:length], out, src, in, inputs, panel)
		if !slices.Equal(got, want) {
			t.Fatalf("%d rows, %d taps, inputs %d+%d, outputs from %d differ", length, taps, in, inputs, out)
		}
	}
}

// Rounding must be the same on every architecture with vector code: one fused multiply-add for each input, in order.
func TestConvolveRoundsInAFixedOrder(t *testing.T) {
	if !vector {
		t.Skip("this processor runs the plain code")
	}
	random := rand.New(rand.NewPCG(3, 3))
	src, dst, panel := make([]Row, Tile+2), make([]Row, Tile), make([]float32, 3*Width*Panel)
	for i := range panel {
		panel[i] = random.Float32() - 0.5
		src[i/Width%len(src)][i%Width] = random.Float32() - 0.5
	}
	Convolve(dst, 0, src, 0, Width, panel)
	for row := range Tile {
		for c := range Panel {
			var want float32
			for i := range 3 * Width {
				want = float32(math.FMA(float64(src[row+i/Width][i%Width]), float64(panel[i*Panel+c]), float64(want)))
			}
			if dst[row][c] != want {
				t.Fatalf("row %d, channel %d = %v, want %v", row, c, dst[row][c], want)
			}
		}
	}
}

func TestConvolveRowsRoundsAsConvolveDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for taps := 1; taps <= 3; taps++ {
		length, size := Tile*taps, taps*Width*Panel
		src, panels := randomRows(random, length+taps-1), make([]float32, size*Width/Panel)
		for i := range panels {
			panels[i] = random.Float32() - 0.5
		}
		got := randomRows(random, length+1)
		want := slices.Clone(got)
		ConvolveRows(got[:length], src, panels)
		for out := 0; out < Width; out += Panel {
			Convolve(want[:length], out, src, 0, Width, panels[out/Panel*size:][:size])
		}
		if !slices.Equal(got, want) {
			t.Errorf("the rows differ with %d taps", taps)
		}
	}
}
