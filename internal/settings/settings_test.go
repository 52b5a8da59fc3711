package settings_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/settings"
)

const sample = `version = 1
paths = ['src\core']
exclude = ["mocks", "./src/old/", "/Top.sol", "src/**/*Harness.sol"]
baseline = "known.json"

[rules.reentrancy]
level = "off"

[rules.delegatecall]
threshold = 1
`

func TestParse(t *testing.T) {
	s, err := settings.Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	if s.Paths[0] != "src/core" || s.Baseline != "known.json" || *s.Rules["reentrancy"].Level != finding.Silent ||
		s.Rules["delegatecall"] != (finding.Override{Threshold: 1}) {
		t.Errorf("got %+v", s)
	}
	for path, want := range map[string]bool{
		"mocks": true, "src/a/mocks": true, "src/old": true, "Top.sol": true, "src/AHarness.sol": true, "src/a/b/AHarness.sol": true,
		"src/mocks.sol": false, "a/src/old": false, "src/Top.sol": false, "src": false,
	} {
		if s.Exclude.Match(".", path) != want {
			t.Errorf("Match(%q) is not %v", path, want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nexcludes = []":                                   `line 2, column 1: unknown key "excludes"; did you mean "exclude"?`,
		"[rule.reentrancy]\nlevel = 'off'":                  `unknown key "rule"; did you mean "rules"?`,
		"[rules.reentrancy]\ntreshold = 0.5":                `unknown key "treshold"; did you mean "threshold"?`,
		"rules.reentrancy = { levl = 'off' }":               `unknown key "levl"; did you mean "level"?`,
		"[rules.reentrancy]\nexclude = ['x']":               `exclude belongs at the top`,
		"[rules.re-entrancy]\nlevel = 'off'":                `unknown rule "re-entrancy"; did you mean "reentrancy"?`,
		"[rules.reentrancy]\nlevel = 'high'":                `"high" is not a level`,
		"[rules.reentrancy]\nthreshold = 80":                "above 0 and at most 1",
		"[rules.reentrancy]\nthreshold = nan":               "above 0 and at most 1",
		"[rules.reentrancy]\nthreshold = '0.5'":             "threshold takes a number",
		"[rules]\nreentrancy = 'off'":                       "rules.reentrancy takes a table",
		"exclude = 'mocks'":                                 "exclude takes a list of strings",
		"exclude = ['[a']":                                  "not a valid pattern",
		"exclude = ['!src/Keep.sol']":                       "not a valid pattern",
		"version = 2\nnovelty = true":                       "upgrade stip-ci",
		"version = 0":                                       "no version 0",
		"<<<<<<< HEAD\npaths = []":                          "line 1",
		"exclude = ['" + strings.Repeat("{a,b}", 40) + "']": "split it",
	} {
		s, err := settings.Parse(text)
		if err == nil {
			err = s.CheckRules([]finding.Rule{{ID: "delegatecall"}, {ID: "reentrancy"}})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := settings.Parse(text)
		if err != nil {
			return
		}
		s.Exclude.Match(".", "src/aaaaaaaaaaaaaaaa/a/a/a/a/a/Aaaaaaaaaaaaaaaaaaaa.sol")
		for id, rule := range s.Rules {
			if !(rule.Threshold >= 0 && rule.Threshold <= 1) {
				t.Errorf("%s has the threshold %v", id, rule.Threshold)
			}
		}
	})
}
