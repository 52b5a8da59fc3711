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
			Name: "rounded product tested beforehand",
			Text: ruletest.Contract(`function f(uint a, uint b) external { uint c;
				assembly { if gt(a, div(sub(not(0), div(b, 2)), 1000)) { revert(0, 0) } c := div(add(mul(a, 1000), div(b, 2)), b) }
				owed[owner] = c; }`),
			Want: "wrap-tested -has-free-input",
		},
		{
			Name: "rounded product tested with another factor",
			Text: ruletest.Contract(`function f(uint a, uint b) external { uint c;
				assembly { if gt(a, div(sub(not(0), div(b, 2)), 10)) { revert(0, 0) } c := div(add(mul(a, 1000), div(b, 2)), b) }
				owed[owner] = c; }`),
			Want: "-wrap-tested",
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
			Want: "has-free-input defeats-a-limit -fits",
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
			Want: "fits-in-practice -has-free-input",
		},
		{
			Name: "the contract's own total",
			Text: ruletest.Contract(`uint a; uint b; function f() external { unchecked { a -= b; } }`),
			Want: "-",
		},
		{
			Name: "price that any user stores",
			Text: ruletest.Contract(`uint price; function g(uint p) external { price = p; }
				function f(uint16 n) external payable { unchecked { require(msg.value == n * price); } }`),
			Want: "stored-input-can-force -fits-in-practice",
		},
		{
			Name: "price that its setter caps",
			Text: ruletest.Contract(`uint price; function g(uint p) external { require(p < 1e20); price = p; }
				function f(uint16 n) external payable { unchecked { require(msg.value == n * price); } }`),
			Want: "fits-in-practice -stored-input-can-force",
		},
		{
			Name: "count of rounds",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] = uint64(n); for (uint i; i < n; i++) T(owner).pull(owner); }`),
			Want: "fits-in-practice -caller-can-force",
		},
		{
			Name: "limit on a share of the input",
			Text: ruletest.Contract(`uint cap; function f(uint n) external { require(n * 3 / 4 <= cap); owed[owner] = uint128(n); }`),
			Want: "fits-in-practice -caller-can-force",
		},
		{
			Name: "limit on the cut number",
			Text: ruletest.Contract(`uint cap; function f(uint n) external { require(uint128(n) <= cap); owed[owner] = n; }`),
			Want: "caller-can-force gain-outruns-cost",
		},
		{
			Name: "bound in both arms",
			Text: ruletest.Contract(`function f(uint n, bool b) external {
				if (b) require(n < owed[owner] && n > 2); else require(n <= owed[owner]);
				unchecked { owed[owner] -= n; } }`),
			Want: "covered-by-check",
		},
		{
			Name: "debit that turns negative",
			Text: ruletest.Contract(`int held; function f(uint n) external { held -= int(n); }`),
			Want: "reverses-direction",
		},
		{
			Name: "minimum on the whole input",
			Text: ruletest.Contract(`function f(uint end) external { require(end > block.timestamp); owed[owner] = uint32(end); }`),
			Want: "defeats-a-limit",
		},
		{
			Name: "total raised with its parts",
			Text: ruletest.Contract(`uint total; function g() external payable { owed[msg.sender] += msg.value; total += msg.value; }
				function f(uint n) external { owed[msg.sender] -= n; unchecked { total -= n; } }`),
			Want: "total-covers-part",
		},
		{
			Name: "total that lags behind its parts",
			Text: ruletest.Contract(`uint total; function g() external payable { owed[msg.sender] += msg.value; total += msg.value / 2; }
				function f(uint n) external { owed[msg.sender] -= n; unchecked { total -= n; } }`),
			Want: "-total-covers-part",
		},
		{
			Name: "signed debit",
			Text: ruletest.Contract(`function f(uint64 n) external { owed[owner] = uint(int(owed[owner]) - int(uint(n))); }`),
			Want: "caller-can-make-negative",
		},
		{
			Name: "signed debit after a check",
			Text: ruletest.Contract(`function f(uint64 n) external { require(n <= owed[owner]); owed[owner] = uint(int(owed[owner]) - int(uint(n))); }`),
			Want: "-caller-can-make-negative",
		},
		{
			Name: "deposit of any token",
			Text: ruletest.Contract(`function f(IERC20 t, uint n) external { t.transferFrom(msg.sender, address(this), n); owed[owner] = uint96(n); }`),
			Want: "amount-of-any-token",
		},
		{
			Name: "deposit of one token",
			Text: ruletest.Contract(`IERC20 t; function f(uint n) external { t.transferFrom(msg.sender, address(this), n); owed[owner] = uint96(n); }`),
			Want: "fits-in-practice -amount-of-any-token",
		},
		{
			Name: "sign in one part of a check",
			Text: ruletest.Contract(`int net; function f(uint n, bool b) external { if (int(n) >= 0 && b) revert(); net += int(n); }`),
			Want: "changes-sign -wrap-tested",
		},
		{
			Name: "whole input beside the cut one",
			Text: ruletest.Contract(`uint all; function f(uint n) external { owed[owner] = uint64(n); all += n; emit Done(n); }`),
			Want: "caller-can-force forced-result-unbalances-books -input-may-be-refused",
		},
		{
			Name: "second cut of the same input",
			Text: ruletest.Contract(`uint all; function f(uint n) external { owed[owner] = uint64(n); all = uint32(n + 1); }`),
			Want: "caller-can-force -whole-input-is-stored -forced-result-unbalances-books",
		},
		{
			Name: "limit that an admin skips",
			Text: ruletest.Contract(`uint cap; function f(uint n) external { if (msg.sender != owner) require(n <= cap); owed[owner] = uint64(n); }`),
			Want: "input-may-be-refused -caller-can-force -has-plain-input",
		},
		{
			Name: "limit that the caller skips",
			Text: ruletest.Contract(`uint cap; function f(uint n, bool b) external { if (b) require(n <= cap); owed[owner] = uint64(n); }`),
			Want: "caller-can-force -input-may-be-refused",
		},
		{
			Name: "limit on what was stored",
			Text: ruletest.Contract(`uint a; uint b; uint cap; function f(uint n, bool x) external { if (x) a += n; else b += n;
				require(a + b <= cap); owed[owner] = uint64(n); }`),
			Want: "input-may-be-refused -caller-can-force",
		},
		{
			Name: "minimum on the input",
			Text: ruletest.Contract(`uint least; function f(uint n) external { require(n >= least); owed[owner] = uint64(n); }`),
			Want: "caller-can-force -input-may-be-refused",
		},
		{
			Name: "list checked in an earlier loop",
			Text: ruletest.Contract(`function f(uint[] calldata n) external { for (uint i; i < n.length; i++) require(n[i] < 100);
				for (uint i; i < n.length; i++) owed[owner] += uint8(n[i]); }`),
			Want: "input-may-be-refused -caller-can-force",
		},
		{
			Name: "function whose source is missing",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] = uint64(n); _queue(n); }`),
			Want: "whole-input-reaches-unknown-code input-may-be-refused -caller-can-force",
		},
		{
			Name: "a hook is only told",
			Text: ruletest.Contract(`Hook hook; function f(uint n) external { hook.onExit(msg.sender, n); unchecked { owed[msg.sender] -= n; } }`),
			Want: "caller-can-force -input-may-be-refused",
		},
		{
			Name: "a controller is asked",
			Text: ruletest.Contract(`Hook hook; function f(uint n) external { hook.allowExit(msg.sender, n); unchecked { owed[msg.sender] -= n; } }`),
			Want: "input-may-be-refused",
		},
		{
			Name: "unread code that the user buys",
			Text: ruletest.Contract(`function f(uint n) external payable { require(msg.value == uint64(n)); _issue(n); }`),
			Want: "caller-can-force -input-may-be-refused",
		},
		{
			Name: "checked transfer of the whole input",
			Text: ruletest.Contract(`IERC20 t; function f(uint n) external { owed[owner] -= uint128(n); require(t.transfer(owner, n)); }`),
			Want: "gain-outruns-cost -input-may-be-refused",
		},
		{
			Name: "sign of a scaled number",
			Text: ruletest.Contract(`int net; uint rate; function f(uint n) external { owed[owner] = n * rate; net -= int(n); }`),
			Want: "fits-in-practice -reverses-direction",
		},
		{
			Name: "address as an id",
			Text: ruletest.Contract(`function f(address a) external { owed[owner] = uint32(uint160(a)); }`),
			Want: "works-on-bits -caller-can-force",
		},
		{
			Name: "unread code under an old compiler",
			Text: ruletest.OldContract(`function f(uint n) external { owed[owner] -= n; _notify(n); }`),
			Want: "caller-can-force -input-may-be-refused",
		},
		{
			Name: "test for wrapping elsewhere",
			Text: ruletest.OldContract(`function f(uint n, uint k) external { owed[msg.sender] = n * k;
				require(owed[owner] + n >= n && k < 50); }`),
			Want: "caller-can-force -fits-in-practice",
		},
		{
			Name: "debit beside code that is not told the account",
			Text: ruletest.Contract(`function f(uint n) external { unchecked { owed[msg.sender] -= n; } _count(n); }`),
			Want: "caller-can-force -input-may-be-refused",
		},
		{
			Name: "safe cast whose source is missing",
			Text: ruletest.Contract(`function f(uint n) external { require(n <= owed[owner]); unchecked { owed[owner] -= SafeCast.toUint128(n); } }`),
			Want: "covered-by-check",
		},
		{
			Name: "total for each token",
			Text: ruletest.Contract(`mapping(address => mapping(address => uint)) held;
				function f(address token, uint n) external { held[msg.sender][token] -= n; unchecked { owed[token] -= n; } }`),
			Want: "balance-within-total",
		},
		{
			Name: "balance after an allowance",
			Text: ruletest.Contract(`mapping(address => mapping(address => uint)) allowed;
				function approve(address to, uint n) external { allowed[msg.sender][to] = n; }
				function f(address from, uint n) external { allowed[from][msg.sender] -= n; unchecked { owed[from] -= n; } }`),
			Want: "caller-can-force -balance-within-total",
		},
		{
			Name: "reward for each share",
			Text: ruletest.Contract(`uint128 acc; uint total; uint pot; function g(uint n) external { total += n; }
				function f() external { if (total > 0) acc += uint128(pot * 1e18 / total); }`),
			Want: "dust-can-force",
		},
		{
			Name: "reward for each share above a least stake",
			Text: ruletest.Contract(`uint128 acc; uint total; uint pot; function g(uint n) external { total += n; }
				function f() external { if (total >= 1e18) acc += uint128(pot * 1e18 / total); }`),
			Want: "-dust-can-force",
		},
		{
			Name: "ratio that is not added up",
			Text: ruletest.Contract(`uint128 acc; uint total; uint pot; function g(uint n) external { total += n; }
				function f() external { acc = uint128(pot * 1e18 / total); }`),
			Want: "-dust-can-force",
		},
		{
			Name: "less than the fee",
			Text: ruletest.Contract(`uint fee; function f(uint n) external { unchecked { owed[owner] = n - fee; } }`),
			Want: "caller-can-force",
		},
		{
			Name: "less than the fee, with a minimum",
			Text: ruletest.Contract(`uint fee; function f(uint n) external { require(n > 100); unchecked { owed[owner] = n - fee; } }`),
			Want: "-caller-can-force",
		},
		{
			Name: "part of the same argument",
			Text: ruletest.Contract(`function f(uint64 n) external { unchecked { owed[owner] = uint(n) * 10 - uint(n) * 3; } }`),
			Want: "-caller-can-force",
		},
		{
			Name: "record held against a total",
			Text: ruletest.Contract(`uint total;
				function f(uint n) external { total -= n; unchecked { owed[msg.sender] -= n; } }`),
			Want: "account-sets-no-limit forced-result-unbalances-books",
		},
		{
			Name: "record held against another of the account's",
			Text: ruletest.Contract(`mapping(address => uint) held;
				function f(uint n) external { held[msg.sender] -= n; unchecked { owed[msg.sender] -= n; } }`),
			Want: "-account-sets-no-limit",
		},
		{
			Name: "rounded down to a step",
			Text: ruletest.Contract(`function f(uint n, uint step) external { unchecked { owed[owner] = n / step * step; } }`),
			Want: "fits",
		},
		{
			Name: "scaled amount used in place of the whole",
			Text: ruletest.Contract(`function f(uint n) external { unchecked { n *= 1e6; } owed[msg.sender] -= n; }`),
			Want: "caller-can-force -forced-result-unbalances-books",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, overflow.Rule) }

func TestCastsOfOneArgumentAreOneFlaw(t *testing.T) {
	sequences := ruletest.Sequences(t, overflow.Rule, ruletest.Contract(`uint a; uint b; uint c;
		function f(uint n, uint k) external { a = uint64(n); b = uint32(n / 3); c = uint64(k); }`))
	if len(sequences) != 3 {
		t.Fatalf("got %d sequences, want one for each cast", len(sequences))
	}
	if first := sequences[0].Flaw; first != sequences[1].Flaw || first == sequences[2].Flaw {
		t.Error("want one flaw for the casts of n, and another for that of k")
	}
}
