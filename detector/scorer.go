package detector

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
)

// Scores are the sigmoids of a head's two logits.
type Scores struct{ Note, Finding float32 }

// For gives the score that decides whether grade, which is Note or Finding, is reached.
func (s Scores) For(grade weights.Grade) float32 {
	if grade == weights.Finding {
		return s.Finding
	}
	return s.Note
}

// Grade applies a head's thresholds.
func (s Scores) Grade(head weights.Head) weights.Grade {
	switch {
	case s.Finding >= head.Finding:
		return weights.Finding
	case s.Note >= head.Note:
		return weights.Note
	}
	return weights.Silence
}

// Scorer scores the sequences of one rule. It is safe for concurrent use.
type Scorer struct {
	weights.Head
	student output
	// reviews holds each reviser's heads for this rule, by the grade that they review.
	reviews [][weights.Finding + 1]output
}

// output is one head of a network. The zero value stands for a head that is not there.
type output struct {
	network *Network
	head    int
}

func (n *Network) output(name string) output {
	if head := slices.IndexFunc(n.student.Heads, func(h weights.Head) bool { return h.Rule == name }); head >= 0 {
		return output{n, head}
	}
	return output{}
}

func (o output) score(tokens []segment.Token, sink int) Scores {
	logits := o.network.Logits(tokens, sink, o.head)
	return Scores{Sigmoid(logits.Note), Sigmoid(logits.Finding)}
}

// Scorers gives the scorer of each rule, by its id. The shipped student decides a built-in rule that the file lacks.
func Scorers(file *weights.File) map[string]*Scorer {
	students := []*weights.Student{&file.Student}
	if shipped := weights.Shipped(); file != shipped {
		students = slices.Insert(students, 0, &shipped.Student)
	}
	for i := range file.Taught {
		students = append(students, &file.Taught[i].Student)
	}
	scorers := map[string]*Scorer{}
	for _, student := range students {
		network := NewNetwork(student)
		for i, head := range student.Heads {
			scorers[head.Rule] = &Scorer{Head: head, student: output{network, i}}
		}
	}
	for i := range file.Revisers {
		network := NewNetwork(&file.Revisers[i])
		for rule, scorer := range scorers {
			var heads [weights.Finding + 1]output
			for grade := range weights.Finding + 1 {
				heads[grade] = network.output(weights.ReviewName(rule, grade))
			}
			scorer.reviews = append(scorer.reviews, heads)
		}
	}
	return scorers
}

// Score gives the student's scores, untouched unless a reviser gives the sequence another grade.
func (s *Scorer) Score(tokens []segment.Token, sink int) Scores {
	scores := s.student.score(tokens, sink)
	for _, heads := range s.reviews {
		if grade := scores.Grade(s.Head); heads[grade].network != nil {
			if revised := heads[grade].score(tokens, sink); revised.Grade(s.Head) != grade {
				scores = revised
			}
		}
	}
	return scores
}

// Correction gives the scores of a reviser that disagrees with its own student, if there is one. The revisers that
// review the grade which a newer student gave are asked too.
func (s *Scorer) Correction(tokens []segment.Token, sink int, newer weights.Grade) (Scores, bool) {
	if !slices.ContainsFunc(s.reviews, func(heads [weights.Finding + 1]output) bool { return heads != [weights.Finding + 1]output{} }) {
		return Scores{}, false
	}
	own := s.student.score(tokens, sink).Grade(s.Head)
	if revised := s.Score(tokens, sink); revised.Grade(s.Head) != own {
		return revised, true
	}
	for _, heads := range slices.Backward(s.reviews) {
		if heads[newer].network == nil {
			continue
		}
		revised := heads[newer].score(tokens, sink)
		if grade := revised.Grade(s.Head); grade != own && grade != newer {
			return revised, true
		}
	}
	return Scores{}, false
}
