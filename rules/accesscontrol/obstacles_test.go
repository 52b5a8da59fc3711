package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestFormalities(t *testing.T) {
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "a deny list",
			Text: vault(`mapping(address => bool) barred; function f() external { require(!barred[msg.sender]);
				kept.transfer(msg.sender, kept.balanceOf(address(this))); }`),
			Want: "tests-caller asks-nothing",
		},
		{
			Name: "one claim for each account",
			Text: vault(`mapping(address => bool) had; function f() external { require(!had[msg.sender]); had[msg.sender] = true;
				kept.transfer(msg.sender, 5); }`),
			Want: "-asks-nothing",
		},
		{
			Name: "an id that the caller makes up",
			Text: vault(`mapping(uint => bool) used; function f(uint id, uint n) external {
				require(!used[id]); used[id] = true; kept.transfer(msg.sender, n); }`),
			Want: "matches-record asks-nothing",
		},
		{
			Name: "a fixed date",
			Text: vault(`function f() external { require(block.timestamp > reserve);
				kept.transfer(msg.sender, kept.balanceOf(address(this))); }`),
			Want: "waits-for-time asks-nothing",
		},
		{
			Name: "a fixed date before a step in which the caller chooses nothing",
			Text: vault(`function f() external { require(block.timestamp > reserve); selfdestruct(payable(address(other))); }`),
			Want: "waits-for-time -asks-nothing",
		},
		{
			Name: "the answer of the caller's own contract",
			Text: vault(`function f(Vouches v) external { require(v.agrees());
				kept.transfer(msg.sender, kept.balanceOf(address(this))); }`) +
				`interface Vouches { function agrees() external view returns (bool); }`,
			Want: "asks-contract asks-nothing",
		},
		{
			Name: "the second step of a timelock",
			Text: vault(`IERC20 next; function f(IERC20 t) external { require(t == next && block.timestamp > reserve); kept = t; }`),
			Want: "change-setting waits-for-time -asks-nothing",
		},
		{
			Name: "a role that must be new",
			Text: vault(`mapping(address => bool) clerks; function f(address a) external { require(!clerks[a]); clerks[a] = true; }
				function hand(uint n) external { require(clerks[msg.sender]); kept.transfer(msg.sender, n); }`),
			Want: "grant-role only-if-unset harm-is-unhindered",
		},
		{
			Name: "a list that each account joins once",
			Text: vault(`mapping(address => bool) joined; function f() external { require(!joined[msg.sender]); joined[msg.sender] = true; }
				function hand(uint n) external { require(joined[msg.sender]); kept.transfer(msg.sender, n); }`),
			Want: "grant-role -asks-nothing",
		},
		{
			Name: "an allowance that is spent only if it is enough",
			Text: vault(`mapping(address => uint) public balanceOf; mapping(address => mapping(address => uint)) public allowance;
				function f(address a, uint n) external {
				if (allowance[a][msg.sender] >= n) allowance[a][msg.sender] -= n; balanceOf[a] -= n; }`),
			Want: "take-tokens asks-nothing -reads-wrong-allowance",
		},
		{
			Name: "a burn that happens only if the allowance is enough",
			Text: vault(`mapping(address => uint) public balanceOf; mapping(address => mapping(address => uint)) public allowance;
				function f(address a, uint n) external {
				if (allowance[a][msg.sender] >= n) { allowance[a][msg.sender] -= n; balanceOf[a] -= n; } }`),
			Want: "-",
		},
	})
}
