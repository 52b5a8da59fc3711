package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestUnboundedAmounts(t *testing.T) {
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "any amount for whoever has a stake",
			Text: vault(`function f(uint n) external { require(owed[msg.sender] > 0); kept.transfer(msg.sender, n); }`),
			Want: "pay-out amount-is-unbounded",
		},
		{
			Name: "an amount up to the stake",
			Text: vault(`function f(uint n) external { require(owed[msg.sender] >= n); kept.transfer(msg.sender, n); }`),
			Want: "pay-out -amount-is-unbounded",
		},
		{
			Name: "any amount of a token that nothing else shows to be held",
			Text: vault(`function f(uint n) external { other.transfer(msg.sender, n); }`),
			Want: "amount-is-unbounded -asset-is-kept harm-is-shown",
		},
		{
			Name: "a flash loan that must come back",
			Text: vault(`function f(uint n, Borrower b) external { uint held = kept.balanceOf(address(this));
				kept.transfer(address(b), n); b.use(); require(kept.balanceOf(address(this)) >= held + n / 100); }`) +
				`interface Borrower { function use() external; }`,
			Want: "pay-out checks-balance-after -amount-is-unbounded",
		},
		{
			Name: "a sale at a price that the caller names",
			Text: vault(`function f(uint n, uint price) external {
				other.transferFrom(msg.sender, address(this), n); kept.transfer(msg.sender, n * price); }`),
			Want: "pay-out caller-gives amount-is-unbounded",
		},
		{
			Name: "a sale less a tip that the caller names",
			Text: vault(`function f(uint n, uint tip) external {
				other.transferFrom(msg.sender, address(this), n); kept.transfer(msg.sender, n - tip); }`),
			Want: "-",
		},
		{
			Name: "a deposit of more than the ether sent",
			Text: vault(`function f(uint n) external payable { require(msg.value > 0); owed[msg.sender] += n; }`),
			Want: "credit amount-is-unbounded slot-is-cashed",
		},
		{
			Name: "a deposit whose payment is optional",
			Text: vault(`function f(uint n, bool pays) external {
				if (pays) kept.transferFrom(msg.sender, address(this), n); owed[msg.sender] += n; }`),
			Want: "credit amount-is-unbounded",
		},
		{
			Name: "an optional deposit",
			Text: vault(`function f(uint n, bool pays) external {
				if (pays) { kept.transferFrom(msg.sender, address(this), n); owed[msg.sender] += n; } }`),
			Want: "-",
		},
		{
			Name: "setting the balance of the caller",
			Text: vault(`function f(uint n) external { owed[msg.sender] = n; }`),
			Want: "credit amount-is-unbounded harm-is-unhindered",
		},
		{
			Name: "setting a preference",
			Text: vault(`mapping(address => uint) wishes; function f(uint n) external { wishes[msg.sender] = n; }`),
			Want: "-",
		},
		{
			Name: "interest on another account's stake",
			Text: vault(`mapping(address => uint) last; function f(address a, address to) external {
				kept.transfer(to, owed[a] * (block.timestamp - last[a]) / 1e9); last[a] = block.timestamp; }`),
			Want: "pay-out owner-is-account harm-is-shown",
		},
	})
}
