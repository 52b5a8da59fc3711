package trainer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/forest"
	"github.com/stip-ci/stip-ci/trainer/linear"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// The baselines, which are no stages of the method.
const (
	Gate   Stage = "gate"   // flags every sink
	Linear Stage = "linear" // logistic regression on the same tokens
	Forest Stage = "forest" // randomised decision trees on the same tokens
)

// CrossValidation compares models on the real examples of the training and validation splits.
type CrossValidation struct {
	Models         []Stage
	Folds, Repeats int
}

// Check names a choice that is out of range.
func (c CrossValidation) Check() error {
	for _, model := range c.Models {
		if !slices.Contains([]Stage{Gate, Linear, Forest, TeacherStage, Pre, Post}, model) {
			return fmt.Errorf("there is no model %q: use gate, linear, forest, teacher, pre or post", model)
		}
	}
	if len(c.Models) == 0 || c.Folds < 2 || c.Folds > 20 || c.Repeats < 1 || c.Repeats > 100 {
		return errors.New("cross-validation takes at least one model, 2 to 20 folds, and 1 to 100 repeats")
	}
	return nil
}

// CrossValidate deals the projects into folds afresh for each repeat, and scores each fold by models that trained on the others.
func (m *Method) CrossValidate(ctx context.Context, corpus *dataset.Corpus, c CrossValidation) ([]evaluate.Run, error) {
	d, err := whole(corpus)
	if err != nil {
		return nil, err
	}
	var folds []*division
	for repeat := range c.Repeats {
		folds = append(folds, d.folds(c.Folds, m.random(fmt.Sprint("folds of repeat ", repeat)))...)
	}
	jobs := len(c.Models) * len(folds)
	heldOut, written := make([]scored, jobs), make([]scored, jobs)
	err = m.Jobs.Run(ctx, "folds", jobs, func(ctx context.Context, session *torch.Session, job int) error {
		model, fold := c.Models[job/len(folds)], job%len(folds)
		scorer, err := m.forJob(session, fold).learn(ctx, model, folds[fold])
		if err == nil {
			heldOut[job], written[job] = d.score(scorer, folds[fold].heldOut), d.score(scorer, d.written())
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var runs []evaluate.Run
	for first := 0; first < jobs; first += c.Folds {
		all := joinScored(heldOut[first:][:c.Folds]...)
		model := c.Models[first/len(folds)]
		calibrations := m.calibrate(d, all, joinScored(written[first:][:c.Folds]...))
		if model == Gate {
			// Where flaws are rare, a calibrated threshold would silence every sink.
			for head := range calibrations {
				calibrations[head].Thresholds = [2]float64{}
			}
		}
		run := evaluate.Run{Model: string(model), Examples: all.examples}
		run.Scores, run.Grades = calibrations.Judge(all.examples, all.logits)
		runs = append(runs, run)
	}
	return runs, nil
}

func (m *Method) learn(ctx context.Context, model Stage, d *division) (fit.Scorer, error) {
	switch model {
	case Gate:
		return gate{}, nil
	case Linear:
		return linear.Train(d.samples()), nil
	case Forest:
		return forest.Train(d.samples(), d.samplesOf(d.unlabelled), m.random("forest")), nil
	case TeacherStage:
		samples := balanced(d.samples())
		member, err := m.trainMember(ctx, d.rules, m.Embed(embedding.Built(), samples), samples)
		return fit.Network(member), err
	}
	train := m.trainWithTeachers
	if model == Pre {
		train = m.trainWithoutTeachers
	}
	result, err := train(ctx, d)
	if err != nil {
		return nil, err
	}
	return fit.Network(result.student), nil
}

// gate gives every sequence the same positive logits.
type gate struct{}

func (gate) Score(items []network.Item) []network.Logits {
	return slices.Repeat([]network.Logits{{5, 5}}, len(items))
}
