package detector

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Findings scores sequences, and gives one finding for each rule and flaw that the student flags, notes included.
func (d *Detector) Findings(sequences []segment.Sequence) []Finding {
	var findings []Finding
	hashes := map[*project.Source]lineHashes{}
	for i := range sequences {
		sequence := &sequences[i]
		verdict := d.Judge(sequence)
		if verdict.Level == Silent {
			continue
		}
		source := sequence.Site.Source
		if hashes[source] == nil {
			hashes[source] = hashLines(source.Tree.Text)
		}
		finding := newFinding(sequence, verdict, d.judge(sequence.Rule).evidence(sequence))
		finding.LineHash = hashes[source].of(finding.Location.Line)
		findings = append(findings, finding)
	}
	return Merge(findings)
}

func newFinding(sequence *segment.Sequence, verdict Verdict, evidence segment.Evidence) Finding {
	flow := Flow{Entry: qualified(sequence.Entry), strength: strength{verdict.Level, verdict.Confidence}}
	if entry := sequence.Entry.Place; entry.Source != nil {
		flow.declared = declaration{entry.Source.Path, entry.Start}
	}
	for _, step := range evidence.Steps {
		flow.Steps = append(flow.Steps, Step{Locate(step.Place), step.Text})
	}
	var flaw Location
	if sequence.Flaw.Source != nil {
		flaw = Locate(sequence.Flaw)
	}
	function := sequence.Function
	return Finding{
		Rule:         sequence.Rule,
		Level:        verdict.Level,
		Confidence:   verdict.Confidence,
		Message:      evidence.Message,
		Remedy:       evidence.Remedy,
		Location:     Locate(sequence.Site),
		Contract:     strings.Clone(function.Contract),
		Function:     strings.Clone(function.Name),
		FunctionLine: function.Place.Source.Tree.Line(function.Place.Start),
		Flows:        []Flow{flow},
		Fingerprint:  fingerprint(sequence),
		flaw:         flaw,
	}
}

func qualified(function segment.Function) string {
	if function.Contract == "" {
		return function.Name
	}
	return function.Contract + "." + function.Name
}

// maxSnippet keeps findings on one enormous line from each holding a copy of it.
const maxSnippet = 4096

// Locate turns a place into lines and columns. The result keeps no source alive.
func Locate(place segment.Place) Location {
	tree := place.Source.Tree
	start, end := tree.Position(place.Start), tree.Position(place.End)
	snippet := tree.LineText(start.Line)
	if len(snippet) > maxSnippet {
		snippet = ""
	}
	return Location{place.Source.Path, start.Line, start.Column, end.Line, end.Column, strings.Clone(snippet)}
}

// Merge sorts findings by place and rule, and makes one of those that are the same flaw: the strongest, with one flow
// for each entry point, strongest first. The result does not depend on the order of findings, whose memory it reuses.
func Merge(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int {
		if order := compareFlaws(&a, &b); order != 0 {
			return order
		}
		return cmp.Or(a.Flows[0].strength.before(b.Flows[0].strength), compareLocations(a.Location, b.Location),
			compareFlows(a.Flows[0], b.Flows[0]), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Remedy, b.Remedy))
	})
	merged := findings[:0]
	for _, finding := range findings {
		if last := len(merged) - 1; last >= 0 && compareFlaws(&merged[last], &finding) == 0 {
			merged[last].Flows = append(merged[last].Flows, finding.Flows...)
		} else {
			finding.Flows = slices.Clip(finding.Flows)
			merged = append(merged, finding)
		}
	}
	for i := range merged {
		merged[i].Flows = strongestFlows(merged[i].Flows)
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
		declaration
	}
	seen := map[entry]bool{}
	return slices.DeleteFunc(flows, func(flow Flow) bool {
		key := entry{flow.Entry, flow.declared}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

func compareFlaws(a, b *Finding) int {
	return cmp.Or(compareLocations(a.Flaw(), b.Flaw()), cmp.Compare(a.Rule, b.Rule))
}

// Flaw gives the place that all findings of a rule share if Merge makes one of them.
func (f *Finding) Flaw() Location { return cmp.Or(f.flaw, f.Location) }

func compareLocations(a, b Location) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column, a.EndLine-b.EndLine, a.EndColumn-b.EndColumn)
}

func compareFlows(a, b Flow) int {
	if order := cmp.Or(a.strength.before(b.strength), len(a.Steps)-len(b.Steps), cmp.Compare(a.Entry, b.Entry),
		cmp.Compare(a.declared.path, b.declared.path), cmp.Compare(a.declared.offset, b.declared.offset)); order != 0 {
		return order
	}
	return slices.CompareFunc(a.Steps, b.Steps, func(a, b Step) int {
		return cmp.Or(compareLocations(a.Location, b.Location), cmp.Compare(a.Text, b.Text))
	})
}
