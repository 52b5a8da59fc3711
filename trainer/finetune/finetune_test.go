package finetune

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/weights"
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
		"rule.toml:6":             ruleText + "level = warning",
		"want note, warning or":   ruleText + "level = 'high'",
		`fact "odd" is not known`: ruleText + "facts = ['odd']",
		"a built-in rule":         strings.Replace(ruleText, "mine", "reentrancy", 1),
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
	want := []string{"jsonl:3 (c.sol:1) holds nothing that delegatecall looks at", "its commit cannot be read", "gone.sol cannot be read", "jsonl:1 (a.sol:1) is labelled finding and"}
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
	row.Path, row.Rule, row.Label, row.Commit = "a.sol", segment.Reentrancy, dataset.Flawed, folder.Git("rev-parse", "HEAD")
	folder.Remove("sub/a.sol")
	labels, err := ReadLabels(t.Context(), folder.Join("sub"), []dataset.Row{row}, nil)
	if err != nil || len(labels.Examples) != 1 {
		t.Errorf("got %+v, error %v", labels, err)
	}
}

func TestRunRefusesWhatItCannotLearn(t *testing.T) {
	tuner, one := &Tuner{}, []dataset.Example{{Rule: "mine", Bag: make([]dataset.Sequence, 1)}}
	_, _, err := tuner.Run(t.Context(), weights.Shipped(), nil, nil)
	wantError(t, err, "nothing to learn")
	_, _, err = tuner.Run(t.Context(), weights.Shipped(), []weights.TaughtRule{rule}, one)
	wantError(t, err, "0 flawed and 1 safe examples")
	_, _, err = tuner.Run(t.Context(), &weights.File{}, nil, one)
	wantError(t, err, "no statistics")
}

func TestTheShippedStudentCanBeRetrainedAndPassesMostChecks(t *testing.T) {
	shipped := &weights.Shipped().Student
	if statistics, err := pseudo.OfStudent(shipped); err != nil || len(statistics) < 2*len(shipped.Heads) {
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

// In this class the sink has one of three facts, and its other facts are coin tosses. Corrections have one of the first two.
func TestManyCorrectionsMoveTheirLikeAndFewMoveLittle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	toss := func() sample {
		tokens := []dataset.Token{{Facts: segment.Facts{1 << random.IntN(3)}}, {Facts: segment.Facts{random.Uint64N(1 << 6)}}}
		return sample{class: class{grade: dataset.Note}, item: network.Item{Sequence: dataset.Sequence{Tokens: tokens}}}
	}
	isAlike := func(s sample) bool { return !s.item.Tokens[0].Facts.Has(2) }
	var all tally
	samples := make([]sample, 1500)
	for i := range samples {
		samples[i] = toss()
		all.add(samples[i].item.Sequence, 1)
	}
	for _, c := range []struct {
		count       float64
		label       dataset.Grade
		least, most int
	}{{20, dataset.Finding, 900, 1100}, {1, dataset.Finding, 1, 30}, {5, dataset.Silence, 5, 60}} { // each has about 8 exact copies
		k := &kind{class: samples[0].class, label: dataset.Exactly(c.label)}
		for k.members.total < c.count {
			if s := toss(); isAlike(s) {
				k.add(s.item.Sequence, 1)
			}
		}
		k.weigh(all)
		moved := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { _, odds := nearest([]*kind{k}, s); return odds <= alikeOdds })
		if len(moved) < c.least || len(moved) > c.most || slices.ContainsFunc(moved, func(s sample) bool { return !isAlike(s) }) {
			t.Errorf("%v corrections to %v moved %d samples, want %d to %d and all alike", c.count, c.label, len(moved), c.least, c.most)
		}
	}
}

func TestOnlyTheRulesThatLabelsNameKeepTheirHeads(t *testing.T) {
	checks, err := Checks()
	if err != nil {
		t.Fatal(err)
	}
	shipped := &weights.Shipped().Student
	want, err := evaluate.Score(shipped, checks)
	if err != nil {
		t.Fatal(err)
	}
	for _, examples := range [][]dataset.Example{nil, {{Rule: segment.Reentrancy}}} {
		student, err := ready(*withHeadsFor(shipped, examples))
		if err != nil || len(student.Heads) != len(examples) {
			t.Fatalf("heads %v, error %v", student.Heads, err)
		}
		if got, err := evaluate.Score(&student, checks); err != nil || !slices.Equal(got, want) {
			t.Errorf("with the heads %v the scores changed, error %v", student.Heads, err)
		}
	}
}
