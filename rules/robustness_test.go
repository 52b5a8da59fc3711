package rules_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
)

var distortionRounds = flag.Int("distortions", 1, "how many times each written example is distorted in each way")

// doublings assign X from two uses of itself. Repeated, they make a value that has few parts but is exponential as a tree.
var doublings = map[string][]string{
	"uint256": {
		"if (X > 1) X = X + 1;", "if (X > 1) X = X & 255;", "X = X + X;", "X = uint256(keccak256(abi.encode(X, X)));",
		"X = X > 3 ? uint256(uint128(X)) : X - 1;", "if (X > 1) X = X % 7; else X = X / 3;",
	},
	"address": {"if (X != address(1)) X = address(uint160(X) ^ uint160(X));", "X = gasleft() > 5 ? X : gasleft() > 3 ? X : msg.sender;"},
	"bool":    {"X = X && X || !X;", "if (block.number > 3) X = !X;"},
	"bytes32": {"if (X != 0) X = keccak256(abi.encode(X, X));"},
}

// doubleArguments makes one argument of each function too large for a walk that visits a shared part twice.
func doubleArguments(tree *solparser.File, random *rand.Rand) string {
	at := map[int32]string{}
	for _, function := range bodies(tree) {
		if len(function.Params) == 0 {
			continue
		}
		param := function.Params[random.IntN(len(function.Params))]
		if statements := doublings[strings.Fields(tree.Source(param))[0]]; len(statements) > 0 && param.Name != "" {
			at[function.BodySpan.Start+1] = strings.Repeat(strings.ReplaceAll(statements[random.IntN(len(statements))], "X", param.Name), 40)
		}
	}
	return insert(tree.Text, at)
}

// revertAtTheEnd leaves no path that completes, as in a function that only simulates.
func revertAtTheEnd(tree *solparser.File, random *rand.Rand) string {
	at := map[int32]string{}
	for _, function := range bodies(tree) {
		if random.IntN(2) == 0 {
			at[function.BodySpan.End-1] = "revert();"
		}
	}
	return insert(tree.Text, at)
}

// dropStatements leaves out what the rules expect to find beside a sink, as half-written code does.
func dropStatements(tree *solparser.File, random *rand.Rand) string {
	text := []byte(tree.Text)
	for _, function := range bodies(tree) {
		for _, stmt := range function.Body().Stmts {
			if span := stmt.Range(); random.IntN(3) == 0 {
				copy(text[span.Start:], strings.Repeat(" ", int(span.End-span.Start)))
			}
		}
	}
	return string(text)
}

func TestDistortedExamplesNeitherCrashNorHang(t *testing.T) {
	paths, _ := filepath.Glob("../trainer/data/examples/*/*.sol")
	distortions := map[string]func(*solparser.File, *rand.Rand) string{
		"doubled": doubleArguments, "reverting": revertAtTheEnd, "dropped": dropStatements,
	}
	draftFixes := func(sequence *segment.Sequence) bool {
		sequence.WantsFixes = true
		return true
	}
	sliced := 0
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		tree := solparser.Parse(string(text))
		for name, distort := range distortions {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for range *distortionRounds {
				source := ruletest.Source(t, distort(tree, random))
				sequences, err := segment.Cut(resolve.NewProgram(), source, segment.Options{Rules: rules.All, Keep: draftFixes})
				if err != nil && !errors.As(err, new(*flow.LimitError)) {
					t.Errorf("%s, %s: %v", path, name, err)
				}
				sliced += len(sequences)
			}
		}
	}
	if sliced < 5000 {
		t.Errorf("only %d sequences were made", sliced)
	}
}
