package trainer

import (
	"context"
	"errors"
	"hash/fnv"
	"math/rand/v2"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Stage names a model that the method trains.
type Stage string

// The stages, by the paper's names where it has them.
const (
	TeacherStage Stage = "teacher"
	Pre          Stage = "pre"       // the student, on the labels alone
	DataFree     Stage = "data-free" // a student that sees only pseudo-samples
	Post         Stage = "post"      // the student, taught by the teacher on pseudo-samples and real examples
)

// Method runs the stages in one session.
type Method struct {
	Session *torch.Session
	Settings
	// Jobs trains the members of an ensemble.
	Jobs Jobs
	// Checkpoints and Progress may be nil.
	Checkpoints *Checkpoints
	Progress    *Progress
	// AfterEpoch, if set, can look at each model as it learns.
	AfterEpoch func(stage Stage, model network.Model)
}

// random gives each step its own stream, so that none depends on which others ran.
func (m *Method) random(step string) *rand.Rand {
	name := fnv.New64a()
	name.Write([]byte(step))
	return rand.New(rand.NewPCG(m.Seed, name.Sum64()))
}

// distinct lists the samples' sequences, each once for its head.
func distinct(samples []fit.Sample) []network.Item {
	type key struct {
		head   int
		digest uint64
	}
	var items []network.Item
	seen := map[key]bool{}
	for _, sample := range samples {
		for _, item := range sample.Bag {
			if k := (key{item.Head, item.Digest()}); !seen[k] {
				seen[k] = true
				items = append(items, item)
			}
		}
	}
	return items
}

// Embed learns vectors for a vocabulary from the samples' sequences.
func (m *Method) Embed(vocabulary embedding.Vocabulary, samples []fit.Sample) network.Tensors {
	var sequences []dataset.Sequence
	for _, item := range distinct(samples) {
		sequences = append(sequences, item.Sequence)
	}
	return embedding.Learn(m.Session, sequences, vocabulary, m.FastText, m.random("embedding"))
}

// fit completes a plan from the settings, and runs it.
func (m *Method) fit(ctx context.Context, stage Stage, model network.Model, plan fit.Plan) error {
	plan.Positions, plan.Dropout, plan.Smoothing = m.Positions, m.Dropout, m.Smoothing
	plan.TokenDropout, plan.FactDropout = m.TokenDropout, m.FactDropout
	plan.Rate, plan.Decay = m.AdamRate, m.AdamDecay
	if plan.SGD {
		plan.Rate, plan.Decay = m.SGDRate, m.SGDDecay
	}
	if m.EpochSamples > 0 && stage != DataFree {
		plan.Draws = min(m.EpochSamples, len(plan.Samples))
	}
	plan.Epochs = max(plan.Epochs, plan.EpochsFor(m.LeastSteps))
	plan.Seed, plan.Checkpoint = m.random(string(stage)+" order").Uint64(), m.Checkpoints.of(stage)
	bar := m.Progress.Start(string(stage), plan.Epochs)
	defer bar.Finish()
	plan.Progress = bar.Set
	plan.AfterEpoch = func(epoch int, loss float64) {
		bar.Epoch(epoch, loss)
		if m.AfterEpoch != nil {
			m.AfterEpoch(stage, model)
		}
	}
	return fit.Run(ctx, model, plan)
}

// TrainAlone trains a student on the labels alone.
func (m *Method) TrainAlone(ctx context.Context, rules []string, vectors network.Tensors, samples []fit.Sample) (*network.Student, error) {
	student, err := network.NewStudent(m.Session, rules, vectors, m.random("student"))
	if err != nil {
		return nil, err
	}
	return student, m.fit(ctx, Pre, student, fit.Plan{Samples: samples, Epochs: m.Epochs})
}

func (m *Method) trainMember(
	ctx context.Context, rules []string, vectors network.Tensors, samples []fit.Sample,
) (*network.Teacher, error) {
	member, err := network.NewTeacher(m.Session, m.Teacher, rules, vectors, m.random("teacher"))
	if err != nil {
		return nil, err
	}
	return member, m.fit(ctx, TeacherStage, member, fit.Plan{Samples: samples, Epochs: m.TeacherEpochs})
}

// TrainTeacher trains the paper's single teacher, and gathers the statistics that stand in for its data.
func (m *Method) TrainTeacher(ctx context.Context, rules []string, vectors network.Tensors, samples []fit.Sample) (*Teacher, error) {
	member, err := m.trainMember(ctx, rules, vectors, samples)
	if err != nil {
		return nil, err
	}
	statistics := pseudo.Gather(member, distinct(samples))
	return &Teacher{Members: []*network.Teacher{member}, Heads: network.EvenHeads(rules), Statistics: statistics}, nil
}

// pseudoItems makes sequences from the teacher alone.
func (m *Method) pseudoItems(ctx context.Context, teacher *Teacher) ([]network.Item, error) {
	space, optimised := pseudo.Choices, m.PseudoCount
	switch m.Pseudo {
	case Drawn:
		optimised = 0
	case Mixed:
		optimised /= 32
	case Noise:
		space = pseudo.Noise
	}
	m.Progress.Say("making %d pseudo-samples", m.PseudoCount)
	random := m.random("pseudo")
	items, err := teacher.Statistics.Synthesise(ctx, teacher.Members[0], space, optimised, random)
	if err != nil {
		return nil, err
	}
	return append(items, teacher.Statistics.Draw(m.PseudoCount-optimised, random)...), nil
}

// PseudoSamples makes a bank of pseudo-samples from the teacher alone, labelled by it.
func (m *Method) PseudoSamples(ctx context.Context, teacher *Teacher) ([]fit.Sample, error) {
	items, err := m.pseudoItems(ctx, teacher)
	if err != nil {
		return nil, err
	}
	samples := make([]fit.Sample, len(items))
	for i, logits := range teacher.Score(items) {
		logits = teacher.centred(items[i].Head, logits)
		samples[i] = fit.Sample{Bag: items[i : i+1], Label: dataset.Exactly(logits.Grade()), Weight: 1, Soft: []network.Logits{logits}}
	}
	return samples, nil
}

// Distil trains a fresh student on a bank of pseudo-samples, and on real samples if there are any. All have soft targets.
func (m *Method) Distil(ctx context.Context, teacher *Teacher, bank, samples []fit.Sample) (*network.Student, error) {
	student, err := network.NewStudent(m.Session, teacher.Rules(), teacher.Members[0].Parameters().Embedding(), m.random("student"))
	if err != nil {
		return nil, err
	}
	plan := fit.Plan{Samples: bank, Epochs: m.Epochs, SGD: true, Alpha: m.Alpha, Temperature: m.Temperature}
	if samples == nil {
		if len(bank) == 0 {
			return nil, errors.New("the teacher has no statistics to make pseudo-samples from: it saw too few examples")
		}
		return student, m.fit(ctx, DataFree, student, plan)
	}
	plan.Epochs *= m.DistilFactor
	plan.Samples, plan.Pseudo, plan.PseudoShare = samples, bank, m.PseudoShare
	return student, m.fit(ctx, Post, student, plan)
}
