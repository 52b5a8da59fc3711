package detector_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
)

var updateRulesPage = flag.Bool("update", false, "rewrite docs/rules.md")

const rulesPreface = `<!-- Made from detector/rules.go by: go test ./detector -run TestRulesPage -update -->
# Rules

The model gives each candidate one of three verdicts:

- A **finding** is exploitable as written. It has its rule's level.
- A **note** has the shape of the flaw, but needs a trusted party, an unusual token or a change to the chain. Notes show with ` + "`--level note`" + `.
- Everything else is silence.

"Admin" below means any real authorisation: a modifier, an inline check, a role, a signature, a call from the contract
itself, or an initialiser that deployment runs once.

This page says what the model is trained to do. It is a model, and it does not always succeed.
` + "`stip-ci explain RULE`" + ` prints a section of this page.
`

func TestRulesPageIsCurrent(t *testing.T) {
	const path = "../docs/rules.md"
	want := rulesPreface
	for _, rule := range detector.Rules() {
		want += "\n" + rule.Page()
	}
	if *updateRulesPage {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is stale (%v): run this test with -update", path, err)
	}
}

func TestLevelsKeepTheirNames(t *testing.T) {
	for name, want := range map[string]detector.Level{"off": detector.Silent, "note": detector.Note, "warning": detector.Warning, "error": detector.Error} {
		var level detector.Level
		if err := level.UnmarshalText([]byte(name)); err != nil || level != want || level.String() != name {
			t.Errorf("%s gave %v, %v", name, level, err)
		}
	}
	if _, err := detector.ParseLevel("high"); err == nil {
		t.Error("high is no level")
	}
}
