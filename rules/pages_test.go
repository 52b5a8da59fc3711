package rules_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md and docs/facts.md")

const rulesPreface = `<!-- Made from rules/*/doc.md by: go test ./rules -run Page -update -->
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

const factsPreface = `<!-- Made from the code by: go test ./rules -run Page -update -->
# Words and facts

The student reads a sequence of tokens, and each token is one word and a set of facts. No name, comment or string of your code
is among them. A [rule file](retraining.md) picks its sinks by these names, and can use those that
` + "`stip-ci tokens --outlines FILE`" + ` shows. The others belong to the slices of the built-in rules.
`

func TestRulesPageIsCurrent(t *testing.T) {
	page := rulesPreface
	for _, rule := range rules.Descriptions() {
		page += "\n" + rule.Page()
	}
	checkPage(t, "../docs/rules.md", page)
}

func TestFactsPageIsCurrent(t *testing.T) {
	var rows []string
	for fact, name := range segment.FactNames() {
		rows = append(rows, fmt.Sprintf("| `%s` | %s |\n", name, segment.Fact(fact).Meaning()))
	}
	slices.Sort(rows)
	words := "\n## Words\n\n`" + strings.Join(slices.Sorted(slices.Values(segment.Words())), "`, `") + "`.\n"
	checkPage(t, "../docs/facts.md", factsPreface+words+"\n## Facts\n\n| Fact | Holds when |\n|---|---|\n"+strings.Join(rows, ""))
}

func checkPage(t *testing.T, path, want string) {
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is stale (%v): run this test with -update", path, err)
	}
}
