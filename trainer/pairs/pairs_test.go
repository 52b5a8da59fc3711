package pairs

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
)

type made struct {
	dataset.Example
	function, code string
}

func generate(t *testing.T, source string, options Options) []made {
	t.Helper()
	set := &dataset.Set{Source: dataset.Source{Name: "s"}, Folder: datasettest.Folder(t, map[string]string{"a.sol": source})}
	all, err := Generate(set, options, func(edit *Edit) (made, error) {
		example, err := edit.Example(rules.CutOne)
		return made{example, edit.function.Name, edit.Show()}, err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func ofKind(all []made, kind string) []made {
	return slices.DeleteFunc(slices.Clone(all), func(m made) bool { return !strings.HasPrefix(m.Origin.Edit, kind) })
}

func sites(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/Sites.sol")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryFamilyEditsItsSite(t *testing.T) {
	all := generate(t, sites(t), Options{})
	for _, want := range []struct {
		function, kind string
		label          dataset.Range
	}{
		{"claim", "reentrancy/late-", flawed},
		{"claim", "reentrancy/late-", note},
		{"claim", "reentrancy/lock-everywhere", silence},
		{"withdraw", "reentrancy/late-", dataset.AtLeastNote},
		{"withdraw", "reentrancy/stale-copy", flawed},
		{"withdraw", "reentrancy/unlocked-twin", flawed},
		{"stake", "reentrancy/balance-difference", flawed},
		{"mint", "reentrancy/late-safe-mint", flawed},
		{"sweep", "reentrancy/admin-as-written", silence},
		{"withdraw", "integer-overflow/unbounded-debit", flawed},
		{"withdraw", "integer-overflow/bounded-debit", silence},
		{"issue", "integer-overflow/unbounded-credit", flawed},
		{"issue", "integer-overflow/admin-only", note},
		{"move", "integer-overflow/implied-bound", silence},
		{"buy", "integer-overflow/unbounded-product", dataset.AtLeastNote},
		{"sweep", "delegatecall/chosen-target", flawed},
		{"sweep", "delegatecall/admin-only", silence},
		{"setRouter", "delegatecall/open-setter", flawed},
		{"setRouter", "delegatecall/guarded-setter", silence},
		{"setRouter", "access-control/", dataset.AtLeastNote},
		{"stake", "access-control/unpaid-deposit", flawed},
		{"withdraw", "access-control/anothers-claim", flawed},
		{"fund", "delegatecall/payable-multicall", flawed},
		{"claim", "double-credit/drop-spend", flawed},
		{"stake", "arbitrary-call/chosen-payer", flawed},
		{"stake", "arbitrary-call/chosen-spender", flawed},
		{"stake", "arbitrary-call/chosen-call", flawed},
		{"stake", "untrusted-contract/", flawed},
		{"claim", "weak-randomness/prize", flawed},
		{"draw", "weak-randomness/other-block-value", flawed},
		{"fulfillRandomness", "weak-randomness/drop-oracle", flawed},
		{"claim", "timestamp-dependence/exact-moment", note},
		{"claim", "timestamp-dependence/long-window", silence},
		{"claim", "timestamp-dependence/paying-branch", silence},
		{"sweep", "timestamp-dependence/stored-time", silence},
		{"print", "deployment-address/untested-result", flawed},
		{"print", "deployment-address/unbound-salt", flawed},
		{"print", "deployment-address/bound-salt", silence},
		{"deploy", "deployment-address/drop-zero-test", dataset.AtLeastNote},
		{"claim", "deployment-address/no-code-as-proof", flawed},
	} {
		// A flaw must reach the student. A repair may leave no sink.
		if !slices.ContainsFunc(ofKind(all, want.kind), func(m made) bool {
			return m.function == want.function && m.Label == want.label && (len(m.Bag) > 0 || m.Label == silence)
		}) {
			t.Errorf("no %s of %s labelled %s", want.kind, want.function, want.label)
		}
	}
	if again := generate(t, sites(t), Options{}); !reflect.DeepEqual(all, again) {
		t.Error("a second run gave other edits")
	}
}

func TestTheWriteMovesAcrossTheCall(t *testing.T) {
	all := generate(t, datasettest.Bank, Options{})
	for kind, late := range map[string]bool{"reentrancy/late-ether-call": true, "reentrancy/lock-everywhere": true, "reentrancy/effects-first": false} {
		edits := ofKind(all, kind)
		for _, m := range edits {
			if write := strings.Index(m.code, "owed[msg.sender] = 0"); write < 0 || write > strings.Index(m.code, focusOpen) != late {
				t.Errorf("%s:\n%s", kind, m.code)
			}
		}
		if len(edits) == 0 {
			t.Errorf("no %s", kind)
		}
	}
}

// Each case is code on which an edit's label would be false.
func TestPreconditions(t *testing.T) {
	const pay = "require(owed[msg.sender] > 0); uint256 n = owed[msg.sender]; owed[msg.sender] = 0; payable(msg.sender).transfer(n);"
	for name, c := range map[string]struct{ kind, sound, unsound string }{
		"a write in an outer block follows": {
			"reentrancy/effects-first",
			"function f(bool b) external returns (bool) { if (b) { " + pay + " } }",
			"function f(bool b) external returns (bool) { if (b) { " + pay + " } owed[admin] = 1; }",
		},
		"an inline guard stays": {
			"reentrancy/late-", "function f() external { " + pay + " }", "function f() external { require(msg.sender == admin); " + pay + " }",
		},
		"an unknown modifier stays": {
			"reentrancy/late-", "function f() external { " + pay + " }", "function f() external gated { " + pay + " }",
		},
		"a helper may settle first": {
			"reentrancy/late-", "function f() external { " + pay + " }", "function f() external { settle(msg.sender); " + pay + " }",
		},
		"the write gates nothing": {
			"reentrancy/late-", "function f() external { " + pay + " }", "function f() external { owed[admin] = 0; payable(msg.sender).transfer(1); }",
		},
		"a called function cannot take the lock": {
			"reentrancy/lock-everywhere",
			"function f() external { " + pay + " } function g() public { owed[admin] = 0; }",
			"function f() external { " + pay + " } function g() public { owed[admin] = 0; } function h() external { g(); }",
		},
		"a helper may bound the amount": {
			"integer-overflow/unbounded-debit",
			"function f(uint256 n) external { owed[msg.sender] -= n; }",
			"function f(uint256 n) external { spend(n); owed[msg.sender] -= n; }",
		},
		"the setter runs once": {
			"delegatecall/open-setter",
			"function f(address a) external onlyOwner { router = a; }",
			"function f(address a) external onlyOwner { require(router == address(0)); router = a; }",
		},
		"another setter is open": {
			"delegatecall/guarded-setter",
			"function f(address a) external onlyOwner { router = a; }",
			"function f(address a) external onlyOwner { router = a; } function g() external { router = msg.sender; }",
		},
	} {
		count := func(functions string) int {
			source := "pragma solidity ^0.8.0; contract C { address admin; address router; mapping(address => uint256) owed; " + functions + " }"
			return len(ofKind(generate(t, source, Options{}), c.kind))
		}
		if sound, unsound := count(c.sound), count(c.unsound); sound == 0 || unsound != 0 {
			t.Errorf("%s: %d edits of the sound site, and %d of the other", name, sound, unsound)
		}
	}
}

func TestHeldOutCodeIsNotEdited(t *testing.T) {
	if held := generate(t, datasettest.Bank, Options{Splits: dataset.Splits{{Set: "s", Project: "a.sol"}: dataset.Validation}}); len(held) != 0 {
		t.Errorf("%d edits of a validation project", len(held))
	}
	if copies := generate(t, datasettest.Bank, Options{HeldOut: func(string, dataset.Shape) bool { return true }}); len(copies) != 0 {
		t.Errorf("%d edits of held-out copies", len(copies))
	}
}

func TestNearCopiesAreCapped(t *testing.T) {
	_, contract, _ := strings.Cut(datasettest.Bank, "\n")
	source := datasettest.Bank
	for _, name := range []string{"a", "b", "c", "d"} {
		source += strings.NewReplacer("Bank", "Bank"+name, "owed", name).Replace(contract)
	}
	if got := len(ofKind(generate(t, source, Options{}), "weak-randomness/prize")); got != nearCopies {
		t.Errorf("%d of 5 copies were edited", got)
	}
}

func TestACallbackComesBetweenBurnAndPayout(t *testing.T) {
	const vault = `pragma solidity ^0.8.20;
interface IToken { function balanceOf(address) external view returns (uint256); function transfer(address, uint256) external; }
contract Vault {
    IToken asset;
    uint256 totalSupply;
    mapping(address => uint256) shares;
    function _burn(address from, uint256 count) internal { shares[from] -= count; totalSupply -= count; }
    function redeem(uint256 count) external {
        uint256 due = count * asset.balanceOf(address(this)) / totalSupply;
        _burn(msg.sender, count);
        asset.transfer(msg.sender, due);
    }
}`
	edits := ofKind(generate(t, vault, Options{}), "reentrancy/half-updated-price")
	if len(edits) != 1 || edits[0].Label != flawed || len(edits[0].Bag) == 0 {
		t.Fatalf("got %+v, want one flaw with a sink", edits)
	}
	code := edits[0].code
	if call := strings.Index(code, focusOpen); call < strings.Index(code, "_burn(") || call > strings.Index(code, "asset.transfer(") {
		t.Errorf("the callback is not between the burn and the payout:\n%s", code)
	}
}
