package reproduce

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
)

// smallSet has files with no pragma. Those named flawed* write after they pay, and the others before.
func smallSet(t *testing.T, flawed, clean int) fixture.Folder {
	files := fixture.Files{}
	for i := range flawed + clean {
		name, label, body := fmt.Sprintf("clean%d.sol", i), 0, "owed[msg.sender] = 0; msg.sender.call.value(x)();"
		if i < flawed {
			name, label, body = fmt.Sprintf("flawed%d.sol", i), 1, "msg.sender.call.value(x)(); owed[msg.sender] = 0;"
		}
		files[name] = fmt.Sprintf("contract C { mapping(address => uint) owed; "+
			"function f(uint y) public { uint x = owed[msg.sender]; %s %s } }",
			strings.Repeat("y = 1;", i%5), body)
		files["labels.jsonl"] += fmt.Sprintf(`{"path": %q, "rule": "reentrancy", "label": %d}`+"\n", name, label)
	}
	return fixture.New(t, files)
}

func TestSplitsFollowTheProtocol(t *testing.T) {
	var files []*file
	for i := range 273 {
		files = append(files, &file{flawed: i < 73})
	}
	s := newSplit("rule", files, 1, 1, false)
	flawed, clean := byLabel(slices.Concat(s.train, s.test))
	if len(flawed) != 73 || len(clean) != 73 || len(s.test) != 29 {
		t.Errorf("%d flawed and %d clean files, of which %d test", len(flawed), len(clean), len(s.test))
	}
	tests := func(f *file) bool { return slices.Contains(s.test, f) }
	inner := newSplit("rule", files, 1, 1, true)
	if slices.ContainsFunc(slices.Concat(s.train, inner.train, inner.test), tests) {
		t.Error("a test file trains or validates")
	}
	if !slices.Equal(s.test, newSplit("rule", files, 1, 1, false).test) || slices.Equal(s.test, newSplit("rule", files, 2, 1, false).test) {
		t.Error("the seed and the repeat should decide the split")
	}
}

func TestNamesAndLayoutChangeNoInput(t *testing.T) {
	folder := fixture.New(t, fixture.Files{
		"a.sol": "contract A { uint end; function f(uint n) public returns (bool) { uint t = now + n; return t > end; } }",
		"b.sol": "contract B {\r\n uint stop; // why\r\n function g(uint k) public returns (bool) {\r\n" +
			" uint u = now + k;\r\n return u > stop; } }",
	})
	var inputs []dataset.Sequence
	for _, path := range []string{"a.sol", "b.sol"} {
		f, err := readFile(folder.Path, dataset.Row{Path: path, Rule: paperRules[1]}, newVocabulary())
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, f.input(variants(Defaults(), false)[0].view))
	}
	timeIsReturned := func(token dataset.Token) bool {
		return token.Facts.Has(fromTime.fact()) && token.Facts.Has(inReturn.fact())
	}
	if !reflect.DeepEqual(inputs[0], inputs[1]) || !slices.ContainsFunc(inputs[0].Tokens, timeIsReturned) {
		t.Errorf("the inputs are %v and %v", inputs[0], inputs[1])
	}
}

func TestFigures(t *testing.T) {
	if got := figuresOf([]evaluate.Count{{TP: 3, FP: 1, FN: 3, TN: 3}, {TP: 5, TN: 5}}); got != (figures{80, 75, 87.5, 80}) {
		t.Errorf("got %v", got)
	}
	if got := spread([]float64{90, 92, 94}); got != "92.00 ± 2.0" {
		t.Errorf("got %s", got)
	}
}

func TestRun(t *testing.T) {
	options := Options{Dir: smallSet(t, 15, 20).Path, Out: filepath.Join(t.TempDir(),
		"out"), Repeats: 1, Settings: Defaults(), Torch: torchtest.Options(t)}
	options.Settings.LeastSteps, options.Settings.PseudoCount = 60, 100
	options.Settings.Positions, options.Settings.Pseudo = 512, trainer.Drawn
	tables, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := os.ReadFile(filepath.Join(options.Out, "predictions.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	right := map[trainer.Stage]int{}
	for line := range strings.Lines(string(rows)) {
		var row prediction
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		if row.Rule == "reentrancy" && row.Repeat == 1 && (row.Predicted == 1) == strings.HasPrefix(row.Path, "flawed") {
			right[row.Model]++
		}
	}
	if want := (map[trainer.Stage]int{"teacher": 6, "pre": 6, "data-free": 6, "post": 6, "ngram": 6}); !reflect.DeepEqual(right, want) {
		t.Errorf("right of 6 test files: %v", right)
	}
	if !strings.Contains(tables, "| post | 100.00 | 100.00 |") || !strings.Contains(tables, "| files left | 0 of 6 |") {
		t.Errorf("the tables are\n%s", tables)
	}
	for _, name := range []string{"results.md", "curves.png", "words.png"} {
		if info, err := os.Stat(filepath.Join(options.Out, name)); err != nil || info.Size() < 500 {
			t.Errorf("%s is missing or empty: %v", name, err)
		}
	}

	// Spoiling the stored outcome shows whether it is reused.
	stored, _ := filepath.Glob(filepath.Join(options.Out, trialsFolder, "*"))
	outcome, err := os.ReadFile(stored[0])
	if err != nil || os.WriteFile(stored[0], []byte(strings.ReplaceAll(string(outcome), "true", "false")), 0o644) != nil {
		t.Fatal("cannot change the stored trial")
	}
	options.Resume = true
	if tables, err := Run(t.Context(), options); err != nil || !strings.Contains(tables, "| post | 0.00 | 0.00 |") {
		t.Errorf("a resumed run trained again: %v", err)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	few, broken := smallSet(t, 3, 20), smallSet(t, 10, 10)
	broken.Remove("flawed1.sol")
	for want, options := range map[string]Options{
		"3 files labelled 1":  {Dir: few.Path, Repeats: 1},
		"no labels for other": {Dir: few.Path, Repeats: 1, Rule: "other"},
		"repeats is 0":        {Dir: few.Path},
		"labels.jsonl:2":      {Dir: broken.Path, Repeats: 1},
	} {
		options.Settings, options.Out = Defaults(), t.TempDir()
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
