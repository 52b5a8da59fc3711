package fit

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
)

func syntheticSamples(count int, seed uint64) []Sample {
	var samples []Sample
	for _, example := range synthetic.Examples("reentrancy", count, rand.New(rand.NewPCG(seed, 0))) {
		samples = append(samples, Sample{Bag: Items(0, example.Bag), Label: example.Label, Weight: 1})
	}
	return samples
}

// students returns a function that makes equal, untrained students.
func students(t testing.TB, s *torch.Session) func() *network.Student {
	var sequences []dataset.Sequence
	for _, sample := range syntheticSamples(3, 9) {
		sequences = append(sequences, sample.Bag[0].Sequence)
	}
	vectors := embedding.Learn(s, sequences, embedding.Built(), false, rand.New(rand.NewPCG(1, 1)))
	return func() *network.Student {
		student, err := network.NewStudent(s, []string{"reentrancy"}, vectors, rand.New(rand.NewPCG(2, 2)))
		if err != nil {
			t.Fatal(err)
		}
		return student
	}
}

func mustRun(t testing.TB, model network.Model, plan Plan) {
	t.Helper()
	if err := Run(context.Background(), model, plan); err != nil {
		t.Fatal(err)
	}
}

func mistakes(model network.Model, samples []Sample) (count int) {
	for i, scores := range Score(Network(model), samples) {
		if network.Highest(scores).Grade() != samples[i].Label.Min {
			count++
		}
	}
	return count
}

func TestLearnsFromLabelsAndFromSoftTargetsAlone(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		newStudent, unseen := students(t, s), syntheticSamples(60, 2)
		first, samples := newStudent(), syntheticSamples(150, 1)
		if mistakes(first, unseen) < 20 {
			t.Fatal("an untrained student knows the rule")
		}
		mustRun(t, first, Plan{Samples: samples, Epochs: 16, Positions: 1024, Rate: 3e-3, Dropout: 0.1})
		if n := mistakes(first, unseen); n > 0 {
			t.Errorf("%d mistakes after learning from labels", n)
		}

		second, taught := newStudent(), WithSoftTargets(Network(first), samples)
		for i := range taught {
			taught[i].Label = dataset.Unlabelled
		}
		mustRun(t, second, Plan{Samples: taught, Epochs: 24, Positions: 1024, SGD: true, Rate: 0.05, Alpha: 1, Temperature: 2})
		if n := mistakes(second, unseen); n > 0 {
			t.Errorf("%d mistakes after learning from soft targets", n)
		}
	})
}

func TestWhatALabelLeavesOpenIsNotLearned(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		student, samples := students(t, s)(), syntheticSamples(20, 1)
		for i := range samples {
			samples[i].Label = dataset.AtLeastNote
		}
		before := student.Export().Tensors
		mustRun(t, student, Plan{Samples: samples, Epochs: 2, Positions: 512, Rate: 3e-3, FreezeNorm: true,
			Learns: func(name string) bool { return name != weights.Conv2 }})
		after := student.Export().Tensors
		if bias := after[weights.HeadsBias].Data; bias[0] <= 0 || bias[1] != 0 {
			t.Errorf("the biases of note and finding are %v, want the first raised and the second untouched", bias)
		}
		for _, name := range []string{weights.Conv2, weights.Norm1 + weights.NormMean} {
			if !reflect.DeepEqual(before[name], after[name]) {
				t.Errorf("%s was frozen, but changed", name)
			}
		}
	})
}

func TestResumingGivesTheSameWeights(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		newStudent := students(t, s)
		plan := Plan{Samples: syntheticSamples(40, 1), Epochs: 4, Positions: 512, Rate: 3e-3, Dropout: 0.2, Seed: 5}
		whole := newStudent()
		mustRun(t, whole, plan)

		ctx, interrupt := context.WithCancel(context.Background())
		defer interrupt()
		plan.Checkpoint = &Checkpoint{Path: filepath.Join(t.TempDir(), "state"), Fingerprint: "a", Resume: true}
		var epochs []int
		plan.AfterEpoch = func(epoch int, _ float64) {
			if epochs = append(epochs, epoch); epoch == 2 {
				interrupt()
			}
		}
		if err := Run(ctx, newStudent(), plan); !errors.Is(err, context.Canceled) {
			t.Fatalf("an interrupted run gave %v", err)
		}
		resumed := newStudent()
		mustRun(t, resumed, plan)
		if !reflect.DeepEqual(epochs, []int{1, 2, 3, 4}) || !reflect.DeepEqual(whole.Export(), resumed.Export()) {
			t.Errorf("the resumed run differs; its epochs were %v", epochs)
		}

		plan.Checkpoint.Fingerprint = "b"
		if err := Run(context.Background(), newStudent(), plan); err == nil || !strings.Contains(err.Error(), "other data or settings") {
			t.Errorf("another run's checkpoint gave %v", err)
		}
	})
}

func TestDivergenceIsAnError(t *testing.T) {
	torchtest.Run(t, func(s *torch.Session) {
		err := Run(context.Background(), students(t, s)(), Plan{
			Samples: syntheticSamples(40, 1), Epochs: 3, Positions: 512, SGD: true, Rate: 1e30,
		})
		if err == nil {
			t.Error("a run that diverged gave no error")
		}
	})
}
