// Package fit is the one training loop, for teacher and student, on labels and on a teacher's soft targets.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Plan says what to learn, and how.
type Plan struct {
	// Samples are each seen once in an epoch, unless Draws is set: an epoch is then a Resample of that size.
	Samples []Sample
	Draws   int
	// Pseudo samples are drawn at random, to fill PseudoShare of each batch.
	Pseudo      []Sample
	PseudoShare float64

	Epochs    int
	Positions int // in a batch, gaps included
	Seed      uint64

	SGD   bool    // with momentum 0.9; otherwise Adam with AMSGrad
	Rate  float64 // the peak of a schedule that warms up, then falls as a cosine
	Decay float64

	// A sample with soft targets has the loss Alpha·T²·KL + (1-Alpha)·cross-entropy, at the temperature T.
	Alpha, Temperature float64
	// Smoothing moves each label this far towards its opposite.
	Smoothing float64
	// Dropout is the share of pooled features that a step leaves out.
	Dropout float64
	// TokenDropout and FactDropout are the shares of tokens, never the sink, and of facts that a step leaves out.
	TokenDropout, FactDropout float64

	// FreezeNorm keeps batch norm's statistics as they are.
	FreezeNorm bool
	// Learns, if set, chooses by name the tensors that change.
	Learns func(name string) bool

	Checkpoint *Checkpoint
	// Progress, if set, is told the share of the work that is done.
	Progress func(share float64)
	// AfterEpoch, if set, is told each epoch's mean loss.
	AfterEpoch func(epoch int, loss float64)
}

// Run trains the model. On the CPU, the same plan and thread count give the same weights, resumed or not.
func Run(ctx context.Context, model network.Model, plan Plan) (err error) {
	if !slices.ContainsFunc(plan.Samples, func(l Sample) bool { return len(l.Bag) > 0 }) {
		return errors.New("nothing to learn from: no example has a sequence")
	}
	model.Parameters().Session().Scope(func() { err = newLoop(model, plan).run(ctx) })
	return err
}

type loop struct {
	Plan
	model     network.Model
	optimiser *torch.Optimiser
	packer    *network.Packer
	step      *torch.Step
	lossSum   torch.Tensor
}

func newLoop(model network.Model, plan Plan) *loop {
	parameters := model.Parameters()
	s := parameters.Session()
	l := &loop{Plan: plan, model: model, packer: network.NewPacker(model.Format(), plan.Positions), lossSum: s.Scalar(0)}
	if l.Temperature == 0 {
		l.Temperature = 1
	}
	if plan.SGD {
		l.optimiser = torch.SGD(parameters.Learned(plan.Learns), 0.9, plan.Decay)
	} else {
		l.optimiser = torch.Adam(parameters.Learned(plan.Learns), plan.Decay)
	}
	coolness := s.Scalar(float32(1 / l.Temperature))
	l.step = s.NewStep(func(in torch.Inputs) {
		loss, rate := l.loss(in, coolness)
		l.optimiser.Minimise(loss, rate)
		l.lossSum.Assign(l.lossSum.Add(loss))
	})
	return l
}

func (l *loop) run(ctx context.Context) error {
	state := slices.Concat(l.model.Parameters().All(), l.optimiser.State())
	first, err := l.Checkpoint.restore(state, l.packer)
	if err != nil {
		return err
	}
	for epoch := first; epoch < l.Epochs; epoch++ {
		loss, err := l.epoch(ctx, epoch)
		if err != nil {
			return err
		}
		if math.IsNaN(loss) || math.IsInf(loss, 0) {
			return fmt.Errorf("training diverged in epoch %d: lower the learning rate", epoch+1)
		}
		if err := l.Checkpoint.save(epoch+1, epoch+1 == l.Epochs, state, l.packer); err != nil {
			return err
		}
		if l.AfterEpoch != nil {
			l.AfterEpoch(epoch+1, loss)
		}
	}
	return nil
}

func (l *loop) epoch(ctx context.Context, epoch int) (loss float64, err error) {
	random := rand.New(rand.NewPCG(l.Seed, uint64(epoch)))
	samples := trim(l.model, l.Samples, random)
	if l.Draws > 0 {
		samples = Resample(samples, l.Draws, random)
	}
	random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	l.lossSum.Set([]float32{0})
	steps := 0
	for done := 0; done < len(samples); steps++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		batch, taken := l.nextBatch(samples, done, random)
		share := (float64(epoch) + (float64(done)+float64(taken)/2)/float64(len(samples))) / float64(l.Epochs)
		l.step.Run(l.feed(batch, l.Rate*schedule(share), random))
		done += taken
		if l.Progress != nil {
			l.Progress(share)
		}
	}
	return float64(l.lossSum.Values()[0]) / float64(steps), nil
}

// schedule gives the learning rate, as a share of its peak.
func schedule(done float64) float64 {
	const warmUp = 0.05
	return min(done/warmUp, 1) * (1 + math.Cos(math.Pi*done)) / 2
}

// nextBatch packs the samples from done on, and says how many of them it took. It keeps every batch as full as
// the others, for batch norm's sake: it looks ahead for samples that fit, and tops up an epoch's last batch.
func (l *loop) nextBatch(samples []Sample, done int, random *rand.Rand) (batch []Sample, taken int) {
	const patience = 8
	l.packer.Reset()
	var labelled, pseudo int // positions
	add := func(sample Sample, positions *int) bool {
		sample.Bag = l.thin(sample.Bag, random)
		if !l.packer.Add(sample.Bag...) {
			return false
		}
		batch = append(batch, sample)
		for _, item := range sample.Bag {
			*positions += l.packer.Size(item)
		}
		return true
	}
	for misses := 0; misses < patience; {
		next, fits := done+taken, false
		switch {
		case len(l.Pseudo) > 0 && float64(pseudo) < l.PseudoShare*float64(labelled+pseudo):
			fits = add(l.Pseudo[random.IntN(len(l.Pseudo))], &pseudo)
		case next == len(samples):
			fits = add(samples[random.IntN(len(samples))], &labelled)
		default:
			ahead := min(next+misses, len(samples)-1)
			fits = add(samples[ahead], &labelled)
			if fits {
				samples[next], samples[ahead] = samples[ahead], samples[next]
				taken++
			}
		}
		if !fits {
			misses++
		}
	}
	return batch, taken
}

// EpochsFor estimates how many epochs take the given number of steps.
func (p Plan) EpochsFor(steps int) int {
	const gap = 6 // on average
	positions := 0.0
	for _, sample := range p.Samples {
		for _, item := range sample.Bag[:min(len(sample.Bag), mostInBag)] {
			positions += float64(len(item.Tokens) + gap)
		}
	}
	if p.Draws > 0 {
		positions *= float64(p.Draws) / float64(max(len(p.Samples), 1))
	}
	if len(p.Pseudo) > 0 {
		positions /= 1 - p.PseudoShare
	}
	return int(math.Ceil(float64(steps) / math.Max(positions/float64(p.Positions), 1)))
}
