package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

// inDataFolder works in a folder with a manifest of the set "s", and with weights that call every sink a note.
// It gives a way to run a command there, whose output comes back with single spaces.
func inDataFolder(t *testing.T) func(args string) (string, error) {
	t.Helper()
	var ids []string
	for _, rule := range rules.Descriptions() {
		ids = append(ids, rule.ID)
	}
	notes, err := (&weights.File{Student: weightstest.Constant(5, -5, ids...)}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(cliflags.EnvData, ".")
	t.Chdir(datasettest.Folder(t, map[string]string{
		"notes":                 string(notes),
		"trainer/manifest.toml": "split = 'split.tsv'\n[[set]]\nname = 's'\nlabels = 'labels.jsonl'\nedit-weight = 0.5\nunlabelled-projects = 9",
		"trainer/split.tsv":     datasettest.Split("s\tdice.sol\tvalidation\n"),
		"s/bank.sol":            datasettest.Bank,
		"s/dice.sol":            datasettest.Dice,
		"s/labels.jsonl": `{"path":"bank.sol","rule":"reentrancy","start":4,"end":8,"label":1,"slither":"0"}
			{"path":"bank.sol","rule":"reentrancy","start":9,"end":9,"label":0,"slither":"1"}
			{"path":"bank.sol","rule":"other","start":9,"end":9,"label":1}
			{"path":"bank.sol","rule":"delegatecall","start":9,"end":9,"label":"grey"}
			{"path":"dice.sol","rule":"weak-randomness","start":3,"end":7,"label":0,"why":"Said to be fair."}`,
		"plain/bank.sol":      datasettest.Bank,
		"broken/bank.sol":     datasettest.Bank + "contract {",
		"broken/labels.jsonl": `{"path":"bank.sol","rule":"reentrancy","label":1}`,
	}))
	return runner(t)
}

func runner(t *testing.T) func(args string) (string, error) {
	return func(args string) (string, error) {
		var out bytes.Buffer
		root := newRootCommand()
		root.SetArgs(strings.Fields(args))
		root.SetOut(&out)
		root.SetErr(&out)
		err := root.ExecuteContext(t.Context())
		return strings.Join(strings.Fields(out.String()), " "), err
	}
}

func TestDataCommands(t *testing.T) {
	run := inDataFolder(t)
	const columns = " tp fp fn tn precision recall f1 "
	for _, c := range []struct{ args, want string }{
		{"eval s --weights notes", "student" + columns + "reentrancy 0 0 1 1 0.0 0.0 0.0 weak-randomness 0 0 0 1"},
		{"eval s --weights notes", "gate alone" + columns + "reentrancy 1 0 0 1"},
		{"eval s --weights notes", "Slither, as published" + columns + "reentrancy 0 1 1 0"},
		{"eval s --weights notes --notes", "all 1 1 0 1 50.0 100.0 66.7"},
		{"eval s --weights notes --notes --only bank", "all 1 0 0 1 100.0"},
		{"eval s --weights notes --notes --split validation --misses", "FP weak-randomness dice.sol:3 Said to be fair. student" + columns + "weak-randomness"},
		{"eval plain --weights notes", "all 0 0.00"},
		{"eval plain --weights notes --notes", "1 files, 10 lines results in 10,000 lines reentrancy 1 1000.00"},
		{"corpus --out corpus", "weak-randomness validation 1 0 0 0 0"},
		{"corpus --out part --rule weak-randomness --edits 0", "no sink weak-randomness validation 1 0 0 0 0 1 unlabelled sinks"},
		{"eval s --weights notes --notes --rule weak-randomness", "student" + columns + "weak-randomness 0 1 0 0 0.0 0.0 0.0 all"},
		{"eval --corpus corpus --weights notes --misses", "weak-randomness: note (0.99, 0.01), labelled silence: s/dice.sol:3"},
		{"eval --corpus corpus --weights notes --edits", "reentrancy/lock-everywhere"},
		{"pairs --kind reentrancy/effects-first --show 1", "== s/bank.sol:4 [reentrancy/effects-first]: silence function withdraw("},
		{"mine s --rule integer-overflow,timestamp-dependence --pick findings --weights notes", ""},
	} {
		if got, err := run(c.args); err != nil || !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, %v; want %q", c.args, got, err, c.want)
		}
	}
	if _, err := run("eval s --weights notes --plot curve.png"); err != nil {
		t.Fatal(err)
	}
	if image, _ := os.ReadFile("curve.png"); !bytes.HasPrefix(image, []byte("\x89PNG")) {
		t.Error("no plot was drawn")
	}
}

func TestCorpusLeavesAKindOut(t *testing.T) {
	run := inDataFolder(t)
	for args, want := range map[string]bool{"": true, " --without reentrancy/lock": false, " --edits 0": false} {
		if _, err := run("corpus --out corpus" + args); err != nil {
			t.Fatal(err)
		}
		corpus, err := dataset.ReadCorpus("corpus")
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(corpus.Examples, func(e dataset.Example) bool { return e.Origin.Edit == "reentrancy/lock-everywhere" }) != want {
			t.Errorf("corpus%s: the kind's presence is not %v", args, want)
		}
	}
}

func TestDataCommandsRefuse(t *testing.T) {
	run := inDataFolder(t)
	for args, cause := range map[string]string{
		"eval":                               "either a folder or --corpus",
		"eval absent":                        "absent",
		"eval broken":                        "not fully scanned",
		"eval s --only nothing":              "no row is left",
		"eval s --split dev":                 `unknown split "dev"`,
		"eval plain --split test":            `no set "plain"`,
		"eval --corpus notes":                "not a corpus file",
		"corpus --out corpus --without typo": `starts with "typo"`,
		"corpus --out corpus --data absent":  filepath.Join("absent", "s"),
		"mine s --rule typo":                 `no rule "typo"`,
		"mine s --pick disputed":             "go together",
		"mine s --pick close --split test":   "would bias",
	} {
		if _, err := run(args); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", args, err, cause)
		}
	}
	if _, err := os.Stat("corpus"); err == nil {
		t.Error("a failed command left a corpus")
	}
}
