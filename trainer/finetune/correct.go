package finetune

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/weights"
)

const leastSteps, stepsForAHead = 350, 100

// revision is what correcting gives.
type revision struct {
	reviser weights.Student // with no heads if every label was already right
	kinds   []*kind
	// probes are pseudo-samples that lie near no correction and were not trained on, labelled with the old verdict.
	probes []dataset.Example
}

// correct trains a reviser: a copy of base's student, with a head for each class in which a label wants another grade.
// It learns to move the corrections and their like, and from pseudo-samples to leave all else as it is.
func (t *Tuner) correct(ctx context.Context, base *weights.File, examples []dataset.Example) (r revision, err error) {
	statistics, err := pseudo.OfStudent(&base.Student)
	if err != nil {
		return r, err
	}
	if len(statistics) == 0 {
		return r, errors.New("these weights hold no statistics of their training data, so retraining would make them forget it")
	}
	scorers, votes := detector.Scorers(base), map[class][]vote{}
	for _, example := range examples {
		if !slices.Contains(ruleNames(base.Heads), example.Rule) {
			return r, fmt.Errorf("the weights to start from have no head for %s: start from the shipped student", example.Rule)
		}
		for _, v := range votesOf(example, scorers[example.Rule]) {
			votes[v.class] = append(votes[v.class], v)
		}
	}
	var heads []weights.Head
	var lessons []fit.Lesson
	for i, head := range base.Heads {
		for grade := range dataset.Finding + 1 {
			votes, name := votes[class{head.Rule, grade}], weights.ReviewName(head.Rule, grade)
			if !slices.ContainsFunc(votes, vote.corrects) {
				continue
			}
			d := drill{
				class: votes[0].class, votes: votes, head: len(heads), scorer: scorers[head.Rule], random: t.random(name),
				statistics: where(statistics, func(c *pseudo.Class) bool { return c.Head == i }),
			}
			if len(d.statistics) == 0 {
				return r, fmt.Errorf("these weights hold no statistics of %s, so retraining would make them forget it", head.Rule)
			}
			d.kinds = findKinds(votes, newBackground(d.statistics.Draw(backgroundCount, d.random), d.scorer, grade))
			own, probes := d.lessons()
			heads, lessons = append(heads, weights.Head{Rule: name, Note: head.Note, Finding: head.Finding}), append(lessons, own...)
			r.kinds, r.probes = append(r.kinds, d.kinds...), append(r.probes, probes...)
		}
	}
	if len(heads) == 0 {
		return r, nil
	}
	student, err := Transfer(t.Session, &base.Student, ruleNames(heads), t.random("reviser"))
	if err != nil {
		return r, err
	}
	plan := fit.Plan{Lessons: lessons, Positions: 2048, Rate: 3e-3, Smoothing: 0.01}
	if err := t.fit(ctx, "corrections", student, plan, leastSteps+stepsForAHead*len(heads)); err != nil {
		return r, err
	}
	r.reviser = student.Export()
	r.reviser.Heads = heads
	return r, nil
}

func ruleNames(heads []weights.Head) (names []string) {
	for _, head := range heads {
		names = append(names, head.Rule)
	}
	return names
}
