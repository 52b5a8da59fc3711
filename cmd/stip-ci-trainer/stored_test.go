package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
)

// The files in testdata were written by the trainer of commit 74eb6c6, from a few of our own written examples.

func TestACorpusOfVersion1Opens(t *testing.T) {
	corpus, err := dataset.ReadCorpus("testdata/corpus-v1")
	if err != nil {
		t.Fatal(err)
	}
	if len(corpus.Examples) != 26 || corpus.Sources[0].Source != "this repository" {
		t.Fatalf("%d examples from %+v", len(corpus.Examples), corpus.Sources)
	}
	first := corpus.Examples[0]
	sink := first.Bag[0].Tokens[first.Bag[0].Sink]
	var facts []string
	for fact := range sink.Facts.All() {
		facts = append(facts, fact.String())
	}
	slices.Sort(facts)
	got := fmt.Sprint(first.Origin, " ", first.Label, " ", sink.Word, " ", facts)
	if want := "examples/delegatecall/Accounts.sol:34 finding delegatecall [by-caller caller-anyone open-to-users sink user-chosen]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATeacherOfVersion1KnowsWhatItLearned(t *testing.T) {
	const path = "testdata/teacher-v1.safetensors"
	corpus, err := dataset.ReadCorpus("testdata/corpus-v1")
	if err != nil {
		t.Fatal(err)
	}
	torchtest.Run(t, func(session *torch.Session) {
		teacher, err := trainer.LoadTeacher(session, path)
		if err != nil {
			t.Fatal(err)
		}
		for _, example := range corpus.Examples {
			logits := teacher.Score(fit.Items(slices.Index(teacher.Rules(), example.Rule), example.Bag))
			if got := network.Highest(logits).Grade(); dataset.Exactly(got) != example.Label {
				t.Errorf("%s is %s, want %s", example.Origin, got, example.Label)
			}
		}
	})
	out := filepath.Join(t.TempDir(), "student")
	if output, err := runner(t)("distill " + path + " --out " + out + quickly + " --least-steps 1"); err != nil {
		t.Fatal(err, output)
	}
}
