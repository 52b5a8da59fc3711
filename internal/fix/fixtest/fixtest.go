// Package fixtest checks the fixes that a rule drafts, whatever the student makes of its sequences.
package fixtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// change matches «old→new», which marks what a fix is to change.
var change = regexp.MustCompile(`«([^→]*)→([^»]*)»`)

// Sides gives a marked text as it is before its changes, and after them.
func Sides(marked string) (before, after string) {
	return change.ReplaceAllString(marked, "$1"), change.ReplaceAllString(marked, "$2")
}

// Check fills the %s of a frame with each case, and does so with both kinds of line ending. The rule's best drafts must make
// just the changes that the case marks. If it marks none, the rule must have a sequence there and draft nothing.
func Check(t *testing.T, rule *segment.Rule, frame string, cases map[string]string) {
	for name, code := range cases {
		t.Run(name, func(t *testing.T) {
			for _, ending := range []string{"\n", "\r\n"} {
				before, after := Sides(strings.ReplaceAll(fmt.Sprintf(frame, code), "\n", ending))
				results := drafted(t, rule, before)
				if before == after && len(results) > 0 || before != after && !slices.Equal(results, []string{after}) {
					t.Fatalf("the drafts give\n%s\nwant\n%s", strings.Join(results, "\n--\n"), after)
				}
			}
		})
	}
}

func drafted(t *testing.T, rule *segment.Rule, text string) (results []string) {
	wantFixes := func(sequence *segment.Sequence) bool {
		sequence.WantsFixes = true
		return true
	}
	options := segment.Options{Rules: []*segment.Rule{rule}, Keep: wantFixes}
	sequences, err := segment.Cut(resolve.NewProgram(), ruletest.Source(t, text), options)
	if err != nil || len(sequences) == 0 {
		t.Fatalf("the rule has no sequence: %v", err)
	}
	for _, sequence := range sequences {
		if drafts := sequence.Evidence.Drafts; len(drafts) > 0 {
			result, err := fix.Apply(text, drafts[0].Edits)
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, result)
		}
	}
	return slices.Compact(results)
}
