package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/weights"
)

// verdicts gives the highest level that each entry point reaches for each rule. Entry points go by their
// order in the file, which no rewrite below changes, since some change their names.
func verdicts(t *testing.T, d *classify.Classifier, text string) map[string]finding.Level {
	t.Helper()
	tree := solparser.Parse(text)
	if len(tree.Errors) > 0 {
		t.Fatalf("%v in:\n%s", tree.Errors[0], tree.LineText(tree.Line(tree.Errors[0].Start)))
	}
	source := &project.Source{Path: "a.sol", Tree: tree, Imports: make([]*project.Source, len(tree.Imports))}
	sequences, err := rules.Cut(resolve.NewProgram(), source)
	if err != nil {
		t.Fatal(err)
	}
	entries := slices.DeleteFunc(bodies(tree), func(f *solparser.Function) bool { return f.Visibility == solparser.Private })
	levels := map[string]finding.Level{}
	for i, sequence := range sequences {
		if level := d.Judge(&sequences[i]).Level; level != finding.Silent {
			entry := slices.IndexFunc(entries, func(f *solparser.Function) bool { return f.Span == sequence.Entry.Place.Span })
			key := fmt.Sprint(sequence.Rule, " in function ", entry)
			levels[key] = max(levels[key], level)
		}
	}
	return levels
}

func bodies(tree *solparser.File) (functions []*solparser.Function) {
	for _, contract := range tree.Contracts {
		for _, function := range contract.Functions {
			if function.Body() != nil {
				functions = append(functions, function)
			}
		}
	}
	return functions
}

// insert puts text in at byte offsets.
func insert(text string, at map[int32]string) string {
	for _, offset := range slices.Backward(slices.Sorted(maps.Keys(at))) {
		text = text[:offset] + at[offset] + text[offset:]
	}
	return text
}

func whole(tree *solparser.File) solparser.Span { return solparser.Span{End: int32(len(tree.Text))} }

// rename changes the name of every private or internal function, modifier, state variable and parameter.
func rename(tree *solparser.File, _ *rand.Rand) string {
	own := map[string]bool{}
	for _, function := range bodies(tree) {
		own[function.Name] = function.Kind == solparser.Modifier || function.Visibility == solparser.Private
		for _, param := range function.Params {
			own[param.Name] = true
		}
	}
	for _, contract := range tree.Contracts {
		for _, variable := range contract.Variables {
			own[variable.Name] = true
		}
	}
	// These are also the language's own, or are what standards and missing sources call things.
	for name := range strings.FieldsSeq(`value sender data from length balance salt gas code origin number timestamp call send transfer
		create create2 selector add sub mul div mod caller slot offset max min mint approve balanceOf totalSupply ownerOf owner address
		allowance balances _balances`) {
		delete(own, name)
	}
	at := map[int32]string{}
	for token := range tree.Tokens(whole(tree)) {
		if own[token.Text] {
			at[token.End] = "Renamed"
		}
	}
	return insert(tree.Text, at)
}

func reformat(tree *solparser.File, random *rand.Rand) string {
	gaps := []string{" ", "\n\t", "\r\n", " /* msg.sender.call(\"\"); now */ ", " // nonReentrant onlyOwner unchecked\n"}
	at := map[int32]string{}
	for token := range tree.Tokens(whole(tree)) {
		if strings.Contains("(){},=", token.Text) {
			at[token.End] = gaps[random.IntN(len(gaps))]
		}
	}
	return insert(tree.Text, at)
}

func pad(tree *solparser.File, random *rand.Rand) string {
	at := map[int32]string{}
	for _, function := range bodies(tree) {
		if function.Kind == solparser.Modifier && len(function.Body().Stmts) == 1 {
			continue // a modifier that is only `_` is itself the flaw
		}
		for _, stmt := range function.Body().Stmts {
			n := stmt.Range().Start
			harmless := []string{"uint256 pad%d = 7;", "bool pad%d;", "uint256 pad%[1]d = 2; require(pad%[1]d > 1);", "uint256 pad%[1]d; if (pad%[1]d == 0) { pad%[1]d = 1; }"}
			at[n] = fmt.Sprintf(harmless[random.IntN(len(harmless))], n)
		}
	}
	return insert(tree.Text, at)
}

// intoHelpers moves the body of each plain function that returns nothing into a private one.
func intoHelpers(tree *solparser.File, _ *rand.Rand) string {
	at := map[int32]string{}
	for _, function := range bodies(tree) {
		if function.Kind != solparser.PlainFunction || len(function.Returns) > 0 || function.Visibility == solparser.Private {
			continue
		}
		var params, names []string
		for _, param := range function.Params {
			params, names = append(params, tree.Source(param)), append(names, param.Name)
		}
		if !slices.Contains(names, "") {
			at[function.BodySpan.Start] = fmt.Sprintf("{ helper%[1]d(%s); } function helper%[1]d(%[3]s) private ",
				function.Start, strings.Join(names, ", "), strings.Join(params, ", "))
		}
	}
	return insert(tree.Text, at)
}

// intoBases makes each contract that has no internal functions of its own to offer the base of an empty one.
func intoBases(tree *solparser.File, _ *rand.Rand) string {
	text := tree.Text
	for _, contract := range tree.Contracts {
		offers := slices.ContainsFunc(contract.Functions, func(f *solparser.Function) bool { return f.Visibility == solparser.Internal })
		if contract.Kind == solparser.PlainContract && !offers && !strings.Contains(tree.Text, " is "+contract.Name) && !strings.Contains(tree.Text, "new "+contract.Name) {
			text += fmt.Sprintf("\ncontract %[1]sHeir is %[1]s {}", contract.Name)
		}
	}
	return text
}

func TestHarmlessRewritesChangeNoVerdict(t *testing.T) {
	d, err := classify.New(weights.Shipped(), nil)
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob("../trainer/data/examples/*/*.sol")
	rewrites := map[string]func(*solparser.File, *rand.Rand) string{
		"rename": rename, "reformat": reformat, "pad": pad, "helpers": intoHelpers, "bases": intoBases,
	}
	flagged := 0
	for i, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := verdicts(t, d, string(text))
		flagged += len(want)
		for name, rewrite := range rewrites {
			got := verdicts(t, d, rewrite(solparser.Parse(string(text)), rand.New(rand.NewPCG(1, uint64(i)))))
			if !maps.Equal(got, want) {
				t.Errorf("%s after %q: got %v, want %v", path, name, got, want)
			}
		}
	}
	if flagged < 300 {
		t.Errorf("only %d verdicts were compared", flagged)
	}
}
