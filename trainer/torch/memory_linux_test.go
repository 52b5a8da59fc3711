package torch_test

import (
	"syscall"
	"testing"

	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
)

func TestMemoryStaysFlat(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		table := s.Zeros(1024, 256).Trainable() // 1 MiB, as is each tensor of a step
		optimiser, rate := torch.Adam([]torch.Tensor{table}, 0), s.Scalar(0.1)
		step := s.NewStep(func(in torch.Inputs) {
			halves := table.SumRows(in.Ints[0], in.Ints[0]).Add(in.Floats[0].Reshape(1024, 256)).Chunks(1, 2)
			optimiser.Minimise(torch.Cat(1, halves...).Sum(), rate)
		})
		feed := torch.Feed{Ints: [][]int64{make([]int64, 1024)}, Floats: [][]float32{make([]float32, 1024*256)}}
		peakMiB := func(steps int) int64 {
			for range steps {
				step.Run(feed)
			}
			var usage syscall.Rusage
			if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
				t.Fatal(err)
			}
			return usage.Maxrss >> 10
		}
		if before, after := peakMiB(30), peakMiB(200); after-before > 100 {
			t.Errorf("200 steps took the peak from %d to %d MiB", before, after)
		}
	})
}
