package finetune

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// Labels are a team's rows as the model sees them.
type Labels struct {
	Examples []dataset.Example
	// LeftOut names each row that cannot be learned, and says why.
	LeftOut []string
	// Sites are the sinks of the named rules in the team's code, labelled or not, and Unscanned the files that gave none
	// because they could not be analysed.
	Sites     []*Site
	Unscanned []error

	settings teamSettings
}

// ReadLabels finds the code of each row in folder. The rows may name the built-in rules and the taught ones.
func ReadLabels(ctx context.Context, folder string, rows []dataset.Row, definitions []weights.TaughtRule) (*Labels, error) {
	if len(rows) == 0 {
		return nil, errors.New("labels.jsonl has no rows, so there is nothing to learn: 'stip-ci trainer collect' gathers them")
	}
	// A sink in a library or a base shows only through the files that build on it.
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].Root = "."
	}
	labelled, err := Locate(ctx, folder, rows, definitions)
	if err != nil {
		return nil, err
	}
	named, err := namedRules(rows, definitions)
	if err != nil {
		return nil, err
	}
	selected, overrides, err := scan.Configured(folder)
	if err != nil {
		return nil, err
	}
	labels := &Labels{settings: teamSettings{}}
	for _, rule := range named {
		labels.settings[rule.ID] = setting{rule, overrides[rule.ID]}
	}
	if err := labels.findSites(ctx, folder, selected, rows, named); err != nil {
		return nil, err
	}
	var sources []dataset.Row
	for _, l := range labelled {
		switch {
		case lacksSpan(l.Row):
			labels.LeftOut = append(labels.LeftOut, describe(l.Row)+" has a line but no start and end, so it would label its whole file")
		case l.Problem != nil:
			labels.LeftOut = append(labels.LeftOut, l.Problem.Error())
		case len(l.Example.Bag) > 0:
			labels.Examples, sources = append(labels.Examples, l.Example), append(sources, l.Row)
		case l.Example.Label.Min > dataset.Silence: // a silent row with no sink already has its way
			labels.LeftOut = append(labels.LeftOut,
				describe(l.Row)+" holds nothing that "+l.Row.Rule+" looks at, so no weights can flag it")
		}
	}
	labels.dropContradictions(sources)
	return labels, nil
}

// lacksSpan matches a row that names a line, and so is hardly meant for its whole file.
func lacksSpan(row dataset.Row) bool { return row.Line > 0 && row.Start == 0 && !row.Sink }

// dropContradictions leaves out both sides of each, since nothing says which of them is right.
func (l *Labels) dropContradictions(rows []dataset.Row) {
	index := map[*dataset.Example]int{}
	for i := range l.Examples {
		index[&l.Examples[i]] = i
	}
	dropped := make([]bool, len(rows))
	for _, c := range dataset.Contradictions(l.Examples) {
		higher, lower := index[c.Higher], index[c.Lower]
		dropped[higher], dropped[lower] = true, true
		l.LeftOut = append(l.LeftOut, fmt.Sprintf("%s is labelled %v and %s is labelled %v, but they look the same to the model",
			describe(rows[higher]), c.Higher.Label, describe(rows[lower]), c.Lower.Label))
	}
	var kept []dataset.Example
	for i, example := range l.Examples {
		if !dropped[i] {
			kept = append(kept, example)
		}
	}
	l.Examples = kept
}

func describe(row dataset.Row) string {
	return fmt.Sprintf("%s (%s:%d)", row.From, row.Path, max(row.Line, row.Start, 1))
}

// ofRules gives the examples whose rule keep accepts.
func ofRules(examples []dataset.Example, keep func(rule string) bool) []dataset.Example {
	return filter.Where(examples, func(e dataset.Example) bool { return keep(e.Rule) })
}
