package finetune

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/weights"
)

const leastSteps, stepsForAHead = 350, 100

// revision is the plan for a reviser: a copy of the student with a head for each class in which a label wants another grade.
// It learns to move the corrections and their like, and from pseudo-samples to leave all else as it is.
type revision struct {
	heads    []weights.Head // none if there is nothing to correct
	samples  []fit.Sample
	patterns []*pattern
	// probes are pseudo-samples that lie near no correction and are not trained on, labelled with the old verdict.
	probes   []dataset.Example
	withheld []Withheld
}

// Withheld is a dismissal that is not learned, since it would also hide a finding that looks the same to the model.
type Withheld struct {
	// Twin is a plain flaw of the check set, or a finding of the team's that no label dismisses.
	Dismissal, Twin dataset.Origin
}

func (t *Tuner) planRevision(base *weights.File, examples, checks []dataset.Example, sites []*Site) (*revision, error) {
	statistics, err := pseudo.OfStudent(&base.Student)
	if err != nil {
		return nil, err
	}
	scorers, verdicts := detector.Scorers(base), map[class][]verdict{}
	for _, example := range examples {
		if !slices.Contains(ruleNames(base.Heads), example.Rule) {
			return nil, fmt.Errorf("the weights to start from have no head for %s: start from the shipped student", example.Rule)
		}
		for _, v := range verdictsOf(example, scorers[example.Rule]) {
			verdicts[v.class] = append(verdicts[v.class], v)
		}
	}
	r := &revision{}
	for i, head := range base.Heads {
		own := filter.Where(statistics, func(c *pseudo.Class) bool { return c.Head == i })
		for grade := range dataset.Finding + 1 {
			of := class{head.Rule, grade}
			if !slices.ContainsFunc(verdicts[of], verdict.corrects) {
				continue
			}
			if len(own) == 0 {
				return nil, fmt.Errorf("these weights hold no statistics of %s, so retraining would make them forget it", head.Rule)
			}
			random := t.random(weights.ReviewName(head.Rule, grade))
			r.add(&rehearsal{class: of, verdicts: verdicts[of], statistics: own, scorer: scorers[head.Rule], random: random}, checks, sites)
		}
	}
	return r, nil
}

// add gives the reviser a head for the rehearsal's class, unless all of its corrections are withheld.
func (r *revision) add(head *rehearsal, checks []dataset.Example, sites []*Site) {
	head.patterns = findPatterns(head.verdicts, newBackground(head.statistics.Draw(backgroundCount, head.random), head.scorer, head.grade))
	if head.grade == dataset.Finding {
		r.protectFindings(head, checks, sites)
	}
	if !slices.ContainsFunc(head.verdicts, verdict.corrects) {
		return
	}
	samples, probes := head.samples(len(r.heads))
	r.heads = append(r.heads, weights.Head{
		Rule: weights.ReviewName(head.rule, head.grade), Note: head.scorer.Note, Finding: head.scorer.Finding,
	})
	r.samples, r.patterns, r.probes = append(r.samples, samples...), append(r.patterns, head.patterns...), append(r.probes, probes...)
}

// protectFindings confirms the team's findings that no label dismisses and no pattern covers. It withholds each dismissal
// outside the patterns that looks like one of those, or like a plain flaw: it is harmless for a reason that the model cannot see.
func (r *revision) protectFindings(head *rehearsal, checks []dataset.Example, sites []*Site) {
	var confirmed, plain []verdict
	confirm := func(bag []dataset.Sequence, origin dataset.Origin) verdict {
		v := newVerdict(head.class, bag, dataset.Exactly(dataset.Finding), 1)
		v.origin = origin
		return v
	}
	for _, site := range filter.Where(sites, func(s *Site) bool { return s.Rule == head.rule }) {
		if bag := site.protected(head.scorer, head.patterns); len(bag) > 0 {
			confirmed = append(confirmed, confirm(bag, site.Origin))
		}
	}
	for _, check := range checks {
		if check.Rule == head.rule && check.Label.Min == dataset.Finding {
			plain = append(plain, confirm(check.Bag, check.Origin))
		}
	}
	twins := slices.Concat(confirmed, plain)
	kept := filter.Where(head.verdicts, func(v verdict) bool {
		if !v.corrects() || slices.ContainsFunc(head.patterns, func(p *pattern) bool { return p.covers(v.profiles[0]) }) {
			return true
		}
		twin := slices.IndexFunc(twins, func(other verdict) bool { return other.has(v.profiles[0]) })
		if twin >= 0 && !slices.ContainsFunc(r.withheld, func(w Withheld) bool { return w.Dismissal == v.origin }) {
			r.withheld = append(r.withheld, Withheld{v.origin, twins[twin].origin})
		}
		return twin < 0
	})
	head.verdicts = append(kept, confirmed...)
}

// revise gives base with one more reviser, ready to score.
func (t *Tuner) revise(ctx context.Context, base *weights.File, r *revision) (*weights.File, error) {
	if len(r.heads) == 0 {
		return base, nil
	}
	student, err := Transfer(t.Session, &base.Student, ruleNames(r.heads), t.random("reviser"))
	if err != nil {
		return nil, err
	}
	plan := fit.Plan{Samples: r.samples, Positions: 2048, Rate: 3e-3, Smoothing: 0.01}
	if err := t.fit(ctx, "corrections", student, plan, leastSteps+stepsForAHead*len(r.heads)); err != nil {
		return nil, err
	}
	reviser := student.Export()
	reviser.Heads = r.heads
	return (&weights.File{Student: base.Student, Revisers: append(slices.Clip(base.Revisers), reviser)}).Ready()
}

func ruleNames(heads []weights.Head) (names []string) {
	for _, head := range heads {
		names = append(names, head.Rule)
	}
	return names
}

func (t *Tuner) correctAndMeasure(
	ctx context.Context, base *weights.File, examples []dataset.Example, labels *Labels,
) (*weights.File, Report, error) {
	checks, err := Checks()
	if err != nil {
		return nil, Report{}, err
	}
	checks = ofRules(checks, func(id string) bool { return slices.Contains(ruleNames(base.Heads), id) })
	base, err = base.Ready()
	if err != nil {
		return nil, Report{}, err
	}
	r, err := t.planRevision(base, examples, checks, labels.Sites)
	if err != nil {
		return nil, Report{}, err
	}
	corrected, err := t.revise(ctx, base, r)
	if err != nil {
		return nil, Report{}, err
	}
	report := Report{patterns: r.patterns, Withheld: r.withheld, Comparisons: []Comparison{
		{Name: "Your labels for the built-in rules"},
		{Name: "Built-in check set", Slack: checkSlack},
		{Name: "Pseudo-samples far from your corrections", Slack: len(r.probes) / probeSlackDivisor},
	}}
	return corrected, report, errors.Join(
		report.Comparisons[0].compare(base, corrected, examples, labels.settings),
		report.Comparisons[1].compare(base, corrected, checks, nil),
		report.Comparisons[2].compare(base, corrected, r.probes, nil),
	)
}
