package dataset

import (
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/weights"
)

// Label is a row's verdict as it is written: 0, "grey" or 1. A Meaning turns it into grades.
type Label uint8

// The labels. The zero value is a row that gave none.
const (
	Clean Label = iota + 1
	Grey
	Flawed
)

var labelTexts = [...]string{Clean: `0`, Grey: `"grey"`, Flawed: `1`}

// MarshalJSON implements json.Marshaler.
func (l Label) MarshalJSON() ([]byte, error) { return []byte(labelTexts[l]), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (l *Label) UnmarshalJSON(text []byte) error {
	for label := Clean; label <= Flawed; label++ {
		if string(text) == labelTexts[label] {
			*l = label
			return nil
		}
	}
	return fmt.Errorf(`label is %s: use 1 for a finding, "grey" for a note or 0 for silence, with no quotes around a number`, text)
}

// Meaning gives the grades that each label of a set stands for.
type Meaning struct{ Clean, Grey, Flawed Range }

// Exact is the meaning of our own labels, and of a team's.
var Exact = Meaning{Exactly(Silence), Exactly(Note), Exactly(Finding)}

// Of gives the grades that a label allows.
func (m Meaning) Of(label Label) Range {
	return [...]Range{Clean: m.Clean, Grey: m.Grey, Flawed: m.Flawed}[label]
}

// Grade is the student's ordinal verdict.
type Grade = weights.Grade

// The grades, from least to most.
const (
	Silence = weights.Silence
	Note    = weights.Note
	Finding = weights.Finding
)

// Range holds the grades that a label allows: many sources say only "at least a note" or "not a finding".
type Range struct{ Min, Max Grade }

// Exactly allows one grade.
func Exactly(grade Grade) Range { return Range{grade, grade} }

// The ranges that allow two grades.
var (
	AtLeastNote = Range{Note, Finding}
	NotFinding  = Range{Silence, Note}
)

// Reaches tells whether the true grade is at least grade, and whether the range settles that at all.
func (r Range) Reaches(grade Grade) (reaches, known bool) {
	return r.Min >= grade, r.Min >= grade || r.Max < grade
}

// For caps the range at the highest grade that a rule gives.
func (r Range) For(rule string) Range {
	highest := Finding
	if builtIn := rules.Find(rule); builtIn != nil {
		highest = builtIn.MaxGrade()
	}
	return Range{min(r.Min, highest), min(r.Max, highest)}
}

// Contradicts reports whether no grade satisfies both ranges.
func (r Range) Contradicts(other Range) bool { return r.Min > other.Max || other.Min > r.Max }

func (r Range) String() string {
	if r.Min == r.Max {
		return r.Min.String()
	}
	return r.Min.String() + ".." + r.Max.String()
}

// MarshalText implements encoding.TextMarshaler.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Range) UnmarshalText(text []byte) error {
	first, last, two := strings.Cut(string(text), "..")
	if !two {
		last = first
	}
	low, lowKnown := weights.ParseGrade(first)
	high, highKnown := weights.ParseGrade(last)
	if !lowKnown || !highKnown || high < low {
		return fmt.Errorf("%q is not silence, note, finding or a range such as note..finding", text)
	}
	*r = Range{low, high}
	return nil
}
