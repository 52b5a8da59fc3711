// Package signaturecheck finds a signature or Merkle proof that authorises more than its signer meant.
package signaturecheck

import (
	_ "embed"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

//go:embed doc.md
var page string

// Rule is the rule signature-check.
var Rule = &segment.Rule{
	Rule: finding.Rule{
		ID:               "signature-check",
		Doc:              finding.ParseDoc(page),
		Level:            finding.Note, // until seven in ten of its findings on audited code are true
		SecuritySeverity: 6.8,
		CWE:              []int{294, 347},
		SWC:              121,
		Aliases: []finding.Alias{
			{Scanner: finding.ForgeLint, Check: "ecrecover", AtSteps: true, Subject: malleableSubject},
			{Scanner: finding.Aderyn, Check: "ecrecover", AtSteps: true, Subject: malleableSubject},
		},
	},
	Slice: slice,
}

// slicer cuts the sequences of one proof: one for each way in which it may fall short.
type slicer struct {
	*segment.Pass
	*proof
	effects *effects
	tests   tests
}

func slice(p *segment.Pass) {
	entry := p.Trace.Entry
	// A library's helper cannot know what its callers sign or spend. It is judged where they use it.
	isHelper := entry.Contract.Decl.Kind == solparser.Library && !entry.Exposed()
	if entry.ReadOnly() || p.Trace.IsConstructor() || isHelper {
		return
	}
	proofs := findProofs(p)
	var signed uint64
	for _, found := range proofs {
		signed |= found.message.Params
	}
	for _, found := range proofs {
		s := slicer{Pass: p, proof: found, tests: findTests(p)}
		s.readComparisons()
		s.readMessage()
		s.effects = s.findEffects()
		if s.effects.main == nil {
			continue
		}
		s.sliceReplay()
		s.sliceUnsigned(signed)
		s.sliceTrust(proofs)
		s.sliceZeroSigner()
		s.sliceSignerList()
		s.sliceDomain()
	}
}

// emit makes a sequence of the entry point and one sink, which carries all the facts.
// The finding points at the function that both checks the proof and acts on it.
func (s slicer) emit(word segment.Word, facts segment.Facts, effect *flow.Event, conclude func(e *segment.Explanation, check string)) {
	facts = facts.With(s.Begin(effect))
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	facts.AddIf(s.EntryFacts().Has(segment.InLibrary), segment.InLibrary)
	facts.AddIf(s.isMerkle, merkleProof)
	s.PushSink(word, facts, s.where)
	check := segment.OutsideLibraries(s.where)
	site, act := segment.Meet(check, segment.OutsideLibraries(effect.Where))
	s.Finish(site, func(e *segment.Explanation) {
		e.Subjects = []string{word.String()}
		e.Path(check, "checks the "+s.noun())
		e.Step(act, "acts on it")
		conclude(e, segment.Quote(segment.InOwnCodeOr(site)))
	})
}
