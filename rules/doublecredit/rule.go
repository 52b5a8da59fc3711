// Package doublecredit finds value that is paid or credited more than once.
package doublecredit

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

//go:embed doc.md
var page string

// Rule is the rule double-credit.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "double-credit",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Warning,
		SecuritySeverity: 6.9,
		CWE:              []int{837},
		Aliases: []finding.Alias{
			{Scanner: finding.Slither, Check: "msg-value-loop", Subject: valueSubject},
			{Scanner: finding.ForgeLint, Check: "msg-value-loop", Subject: valueSubject},
			{Scanner: finding.Aderyn, Check: "msg-value-in-loop", Subject: valueSubject},
		},
	},
	Slice: func(p *segment.Pass) { slicer{p}.slice() },
}

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
}

func (s slicer) slice() {
	if s.Trace.Entry.ReadOnly() || s.Trace.IsConstructor() {
		return
	}
	s.sliceStaleBalances()
	s.sliceBothBranches()
	s.slicePayouts()
	s.sliceValueInLoops()
}

// pushOnlySink makes a sequence of the entry point and one sink, which carries all the facts.
func (s slicer) pushOnlySink(word segment.Word, facts segment.Facts, event *flow.Event) {
	facts = facts.With(s.Begin(event))
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	facts.AddIf(s.EntryFacts().Has(segment.InLibrary), segment.InLibrary)
	s.PushSink(word, facts, event.Where)
}
