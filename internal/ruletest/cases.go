package ruletest

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
)

var weightsPath = flag.String("weights", "", "judge the rule's cases by this `file`, in place of the shipped weights")

// Cases scans each testdata/*.sol with the student, and fails on any report of the rule that is missing or extra.
//
// A line on which a finding should start ends in `// want RULE`, or `// want RULE note`. A flaw that the student is
// known to miss has `// known miss: WHY`. That fails too once it is found, so the list stays true.
// The first example on the rule's page must be reported, and the second must not.
func Cases(t *testing.T, rule *segment.Rule) {
	classifier := Classifier(t, rule)
	paths, _ := filepath.Glob("testdata/*.sol")
	wanted := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := wantedGrades(rule, string(text))
		wanted += len(want)
		if got := grades(t, classifier, rule, string(text)); !maps.Equal(got, want) {
			t.Errorf("%s: by line, got %v, want %v", path, got, want)
		}
	}
	if wanted == 0 {
		t.Error("no case in testdata wants a report")
	}
	checkPage(t, classifier, rule)
}

// Classifier raises the rule's level, so that findings can be told from notes even in a rule that gives notes by default.
func Classifier(t *testing.T, rule *segment.Rule) *classify.Classifier {
	file := weights.Shipped()
	if *weightsPath != "" {
		data, err := os.ReadFile(*weightsPath)
		if err == nil {
			file, err = weights.Parse(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	classifier, err := classify.New(file, map[string]finding.Override{rule.ID: {Level: new(finding.Error)}})
	if err != nil {
		t.Fatal(err)
	}
	return classifier
}

func wantedGrades(rule *segment.Rule, text string) map[int]weights.Grade {
	wanted := map[int]weights.Grade{}
	for i, line := range strings.Split(text, "\n") {
		switch _, want, _ := strings.Cut(strings.TrimSpace(line), "// want "); want {
		case rule.ID:
			wanted[i+1] = rule.MaxGrade()
		case rule.ID + " note":
			wanted[i+1] = weights.Note
		}
	}
	return wanted
}

// grades gives the highest grade of the findings that start on each line.
func grades(t *testing.T, classifier *classify.Classifier, rule *segment.Rule, text string) map[int]weights.Grade {
	got := map[int]weights.Grade{}
	for _, found := range classifier.Findings(Sequences(t, rule, text), finding.Note) {
		grade := rule.MaxGrade()
		if found.Level == finding.Note {
			grade = weights.Note
		}
		got[found.Location.Line] = max(got[found.Location.Line], grade)
	}
	return got
}

func checkPage(t *testing.T, classifier *classify.Classifier, rule *segment.Rule) {
	examples := rule.Examples()
	if len(examples) < 2 {
		t.Fatal("doc.md needs a flawed example and a mended one")
	}
	reported := func(contract string) bool {
		found := grades(t, classifier, rule, "pragma solidity ^0.8.20;\n"+contract)
		return slices.Contains(slices.Collect(maps.Values(found)), rule.MaxGrade())
	}
	if !reported(examples[0]) {
		t.Error("the flawed example of doc.md is not reported")
	}
	if reported(examples[1]) {
		t.Error("the mended example of doc.md is reported")
	}
}
