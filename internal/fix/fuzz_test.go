package fix_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
)

// FuzzDrafts types over a piece of a text, as a user does in an editor. Every fix that is drafted for the result must fit it.
func FuzzDrafts(f *testing.F) {
	for _, folder := range []string{"accesscontrol", "deployment", "overflow", "reentrancy", "uncheckedcall"} {
		paths, _ := filepath.Glob(filepath.Join("..", "..", "rules", folder, "testdata", "*.sol"))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(string(text), uint16(0), uint8(0), "")
		}
	}
	options := segment.Options{Rules: rules.All, Keep: func(sequence *segment.Sequence) bool {
		sequence.WantsFixes = true
		return true
	}}
	f.Fuzz(func(t *testing.T, text string, at uint16, deleted uint8, typed string) {
		start := int(at) % (len(text) + 1)
		text = text[:start] + typed + text[min(start+int(deleted), len(text)):]
		tree := solparser.Parse(text)
		source := &project.Source{Path: "fuzz.sol", Tree: tree, Imports: make([]*project.Source, len(tree.Imports))}
		sequences, _ := segment.Cut(resolve.NewProgram(), source, options)
		for _, sequence := range sequences {
			for _, draft := range sequence.Evidence.Drafts {
				if _, err := fix.Apply(text, draft.Edits); err != nil {
					t.Fatalf("%s: %v", draft.Title, err)
				}
				fix.Preview(tree.Text, draft.Edits)
			}
		}
	})
}
