package evaluate

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Flagged tells for each row whether a finding of its rule has its location, or a step of a flow, in the row's span.
// Notes count only with notes set, or for a rule that has only notes. rel turns a finding's path into a row's.
func Flagged(rows []dataset.Row, findings []finding.Finding, notes bool, rel func(path string) string) []bool {
	type key struct{ rule, path string }
	type mark struct {
		line int
		site bool
	}
	marks := map[key][]mark{}
	for _, found := range findings {
		rule := rules.Find(found.Rule)
		countsNotes := notes || rule != nil && rule.OnlyNotes
		if !countsNotes && found.Level < finding.Warning {
			continue
		}
		add := func(location finding.Location, site bool) {
			k := key{found.Rule, rel(location.Path)}
			marks[k] = append(marks[k], mark{location.Line, site})
		}
		add(found.Location, true)
		for _, flow := range found.Flows {
			for _, step := range flow.Steps {
				add(step.Location, false)
			}
		}
	}
	flagged := make([]bool, len(rows))
	for i, row := range rows {
		for _, path := range row.Paths() {
			for _, m := range marks[key{row.Rule, path}] {
				flagged[i] = flagged[i] || row.Means(path, m.line, m.site)
			}
		}
	}
	return flagged
}

// TallyRows counts verdicts on rows by rule. A grey row is not scored.
func TallyRows(rows []dataset.Row, flagged []bool) Table {
	table := Table{}
	for i, row := range rows {
		if row.Label != dataset.Grey {
			table.Add(row.Rule, row.Label == dataset.Flawed, flagged[i])
		}
	}
	return table
}

// TallySlither counts Slither's published verdicts, on the rows that have one.
func TallySlither(rows []dataset.Row) Table {
	var judged []dataset.Row
	var flagged []bool
	for _, row := range rows {
		if row.Slither == "0" || row.Slither == "1" {
			judged, flagged = append(judged, row), append(flagged, row.Slither == "1")
		}
	}
	return TallyRows(judged, flagged)
}
