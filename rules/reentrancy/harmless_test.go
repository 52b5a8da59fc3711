package reentrancy_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// flawed is a function in which the student finds a flaw.
type flawed struct {
	source   *project.Source
	contract *solparser.Contract
	function *solparser.Function
	random   *rand.Rand
}

// insertion is text to put at an offset of the source.
type insertion struct {
	at   int32
	text string
}

const spareState = `
address private keeper_ = msg.sender;
uint256 private tally_;
mapping(address => uint256) private seen_;
mapping(uint256 => uint256) private log_;`

var harmlessEdits = []struct {
	name string
	edit func(flawed) []insertion
}{
	{"unrelated writes", func(f flawed) (insertions []insertion) {
		for _, write := range []string{"tally_ += 1;", "seen_[msg.sender] = block.number;", "log_[block.number] = tally_;"} {
			insertions = append(insertions, f.atRandomStatement(write))
		}
		return insertions
	}},
	{"guarded sibling", func(f flawed) []insertion {
		var body strings.Builder
		for _, variable := range f.variables() {
			fmt.Fprintf(&body, "delete %s;\n", variable.Name)
		}
		return []insertion{f.member("function reset_() public { require(msg.sender == keeper_);\n" + body.String() + "}")}
	}},
	{"guarded setters", func(f flawed) (insertions []insertion) {
		for i, variable := range f.variables() {
			const setter = "function set%d_(%s next) public { require(msg.sender == keeper_); %s = next; }"
			if typ := f.source.Tree.Source(variable.Type); !strings.ContainsAny(typ, "([") {
				insertions = append(insertions, f.member(fmt.Sprintf(setter, i, typ, variable.Name)))
			}
		}
		return insertions
	}},
	{"heir", func(f flawed) []insertion {
		heir := "\ncontract Heir_ is " + f.contract.Name + " { uint256 public extra_; function bump_() public { extra_ += 1; } }"
		return []insertion{{int32(len(f.source.Tree.Text)), heir}}
	}},
	{"long helper", func(f flawed) []insertion {
		var body strings.Builder
		for i := range 100 + f.random.IntN(200) {
			fmt.Fprintf(&body, "log_[%d] = block.number + %d;\n", i, i)
		}
		return []insertion{f.member("function record_() internal {\n" + body.String() + "}"), f.atRandomStatement("record_();")}
	}},
}

func (f flawed) member(text string) insertion {
	return insertion{f.contract.End - 1, "\n" + text + "\n"}
}

func (f flawed) atRandomStatement(text string) insertion {
	statements := f.function.Body().Stmts
	if at := f.random.IntN(len(statements) + 1); at < len(statements) {
		return insertion{statements[at].Range().Start, text + "\n"}
	}
	return insertion{f.function.BodySpan.End - 1, text + "\n"}
}

func (f flawed) variables() []*solparser.Variable {
	return slices.DeleteFunc(slices.Clone(f.contract.Variables), func(v *solparser.Variable) bool { return v.Constant || v.Immutable })
}

func (f flawed) edited(t *testing.T, insertions []insertion) *project.Source {
	insertions = append(insertions, f.member(spareState))
	slices.SortStableFunc(insertions, func(a, b insertion) int { return int(b.at - a.at) })
	text := f.source.Tree.Text
	for _, inserted := range insertions {
		text = text[:inserted.at] + inserted.text + text[inserted.at:]
	}
	edited := *f.source
	edited.Tree = solparser.Parse(text)
	if len(edited.Tree.Errors) > 0 {
		t.Fatalf("%s: %v", f.source.Path, edited.Tree.Errors[0])
	}
	return &edited
}

// flawedFunctions gives the functions of source in which there is a finding, as Contract.function.
func flawedFunctions(t *testing.T, classifier *classify.Classifier, source *project.Source) (names []string) {
	sequences, err := segment.Cut(resolve.NewProgram(), source, segment.Options{Rules: []*segment.Rule{reentrancy.Rule}})
	if err != nil {
		t.Fatalf("%s: %v", source.Path, err)
	}
	for _, found := range classifier.Findings(sequences, finding.Note) {
		if found.Level == finding.Error {
			names = append(names, found.Contract+"."+found.Function)
		}
	}
	return names
}

// checkHarmlessEdits makes each edit to each flawed function of source, and returns how many such functions there are.
func checkHarmlessEdits(t *testing.T, classifier *classify.Classifier, source *project.Source, random *rand.Rand) (count int) {
	// The project's other files know nothing of an edited copy, so the findings to keep are those of an unedited one.
	unedited := *source
	before := flawedFunctions(t, classifier, &unedited)
	for _, contract := range source.Tree.Contracts {
		for _, function := range contract.Functions {
			name := contract.Name + "." + function.Name
			if contract.Kind == solparser.Library || function.Body() == nil || !slices.Contains(before, name) {
				continue
			}
			count++
			f := flawed{source, contract, function, random}
			for _, harmless := range harmlessEdits {
				if !slices.Contains(flawedFunctions(t, classifier, f.edited(t, harmless.edit(f))), name) {
					t.Errorf("%s: %s removed the finding in %s", source.Path, harmless.name, name)
				}
			}
		}
	}
	return count
}

func TestHarmlessCodeKeepsTheFindingsOfTheCases(t *testing.T) {
	classifier, random := ruletest.Classifier(t, reentrancy.Rule), rand.New(rand.NewPCG(1, 1))
	paths, _ := filepath.Glob("testdata/*.sol")
	count := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source := ruletest.Source(t, string(text))
		source.Path = path
		count += checkHarmlessEdits(t, classifier, source, random)
	}
	if count == 0 {
		t.Error("no case has a finding")
	}
}

func TestHarmlessCodeKeepsRealFindings(t *testing.T) {
	data := fixture.Data(t)
	manifest, err := dataset.ReadManifest("../../trainer/manifest.toml", data)
	if err != nil {
		t.Fatal(err)
	}
	splits, err := manifest.ReadSplits()
	if err != nil {
		t.Fatal(err)
	}
	classifier, random := ruletest.Classifier(t, reentrancy.Rule), rand.New(rand.NewPCG(1, 1))
	count := 0
	for _, name := range []string{"hacks", "contests", "forge"} {
		for _, source := range flawedSources(t, manifest.Set(name), splits) {
			count += checkHarmlessEdits(t, classifier, source, random)
		}
	}
	if count == 0 {
		t.Error("no labelled flaw has a finding")
	}
	t.Logf("%d functions, %d edits of each", count, len(harmlessEdits))
}

// flawedSources loads the files of a set in which a row labels a reentrancy, as far as they are at hand.
// It leaves out the test split, since mending a failure there would tune the rule on it.
func flawedSources(t *testing.T, set *dataset.Set, splits dataset.Splits) (sources []*project.Source) {
	rows, _, err := set.Rows(dataset.Selection{reentrancy.Rule.ID})
	if err != nil {
		t.Skipf("the set %s is not at hand: %v", set.Name, err)
	}
	seen := map[string]bool{}
	for _, row := range rows {
		wanted := row.Label == dataset.Flawed && splits.Of(set, row.Path) != dataset.Test && !seen[row.Path]
		if _, err := os.Stat(filepath.Join(set.Folder, row.Path)); err != nil || !wanted {
			continue
		}
		seen[row.Path] = true
		workspace, err := dataset.OpenWorkspace(set.Folder, []string{row.Path})
		if err != nil {
			t.Fatal(err)
		}
		source, err := workspace.NewBatch().Load(row.Path)
		if err != nil {
			t.Fatal(err)
		}
		if len(solparser.Parse(source.Tree.Text).Errors) == 0 {
			sources = append(sources, source)
		}
	}
	return sources
}
