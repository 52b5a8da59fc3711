package weights

import "slices"

// Grade is a head's ordinal verdict.
type Grade uint8

// The grades, from least to most.
const (
	Silence Grade = iota
	Note
	Finding
)

var gradeNames = []string{"silence", "note", "finding"}

func (g Grade) String() string { return gradeNames[g] }

// ParseGrade reads a grade's name.
func ParseGrade(name string) (grade Grade, ok bool) {
	index := slices.Index(gradeNames, name)
	return Grade(index), index >= 0
}

// ReviewName names the head of a reviser that reviews the sequences to which a rule gives one grade.
func ReviewName(rule string, grade Grade) string { return rule + "/" + grade.String() }
