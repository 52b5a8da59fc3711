package torch_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
)

func expect(t *testing.T, name string, got torch.Tensor, want ...float32) {
	t.Helper()
	if !slices.EqualFunc(got.Values(), want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
		t.Errorf("%s gave %v, want %v", name, got.Values(), want)
	}
}

func TestOperators(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		x, groups := s.Floats([]float32{1, -2, 3, -4, 5, -6, 7, -8}, 4, 2), s.Ints([]int64{0, 0, 2, 0})
		expect(t, "Add", x.Narrow(0, 0, 1).Add(s.Scalar(10)), 11, 8)
		expect(t, "Permute", x.Permute(1, 0), 1, 3, 5, 7, -2, -4, -6, -8)
		expect(t, "Chunks", x.Chunks(1, 2)[1], -2, -4, -6, -8)
		expect(t, "Pad", x.Pad(0, 0, 1, -1), 0, 0, 1, -2, 3, -4, 5, -6)
		expect(t, "SumRows", x.SumRows(s.Ints([]int64{0, 3, 1}), s.Ints([]int64{0, 2, 2})), 8, -10, 0, 0, 3, -4)
		expect(t, "SumBy", x.SumBy(groups, 3), 11, -14, 0, 0, 5, -6)
		expect(t, "MaxBy", x.MaxBy(groups, 3), 7, -2, 0, 0, 5, -6)
		expect(t, "MaxPool", x.MaxPool(2), 3, -2, 7, -6)
		expect(t, "Conv", x.Conv(s.Floats([]float32{1, 0, 0, 0, 0, 10}, 1, 2, 3), torch.Tensor{}, 1), -40, -59, -77, 5)
	})
}

func TestGradientsDoNotPileUp(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		x, unused := s.Floats([]float32{1, 2}).Trainable(), s.Zeros(1).Trainable()
		for range 2 {
			gradients := x.Mul(x).Add(x).Sum().Gradients([]torch.Tensor{x, unused})
			expect(t, "the gradient", gradients[0], 3, 5)
			if gradients[1].Present() {
				t.Error("an unused tensor has a gradient")
			}
		}
	})
}

// The second gradient is tiny, so that AMSGrad's running maximum differs from Adam's average.
func TestOptimisersFollowTheirFormulas(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		twoSteps := func(optimiser func([]torch.Tensor) *torch.Optimiser) torch.Tensor {
			x := s.Zeros(1).Trainable()
			o := optimiser([]torch.Tensor{x})
			for _, gradient := range []float32{2, 0} {
				o.Minimise(x.Mul(s.Scalar(gradient)).Sum(), s.Scalar(0.5))
			}
			return x
		}
		expect(t, "SGD", twoSteps(func(p []torch.Tensor) *torch.Optimiser { return torch.SGD(p, 0.9, 0) }), -0.5*(2+0.9*2))
		second := 0.9 * 0.2 / (1 - 0.9*0.9) / math.Sqrt(0.001*4/(1-0.999*0.999))
		expect(t, "Adam", twoSteps(func(p []torch.Tensor) *torch.Optimiser { return torch.Adam(p, 0) }), float32(-0.5*(1+second)))
	})
}

func TestAFailedOperatorIsRunsError(t *testing.T) {
	err := torch.Run(torchtest.Options(t), func(s *torch.Session) error {
		s.NoGrad(func() { s.Zeros(2, 3).MatMul(s.Zeros(2, 3)) })
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "matmul") {
		t.Errorf("got %v, want an error that names matmul", err)
	}
}
