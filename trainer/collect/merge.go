package collect

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// subject is what a row gives a verdict on.
type subject struct {
	path, contract, hash, rule string
	sink                       int // its line within the function, from 1; 0 for the whole function
}

func subjectOf(row dataset.Row) subject {
	s := subject{path: row.Path, contract: row.Contract, hash: row.Hash, rule: row.Rule}
	if row.Sink {
		s.sink = row.Line - row.Start + 1
	}
	return s
}

// merge keeps earlier rows, since a verdict outlives its comment: after retraining, the comment is unused and goes.
// An earlier row is replaced only by another verdict on the same code, or by one that names the commit which it lacks.
func merge(earlier, collected []dataset.Row) []dataset.Row {
	latest := map[subject]dataset.Row{}
	for _, row := range collected {
		latest[subjectOf(row)] = row
	}
	rows := slices.DeleteFunc(earlier, func(row dataset.Row) bool {
		now, found := latest[subjectOf(row)]
		return found && (now.Label != row.Label || row.Commit == "" && now.Commit != "")
	})
	for _, row := range rows {
		delete(latest, subjectOf(row))
	}
	for _, row := range latest {
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b dataset.Row) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start-b.Start, a.Line-b.Line, cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Hash, b.Hash), cmp.Compare(a.Why, b.Why))
	})
	return rows
}
