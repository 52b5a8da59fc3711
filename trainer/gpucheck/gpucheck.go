// Package gpucheck shows that training on a GPU is right, and how fast it is beside PyTorch.
package gpucheck

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"time"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// tolerance allows for cuDNN's TF32 products, and for sums in another order, compounded over some dozens of steps.
const tolerance = 0.02

// positions holds about 45 of the check's sequences.
const positions = 4096

// check holds what every run of the check shares.
type check struct {
	options torch.Options
	samples []fit.Sample
	vectors network.Tensors
}

// Run compares the device with the CPU, and with PyTorch under the given interpreter unless that is empty.
func Run(ctx context.Context, options torch.Options, python string, out io.Writer) error {
	c, random := check{options: options}, rand.New(rand.NewPCG(1, 1))
	var sequences []dataset.Sequence
	for range 3000 { // slices of 10 to 150 tokens, whose sink's word gives their grade
		sequence := synthetic.Sequence(10+random.IntN(141), random)
		sequences = append(sequences, sequence)
		grade := dataset.Grade(sequence.Tokens[sequence.Sink].Word % 3)
		c.samples = append(c.samples, fit.Sample{Bag: []network.Item{{Sequence: sequence}}, Label: dataset.Exactly(grade), Weight: 1})
	}
	if err := torch.Run(options, func(s *torch.Session) error {
		c.vectors = embedding.Learn(s, sequences, embedding.Built(), false, random)
		return nil
	}); err != nil {
		return err
	}
	for _, name := range []string{"student", "teacher"} {
		if err := c.compareLoss(ctx, name, out); err != nil {
			return err
		}
		if err := c.compareSpeed(ctx, name, python, out); err != nil {
			return err
		}
	}
	return nil
}

func (c check) withModel(options torch.Options, name string, work func(network.Model) error) error {
	return torch.Run(options, func(s *torch.Session) (err error) {
		var model network.Model
		if rules, random := []string{"reentrancy"}, rand.New(rand.NewPCG(2, 2)); name == "student" {
			model, err = network.NewStudent(s, rules, c.vectors, random)
		} else {
			model, err = network.NewTeacher(s, network.Design{}, rules, c.vectors, random)
		}
		if err != nil {
			return err
		}
		return work(model)
	})
}

func (c check) train(ctx context.Context, options torch.Options, name string, samples, epochs int, afterEpoch func(int, float64)) error {
	return c.withModel(options, name, func(model network.Model) error {
		return fit.Run(ctx, model, fit.Plan{Samples: c.samples[:samples], Epochs: epochs, Positions: positions,
			Rate: 1e-3, Dropout: 0.1, AfterEpoch: afterEpoch})
	})
}

func (c check) compareLoss(ctx context.Context, name string, out io.Writer) error {
	cpu := c.options
	cpu.Device = torch.CPU
	var losses [2][]float64
	for i, options := range []torch.Options{cpu, c.options} {
		if err := c.train(ctx, options, name, 400, 4, func(_ int, loss float64) { losses[i] = append(losses[i], loss) }); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprintf(out, "%s: loss by epoch %.4f on cpu, %.4f on %s\n", name, losses[0], losses[1], c.options.Device); err != nil {
		return err
	}
	for epoch, want := range losses[0] {
		if math.Abs(losses[1][epoch]-want) > tolerance*want {
			return fmt.Errorf("the %s's loss on %s is not the CPU's", name, c.options.Device)
		}
	}
	return nil
}

// speed times whole epochs, packing and copying included, after one that warms up.
func (c check) speed(ctx context.Context, options torch.Options, name string, epochs int) (samplesPerSecond float64, err error) {
	var ends []time.Time
	if err := c.train(ctx, options, name, len(c.samples), 1+epochs, func(int, float64) { ends = append(ends, time.Now()) }); err != nil {
		return 0, err
	}
	return float64(epochs*len(c.samples)) / ends[epochs].Sub(ends[0]).Seconds(), nil
}

func (c check) compareSpeed(ctx context.Context, name, python string, out io.Writer) error {
	ours, err := c.speed(ctx, c.options, name, 12)
	if err != nil {
		return err
	}
	eager := c.options
	eager.Eager = true
	withoutGraphs, err := c.speed(ctx, eager, name, 2)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, "%s: %.0f samples/s, %.0f without CUDA graphs\n", name, ours, withoutGraphs); err != nil || python == "" {
		return err
	}
	theirs, err := c.peerSpeed(ctx, name, python)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s: %.0f samples/s in PyTorch, whose logits agree; ours is %.1f times that\n", name, theirs, ours/theirs)
	return err
}
