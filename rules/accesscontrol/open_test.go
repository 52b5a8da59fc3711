package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

// coin adds to members a token of the contract's own.
func coin(members string) string {
	return ruletest.Contract(members + ` mapping(address => uint) public balanceOf; uint due;
		function transfer(address to, uint n) external { balanceOf[msg.sender] -= n; balanceOf[to] += n; }`)
}

const grants = ` mapping(address => uint) granted; mapping(address => uint) released;
	function grant(address to, uint n) external { require(msg.sender == address(1)); granted[to] = n; }`

const ranks = ` mapping(address => uint8) rank; address payee;
	function setPayee(address next) external { require(rank[msg.sender] >= 3); payee = next; }`

func TestFunctionsThatAreMeantForAll(t *testing.T) {
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "a mint once a week",
			Text: coin(`function f() external { require(block.timestamp > due); due += 1 weeks; balanceOf[msg.sender] += 1e18; }`),
			Want: "mint-tokens waits-for-time -asks-nothing -harm-is-unhindered",
		},
		{
			Name: "any mint after a date",
			Text: coin(`function f(uint n) external { require(block.timestamp > due); balanceOf[msg.sender] += n; }`),
			Want: "mint-tokens harm-is-unhindered",
		},
		{
			Name: "a release to its beneficiary",
			Text: vault(`function f(address to, uint n) external { released[to] += n; require(released[to] <= granted[to]); kept.transfer(to, n); }` + grants),
			Want: "pay-out amount-is-allotted -harm-is-shown",
		},
		{
			Name: "a limit on each call alone",
			Text: vault(`function f(address to, uint n) external { require(n <= granted[to]); kept.transfer(to, n); }` + grants),
			Want: "pay-out -amount-is-allotted harm-is-shown",
		},
		{
			Name: "a list that does not name the payment",
			Text: vault(`Router router; function f(address a, address b, uint n) external {
				address[] memory path = new address[](2); path[0] = a; path[1] = b; router.route(path); kept.transfer(msg.sender, n); }`),
			Want: "pay-out asks-nothing",
		},
		{
			Name: "a release to someone else",
			Text: vault(`function f(address a, address to, uint n) external { require(n <= granted[a]); kept.transfer(to, n); }` + grants),
			Want: "pay-out -amount-is-allotted harm-is-shown",
		},
		{
			Name: "a payout whose result is checked",
			Text: vault(`function f(uint n) external { require(kept.transfer(msg.sender, n)); }`),
			Want: "pay-out -screens-caller harm-is-unhindered",
		},
		{
			Name: "a debit that asks only for enough",
			Text: vault(`function f(address from, uint n) external { require(owed[from] >= n); owed[from] -= n; kept.transfer(msg.sender, n); }`),
			Want: "debit-another harm-is-unhindered",
		},
		{
			Name: "a sweep of a helper that returns what is left",
			Text: ruletest.Contract(`function f(IERC20 t, uint n) external { t.transfer(msg.sender, n); }
				function zap(IERC20 t, address pool, uint n) external {
					t.transferFrom(msg.sender, address(this), n); owed[msg.sender] += n;
					t.transfer(pool, n / 2); t.transfer(msg.sender, t.balanceOf(address(this))); }`),
			Want: "pay-out -asset-is-kept",
		},
		{
			Name: "a refund in a sale that hands the price on",
			Text: ruletest.Contract(`function f() external { payable(msg.sender).transfer(address(this).balance); }
				function buy(uint n) external payable { require(msg.value >= n * 5); owed[msg.sender] += n; payable(address(1)).transfer(n * 5); }`),
			Want: "pay-out -asset-is-kept",
		},
		{
			Name: "a rank that is bought",
			Text: vault(`function f() external payable { require(msg.value == 1 ether); rank[msg.sender] = 3; }` + ranks),
			Want: "grant-role caller-gives -harm-is-shown",
		},
		{
			Name: "a high rank for nothing",
			Text: vault(`function f() external { rank[msg.sender] = 3; }` + ranks),
			Want: "grant-role harm-is-unhindered",
		},
		{
			Name: "a table for each caller",
			Text: ruletest.Contract(`mapping(address => mapping(uint => uint)) public balanceOf;
				function f(uint id, uint n) external { balanceOf[msg.sender][id] += n; }`),
			Want: "credit -harm-is-shown",
		},
		{
			Name: "an unpaid deposit of a token",
			Text: vault(`mapping(address => mapping(address => uint)) held;
				function f(address t, uint n) external { held[msg.sender][t] += n; }
				function add(address t, uint n) external { IERC20(t).transferFrom(msg.sender, address(this), n); held[msg.sender][t] += n; }
				function remove(address t, uint n) external { held[msg.sender][t] -= n; IERC20(t).transfer(msg.sender, n); }`),
			Want: "credit harm-is-unhindered",
		},
	})
}

func TestOpenFunctionsWithNoSink(t *testing.T) {
	texts := map[string]string{
		"a low rank": vault(`function f() external { rank[msg.sender] = 1; }` + ranks),
		"a member's rank": vault(`enum Rank { None, Member, Chief } mapping(address => Rank) rank; address payee;
			function setPayee(address next) external { require(rank[msg.sender] == Rank.Chief); payee = next; }
			function f() external { rank[msg.sender] = Rank.Member; }`),
		"a loan against a pledge": vault(`struct Loan { address owner; uint pledge; uint debt; } Loan[] loans;
			function f(uint pledge, uint debt) external { require(debt < pledge * reserve);
				other.transferFrom(msg.sender, address(this), pledge); loans.push(Loan(msg.sender, pledge, debt)); kept.transfer(msg.sender, debt); }`),
		"locked shares":   coin(`function f() external { balanceOf[address(0xdead)] += 1000; }`),
		"a block's hash":  vault(`mapping(uint => bytes32) hashes; function f(uint n) external { hashes[n] = blockhash(n); }`),
		"a netted batch":  coin(`function f(address to, uint n, uint back) external { balanceOf[to] += n; balanceOf[msg.sender] = balanceOf[msg.sender] - n + back; }`),
		"a deposit ahead": vault(`function f(uint n) external { reserve += n; owed[msg.sender] += n; require(kept.balanceOf(address(this)) >= reserve); }`),
		"a tallied payment": vault(`function f(address[] calldata to, uint[] calldata n) external payable {
			uint left = msg.value; for (uint i; i < to.length; i++) { left -= n[i]; owed[to[i]] += n[i]; } }`),
		"an allowance for one token": vault(`mapping(address => mapping(uint => mapping(address => uint))) allowed;
			function f(uint id, address spender, uint n) external { allowed[msg.sender][id][spender] += n; }`),
	}
	var cases []ruletest.FactCase
	for name, text := range texts {
		cases = append(cases, ruletest.FactCase{Name: name, Text: text, Want: "-"})
	}
	ruletest.Facts(t, accesscontrol.Rule, cases)
}
