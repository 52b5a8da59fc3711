package segment_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/project"
	"github.com/stip-ci/stip-ci/resolve"
	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// FuzzFile feeds the resolver and the tracer code that no compiler has checked.
func FuzzFile(f *testing.F) {
	for _, test := range factTests {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := &project.Source{Path: "fuzz.sol", Tree: solparser.Parse(text)}
		for range source.Tree.Imports {
			source.Imports = append(source.Imports, source)
		}
		program := resolve.NewProgram()
		sequences, _ := segment.File(program, source)
		outlines, _ := segment.Outlines(program, source)
		for _, sequence := range append(sequences, outlines...) {
			if sequence.Site.Source != source || sequence.Sink >= len(sequence.Tokens) {
				t.Fatalf("%s has its site outside the file or its sink outside its tokens", sequence.Rule)
			}
			for _, step := range sequence.Evidence().Steps {
				step.Place.Source.Tree.Source(step.Place)
			}
			for _, token := range sequence.Tokens {
				token.Place.Source.Tree.Source(token.Place)
			}
		}
	})
}
