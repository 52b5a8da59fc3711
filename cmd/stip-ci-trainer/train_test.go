package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
)

const quickly = " --device cpu --threads 1 --least-steps 120 --epochs 1 --batch-tokens 512 --pseudo-samples 400"

// secretBank has a function that clears a balance after paying and one that does so before. Variants differ in their details.
// Its labels are the wrong way round, so that only what was learned here can agree with them.
func secretBank(variant int) string {
	pay := []string{`(bool ok, ) = msg.sender.call{value: due}(""); require(ok);`, `(bool ok, ) = to.call{value: due}(""); require(ok);`,
		`Hook(to).paid(due);`, `Hook(msg.sender).paid(due);`}[variant%4]
	settle := []string{"secretOwed[msg.sender] = 0;", "secretOwed[msg.sender] -= due;"}[variant/4%2]
	record := []string{"last[to] = 0;", "last[to] += due;", "last[to] = due;"}[variant/8%3]
	const head = "(address to) external { uint due = secretOwed[msg.sender];"
	return fmt.Sprintf(`pragma solidity ^0.8.0;
interface Hook { function paid(uint) external; }
contract SecretBank { mapping(address => uint) secretOwed; mapping(address => uint) last;
function late%[1]s %[2]s %[3]s }
function early%[1]s %[3]s %[2]s %[4]s } // want reentrancy
}`, head, pay, settle, record)
}

// inTrainingFolder works beside a manifest of all banks but the last, which is in the folder unseen.
func inTrainingFolder(t *testing.T) (fixture.Folder, func(args string) (string, error)) {
	torchtest.Options(t)
	files := fixture.Files{
		"trainer/manifest.toml": "split = 'split.tsv'\n[[set]]\nname = 'banks'\ninline = true",
		"trainer/split.tsv":     datasettest.Split("banks\tbank0.sol\tvalidation\n"),
		"unseen/bank.sol":       secretBank(23),
	}
	for variant := range 23 {
		files[fmt.Sprintf("banks/bank%d.sol", variant)] = secretBank(variant)
	}
	folder := fixture.New(t, files)
	t.Chdir(folder.Path)
	t.Setenv(cliflags.EnvData, ".")
	return folder, runner(t)
}

func TestTrainDistilAndScan(t *testing.T) {
	folder, run := inTrainingFolder(t)
	out, err := run("train --out post --teacher-out teacher --teacher-epochs 1 --teachers 2 --distil-factor 90 --rule reentrancy" + quickly)
	if err != nil || !strings.Contains(out, "post: 90/90 epochs") {
		t.Fatal(err, out)
	}
	out, err = run("mine banks --pick disputed --teacher teacher --weights post --rule reentrancy")
	if err != nil || !strings.Contains(out, `"function":"early"`) {
		t.Errorf("mine gave %q, %v", out, err)
	}
	folder.Remove("banks", "trainer")
	if out, err := run("distill teacher --out data-free" + quickly); err != nil {
		t.Fatal(err, out)
	}
	for _, name := range []string{"post", "data-free"} {
		result, err := scan.Run(t.Context(), scan.Options{Paths: []string{"unseen"}, Weights: name, Rules: []string{"reentrancy"}})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Findings) != 1 || result.Findings[0].Location.Line != 5 {
			t.Errorf("%s: want one finding, on line 5; got %+v", name, result.Findings)
		}
		file, err := weights.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if statistics, err := pseudo.OfStudent(&file.Student); err != nil || len(statistics) < 2 ||
			!strings.Contains(file.Card, "least-steps = 120") {
			t.Errorf("%s has %d classes of statistics (%v), and the card\n%s", name, len(statistics), err, file.Card)
		}
	}
	for _, name := range []string{"teacher", "post", "data-free"} {
		if text := strings.ToLower(folder.Read(name)); regexp.MustCompile(`secret(owed|bank)|\.sol`).MatchString(text) {
			t.Errorf("%s holds a name from the training data", name)
		}
	}
	if left, _ := filepath.Glob("*.checkpoint"); len(left) > 0 {
		t.Errorf("checkpoints are left: %v", left)
	}
}

func TestOnlyTheSeedAndTheTrainingDataDecideTheWeights(t *testing.T) {
	folder, run := inTrainingFolder(t)
	if _, err := run("corpus --out corpus"); err != nil {
		t.Fatal(err)
	}
	corpus, err := dataset.ReadCorpus("corpus")
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range corpus.Examples {
		example.Split, example.Label = dataset.Test, dataset.Exactly(dataset.Note)
		corpus.Examples = append(corpus.Examples, example)
	}
	var withTest bytes.Buffer
	if err := corpus.Write(&withTest); err != nil {
		t.Fatal(err)
	}
	folder.Write(fixture.Files{"with-test": withTest.String()})
	train := func(args string) string {
		if _, err := run("train --student-only --out w " + args + quickly + " --least-steps 5"); err != nil {
			t.Fatal(err)
		}
		return folder.Read("w")
	}
	if first := train("--corpus corpus"); first != train("--corpus with-test") || first == train("--corpus corpus --seed 2") {
		t.Error("a test split should change nothing, and another seed something")
	}
}

func TestTheNumberOfCoresChangesNoByte(t *testing.T) {
	folder, run := inTrainingFolder(t)
	for _, threads := range []string{"1", "2"} {
		tiny := " --least-steps 3 --teacher-epochs 1 --teachers 2 --pseudo drawn --threads " + threads
		if out, err := run("train --out " + threads + quickly + tiny); err != nil {
			t.Fatal(err, out)
		}
	}
	if folder.Read("1") != folder.Read("2") {
		t.Error("the weights differ")
	}
}

func TestCrossValidationShowsTheGateBesideTheModels(t *testing.T) {
	folder, run := inTrainingFolder(t)
	examples := synthetic.Examples("reentrancy", 90, rand.New(rand.NewPCG(1, 1)))
	var stored bytes.Buffer
	if err := (&dataset.Corpus{Examples: examples}).Write(&stored); err != nil {
		t.Fatal(err)
	}
	folder.Write(fixture.Files{"corpus": stored.String()})
	out, err := run("cross-validate --corpus corpus --folds 2 --repeats 1" + quickly)
	for _, want := range []string{"| reentrancy | 30 | gate | 33.3 | 100.0 |", "| 30 | linear |", "| pre | 100.0 |"} {
		if err != nil || !strings.Contains(out, want) {
			t.Errorf("want %q in %q, error %v", want, out, err)
		}
	}
}

func TestTheGateFlagsEverySinkEvenWhereFlawsAreRare(t *testing.T) {
	folder, run := inTrainingFolder(t)
	flaws := 0
	examples := slices.DeleteFunc(synthetic.Examples("reentrancy", 300, rand.New(rand.NewPCG(1, 1))), func(e dataset.Example) bool {
		if e.Label.Min == dataset.Finding {
			flaws++
		}
		return e.Label.Min == dataset.Finding && flaws > 10
	})
	var stored bytes.Buffer
	if err := (&dataset.Corpus{Examples: examples}).Write(&stored); err != nil {
		t.Fatal(err)
	}
	folder.Write(fixture.Files{"corpus": stored.String()})
	out, err := run("cross-validate --corpus corpus --folds 2 --repeats 1 --models gate")
	if want := "| reentrancy | 10 | gate | 4.8 | 100.0 |"; err != nil || !strings.Contains(out, want) {
		t.Errorf("want %q in %q, error %v", want, out, err)
	}
}

func TestTrainingRefusesBadInputAndLosesNothing(t *testing.T) {
	folder, run := inTrainingFolder(t)
	folder.Write(fixture.Files{"precious": "data"})
	for args, want := range map[string]string{
		"train":                                  "--out must name",
		"train --out w --dropout 2":              "dropout is 2",
		"train --out w --device tpu":             "want auto, cpu or cuda",
		"train --out missing/w":                  "missing is not a folder",
		"train --out banks":                      "it is a folder",
		"train --out w --teacher-out ./w":        "would replace",
		"train --corpus precious --out precious": "would replace",
		"distill precious --out ./precious":      "would replace",
		"distill precious --out w":               "not a safetensors file",
		"train --out w --rule typo":              `no rule "typo"`,
		"cross-validate --models oracle":         `no model "oracle"`,
		"distill missing --out w":                "missing",
	} {
		if _, err := run(args); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
	if _, err := os.Stat("w"); err == nil || folder.Read("precious") != "data" {
		t.Error("a refused command wrote something")
	}
}
