package finetune

import (
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
)

// Evidence is counted in nats. All of these were chosen on the training and validation projects.
const (
	// conditionCost is about the logarithm of how many features there are to choose from, and pairCost that of their pairs.
	conditionCost, pairCost = 4, 6
	// counterexampleCost is for each label that wants another grade for a sequence of the pattern.
	counterexampleCost = 4
	// leftOverCost is for each correction that no pattern holds.
	leftOverCost = 7
	// leastKept bounds what one feature can prove, since pseudo-samples lack much that is common in real code.
	leastKept = 0.03

	// A feature that fullCount corrections share is taken for chance if it rules out a smaller share of the pattern
	// than its slack. With fewer corrections the slack is smaller.
	fullCount                       = 20
	sinkSlack, pairSlack, sideSlack = 0.15, 0.2, 0.375
	// These are tendencies against the correction, in grades. Above the slight one a pattern may demand that a feature is absent.
	// Above the strong one it must, if the feature is at the sink.
	slightTendency, strongTendency = 0.1, 0.5
)

// search is a pattern that is being narrowed, with what still meets its conditions.
type search struct {
	pattern
	background
	counterexamples []verdict
	corrections     float64 // the weight of the members that the search began with
	share           float64 // of the class
	cost            float64
}

func newSearch(k pattern, members, counterexamples []verdict, b *background) *search {
	k.members = members
	return &search{pattern: k, background: *b, counterexamples: counterexamples, corrections: weightOf(members), share: 1}
}

// kept estimates the part of the pattern that a further condition would keep.
func (s *search) kept(c condition) float64 {
	count := 1
	for _, p := range s.usual {
		if c.holds(p) {
			count++
		}
	}
	return max(float64(count)/float64(len(s.usual)+1), leastKept)
}

func (s *search) add(c condition) {
	s.share *= s.kept(c)
	s.cost += costOf(c)
	s.conditions = append(s.conditions, c)
	s.members = meeting(s.members, c)
	s.counterexamples = meeting(s.counterexamples, c)
	s.usual = filter.Where(s.usual, c.holds)
}

func costOf(c condition) float64 {
	if c.isPair() {
		return pairCost
	}
	return conditionCost
}

func slackOf(c condition) float64 {
	switch {
	case c.isPair():
		return pairSlack
	case c.either.side() == atSink:
		return sinkSlack
	}
	return sideSlack
}

// narrow adds the best condition, for as long as the evidence grows, and gives that evidence.
// The members that a condition keeps must weigh least or more.
func (s *search) narrow(least float64) float64 {
	for evidence := math.Inf(-1); ; {
		best, bestEvidence := condition{}, evidence
		for _, c := range s.candidates() {
			if e := s.evidenceWith(c, least); e > bestEvidence {
				best, bestEvidence = c, e
			}
		}
		if bestEvidence == evidence {
			return evidence
		}
		s.add(best)
		evidence = bestEvidence
	}
}

// evidenceWith is the log-likelihood ratio of so many corrections falling in so small a share of their class, less the costs.
// A condition that a feature is absent counts only if it rules out a counterexample.
func (s *search) evidenceWith(c condition, least float64) float64 {
	counterexamples := meeting(s.counterexamples, c)
	if !c.has && len(counterexamples) == len(s.counterexamples) || s.restsOnOneCorrection(c) {
		return math.Inf(-1)
	}
	inside := weightOf(meeting(s.members, c))
	if inside < least {
		return math.Inf(-1)
	}
	part, share := inside/s.corrections, s.share*s.kept(c)
	if part <= share {
		return math.Inf(-1)
	}
	ratio := inside * math.Log(part/share)
	if part < 1 {
		ratio += (s.corrections - inside) * math.Log((1-part)/(1-share))
	}
	return ratio - s.cost - costOf(c) - counterexampleCost*weightOf(counterexamples)
}

// restsOnOneCorrection reports whether one correction alone would bring a feature into a pair, and all that has it into the pattern.
func (s *search) restsOnOneCorrection(c condition) bool {
	holders := func(t feature) int { return len(meeting(s.members, condition{t, t, true})) }
	return c.isPair() && min(holders(c.either), holders(c.or)) < 2
}

// tighten adds what all members share, so that the pattern reaches no further beyond them than their number warrants.
func (s *search) tighten() {
	trust := min(weightOf(s.members)/fullCount, 1)
	for {
		best, least := condition{}, 1.0
		for _, c := range s.shared() {
			if kept := s.kept(c); kept < min(least, 1-trust*slackOf(c)) && (c.has || s.resistance(c.either) > slightTendency) {
				best, least = c, kept
			}
		}
		if least == 1 {
			break
		}
		s.add(best)
	}
	// These absences are demanded however rare the feature is: raising calls that hold no lock says nothing of those that hold one.
	for _, c := range s.shared() {
		if !c.has && c.either.side() == atSink && s.resistance(c.either) > strongTendency {
			s.add(c)
		}
	}
}

// resistance is how far a feature tends against the correction.
func (s *search) resistance(t feature) float64 {
	if s.label.Min > s.grade {
		return -s.tendency[t]
	}
	return s.tendency[t]
}

// shared lists the further conditions that every member meets.
func (s *search) shared() []condition {
	return filter.Where(s.candidates(), func(c condition) bool {
		fails := func(v verdict) bool { return !slices.ContainsFunc(v.profiles, c.holds) }
		return !slices.Contains(s.conditions, c) && !slices.ContainsFunc(s.members, fails)
	})
}

// candidates lists each feature and its absence, and each pair that members have at the sink but never together.
func (s *search) candidates() (conditions []condition) {
	var profiles []profile
	for _, v := range s.members {
		profiles = append(profiles, v.profiles...)
	}
	var sinkFeatures []feature
	for t := range featureCount {
		conditions = append(conditions, condition{t, t, false})
		if !slices.ContainsFunc(profiles, func(p profile) bool { return p[t] }) {
			continue
		}
		conditions = append(conditions, condition{t, t, true})
		if t.side() == atSink {
			for _, other := range sinkFeatures {
				if !slices.ContainsFunc(profiles, func(p profile) bool { return p[t] && p[other] }) {
					conditions = append(conditions, condition{other, t, true})
				}
			}
			sinkFeatures = append(sinkFeatures, t)
		}
	}
	return conditions
}
