package ruletest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
)

// FactCase says which words and facts the sequences of the entry point f must have.
type FactCase struct {
	Name, Text string
	// Want lists names, with spaces between. One after "-" must be absent, and "-" alone means that f has no sequence.
	Want string
}

// Facts checks what a rule's slice says of each case, whatever the student makes of it.
func Facts(t *testing.T, rule *segment.Rule, cases []FactCase) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var names []string
			for _, sequence := range Sequences(t, rule, c.Text) {
				if sequence.Entry.Name == "f" {
					names = append(names, Names(sequence.Tokens...)...)
				}
			}
			if (c.Want == "-") != (names == nil) {
				t.Fatalf("got %v, want %q", names, c.Want)
			}
			for want := range strings.FieldsSeq(strings.TrimSuffix(c.Want, "-")) {
				name, absent := strings.CutPrefix(want, "-")
				if !slices.Contains(segment.FactNames(), name) && !slices.Contains(segment.Words(), name) {
					t.Errorf("%s is neither a word nor a fact", name)
				} else if slices.Contains(names, name) == absent {
					t.Errorf("got %v, want %s", names, want)
				}
			}
		})
	}
}

// Names lists the words and facts of tokens.
func Names(tokens ...segment.Token) (names []string) {
	for _, token := range tokens {
		names = append(names, token.Word.String())
		for fact := range token.Facts.All() {
			names = append(names, fact.String())
		}
	}
	return names
}
