package uncheckedcall_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/uncheckedcall"
)

func TestCases(t *testing.T) { ruletest.Cases(t, uncheckedcall.Rule) }

// debit is a contract whose f takes an address a and an amount n, and debits the caller after body.
func debit(body string) string {
	return ruletest.Contract(`IERC20 token; IERC20[] pools; event Sent(bool ok);
		function f(address a, uint n) external payable { `+body+` owed[msg.sender] -= n; }`) +
		`interface Old20 { function transfer(address to, uint n) external; }`
}

func TestFacts(t *testing.T) {
	const (
		pull     = `(bool ok, bytes memory d) = a.call(abi.encodeWithSelector(0x23b872dd, msg.sender, address(this), n));`
		safePull = pull + `require(ok && (d.length == 0 || abi.decode(d, (bool))));`
	)
	ruletest.Facts(t, uncheckedcall.Rule, []ruletest.FactCase{
		{Name: "ether", Text: debit(`msg.sender.call{value: n}("");`), Want: "unchecked.ether pays-a-user amount-is-booked"},
		{Name: "named and unused", Text: debit(`(bool ok,) = owner.call{value: n}("");`), Want: "unchecked.ether pays-a-fixed-account"},
		{Name: "change", Text: debit(`payable(msg.sender).send(msg.value - n);`), Want: "amount-is-change"},
		{Name: "required", Text: debit(`require(payable(a).send(n));`), Want: "-"},
		{Name: "logged", Text: debit(`emit Sent(payable(a).send(n));`), Want: "-"},
		{Name: "given to a missing helper", Text: debit(`(bool ok,) = a.call(""); Address.verify(ok);`), Want: "-"},
		{Name: "one flag for two branches", Text: debit(`bool ok; if (n > 1) (ok,) = a.call{value: n}(""); else (ok,) = a.call("");
			require(ok);`), Want: "-"},
		{Name: "required in the other branch", Text: debit(`if (n > 1) require(token.transfer(a, n)); else token.transfer(a, n);`),
			Want: "unchecked.token"},
		{Name: "gas refund", Text: debit(`payable(a).send(n - gasleft() * tx.gasprice);`), Want: "amount-goes-by-gas -loss-stands"},
		{Name: "rest of a payment", Text: debit(`pools[0].safeTransferFrom(a, address(this), n); pools[0].transfer(a, n - 1);`),
			Want: "amount-is-left-over -loss-stands"},
		{Name: "loan", Text: debit(`pools[n].transfer(a, n); require(pools[n].balanceOf(address(this)) > 9);`), Want: "balance-is-measured"},
		{Name: "token shown to other code", Text: debit(`T(owner).check(a);` + safePull), Want: "token-may-be-vetted -loss-stands"},
		{Name: "delegatecall", Text: debit(`owner.delegatecall(msg.data);`), Want: "unchecked.call is-delegatecall"},
		{Name: "chosen token", Text: debit(`IERC20(a).transfer(msg.sender, n);`), Want: "unchecked.token one-of-many-tokens"},
		{Name: "token from a list", Text: debit(`pools[n].transfer(msg.sender, n);`), Want: "one-of-many-tokens"},
		{Name: "fixed token", Text: debit(`token.transfer(msg.sender, n);`), Want: "one-token-for-all -loss-stands"},
		{Name: "claim spent", Text: debit(`pools[n].transfer(msg.sender, n);`), Want: "takes-for-what-is-paid loss-stands"},
		{Name: "fee", Text: debit(`token.transfer(a, n / 9); require(token.transfer(msg.sender, n));`), Want: "amount-is-a-cut"},
		{Name: "pull booked", Text: debit(`IERC20(a).transferFrom(msg.sender, address(this), n);`),
			Want: "gives-for-what-is-pulled -needed-by-a-later-step"},
		{Name: "pull approved onward", Text: debit(`token.transferFrom(msg.sender, address(this), n); token.approve(a, n);`),
			Want: "needed-by-a-later-step"},
		{Name: "funds tested", Text: debit(`require(token.balanceOf(a) >= n && token.allowance(a, address(this)) >= n);
			token.transferFrom(a, address(this), n);`), Want: "funds-are-checked-first"},
		{Name: "safe wrapper", Text: debit(`IERC20(a).safeTransfer(msg.sender, n);`), Want: "-"},
		{Name: "read in assembly", Text: debit(`token.transfer(a, n); assembly { if iszero(returndatasize()) { revert(0, 0) } }`),
			Want: "-"},
		{Name: "returns nothing", Text: debit(`Old20(a).transfer(msg.sender, n);`), Want: "-"},
		{Name: "measured", Text: debit(`uint had = token.balanceOf(a); token.transfer(a, n); n = token.balanceOf(a) - had;`),
			Want: "balance-is-measured"},
		{Name: "answer ignored", Text: debit(pull + `require(ok);`), Want: "unchecked.token"},
		{Name: "token may have no code", Text: debit(safePull), Want: "unchecked.code"},
		{Name: "token must have code", Text: debit(`require(a.code.length > 0);` + safePull), Want: "-"},
	})
}

func TestWhatIsGivenElsewhere(t *testing.T) {
	pulling := func(body string) string {
		return ruletest.Contract(`struct Grant { IERC20 token; uint amount; } Grant[] grants; event Bridged(uint n);
			function f(IERC20 t, address a, uint n, Grant calldata g) external { ` + body + ` }`)
	}
	const pull = `t.transferFrom(msg.sender, address(this), n);`
	ruletest.Facts(t, uncheckedcall.Rule, []ruletest.FactCase{
		{Name: "a gift", Text: pulling(pull), Want: "pulls-in -loss-stands"},
		{Name: "logged for a relayer", Text: pulling(pull + `emit Bridged(n);`), Want: "amount-is-announced loss-stands"},
		{
			Name: "stored in a struct", Want: "amount-is-booked loss-stands",
			Text: pulling(`g.token.transferFrom(msg.sender, address(this), g.amount); grants.push(g);`),
		},
		{
			Name: "paid for an NFT", Want: "gives-for-what-is-pulled loss-stands",
			Text: ruletest.Contract(`function transferFrom(address a, address b, uint) external { owed[a] -= 1; owed[b] += 1; }
				function f(IERC20 t) external { t.transferFrom(msg.sender, owner, 9); owed[msg.sender] += 1; }`),
		},
		{
			Name: "paid to a pool", Want: "needed-by-a-later-step -loss-stands",
			Text: pulling(`t.transferFrom(msg.sender, Factory(a).getPair(t, a), n); emit Bridged(n);`),
		},
		{
			Name: "for a trusted contract", Want: "pulls-for-another loss-stands",
			Text: pulling(`require(msg.sender == owner); t.transferFrom(a, owner, n);`),
		},
	})
}

func TestWhoSuppliesTheToken(t *testing.T) {
	paying := func(members string) string {
		return ruletest.Contract(`IERC20 base; IERC20[] list; ` + members + `
			function f(uint i) external { owed[msg.sender] -= i; list[i].transfer(msg.sender, i); }`)
	}
	admitting := func(members string) string {
		return ruletest.Contract(`mapping(address => bool) known; ` + members + `
			function f(address t) external { require(known[t]); IERC20(t).transferFrom(msg.sender, address(this), 1); }`)
	}
	const (
		fixed = "one-token-for-all -one-of-many-tokens"
		own   = "token-code-is-known -one-of-many-tokens"
		fill  = `constructor(IERC20[] memory all) { list = all; }`
		add   = `function add(IERC20 t) external { require(msg.sender == owner); list.push(t); }`
	)
	ruletest.Facts(t, uncheckedcall.Rule, []ruletest.FactCase{
		{Name: "filled by the constructor", Text: paying(fill), Want: fixed},
		{Name: "extended by an admin", Text: paying(fill + add), Want: "one-of-many-tokens"},
		{Name: "filled elsewhere", Text: paying(""), Want: "one-of-many-tokens"},
		{Name: "only shortened", Text: paying(fill + `function cut() external { list[0] = list[1]; list.pop(); }`), Want: fixed},
		{Name: "copies of a setting", Text: paying(`function add() external { list.push(base); }`), Want: fixed},
		{Name: "filled once", Text: paying(`bool done; function init(IERC20 t) external { require(!done); done = true; list.push(t); }`),
			Want: fixed},
		{Name: "set in a fixed place", Text: paying(`function set(IERC20 t) external onlyOwner { list[1] = t; }`), Want: fixed},
		{Name: "made by a factory", Text: paying(`function add() external { list.push(IERC20(F(owner).createToken())); }`), Want: own},
		{Name: "deployed here", Text: paying(`function add() external { list.push(IERC20(address(new C()))); }`), Want: own},
		{Name: "minted here", Text: paying(add + `function g(uint i) external { list[i].mint(msg.sender, 1); }`), Want: own},
		{Name: "on a closed list", Text: admitting(`constructor(address t) { known[t] = true; }`), Want: fixed},
		{Name: "on a list that grows", Text: admitting(`function add(address t) external onlyOwner { known[t] = true; }`),
			Want: "one-of-many-tokens"},
	})
}

func TestWhatIsSettled(t *testing.T) {
	paying := func(before string) string {
		return ruletest.Contract(`mapping(address => uint) paid; function f(IERC20 t, uint n) external {
			paid[msg.sender] += n; ` + before + ` t.transfer(msg.sender, n); }`)
	}
	ruletest.Facts(t, uncheckedcall.Rule, []ruletest.FactCase{
		{Name: "a statistic", Text: paying(""), Want: "-takes-for-what-is-paid"},
		{Name: "a total with a cap", Text: paying(`require(paid[msg.sender] < 9);`), Want: "takes-for-what-is-paid"},
	})
}

func TestWhoCoversAFailedPull(t *testing.T) {
	const (
		invest = `function f(IERC20 a, uint n) external { a.transferFrom(msg.sender, address(this), n); a.approve(owner, n);
			Farm(owner).invest(msg.sender, n); }`
		withdraw = `mapping(IERC20 => mapping(address => uint)) held;
			function withdraw(IERC20 a, uint n) external { held[a][msg.sender] -= n; a.safeTransfer(msg.sender, n); }`
		lock = `mapping(ERC20 => uint) held;
			function f(ERC20 a, uint n) external { a.safeTransferFrom(msg.sender, address(this), n); held[a] += n; }`
	)
	ruletest.Facts(t, uncheckedcall.Rule, []ruletest.FactCase{
		{Name: "a router", Text: ruletest.Contract(invest), Want: "needed-by-a-later-step -others-tokens-would-do -loss-stands"},
		{Name: "a custodian", Text: ruletest.Contract(invest + withdraw), Want: "others-tokens-would-do loss-stands"},
		{Name: "an admin collects", Want: "collects-from-another loss-stands", Text: ruletest.Contract(`
			function f(IERC20 t, address a, uint n) external onlyOwner { t.transferFrom(a, address(this), n); owed[a] += n; }`)},
		{Name: "funds tested for the next payment", Want: "loss-stands -balance-is-measured", Text: debit(`
			require(pools[n].balanceOf(address(this)) > n); pools[n].transfer(a, n); require(pools[n].balanceOf(address(this)) > n);`)},
		{Name: "a fee off a sum", Text: debit(`owed[a] += n - n / 50; pools[0].transfer(a, n / 50);`), Want: "amount-is-a-cut"},
		{Name: "Solmate", Text: `import "solmate/utils/SafeTransferLib.sol";` + ruletest.Contract(lock), Want: "unchecked.code"},
		{Name: "another missing wrapper", Text: `import "oz/utils/SafeERC20.sol";` + ruletest.Contract(lock), Want: "-"},
	})
}
