package study

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
)

func TestTheKindIsUnguardedCallsToListedTokens(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"a.sol": `pragma solidity ^0.8.0;
interface IToken { function transfer(address, uint) external; function ping() external; }
contract C {
    IToken constant TOKEN = IToken(address(0x70));
    address immutable owner = msg.sender;
    mapping(address => uint) owed;
    function listed() external { TOKEN.transfer(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }
    function admin(address to) external { require(msg.sender == owner); TOKEN.transfer(to, owed[to]); owed[to] = 0; }
    function chosen(IToken token) external { token.transfer(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }
    function other() external { require(owed[msg.sender] > 0); TOKEN.ping(); owed[msg.sender] = 0; }
}`})
	calls, err := Functions(&dataset.Set{Folder: folder.Path}, nil, rules.Cut)
	if err != nil {
		t.Fatal(err)
	}
	var got []bool
	for _, call := range calls {
		got = append(got, len(Scenarios[0].correction(call, detector.Scorers(weights.Shipped())["reentrancy"]).Bag) > 0)
	}
	if !slices.Equal(got, []bool{true, false, false, false}) {
		t.Errorf("got %v, want the first alone to be of the kind", got)
	}
}

// With this seed, a learning rate that is too high for the shipped student gives one verdict for all 40 functions.
func TestATaughtRuleLearnsItsRealExamples(t *testing.T) {
	const seed = 4
	rule, err := finetune.ReadRule("rules/zero-signer.toml")
	if err != nil {
		t.Fatal(err)
	}
	examples, err := readExamples(t.Context(), rule, fixture.Data(t), "rules/zero-signer.develop.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var taught []dataset.Example
	for _, flawed := range []bool{true, false} {
		alike := filter.Where(examples, func(e dataset.Example) bool { return len(e.Bag) > 0 && isFlawed(e) == flawed })
		taught = append(taught, shuffled(alike, random)[:exampleCount/2]...)
	}
	torchtest.Run(t, func(session *torch.Session) {
		tuner := finetune.Tuner{Session: session, Seed: seed}
		file, _, err := tuner.Run(t.Context(), weights.Shipped(), []weights.TaughtRule{rule}, &finetune.Labels{Examples: taught})
		if err != nil {
			t.Fatal(err)
		}
		if right, err := finetune.CountRight(file, taught); err != nil || right < 38 {
			t.Errorf("%d of %d examples are right, error %v", right, len(taught), err)
		}
	})
}

func TestTransferLearnsTheNewRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	corpus := &dataset.Corpus{Examples: slices.Concat(synthetic.Examples("reentrancy", 60, random), synthetic.Examples(newRule, 120, random))}
	settings := trainer.Defaults()
	settings.Epochs, settings.TeacherEpochs, settings.LeastSteps, settings.Positions = 1, 1, 40, 512
	settings.Pseudo, settings.PseudoCount, settings.Teachers = trainer.Drawn, 200, 2
	torchtest.Run(t, func(session *torch.Session) {
		study := Study{Tuner: finetune.Tuner{Session: session, Seed: 1}, Repeats: 1}
		table, picture, err := study.Transfer(t.Context(), corpus, settings)
		if err != nil || picture == nil {
			t.Fatalf("picture %v, error %v", picture, err)
		}
		// Only the sink tells a synthetic sequence's grade, so every student can get them all.
		if strings.Count(table, "| 100.0 |\n") != 4 {
			t.Errorf("want four rows of full accuracy:\n%s", table)
		}
	})
}
