package classify

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Findings scores sequences, and gives one finding for each rule and flaw that the student flags, notes included.
// Only those of the level shown or higher get a LineHash, which takes a pass over their file.
func (c *Classifier) Findings(sequences []segment.Sequence, shown finding.Level) []finding.Finding {
	var findings []finding.Finding
	hashes := map[*project.Source]finding.LineHashes{}
	verdicts, reported := c.judgeAll(sequences)
	for i := range sequences {
		sequence, verdict := &sequences[i], verdicts[i]
		yields := reported[ruleAtEntry{sequence.Evidence.YieldsTo, sequence.Entry.Place}] >= verdict.Level
		if verdict.Level == finding.Silent || yields {
			continue
		}
		found := newFinding(sequence, verdict)
		if source := sequence.Site.Source; verdict.Level >= shown {
			if hashes[source] == nil {
				hashes[source] = finding.HashLines(source.Tree.Text)
			}
			found.LineHash = hashes[source].Of(found.Location.Line)
		}
		findings = append(findings, found)
	}
	return finding.Merge(findings)
}

type ruleAtEntry struct {
	rule  string
	entry segment.Place
}

// judgeAll also gives the highest level at which each rule reports each entry point, leaving out what may yield to another rule.
func (c *Classifier) judgeAll(sequences []segment.Sequence) (verdicts []Verdict, reported map[ruleAtEntry]finding.Level) {
	reported = map[ruleAtEntry]finding.Level{}
	for i := range sequences {
		sequence := &sequences[i]
		verdicts = append(verdicts, c.Judge(sequence))
		if key := (ruleAtEntry{sequence.Rule, sequence.Entry.Place}); sequence.Evidence.YieldsTo == "" {
			reported[key] = max(reported[key], verdicts[i].Level)
		}
	}
	return verdicts, reported
}

func newFinding(sequence *segment.Sequence, verdict Verdict) finding.Finding {
	entry, function := sequence.Entry, sequence.Function
	way := finding.Flow{
		Entry: entry.String(), Level: verdict.Level, Confidence: verdict.Confidence,
		Declared: finding.Declaration{Path: entry.Place.Source.Path, Offset: entry.Place.Start},
	}
	for _, step := range sequence.Evidence.Steps {
		way.Steps = append(way.Steps, finding.Step{Location: step.Place.Location(), Text: step.Text})
	}
	code := finding.Code(sequence.Site.Source.Tree, sequence.Site.Span)
	found := finding.Finding{
		Rule:         sequence.Rule,
		Level:        verdict.Level,
		Confidence:   verdict.Confidence,
		Message:      sequence.Evidence.Message,
		Remedy:       sequence.Evidence.Remedy,
		Location:     sequence.Site.Location(),
		Contract:     strings.Clone(function.Contract),
		Function:     strings.Clone(function.Name),
		FunctionLine: function.Place.Source.Tree.Line(function.Place.Start),
		Flows:        []finding.Flow{way},
		Fingerprint:  finding.Fingerprint(sequence.Rule, function.Contract, function.Name, code),
	}
	found.InTest, found.Drafts = sequence.OnlyForTests, sequence.Evidence.Drafts
	for _, subject := range sequence.Subjects {
		found.Subjects = append(found.Subjects, strings.Clone(subject))
	}
	if sequence.Flaw.Source != nil {
		found.SharedFlaw = sequence.Flaw.Location()
	}
	return found
}
