package finetune

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// Rules gives the rules that labels may name beyond the built-in ones: the added ones, and those of base that they do not replace.
func Rules(base *weights.File, added []weights.TaughtRule) ([]weights.TaughtRule, error) {
	var rules []weights.TaughtRule
	for _, rule := range added {
		if hasRule(rules, rule.ID) {
			return nil, fmt.Errorf("two files define the rule %s", rule.ID)
		}
		rules = append(rules, rule)
	}
	for _, taught := range base.Taught {
		if !hasRule(rules, taught.Rule.ID) {
			rules = append(rules, taught.Rule)
		}
	}
	return rules, nil
}

func hasRule(rules []weights.TaughtRule, id string) bool {
	return slices.ContainsFunc(rules, func(rule weights.TaughtRule) bool { return rule.ID == id })
}

// Run retrains base on the labels. Rules come from Rules. The file is ready to score, and the caller must heed Report.Refusal.
func (t *Tuner) Run(ctx context.Context, base *weights.File, rules []weights.TaughtRule, labels *Labels) (*weights.File, Report, error) {
	examples := labels.Examples
	builtIn := ofRules(examples, func(id string) bool { return !hasRule(rules, id) })
	file := &weights.File{Student: startingStudent(base, builtIn), Revisers: base.Revisers}
	var report Report
	if len(builtIn) > 0 {
		var err error
		file, report, err = t.correctAndMeasure(ctx, file, builtIn, labels)
		if err != nil {
			return nil, report, err
		}
	}
	for _, rule := range rules {
		own := ofRules(examples, func(id string) bool { return id == rule.ID })
		known := slices.IndexFunc(base.Taught, func(taught weights.Taught) bool { return reflect.DeepEqual(taught.Rule, rule) })
		if len(own) == 0 && known >= 0 {
			file.Taught = append(file.Taught, base.Taught[known])
			continue
		}
		student, rows, err := t.teachAndMeasure(ctx, &base.Student, rule.ID, own)
		if err != nil {
			return nil, report, err
		}
		file.Taught = append(file.Taught, weights.Taught{Rule: rule, Student: student})
		report.Comparisons = append(report.Comparisons, rows...)
	}
	if len(report.Comparisons) == 0 {
		return nil, report, errors.New("nothing to learn: no label is on code that its rule looks at. " +
			"For a flaw in a dependency, label the line of your own code at which the scan reports it")
	}
	file.Card = fmt.Sprintf("# Retrained student\n\nMade by `stip-ci trainer finetune` from %d labels, with seed %d. "+
		"The card of its base follows.\n\n%s\n%s",
		len(examples), t.Seed, report.summary(), base.Card)
	file, err := file.Ready()
	if err != nil {
		return nil, report, err
	}
	before := detector.Scorers(base)
	for _, rule := range rules {
		if !slices.ContainsFunc(base.Taught, func(taught weights.Taught) bool { return taught.Rule.ID == rule.ID }) {
			delete(before, rule.ID) // a built-in rule may have the id of one that is only now taught
		}
	}
	report.Sites, report.Changes = len(labels.Sites), changesAt(labels.Sites, before, detector.Scorers(file), report.patterns)
	return file, report, nil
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

// folds is how many further networks estimate how a new rule will do on code that it has not seen.
const folds = 4

func (t *Tuner) teachAndMeasure(
	ctx context.Context, base *weights.Student, rule string, examples []dataset.Example,
) (weights.Student, []Comparison, error) {
	if err := checkEnough(rule, examples); err != nil {
		return weights.Student{}, nil, err
	}
	// Before it is taught a rule is silent, which is right for its safe examples.
	silent := len(examples) - countFlawed(examples)
	report := []Comparison{
		{Name: "Your labels for " + rule, Total: len(examples), Before: silent},
		{Name: "The same, each held out of training", Total: len(examples), Before: silent},
	}
	student, err := t.teach(ctx, base, rule, examples)
	if err != nil {
		return student, nil, err
	}
	if report[0].After, err = countTaught(student, examples); err != nil {
		return student, nil, err
	}
	if report[0].After <= max(silent, len(examples)-silent) {
		return student, nil, fmt.Errorf("%s cannot be learned from these labels: %d of %d come out right, "+
			"no more than one verdict for all would give. "+
			"Look at them with `stip-ci tokens --outlines FILE`: the model may not see what tells them apart",
			rule, report[0].After, len(examples))
	}
	examples = slices.Clone(examples)
	slices.SortStableFunc(examples, func(a, b dataset.Example) int { return int(a.Label.Min) - int(b.Label.Min) })
	for fold := range folds {
		var seen, unseen []dataset.Example
		for i, example := range examples {
			if i%folds == fold {
				unseen = append(unseen, example)
			} else {
				seen = append(seen, example)
			}
		}
		other, err := t.teach(ctx, base, rule, seen)
		if err != nil {
			return student, nil, err
		}
		right, err := countTaught(other, unseen)
		if err != nil {
			return student, nil, err
		}
		report[1].After += right
	}
	return student, report, nil
}

func countTaught(student weights.Student, examples []dataset.Example) (int, error) {
	file, err := (&weights.File{Student: student}).Ready()
	if err != nil {
		return 0, err
	}
	return CountRight(file, examples)
}
