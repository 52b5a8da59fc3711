package finding

import (
	"cmp"
	"slices"
)

// Merge sorts findings by place and rule, and makes one of those that are the same flaw: the strongest, with one flow
// for each entry point, strongest first. The result does not depend on the order of findings, whose slice it reuses.
func Merge(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int {
		if order := compareFlaws(&a, &b); order != 0 {
			return order
		}
		return cmp.Or(strongerFirst(a.Flows[0], b.Flows[0]), compareLocations(a.Location, b.Location),
			compareFlows(a.Flows[0], b.Flows[0]), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Remedy, b.Remedy))
	})
	merged := findings[:0]
	for _, finding := range findings {
		if last := len(merged) - 1; last >= 0 && compareFlaws(&merged[last], &finding) == 0 {
			merged[last].Flows = append(merged[last].Flows, finding.Flows...)
			if finding.Level == merged[last].Level {
				merged[last].Subjects = append(merged[last].Subjects, finding.Subjects...)
			}
		} else {
			finding.Flows, finding.Subjects = slices.Clone(finding.Flows), slices.Clone(finding.Subjects)
			merged = append(merged, finding)
		}
	}
	for i := range merged {
		merged[i].Flows = strongestFlows(merged[i].Flows)
		slices.Sort(merged[i].Subjects)
		merged[i].Subjects = slices.Compact(merged[i].Subjects)
	}
	slices.SortStableFunc(merged, func(a, b Finding) int {
		return cmp.Or(compareLocations(a.Location, b.Location), cmp.Compare(a.Rule, b.Rule))
	})
	return merged
}

func strongestFlows(flows []Flow) []Flow {
	if len(flows) == 1 {
		return flows
	}
	slices.SortFunc(flows, compareFlows)
	type entry struct {
		name string
		Declaration
	}
	seen := map[entry]bool{}
	return slices.DeleteFunc(flows, func(flow Flow) bool {
		key := entry{flow.Entry, flow.Declared}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func compareFlaws(a, b *Finding) int {
	return cmp.Or(compareLocations(a.Flaw(), b.Flaw()), cmp.Compare(a.Rule, b.Rule))
}

// Flaw gives the place that all findings of a rule share if Merge makes one of them.
func (f *Finding) Flaw() Location { return cmp.Or(f.SharedFlaw, f.Location) }

func compareLocations(a, b Location) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column, a.EndLine-b.EndLine, a.EndColumn-b.EndColumn)
}

func strongerFirst(a, b Flow) int {
	return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(b.Confidence, a.Confidence))
}

func compareFlows(a, b Flow) int {
	if order := cmp.Or(strongerFirst(a, b), len(a.Steps)-len(b.Steps), cmp.Compare(a.Entry, b.Entry),
		cmp.Compare(a.Declared.Path, b.Declared.Path), cmp.Compare(a.Declared.Offset, b.Declared.Offset)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Steps, b.Steps, func(a, b Step) int {
		return cmp.Or(compareLocations(a.Location, b.Location), cmp.Compare(a.Text, b.Text))
	})
}
