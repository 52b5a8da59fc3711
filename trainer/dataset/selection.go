package dataset

import (
	"context"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
)

// Selection lists the ids of the rules to work on. An empty one selects every rule.
type Selection []string

// Has reports whether a rule is selected.
func (s Selection) Has(rule string) bool { return len(s) == 0 || slices.Contains(s, rule) }

// Check names a selected rule that is not built in.
func (s Selection) Check() error {
	for _, rule := range s {
		if rules.Find(rule) == nil {
			return fmt.Errorf("there is no rule %q", rule)
		}
	}
	return nil
}

// Segmenter is SegmenterOf the selected built-in rules.
func (s Selection) Segmenter(ctx context.Context) Segmenter {
	return SegmenterOf(ctx, filter.Where(rules.All, func(rule *segment.Rule) bool { return s.Has(rule.ID) }))
}

// SegmenterOf cuts the sequences of some rules. It does no more work once ctx has ended, so the caller must check ctx
// before it uses any result.
func SegmenterOf(ctx context.Context, selected []*segment.Rule) Segmenter {
	return func(program *resolve.Program, source *project.Source) ([]segment.Sequence, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return segment.Cut(program, source, segment.Options{Rules: selected})
	}
}

// Of gives the examples of the selected rules.
func (s Selection) Of(examples []Example) []Example {
	return filter.Where(examples, func(e Example) bool { return s.Has(e.Rule) })
}
