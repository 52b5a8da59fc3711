package dataset_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
)

func TestARowsBag(t *testing.T) {
	folder := datasettest.Folder(t, map[string]string{"src/Bank.sol": datasettest.Bank})
	row := func(rule string, start, end, sink int) dataset.Row {
		return dataset.Row{Path: "src/Bank.sol", Rule: rule, Start: start, End: end, Line: sink, Sink: sink > 0, Label: dataset.Flawed}
	}
	cases := []struct {
		row  dataset.Row
		size int
	}{
		{row("reentrancy", 4, 8, 0), 1},
		{row("reentrancy", 0, 0, 0), 1},
		{row("reentrancy", 7, 7, 0), 1}, // the late write is a step
		{row("reentrancy", 4, 8, 5), 1},
		{row("reentrancy", 4, 8, 7), 0},
		{row("reentrancy", 9, 9, 0), 0},
		{row("delegatecall", 4, 8, 0), 0},
	}
	for _, c := range cases {
		labelled, err := dataset.Folder(folder, []dataset.Row{c.row}, dataset.Exact, rules.Cut)
		if err != nil || labelled[0].Problem != nil || len(labelled[0].Example.Bag) != c.size {
			t.Errorf("%+v: got %+v, %v; want %d sequences", c.row, labelled, err, c.size)
		}
	}
}

func TestRowsWithNoExample(t *testing.T) {
	folder := datasettest.Folder(t, map[string]string{"Bank.sol": datasettest.Bank})
	labelled, err := dataset.Folder(folder, []dataset.Row{
		{Path: "Bank.sol", Hash: "other", From: "l:1"}, {Path: "Gone.sol", Hash: "other", From: "l:2"}, {Path: "Gone.sol", From: "l:3"},
	}, dataset.Exact, rules.Cut)
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range labelled {
		if l.Problem == nil || errors.Is(l.Problem, dataset.ErrStale) != (i < 2) || !strings.HasPrefix(l.Problem.Error(), l.Row.From) {
			t.Errorf("row %d: %v", i+1, l.Problem)
		}
	}
}

func describe(examples []dataset.Example) (lines []string) {
	for _, e := range examples {
		lines = append(lines, fmt.Sprintf("%s %s %s %s %d", e.Origin, e.Rule, e.Label, e.Split, len(e.Bag)))
	}
	return lines
}

func TestWantComments(t *testing.T) {
	inline := func(path, old, comment string) ([]string, error) {
		folder := datasettest.Folder(t, map[string]string{path: strings.Replace(datasettest.Bank, old, old+comment, 1)})
		labelled, err := dataset.Inline(folder, []string{path}, rules.Cut)
		var examples []dataset.Example
		for _, l := range labelled {
			examples = append(examples, l.Example)
		}
		return describe(examples), err
	}
	for _, c := range []struct{ path, after, comment, want string }{
		{"a.sol", `("");`, " // want reentrancy", "/a.sol:5 reentrancy finding train 1"},
		{"a.sol", "external {", " // want reentrancy note", "/a.sol:4 reentrancy note train 1"},
		{"a.sol", "external {", " // wants nothing", "/a.sol:5 reentrancy silence train 1"},
		{"a.sol", "external {", " // want delegatecall, reentrancy",
			"/a.sol:4 delegatecall finding train 0|/a.sol:4 reentrancy finding train 1"},
		{"delegatecall/a.sol", "", "", ""},
	} {
		if got, err := inline(c.path, c.after, c.comment); err != nil || strings.Join(got, "|") != c.want {
			t.Errorf("%q: got %q, %v", c.comment, got, err)
		}
	}
	_, err := inline("a.sol", "external {", " // want reentrance")
	if err == nil || !strings.Contains(err.Error(), `a.sol:4: want "reentrance"`) {
		t.Errorf("an unknown rule: %v", err)
	}
}

func TestGatherAppliesMeaningsAndKeepsCopiesOutOfTraining(t *testing.T) {
	bank := `{"path":"%s","rule":"reentrancy","start":4,"end":8,"label":1}` + "\n"
	manifest := datasettest.Manifest(t, map[string]string{
		"manifest.toml": `split = "split.tsv"
			[[set]]
			name = "s"
			labels = "labels.jsonl"
			meaning = { 1 = "note..finding" }
			our-labels = "ours*.jsonl"`,
		"split.tsv":      datasettest.Split("s\theld.sol\ttest\n"),
		"s/held.sol":     datasettest.Bank,
		"s/copy.sol":     strings.ReplaceAll(datasettest.Bank, "owed", "credit"),
		"s/dice.sol":     datasettest.Dice,
		"s/labels.jsonl": fmt.Sprintf(bank+bank, "held.sol", "copy.sol"),
		"ours-1.jsonl":   `{"path":"dice.sol","rule":"weak-randomness","start":3,"end":7,"label":1}`,
	})
	gathered, err := manifest.Gather(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"s/held.sol:4 reentrancy note..finding test 1", "s/dice.sol:3 weak-randomness finding train 1"}
	if got := describe(gathered.Examples); !slices.Equal(got, want) || gathered.Copies != 1 {
		t.Errorf("got %q and %d copies", got, gathered.Copies)
	}
}

func TestASetThatIsNotUnpackedIsNamed(t *testing.T) {
	manifest := datasettest.Manifest(t, map[string]string{
		"manifest.toml": "split = 'split.tsv'\n[[set]]\nname = 'absent'",
		"split.tsv":     datasettest.Split(""),
	})
	if _, err := manifest.Gather(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "set absent is not unpacked") {
		t.Errorf("got %v", err)
	}
}

func TestALowLabelOnAMockTeachesNothing(t *testing.T) {
	const row = `{"path":"%s","rule":"reentrancy","label":"grey"}` + "\n"
	manifest := datasettest.Manifest(t, map[string]string{
		"manifest.toml":        "split = 'split.tsv'\n[[set]]\nname = 's'\nlabels = 'labels.jsonl'",
		"split.tsv":            datasettest.Split(""),
		"s/bank.sol":           datasettest.Bank,
		"s/mocks/MockBank.sol": strings.Replace(datasettest.Bank, "contract ", "contract Mock", 1),
		"s/labels.jsonl":       fmt.Sprintf(row+row, "bank.sol", "mocks/MockBank.sol"),
	})
	gathered, err := manifest.Gather(t.Context(), nil)
	if err != nil || len(gathered.Examples) != 1 || gathered.Examples[0].Origin.Path != "bank.sol" {
		t.Errorf("got %+v, %v", gathered, err)
	}
}

func TestARowTakesTheSinksOfItsFlaw(t *testing.T) {
	folder := datasettest.Folder(t, map[string]string{"bank.sol": datasettest.Bank, "dice.sol": datasettest.Dice})
	elsewhere := dataset.Row{Path: "dice.sol", Start: 3, End: 7, Rule: "reentrancy", Label: dataset.Flawed}
	withFlaw := elsewhere
	withFlaw.Flaw = dataset.Span{Path: "bank.sol", Start: 4, End: 8}
	labelled, err := dataset.Folder(folder, []dataset.Row{elsewhere, withFlaw}, dataset.Exact, rules.Cut)
	if err != nil || len(labelled[0].Example.Bag) != 0 || len(labelled[1].Example.Bag) == 0 {
		t.Errorf("got %+v, %v", labelled, err)
	}
}

func TestBadManifests(t *testing.T) {
	for text, cause := range map[string]string{
		"version = 2\nnovel = 1":                        "version 2",
		"[[set]]\nname = 'a'\nlabel = 'x'":              `line 3, column 1: unknown key "set.label"`,
		"[[set]]\nname = 'a'\nmeaning = { 1 = 'bad' }":  `"bad" is not silence`,
		"[[set]]\nname = 'a'\nmeaning = { 2 = 'note' }": `a meaning to "2"`,
		"[[set]]\nname = 'a'\n[[set]]\nname = 'a'":      "a name of its own",
	} {
		_, err := dataset.ReadManifest(filepath.Join(datasettest.Folder(t, map[string]string{"m.toml": text}), "m.toml"), "data")
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}
