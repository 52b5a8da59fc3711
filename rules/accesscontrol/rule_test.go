package accesscontrol_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestCases(t *testing.T) { ruletest.Cases(t, accesscontrol.Rule) }

// token adds the books of an ERC-20 token to members.
func token(members string) string {
	return ruletest.Contract(`mapping(address => uint) public balanceOf; mapping(address => mapping(address => uint)) public allowance;
		function approve(address to, uint n) external { allowance[msg.sender][to] = n; } ` + members)
}

func TestFacts(t *testing.T) {
	const sweep = ` function g() external { require(msg.sender == owner); payable(owner).transfer(1); selfdestruct(payable(owner)); }`
	contract := ruletest.Contract
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "a guarded setter",
			Text: contract(`uint fee; function f(uint n) external { require(msg.sender == owner); fee = n; }`),
			Want: "-",
		},
		{
			Name: "a setting that is paid",
			Text: contract(`address to; function f(address a) external { to = a; } function g() external { payable(to).transfer(1); }`),
			Want: "change-setting asks-nothing slot-is-called slot-serves-payer -slot-is-unused",
		},
		{Name: "a setting that nothing reads", Text: contract(`uint n; function f(uint a) external { n = a; }`), Want: "slot-is-unused"},
		{
			Name: "a sweep that spares the contract's own token",
			Text: contract(`IERC20 kept; function f(IERC20 t) external { require(t != kept);
				t.transfer(msg.sender, t.balanceOf(address(this))); }`),
			Want: "pay-out spares-own-assets -asks-nothing",
		},
		{
			Name: "a sweep of the contract's own token alone",
			Text: contract(`IERC20 kept; function f(IERC20 t) external { require(t == kept);
				t.transfer(msg.sender, t.balanceOf(address(this))); }`),
			Want: "-spares-own-assets",
		},
		{
			Name: "a cache that is cleared",
			Text: contract(`IERC20 t; mapping(address => uint) seen; function f(address a) external { delete seen[a]; }
				function g(address a) external { if (seen[a] == 0) seen[a] = t.balanceOf(a); }`),
			Want: "slot-is-cache",
		},
		{
			Name: "a lasting setting",
			Text: contract(`function f(uint a) external { assembly { sstore(7, a) } }`),
			Want: "-slot-is-transient",
		},
		{Name: "a tstore", Text: contract(`function f(uint a) external { assembly { tstore(7, a) } }`), Want: "slot-is-transient"},
		{
			Name: "a transient variable",
			Text: contract(`uint transient n; function f(uint a) external { n = a; }`),
			Want: "slot-is-transient",
		},
		{
			Name: "a key that packs the caller with an argument",
			Text: contract(`mapping(uint => uint) epochs;
				function f(uint96 series, uint n) external { epochs[uint160(msg.sender) | uint(series) << 160] += n; }`),
			Want: "credit keyed-by-caller -slot-serves-payer",
		},
		{
			Name: "a missing guard",
			Text: contract(`uint n; function f(uint a) external gated { n = a; }`),
			Want: "guard-source-missing -asks-nothing",
		},
		{
			Name: "the target of a delegatecall",
			Text: contract(`address code; function f(address a) external { code = a; } function g() external { code.delegatecall(""); }`),
			Want: "-",
		},
		{
			Name: "a loan on the caller's position",
			Text: contract(`mapping(uint => address) holder; mapping(uint => uint) debt;
				function f(uint id, uint n) external { require(holder[id] == msg.sender);
					debt[id] += n; payable(msg.sender).transfer(n); }`),
			Want: "-",
		},
		{Name: "a role", Text: contract(`function f(address a) external { owner = a; }` + sweep), Want: "grant-role -runs-once"},
		{
			Name: "an initialiser",
			Text: contract(`function f() external { require(owner == address(0)); owner = msg.sender; }` + sweep),
			Want: "runs-once",
		},
		{
			Name: "an initialiser that deployment runs",
			Text: contract(`constructor() { f(); } function f() public { require(owner == address(0)); owner = msg.sender; }` + sweep),
			Want: "-",
		},
		{
			Name: "behind a role that anyone can take",
			Text: contract(`function take() external { owner = msg.sender; }
				function f(uint n) external { require(msg.sender == owner); owed[owner] = n; }`),
			Want: "-",
		},
		{
			Name: "a mint",
			Text: token(`function f(address a, uint n) external { balanceOf[a] += n; }`),
			Want: "mint-tokens value-is-argument",
		},
		{
			Name: "a purchase",
			Text: token(`function f(uint n) external payable { require(msg.value == n); balanceOf[msg.sender] += n; }`),
			Want: "-",
		},
		{
			Name: "a burn",
			Text: token(`function f(address a, uint n) external { balanceOf[a] -= n; }`),
			Want: "take-tokens -reads-wrong-allowance",
		},
		{
			Name: "an allowance",
			Text: token(`function f(address a, uint n) external { allowance[a][msg.sender] -= n; balanceOf[a] -= n; }`),
			Want: "-",
		},
		{
			Name: "an allowance with its keys swapped",
			Text: token(`function f(address a, uint n) external { allowance[msg.sender][a] -= n; balanceOf[a] -= n; }`),
			Want: "take-tokens reads-wrong-allowance",
		},
		{
			Name: "a payout",
			Text: contract(`function f(uint n) external { payable(msg.sender).transfer(n); }`),
			Want: "pay-out asset-is-ether",
		},
		{
			Name: "a withdrawal",
			Text: contract(`function f(uint n) external { owed[msg.sender] -= n; payable(msg.sender).transfer(n); }`),
			Want: "-",
		},
		{
			Name: "another's withdrawal",
			Text: contract(`function f(address a, uint n) external { owed[a] -= n; payable(msg.sender).transfer(n); }`),
			Want: "debit-another pays-outsider -pays-owner",
		},
		{
			Name: "an open setter among guarded ones",
			Text: contract(`uint a; uint b; function f(uint n) external { a = n; }
				function g(uint n) external { require(msg.sender == owner); b = n; }`),
			Want: "peers-are-guarded -peers-are-open",
		},
		{
			Name: "an open setter among open ones",
			Text: contract(`uint a; uint b; function f(uint n) external { a = n; } function g(uint n) external { b = n; }`),
			Want: "peers-are-open -peers-are-guarded",
		},
		{
			Name: "a check that bars only the owner",
			Text: contract(`uint a; function f(uint n) external { require(msg.sender != owner); a = n; }`),
			Want: "asks-nothing -tests-caller",
		},
		{
			Name: "an argument in place of the caller",
			Text: contract(`uint a; function f(address by, uint n) external { require(by == owner); a = n; }`),
			Want: "trusts-argument",
		},
		{
			Name: "a burn through the checks of every transfer",
			Text: token(`mapping(address => bool) early; function f(address a, uint n) external { move(a, address(0), n); }
				function transfer(address to, uint n) external { move(msg.sender, to, n); }
				function move(address a, address b, uint n) internal {
					require(n < 9 || early[msg.sender]); balanceOf[a] -= n; balanceOf[b] += n; }`),
			Want: "take-tokens asks-nothing -tests-caller",
		},
		{
			Name: "an allowance that the spender raises",
			Text: token(`function f(address a, uint n) external { allowance[a][msg.sender] += n; }`),
			Want: "take-tokens",
		},
		{
			Name: "another's item",
			Text: contract(`struct Item { address holder; uint amount; } Item[] items;
				function f(uint id) external { payable(msg.sender).transfer(items[id].amount); }
				function buy() external payable { items.push(Item(msg.sender, msg.value)); }`),
			Want: "pay-out ignores-owner",
		},
		{
			Name: "an entry in the caller's own list",
			Text: contract(`mapping(uint => address) keeper; mapping(uint => mapping(address => bool)) lists;
				function f(uint id, address a) external { require(keeper[id] == msg.sender); lists[id][a] = true; }
				function open(uint id) external { require(keeper[id] == address(0)); keeper[id] = msg.sender; }`),
			Want: "-",
		},
		{
			Name: "an order on record",
			Text: contract(`mapping(bytes32 => bool) open; function f(address payable to, uint n) external {
				bytes32 id = keccak256(abi.encode(to, n)); require(open[id]); open[id] = false; to.transfer(n); }`),
			Want: "-",
		},
		{
			Name: "tx.origin",
			Text: contract(`function f() external { require(tx.origin == owner); owed[owner] = 1; }`),
			Want: "origin-guard",
		},
		{
			Name: "tx.origin only in a call from the contract itself",
			Text: contract(`function f() external {
				require(msg.sender == owner || msg.sender == address(this) && tx.origin == owner); owed[owner] = 1; }`),
			Want: "-",
		},
		{
			Name: "tx.origin of a simulation",
			Text: contract(`function f() external { require(tx.origin == address(0) || tx.origin == owner); owed[owner] = 1; }`),
			Want: "-",
		},
		{
			Name: "a message that a bridge is shown",
			Text: contract(`Bridge bridge; function f(address payable to, uint n) external { bridge.consume(abi.encode(to, n)); to.transfer(n); }`),
			Want: "pay-out -asks-nothing",
		},
		{
			Name: "a missing test for a proxy",
			Text: contract(`uint a; function f(uint n) external onlyProxy { a = n; }`),
			Want: "checks-own-address -asks-nothing",
		},
		{
			Name: "tx.origin as the caller",
			Text: contract(`function f() external { require(tx.origin == owner && tx.origin == msg.sender); owed[owner] = 1; }`),
			Want: "-",
		},
	})
}

func TestOnlyAMockWithAnAdminCanHaveForgottenAGuard(t *testing.T) {
	const open = `pragma solidity ^0.8.20; contract MockFeed { uint price; function set(uint n) external { price = n; } `
	const guarded = `address owner; function hand(address to) external { require(msg.sender == owner); owner = to; }`
	if got := ruletest.Sequences(t, accesscontrol.Rule, open+"}"); len(got) != 0 {
		t.Errorf("a mock with no admin has %d sinks", len(got))
	}
	if got := ruletest.Sequences(t, accesscontrol.Rule, open+guarded+"}"); len(got) != 1 {
		t.Errorf("a mock with an admin has %d sinks, want 1", len(got))
	}
}

func TestARoleIsExplainedWithTheFunctionThatItOpens(t *testing.T) {
	sequences := ruletest.Sequences(t, accesscontrol.Rule, ruletest.Contract(`function appoint(address a) external { owner = a; }
		function drain(uint n) external { require(msg.sender == owner); payable(msg.sender).transfer(n); }`))
	const want = "Anyone can call `appoint`, which sets `owner`, on which the guard of `drain` relies."
	if len(sequences) == 0 || sequences[0].Evidence.Message != want {
		t.Fatalf("got %+v, want the message %q", sequences, want)
	}
	if steps := sequences[0].Evidence.Steps; !strings.Contains(steps[len(steps)-1].Text, "trusts owner") {
		t.Errorf("the flow %v does not end at the guard", steps)
	}
}
