package finetune

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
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
