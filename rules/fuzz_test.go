package rules_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
)

// FuzzFile feeds the resolver and the tracer code that no compiler has checked.
func FuzzFile(f *testing.F) {
	for _, rule := range rules.All {
		_, example, _ := strings.Cut(rule.Rest, "```solidity")
		example, _, _ = strings.Cut(example, "```")
		f.Add(example)
	}
	f.Fuzz(checkPlaces)
}

// checkPlaces segments text, which need not be valid, and reads every place that comes of it.
func checkPlaces(t *testing.T, text string) {
	source := &project.Source{Path: "fuzz.sol", Tree: solparser.Parse(text)}
	for range source.Tree.Imports {
		source.Imports = append(source.Imports, source)
	}
	program := resolve.NewProgram()
	sequences, _ := rules.Cut(program, source)
	outlines, _ := segment.Outlines(program, source)
	for _, sequence := range append(sequences, outlines...) {
		if sequence.Site.Source != source || sequence.Sink >= len(sequence.Tokens) {
			t.Fatalf("%s has its site outside the file or its sink outside its tokens", sequence.Rule)
		}
		evidence := sequence.Evidence
		if strings.Contains(evidence.Message, "%!") && !strings.Contains(text, "%!") {
			t.Fatalf("bad message %q", evidence.Message)
		}
		for _, step := range evidence.Steps {
			step.Place.Source.Tree.Source(step.Place)
		}
		for _, token := range sequence.Tokens {
			token.Place.Source.Tree.Source(token.Place)
		}
	}
}

// swapNames exchanges some names and literals, which keeps most code parsing and makes nonsense of its types.
func swapNames(text string, seed uint64) string {
	tree, random := solparser.Parse(text), rand.New(rand.NewPCG(seed, 0))
	var names []solparser.Token
	for token := range tree.Tokens(solparser.Span{End: int32(len(tree.Text))}) {
		if next := tree.Text[token.End:]; len(token.Text) > 0 && (unicode.IsLetter(rune(token.Text[0])) || unicode.IsDigit(rune(token.Text[0]))) &&
			next != "" && strings.ContainsRune("()[].,;", rune(next[0])) {
			names = append(names, token)
		}
	}
	text = tree.Text
	for _, token := range slices.Backward(names) {
		if random.IntN(12) == 0 {
			text = text[:token.Start] + names[random.IntN(len(names))].Text + text[token.End:]
		}
	}
	return text
}

// FuzzSwappedNames reaches deeper than random bytes do, since its input is nearly valid.
func FuzzSwappedNames(f *testing.F) {
	paths, _ := filepath.Glob("../trainer/data/examples/*/*.sol")
	var texts []string
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		texts = append(texts, string(text))
		f.Add(uint16(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, file uint16, seed uint64) {
		checkPlaces(t, swapNames(texts[int(file)%len(texts)], seed))
	})
}

func TestCompilerTestsAreSegmented(t *testing.T) {
	data := fixture.Data(t)
	paths, err := doublestar.FilepathGlob(filepath.Join(data, "solc-tests/**/*.sol"))
	if err != nil || len(paths) < 1500 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		checkPlaces(t, string(text))
	}
}
