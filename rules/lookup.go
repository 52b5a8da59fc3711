package rules

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
	"github.com/stip-ci/stip-ci/solparser"
)

// Find gives the built-in rule with an id, or nil.
func Find(id string) *segment.Rule {
	for _, rule := range All {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}

// Descriptions gives what reports say about each built-in rule: those of All, and the one that compares two versions.
func Descriptions() []finding.Rule {
	descriptions := make([]finding.Rule, len(All))
	for i, rule := range All {
		descriptions[i] = rule.Rule
	}
	return append(descriptions, guardremoved.Rule)
}

// Cut gives the sequences of every built-in rule for the contracts that source declares.
func Cut(program *resolve.Program, source *project.Source) ([]segment.Sequence, error) {
	return segment.Cut(program, source, segment.Options{Rules: All})
}

// CutOne is Cut for one rule, and for the entry points that keep accepts. A nil keep accepts all.
func CutOne(program *resolve.Program, source *project.Source, id string, keep func(*solparser.Function) bool) ([]segment.Sequence, error) {
	rule := Find(id)
	if rule == nil {
		return nil, fmt.Errorf("there is no rule %q", id)
	}
	return segment.Cut(program, source, segment.Options{Rules: []*segment.Rule{rule}, Entry: keep})
}
