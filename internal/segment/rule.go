package segment

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/weights"
)

// Rule is all that the scanner knows about one kind of flaw. The student's head of the same id grades its sequences.
type Rule struct {
	finding.Rule
	// OnlyNotes marks a rule that has no findings beyond its notes, so that raising its level raises those.
	OnlyNotes bool
	// Slice makes a sequence of each way in which one trace might hold the flaw.
	Slice func(*Pass)
	// ContractWide is set where a contract can cause the flaw in code that it merely inherits from another file.
	// Other rules see only the entry points that run some code of the contract's own file.
	ContractWide bool
	// EveryFunction gives Slice each function that a file declares, in place of the entry points of its contracts.
	EveryFunction bool
	// Words, if set, promises that Slice makes nothing of a trace whose outline has none of them.
	Words []Word
}

// MaxGrade is the highest grade that the rule gives.
func (r *Rule) MaxGrade() weights.Grade {
	if r.OnlyNotes {
		return weights.Note
	}
	return weights.Finding
}
