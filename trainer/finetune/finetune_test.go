package finetune

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one with %q", err, cause)
	}
}

const ruleText = "id = 'mine'\nmessage = 'Flawed'\nhelp = '''Two\nlines'''\nwords = ['tx.origin']\n"

var rule = weights.TaughtRule{ID: "mine", Message: "Flawed", Help: "Two\nlines", Level: "warning", Words: []string{"tx.origin"}}

func readRule(t *testing.T, text string) (weights.TaughtRule, error) {
	return ReadRule(fixture.New(t, map[string]string{"rule.toml": text}).Join("rule.toml"))
}

func FuzzParseRule(f *testing.F) {
	f.Add(ruleText + "version = 1\nlevel = 'note'\nfacts = ['equated']\nremedy = 'Mend it'\n")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := parseRule(text); err == nil && (got.ID == "" || got.Message == "") {
			t.Errorf("accepts %+v", got)
		}
	})
}

func TestARuleReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, text := range []string{ruleText, "version = 1\n" + ruleText, "\ufeff" + strings.ReplaceAll(ruleText, "\n", "\r\n")} {
		if got, err := readRule(t, text); err != nil || !reflect.DeepEqual(got, rule) {
			t.Errorf("%q: got %+v, error %v", text, got, err)
		}
	}
}

func TestABadRuleIsRefusedWithTheCause(t *testing.T) {
	for cause, text := range map[string]string{
		"upgrade stip-ci":         ruleText + "version = 2\nnovelty = 1",
		`unknown key "word"`:      ruleText + "word = 'a'",
		"rule.toml: line 6":       ruleText + "level = warning",
		"want note, warning or":   ruleText + "level = 'high'",
		`fact "odd" is not known`: ruleText + "facts = ['odd']",
		"id must be":              "",
	} {
		_, err := readRule(t, text)
		wantError(t, err, cause)
	}
}

func readLabels(t *testing.T, folder fixture.Folder, rows ...string) (*Labels, error) {
	t.Helper()
	folder.Write(map[string]string{"labels.jsonl": strings.Join(rows, "\n")})
	read, err := dataset.ReadRows(folder.Join("labels.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return ReadLabels(t.Context(), folder.Path, read, []weights.TaughtRule{rule})
}

func TestRowsThatCannotBeLearnedAreNamed(t *testing.T) {
	folder := fixture.New(t, map[string]string{
		"a.sol": fixture.Vault, "b.sol": strings.ReplaceAll(fixture.Vault, "balances", "credit"),
		"c.sol": "contract C { function f() public { require(tx.origin == msg.sender); } }",
	})
	labels, err := readLabels(t, folder,
		`{"path":"a.sol","rule":"reentrancy","label":1}`,
		`{"path":"b.sol","rule":"reentrancy","label":0}`,
		`{"path":"c.sol","rule":"delegatecall","label":1}`,
		`{"path":"c.sol","rule":"reentrancy","label":0}`,
		`{"path":"c.sol","rule":"mine","label":0}`,
		`{"path":"c.sol","rule":"mine","label":1,"hash":"00","commit":"`+strings.Repeat("a", 40)+`"}`,
		`{"path":"gone.sol","rule":"mine","label":1}`)
	if err != nil {
		t.Fatal(err)
	}
	if len(labels.Examples) != 1 || labels.Examples[0].Rule != "mine" {
		t.Errorf("examples: %+v", labels.Examples)
	}
	want := []string{
		"jsonl:3 (c.sol:1) holds nothing that delegatecall looks at", "its commit cannot be read", "gone.sol cannot be read",
		"jsonl:1 (a.sol:1) is labelled finding and",
	}
	for i, reason := range labels.LeftOut {
		if len(labels.LeftOut) != len(want) || !strings.Contains(reason, want[i]) {
			t.Fatalf("left out: %q\nwant %q", labels.LeftOut, want)
		}
	}

	_, err = readLabels(t, folder, `{"path":"a.sol","rule":"yours","label":1}`)
	wantError(t, err, `labels.jsonl:1: there is no rule "yours"`)
}

func TestARowIsLearnedFromItsCommitOnceItsFileIsGone(t *testing.T) {
	folder := fixture.Repository(t, map[string]string{"sub/a.sol": fixture.Vault})
	row, _ := dataset.RowAt(solparser.Parse(fixture.Vault), fixture.VaultLine)
	row.Path, row.Rule, row.Label, row.Commit = "a.sol", "reentrancy", dataset.Flawed, folder.Git("rev-parse", "HEAD")
	folder.Remove("sub/a.sol")
	labels, err := ReadLabels(t.Context(), folder.Join("sub"), []dataset.Row{row}, nil)
	if err != nil || len(labels.Examples) != 1 {
		t.Errorf("got %+v, error %v", labels, err)
	}
}

func TestRunRefusesWhatItCannotLearn(t *testing.T) {
	tuner, one := &Tuner{}, []dataset.Example{{Rule: "mine", Bag: make([]dataset.Sequence, 1)}}
	_, _, err := tuner.Run(t.Context(), weights.Shipped(), nil, &Labels{})
	wantError(t, err, "nothing to learn")
	wantError(t, err, "label the line of your own code")
	_, _, err = tuner.Run(t.Context(), weights.Shipped(), []weights.TaughtRule{rule}, &Labels{Examples: one})
	wantError(t, err, "0 flawed and 1 safe examples")
	foreign := &weights.File{Student: weightstest.Constant(-9, -9, "mine")}
	bag := []dataset.Sequence{{Tokens: make([]dataset.Token, 1)}}
	raised := []dataset.Example{{Rule: "mine", Bag: bag, Label: dataset.Exactly(dataset.Finding)}}
	_, _, err = tuner.Run(t.Context(), foreign, nil, &Labels{Examples: raised})
	wantError(t, err, "no statistics")
}

func TestARuleThatLearnsNothingIsRefused(t *testing.T) {
	var alike []dataset.Example
	for i := range 8 {
		bag := []dataset.Sequence{{Tokens: make([]dataset.Token, 1)}}
		alike = append(alike, dataset.Example{Rule: "mine", Bag: bag, Label: dataset.Exactly(dataset.Grade(i%2) * dataset.Finding)})
	}
	torchtest.Run(t, func(session *torch.Session) {
		_, _, err := (&Tuner{Session: session}).Run(t.Context(), weights.Shipped(), []weights.TaughtRule{rule}, &Labels{Examples: alike})
		wantError(t, err, "mine cannot be learned from these labels: 4 of 8")
	})
}

func TestTheShippedStudentCanBeRetrainedAndPassesMostChecks(t *testing.T) {
	shipped := weights.Shipped()
	if statistics, err := pseudo.OfStudent(&shipped.Student); err != nil || len(statistics) < 2*len(shipped.Heads) {
		t.Errorf("%d classes of statistics, error %v", len(statistics), err)
	}
	checks, err := Checks()
	if err != nil {
		t.Fatal(err)
	}
	if right, err := CountRight(shipped, checks); err != nil || len(checks) < 25 || right < len(checks)*9/10 {
		t.Errorf("%d of %d checks are right, error %v", right, len(checks), err)
	}
}

// A correction may cost the check set one verdict, so a rule with fewer flaws than two could lose them all unnoticed.
func TestTheCheckSetGuardsEveryRule(t *testing.T) {
	checks, err := Checks()
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range ruleNames(weights.Shipped().Heads) {
		own := ofRules(checks, func(id string) bool { return id == rule })
		reported := slices.DeleteFunc(own, func(example dataset.Example) bool { return example.Label.Min == dataset.Silence })
		if len(reported) <= checkSlack {
			t.Errorf("%s has %d flaws in the check set", rule, len(reported))
		}
	}
}

func TestOnlyTheRulesThatLabelsNameKeepTheirHeads(t *testing.T) {
	checks, err := Checks()
	if err != nil {
		t.Fatal(err)
	}
	want, _, err := evaluate.Score(weights.Shipped(), checks)
	if err != nil {
		t.Fatal(err)
	}
	// Each round starts from the last, and adds a rule.
	file := weights.Shipped()
	for count, examples := range [][]dataset.Example{nil, {{Rule: "reentrancy"}}, {{Rule: "delegatecall"}}} {
		if file, err = (&weights.File{Student: startingStudent(file, examples)}).Ready(); err != nil || len(file.Heads) != count {
			t.Fatalf("want %d heads, got %+v and error %v", count, file, err)
		}
		if got, _, err := evaluate.Score(file, checks); err != nil || !slices.Equal(got, want) {
			t.Errorf("with the heads %v the scores changed, error %v", file.Heads, err)
		}
	}
}

func TestADismissalThatLooksLikeAPlainFlawIsNamedAndHidesNothing(t *testing.T) {
	const debit = "pragma solidity ^0.6.0; contract C { mapping(address => uint) points; " +
		"function use(uint n) external { points[msg.sender] -= n; } }"
	labels, err := readLabels(t, fixture.New(t, map[string]string{"a.sol": debit}), `{"path":"a.sol","rule":"integer-overflow","label":0}`)
	if err != nil {
		t.Fatal(err)
	}
	file, report, err := (&Tuner{}).Run(t.Context(), weights.Shipped(), nil, labels)
	if err != nil || len(file.Revisers) != 0 || !strings.Contains(report.String(), "instead:\n\n    a.sol:1 looks like a plain flaw\n") {
		t.Fatalf("error %v after:\n%s", err, report)
	}
	wantError(t, report.Refusal(), "would hide plain flaws")
	if report.Comparisons[0].Total++; report.Refusal() != nil {
		t.Error("it should not stop one other correction")
	}
}

func TestLabelsThatAreAlreadyRightTrainNothing(t *testing.T) {
	labels, err := readLabels(t, fixture.New(t, fixture.Files{"a.sol": fixture.Vault}), `{"path":"a.sol","rule":"reentrancy","label":1}`)
	if err != nil {
		t.Fatal(err)
	}
	file, report, err := (&Tuner{}).Run(t.Context(), weights.Shipped(), nil, labels)
	if err != nil || len(file.Revisers) != 0 || report.Comparisons[0].After != 1 || report.Refusal() != nil {
		t.Errorf("error %v after:\n%s", err, report)
	}
}
