package detector

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func TestAReviserChangesOnlyTheVerdictThatItReviews(t *testing.T) {
	reviser := func(of weights.Grade, says Logits) weights.Student {
		return weightstest.Constant(says.Note, says.Finding, weights.ReviewName("reentrancy", of))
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
		student := weightstest.Constant(note.Note, note.Finding, "reentrancy", "delegatecall")
		scorers := Scorers(ready(t, weights.File{Student: student, Revisers: c.revisers}))
		for rule, want := range map[string]Logits{"reentrancy": c.want, "delegatecall": note} {
			if got := scorers[rule].Score(make([]segment.Token, 3), 0); got != (Scores{Sigmoid(want.Note), Sigmoid(want.Finding)}) {
				t.Errorf("%s, %s: got %+v, want the logits %v", name, rule, got, want)
			}
		}
	}
}
