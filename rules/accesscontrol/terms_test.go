package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestWhatLooksLikeATakingAndIsNone(t *testing.T) {
	const token = `mapping(address => uint) public balanceOf; mapping(address => mapping(address => uint)) public allowance; `
	const closes = `bool closed; function close() external { require(msg.sender == owner); closed = true; } `
	const deals = `struct Deal { address seller; uint price; } Deal[] deals;
		function f(address seller, uint price) external { deals.push(Deal(seller, price)); }
		function release(uint id) external { kept.transfer(deals[id].seller, deals[id].price); delete deals[id]; }`
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "an amount that is cut down to the allowance",
			Text: ruletest.Contract(token + `function f(address from, uint n) external {
				if (n > allowance[from][msg.sender]) n = allowance[from][msg.sender];
				balanceOf[from] -= n; allowance[from][msg.sender] -= n; }`),
			Want: "-",
		},
		{
			Name: "an allowance that is spent only if it is enough",
			Text: ruletest.Contract(token + `function f(address from, uint n) external {
				if (n <= allowance[from][msg.sender]) allowance[from][msg.sender] -= n;
				balanceOf[from] -= n; }`),
			Want: "take-tokens",
		},
		{
			Name: "a mint of a token that has just been created",
			Text: vault(`function f(address to, uint n) external { Coin coin = new Coin(); coin.mint(to, n); }`),
			Want: "-",
		},
		{
			Name: "an offer that a buyer pays for",
			Text: vault(deals + `function buy(uint id) external { kept.transferFrom(msg.sender, address(this), deals[id].price); }`),
			Want: "credit awaits-settlement -harm-is-shown",
		},
		{Name: "a claim that nobody pays for", Text: vault(deals), Want: "credit -awaits-settlement harm-is-shown"},
		{
			Name: "a proof of work",
			Text: ruletest.Contract(token + `uint goal; function f(uint nonce) external {
				require(uint(keccak256(abi.encode(nonce))) < goal); balanceOf[msg.sender] += 1e18; }`),
			Want: "matches-record -asks-nothing",
		},
		{
			Name: "a goal that is met",
			Text: vault(`uint goal; bool met; function f() external { if (reserve >= goal) met = true; }`),
			Want: "change-setting -asks-nothing",
		},
		{Name: "a flag that is set at will", Text: vault(`bool met; function f() external { met = true; }`), Want: "change-setting asks-nothing"},
		{
			Name: "the end of a closed contract",
			Text: vault(closes + `function f() external { require(closed); selfdestruct(payable(owner)); }`),
			Want: "selfdestruct -asks-nothing",
		},
		{
			Name: "an end that pays the caller",
			Text: vault(closes + `function f() external { require(closed); selfdestruct(payable(msg.sender)); }`),
			Want: "selfdestruct asks-nothing",
		},
		{
			Name: "a simulation",
			Text: vault(`IJob job; function f() external { require(tx.origin == owner); job.check(); }`),
			Want: "origin-guard only-consults",
		},
		{Name: "a setter", Text: vault(`function f() external { require(tx.origin == owner); reserve = 1; }`), Want: "origin-guard -only-consults"},
	})
}

func TestASettersLookAtItsOwnEntry(t *testing.T) {
	const markets = `struct Market { bool listed; uint fee; } mapping(uint => Market) markets; mapping(uint => bool) approved;
		function pay(uint id) external { kept.transferFrom(msg.sender, owner, markets[id].fee); } `
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "that the value is new",
			Text: vault(markets + `function f(uint id, uint fee) external { require(markets[id].fee != fee); markets[id].fee = fee; }`),
			Want: "matches-record harm-is-unhindered",
		},
		{
			Name: "that it exists",
			Text: vault(markets + `function f(uint id, uint fee) external { require(markets[id].listed); markets[id].fee = fee; }`),
			Want: "matches-record harm-is-unhindered",
		},
		{
			Name: "that its id is new, in another table",
			Text: vault(markets + `function f(uint id, uint fee) external { require(!approved[id]); approved[id] = true; markets[id].fee = fee; }`),
			Want: "only-if-unset -harm-is-shown",
		},
		{
			Name: "that another table approves",
			Text: vault(markets + `function f(uint id, uint fee) external { require(approved[fee]); markets[id].fee = fee; }`),
			Want: "matches-record -asks-nothing",
		},
	})
}

func TestWhatARouterIsTakenToKeep(t *testing.T) {
	const rescue = `function rescue() external { require(msg.sender == owner); payable(owner).transfer(address(this).balance); } `
	const sweep = `{ payable(msg.sender).transfer(address(this).balance); }`
	const steps = `function pull(IERC20 t, uint n) external { t.transferFrom(msg.sender, address(this), n); }
		function f(IERC20 t, uint n) external { t.transfer(msg.sender, n); } `
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{Name: "a refund beside a rescue", Text: ruletest.Contract(rescue + `function f() external payable ` + sweep), Want: "-asset-is-kept"},
		{Name: "a second withdrawal", Text: ruletest.Contract(rescue + `function f() external ` + sweep), Want: "asset-is-kept"},
		{
			Name: "a refund beside a sale",
			Text: ruletest.Contract(`function buy() external payable { owed[msg.sender] += msg.value; } function f() external payable ` + sweep),
			Want: "asset-is-kept",
		},
		{
			Name: "steps that it calls in turn",
			Text: ruletest.Contract(steps + `function run(bytes[] calldata c) external { for (uint i; i < c.length; i++) address(this).call(c[i]); }`),
			Want: "pay-out -asset-is-kept",
		},
		{Name: "steps that nothing chains", Text: ruletest.Contract(steps), Want: "asset-is-kept"},
	})
}
