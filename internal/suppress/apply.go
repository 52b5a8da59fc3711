package suppress

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// Set is the comments of many files, and counts what each has silenced.
type Set struct {
	byPath   map[string][]Comment
	silenced map[*Comment][]string // a rule for each finding
}

// NewSet takes comments by the path of their file.
func NewSet(byPath map[string][]Comment) *Set { return &Set{byPath, map[*Comment][]string{}} }

// Silences reports whether comments cover a finding: its own place, or a step of each of its flows. So a comment above
// one entry point does not hide the way in through another.
func (s *Set) Silences(found *finding.Finding) bool {
	comments := s.covering(nil, found.Rule, found.Location.Path, found.Location.Line, found.Location.EndLine)
	atSite, everyFlow := len(comments) > 0, len(found.Flows) > 0
	for _, flow := range found.Flows {
		var onFlow []*Comment
		for _, step := range flow.Steps {
			onFlow = s.covering(onFlow, found.Rule, step.Location.Path, step.Location.Line, step.Location.Line)
		}
		comments, everyFlow = append(comments, onFlow...), everyFlow && len(onFlow) > 0
	}
	counted := map[*Comment]bool{}
	for _, comment := range comments {
		if !counted[comment] {
			counted[comment] = true
			s.silenced[comment] = append(s.silenced[comment], found.Rule)
		}
	}
	return atSite || everyFlow
}

func (s *Set) covering(found []*Comment, rule, path string, first, last int) []*Comment {
	comments := s.byPath[path]
	for i := range comments {
		if c := &comments[i]; c.First <= last && first <= c.Last && slices.Contains(c.Rules, rule) {
			found = append(found, c)
		}
	}
	return found
}

// Silenced gives the rule of each finding that a file's comment has silenced so far, if only for some entry points.
func (s *Set) Silenced(path string, index int) []string { return s.silenced[&s.byPath[path][index]] }
