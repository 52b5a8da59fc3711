package overflow_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/overflow"
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, overflow.Rule, []ruletest.FactCase{
		{
			Name: "checked",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] -= n; }`),
			Want: "-",
		},
		{
			Name: "unchecked",
			Text: ruletest.Contract(`function f(uint n) external { unchecked { owed[owner] -= n; } }`),
			Want: "has-free-input -covered-by-check",
		},
		{
			Name: "bound in a helper",
			Text: ruletest.OldContract(`function g(uint n) private view { require(n <= owed[owner]); }
				function f(uint n) external { g(n); owed[owner] -= n; }`),
			Want: "covered-by-check",
		},
		{
			Name: "bound in one arm",
			Text: ruletest.OldContract(`function f(uint n, bool b) external { if (b) require(n <= owed[owner]); owed[owner] -= n; }`),
			Want: "-covered-by-check",
		},
		{
			Name: "clamp",
			Text: ruletest.OldContract(`function f(uint n) external { if (n > owed[owner]) n = owed[owner]; owed[owner] -= n; }`),
			Want: "covered-by-check",
		},
		{
			Name: "SafeMath",
			Text: ruletest.OldContract(`function add(uint a, uint b) private pure returns (uint c) { c = a + b; require(c >= a); }
				function f(uint n) external { owed[owner] = add(owed[owner], n); }`),
			Want: "-",
		},
		{
			Name: "variable hidden by a function",
			Text: ruletest.OldContract(`uint total; function total() public {} function f(uint n) external { total += n; }`),
			Want: "has-free-input",
		},
		{
			Name: "SafeMath that checks nothing",
			Text: ruletest.OldContract(`function add(uint a, uint b) private pure returns (uint c) { c = a + b; require(c >= 0); }
				function f(uint n) external { owed[owner] = add(owed[owner], n); }`),
			Want: "has-free-input",
		},
		{
			Name: "check before a loop",
			Text: ruletest.OldContract(`function f(uint n, uint k) external { require(owed[owner] >= n);
				for (uint i; i < k; i++) owed[owner] -= n; }`),
			Want: "-covered-by-check",
		},
		{
			Name: "branchless minimum",
			Text: ruletest.Contract(`function f(uint n) external { uint x = owed[owner];
				assembly { n := xor(x, mul(xor(x, n), lt(n, x))) } unchecked { owed[owner] -= n; } }`),
			Want: "covered-by-check -has-free-input",
		},
		{
			Name: "cast",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] = uint64(n); }`),
			Want: "cast truncates -fits",
		},
		{
			Name: "bounded cast",
			Text: ruletest.Contract(`function f(uint n) external { require(n <= type(uint64).max); owed[owner] = uint64(n); }`),
			Want: "fits",
		},
		{
			Name: "cut debit and whole payout",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] -= uint64(n); payable(owner).transfer(n); }`),
			Want: "whole-input-is-paid-out gain-outruns-cost",
		},
		{
			Name: "only the cut number is used",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] = uint64(n); }`),
			Want: "only-result-is-used -gain-outruns-cost",
		},
		{
			Name: "mask",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] = n ^ uint32(n); }`),
			Want: "works-on-bits",
		},
		{
			Name: "upper bound on a signed number",
			Text: ruletest.Contract(`function f(int n) external { require(n < 9); owed[owner] = uint(n); }`),
			Want: "has-free-input -fits",
		},
		{
			Name: "absolute value",
			Text: ruletest.Contract(`function f(int n) external { owed[owner] = uint(n < 0 ? -n : n); }`),
			Want: "fits",
		},
		{
			Name: "branch on the sign",
			Text: ruletest.Contract(`function f(uint n) external { if (int(n) > 0) owed[owner] = 1; }`),
			Want: "changes-sign -wrap-tested",
		},
		{
			Name: "sum equals the ether sent",
			Text: ruletest.Contract(`function f(uint a, uint b, uint c) external payable {
				require(a + b + c == msg.value); unchecked { owed[owner] += a; } }`),
			Want: "small -has-free-input",
		},
		{
			Name: "the contract's own total",
			Text: ruletest.Contract(`uint a; uint b; function f() external { unchecked { a -= b; } }`),
			Want: "-",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, overflow.Rule) }
