package detector

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func TestAReviserChangesOnlyTheVerdictThatItReviews(t *testing.T) {
	reviser := func(of weights.Grade, says Logits) weights.Student {
		return weightstest.Constant(says.Note, says.Finding, weights.ReviewName(segment.Reentrancy, of))
	}
	note, otherNote, finding, silence := Logits{2, -1}, Logits{5, -5}, Logits{3, 3}, Logits{-4, -4}
	for name, c := range map[string]struct {
		revisers []weights.Student
		want     Logits
	}{
		"raised":        {[]weights.Student{reviser(weights.Note, finding)}, finding},
		"lowered":       {[]weights.Student{reviser(weights.Note, silence)}, silence},
		"upheld":        {[]weights.Student{reviser(weights.Note, otherNote)}, note},
		"another grade": {[]weights.Student{reviser(weights.Silence, finding)}, note},
		"in order":      {[]weights.Student{reviser(weights.Note, finding), reviser(weights.Finding, silence)}, silence},
	} {
		student := weightstest.Constant(note.Note, note.Finding, segment.Reentrancy, segment.Delegatecall)
		d := newDetector(t, weights.File{Student: student, Revisers: c.revisers}, nil)
		for rule, want := range map[string]Logits{segment.Reentrancy: c.want, segment.Delegatecall: note} {
			if got := d.Judge(&segment.Sequence{Rule: rule, Tokens: make([]segment.Token, 3)}); got.Scores != (Scores{Sigmoid(want.Note), Sigmoid(want.Finding)}) {
				t.Errorf("%s, %s: got %+v, want the logits %v", name, rule, got, want)
			}
		}
	}
}
