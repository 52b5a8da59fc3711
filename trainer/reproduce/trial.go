package reproduce

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/linear"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Ngram is the baseline, which is no stage of the method.
const Ngram trainer.Stage = "ngram"

// trial trains a variant's models on one split.
type trial struct {
	*split
	variant *variant
	outcome
}

type outcome struct {
	Flagged map[trainer.Stage][]bool // for each test file
	Curves  map[trainer.Stage][]point
}

// point is a model's loss and accuracy on the test part after an epoch. It is plotted, and decides nothing.
type point struct{ Loss, Accuracy float64 }

func samplesOf(files []*file, v view) []fit.Sample {
	samples := make([]fit.Sample, len(files))
	for i, f := range files {
		samples[i] = fit.Sample{Bag: []network.Item{{Sequence: f.input(v)}}, Label: dataset.Exactly(dataset.Silence), Weight: 1}
		if f.flawed {
			samples[i].Label = dataset.Exactly(dataset.Finding)
		}
	}
	return samples
}

// judge gives a model's verdicts on the test part, at even odds.
func judge(model fit.Scorer, test []fit.Sample) (flagged []bool, p point) {
	for i, bag := range fit.Score(model, test) {
		logit, flawed := float64(network.Highest(bag)[1]), test[i].Label.Min == dataset.Finding
		flagged = append(flagged, logit > 0)
		if flagged[i] == flawed {
			p.Accuracy += 100 / float64(len(test))
		}
		if flawed {
			logit = -logit
		}
		p.Loss += (max(logit, 0) + math.Log1p(math.Exp(-math.Abs(logit)))) / float64(len(test))
	}
	return flagged, p
}

func (t *trial) run(ctx context.Context, session *torch.Session, words embedding.Vocabulary) error {
	v := t.variant
	train, test := samplesOf(t.train, v.view), samplesOf(t.test, v.view)
	if v.shuffled {
		shuffleLabels(train, rand.New(rand.NewPCG(t.seed, 0)))
	}
	t.Flagged, t.Curves = map[trainer.Stage][]bool{}, map[trainer.Stage][]point{}
	wants := func(stage trainer.Stage) bool { return slices.Contains(v.models, stage) }
	keep := func(stage trainer.Stage, model fit.Scorer, err error) error {
		if err == nil {
			t.Flagged[stage], _ = judge(model, test)
		}
		return err
	}
	if wants(Ngram) {
		t.Flagged[Ngram], _ = judge(linear.Train(train), test)
	}
	method := &trainer.Method{Session: session, Settings: v.settings}
	method.Seed = t.seed
	method.AfterEpoch = func(stage trainer.Stage, model network.Model) {
		if v.name == "" && (stage == trainer.Pre || stage == trainer.Post) {
			_, p := judge(fit.Network(model), test)
			t.Curves[stage] = append(t.Curves[stage], p)
		}
	}
	rules, vectors := []string{t.rule}, method.Embed(words, train)
	if wants(trainer.Pre) {
		student, err := method.TrainAlone(ctx, rules, vectors, train)
		if err := keep(trainer.Pre, fit.Network(student), err); err != nil {
			return err
		}
	}
	if !wants(trainer.TeacherStage) {
		return nil
	}
	teacher, err := method.TrainTeacher(ctx, rules, vectors, train)
	if err := keep(trainer.TeacherStage, teacher, err); err != nil {
		return err
	}
	bank, err := method.PseudoSamples(ctx, teacher)
	if err != nil {
		return err
	}
	if wants(trainer.Post) {
		student, err := method.Distil(ctx, teacher, bank, fit.WithSoftTargets(teacher, train))
		if err := keep(trainer.Post, fit.Network(student), err); err != nil {
			return err
		}
	}
	if !wants(trainer.DataFree) {
		return nil
	}
	method.Epochs = 1 // the bank is many times the training part; LeastSteps decides
	student, err := method.Distil(ctx, teacher, bank, nil)
	return keep(trainer.DataFree, fit.Network(student), err)
}

// shuffleLabels deals each class equal numbers of both labels, so that they say nothing of the truth even by luck.
func shuffleLabels(samples []fit.Sample, random *rand.Rand) {
	dealt := map[dataset.Range]int{}
	for _, i := range random.Perm(len(samples)) {
		truth := samples[i].Label
		dealt[truth]++
		samples[i].Label = dataset.Exactly([]dataset.Grade{dataset.Silence, dataset.Finding}[dealt[truth]%2])
	}
}
