package finetune

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// pattern is the sequences of a class that meet some conditions, and that the team's corrections move to one label.
type pattern struct {
	class
	label      dataset.Range
	conditions []condition
	members    []verdict
}

func (k *pattern) covers(p profile) bool {
	return !slices.ContainsFunc(k.conditions, func(c condition) bool { return !c.holds(p) })
}

func (k *pattern) String() string {
	conditions := make([]string, len(k.conditions))
	for i, c := range k.conditions {
		conditions[i] = c.String()
	}
	return fmt.Sprintf("%s, from %v to %v, as %.0f corrections show: %s",
		k.rule, k.grade, k.label, weightOf(k.members), strings.Join(conditions, "; "))
}

// standard is how many corrections, and how much evidence, it takes to make a pattern.
type standard struct{ count, evidence float64 }

// Hiding findings takes more, since a real flaw that is hidden with them is never seen again.
var usualStandard, hidingStandard = standard{count: 4}, standard{count: 6, evidence: 10}

// findPatterns looks for what the corrections among a class's verdicts share, and its usual sequences do not.
// A correction that is like too few others joins no pattern, and so changes few verdicts but its own.
func findPatterns(verdicts []verdict, b *background) (patterns []*pattern) {
	var labels []dataset.Range
	for _, v := range verdicts {
		if v.corrects() && !slices.Contains(labels, v.label) {
			labels = append(labels, v.label)
			patterns = append(patterns, patternsOf(pattern{class: v.class, label: v.label}, verdicts, b)...)
		}
	}
	return patterns
}

// patternsOf takes one pattern after another out of the corrections to one label.
// If some are left over, one pattern that holds them all may be better.
func patternsOf(empty pattern, verdicts []verdict, b *background) (patterns []*pattern) {
	all := filter.Where(verdicts, func(v verdict) bool { return v.label == empty.label })
	counterexamples := filter.Where(verdicts, func(v verdict) bool { return v.label.Contradicts(empty.label) })
	least := usualStandard
	if empty.grade == dataset.Finding {
		least = hidingStandard
	}
	find := func(among []verdict, leastCount float64) (*pattern, float64) {
		s := newSearch(empty, among, counterexamples, b)
		evidence := s.narrow(leastCount)
		if evidence <= least.evidence {
			return nil, 0
		}
		s.members = meeting(all, s.conditions...)
		s.tighten()
		return &s.pattern, evidence
	}
	left, strongest := all, 0.0
	for len(left) > 0 {
		k, evidence := find(left, least.count)
		if k == nil {
			break
		}
		outside := func(v verdict) bool { return !slices.ContainsFunc(v.profiles, k.covers) }
		patterns = append(filter.Where(patterns, func(earlier *pattern) bool { return slices.ContainsFunc(earlier.members, outside) }), k)
		left, strongest = filter.Where(left, outside), max(strongest, evidence)
	}
	if len(left) > 0 {
		if whole, evidence := find(all, max(least.count, weightOf(all))); whole != nil && evidence+leftOverCost*weightOf(left) > strongest {
			return []*pattern{whole}
		}
	}
	return patterns
}
