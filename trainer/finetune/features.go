package finetune

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// feature is a word or a fact that occurs on one side of a sink.
type feature int

var sideNames = [...]string{"before the sink", "at the sink", "after the sink"}

const atSink = 1

var vocabulary = slices.Concat(segment.Words(), segment.FactNames())

var featureCount = feature(len(sideNames) * len(vocabulary))

func (t feature) side() int    { return int(t) / len(vocabulary) }
func (t feature) name() string { return vocabulary[int(t)%len(vocabulary)] }

// profile says, for each feature, whether a sequence has it.
type profile []bool

func profileOf(sequence dataset.Sequence) profile {
	has := make(profile, featureCount)
	for t, token := range sequence.Tokens {
		first := (atSink + cmp.Compare(t, sequence.Sink)) * len(vocabulary)
		has[first+int(token.Word)] = true
		for fact := range token.Facts.All() {
			has[first+len(segment.Words())+int(fact)] = true
		}
	}
	return has
}

// near reports whether two profiles have the same sink, and differ in at most so many other features.
func (p profile) near(other profile, most int) bool {
	for t := range p {
		if p[t] != other[t] {
			most--
			if most < 0 || feature(t).side() == atSink {
				return false
			}
		}
	}
	return true
}

// condition holds for a sequence that has either of two features of one side, or for one that has neither. The two may be the same.
type condition struct {
	either, or feature
	has        bool
}

func (c condition) isPair() bool { return c.either != c.or }

func (c condition) holds(p profile) bool { return (p[c.either] || p[c.or]) == c.has }

func (c condition) String() string {
	names := "`" + c.either.name() + "`"
	if c.isPair() {
		names += " or `" + c.or.name() + "`"
	}
	if !c.has {
		names = "no " + names
	}
	return names + " " + sideNames[c.either.side()]
}
