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

// Silences reports whether comments cover every way to a finding. A comment covers a way if it covers the finding's own place,
// or the function that the way starts in. So a comment above one entry point does not hide the way in through another.
func (s *Set) Silences(found *finding.Finding) bool {
	flows := found.Flows
	if len(flows) == 0 {
		flows = []finding.Flow{{Level: found.Level}}
	}
	everyFlow, counted := true, map[*Comment]bool{}
	for _, flow := range flows {
		comments := s.covering(found, flow)
		everyFlow = everyFlow && len(comments) > 0
		for _, comment := range comments {
			if !counted[comment] {
				counted[comment] = true
				s.silenced[comment] = append(s.silenced[comment], found.Rule)
			}
		}
	}
	return everyFlow
}

func (s *Set) covering(found *finding.Finding, flow finding.Flow) (comments []*Comment) {
	collect := func(at finding.Location, lastLine int, reaches func(*Comment, check) bool) {
		inFile := s.byPath[at.Path]
		for i := range inFile {
			comment := &inFile[i]
			covers := func(c check) bool { return c.matches(found, flow.Level) && reaches(comment, c) }
			if comment.First <= lastLine && at.Line <= comment.Last && slices.ContainsFunc(comment.checks, covers) {
				comments = append(comments, comment)
			}
		}
	}
	collect(found.Location, found.Location.EndLine, func(*Comment, check) bool { return true })
	for i, step := range flow.Steps {
		collect(step.Location, step.Location.Line, func(comment *Comment, c check) bool {
			if i == 0 {
				return comment.wholeFunctions
			}
			return c.AtSteps
		})
	}
	return comments
}

func (c check) matches(found *finding.Finding, level finding.Level) bool {
	tooGrave := c.Mild && level != finding.Note
	otherSubject := c.Subject != "" && !slices.Contains(found.Subjects, c.Subject)
	return c.rule == found.Rule && !tooGrave && !otherSubject
}

// Silenced gives the rule of each finding that a file's comment has silenced so far, if only for some entry points.
func (s *Set) Silenced(path string, index int) []string { return s.silenced[&s.byPath[path][index]] }
