package arbitrarycall_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/arbitrarycall"
)

func TestCases(t *testing.T) { ruletest.Cases(t, arbitrarycall.Rule) }

// bank is a contract that users approve, that keeps their tokens, and that has an admin's list.
func bank(members string) string {
	return ruletest.Contract(`IERC20 token; mapping(address => bool) listed;
		function list(address a) external onlyOwner { listed[a] = true; }
		function deposit(uint n) external { token.transferFrom(msg.sender, address(this), n); owed[msg.sender] += n; }` + members)
}

// calling is a bank whose f makes a call with the caller's target and data, after some statements.
func calling(before string) string {
	return bank(`function f(address a, bytes calldata d) external { ` + before + ` a.call(d); }`)
}

func TestWhoLoses(t *testing.T) {
	const pull = `function f(address a, uint n) external { token.transferFrom(a, address(this), n); `
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "the caller is credited", Text: bank(pull + `owed[msg.sender] += n; }`), Want: "payer-loses"},
		{Name: "the payer is credited", Text: bank(pull + `owed[a] += n; }`), Want: "credits-payer -payer-loses"},
		{Name: "users approve the contract", Text: calling(``), Want: "lends-holdings"},
		{
			Name: "the token itself calls", Want: "-",
			Text: bank(`function f(address a, uint n) external { IERC20(msg.sender).transferFrom(a, address(this), n); }`),
		},
		{
			Name: "a front tells its token who calls", Want: "-",
			Text: bank(`function transferFrom(address a, address b, uint n) external {
				Target(address(token)).setSender(msg.sender); token.transferFrom(a, b, n); }`),
		},
	})
}

func TestFactsOfCalls(t *testing.T) {
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "any target", Text: calling(``), Want: "call.any-target holds-allowances holds-funds no-sign-of-a-guard"},
		{Name: "deny list", Text: calling(`require(!listed[a]);`), Want: "call.any-target no-sign-of-a-guard"},
		{Name: "denied selector", Text: calling(`require(bytes4(d) != 0x23b872dd);`), Want: "call.any-target no-sign-of-a-guard"},
		{Name: "listed target", Text: calling(`require(listed[a]);`), Want: "call.given-target allow-listed"},
		{Name: "listed on one path", Text: calling(`if (d.length > 9) require(listed[a]);`), Want: "sometimes-confined"},
		{Name: "required selector", Text: calling(`require(bytes4(d[:4]) == 0x12aa3caf);`), Want: "-"},
		{Name: "admin only", Text: calling(`require(msg.sender == owner);`), Want: "-"},
		{Name: "a balance in the target is no consent", Text: bank(`mapping(address => mapping(address => uint)) held;
			function f(address a, bytes calldata d) external { held[a][msg.sender] -= 1; a.call(d); }`), Want: "call.any-target"},
		{Name: "list that anyone joins", Text: bank(`mapping(address => bool) known; function join(address a) external { known[a] = true; }
			function f(address a, bytes calldata d) external { require(known[a]); a.call(d); }`), Want: "call.any-target on-open-list"},
		{Name: "checked in an earlier loop", Text: bank(`function f(address[] calldata a, bytes calldata d) external {
			for (uint i; i < a.length; i++) require(listed[a[i]]);
			for (uint j; j < a.length; j++) a[j].call(d); }`), Want: "call.given-target"},
		{Name: "stored by anyone", Text: bank(`struct Job { address to; bytes data; } Job[] jobs;
			function add(address a, bytes calldata d) external { jobs.push(Job(a, d)); }
			function f(uint i) external { jobs[i].to.call(jobs[i].data); }`), Want: "named-earlier calldata-named-earlier"},
		{Name: "another field comes from the caller", Text: bank(`struct Plan { address to; address note; }
			function f(address a, bytes calldata d) external { Plan memory p; p.to = owner; if (d.length > 9) p.note = a; p.to.call(d); }`),
			Want: "call.given-target"},
		{Name: "in assembly", Text: bank(`function f(address a, bytes memory d) external {
			assembly { pop(call(gas(), a, 0, add(d, 32), mload(d), 0, 0)) } }`), Want: "call.any-target"},
		{Name: "free data to a token", Text: bank(`function f(bytes calldata d) external { address(token).call(d); }`),
			Want: "target-is-token"},
		{Name: "fixed selector", Text: bank(`function f(address a, bytes calldata d) external {
			a.call(abi.encodeWithSignature("hook(bytes)", d)); }`), Want: "-"},
		{Name: "plain multicall", Text: ruletest.Contract(`function f(address a, bytes calldata d) external { a.call(d); }`), Want: "-"},
		{Name: "relayed by a lender", Text: bank(`Lender lender; function open(bytes calldata d) external { lender.lend(d); }
			function f(bytes calldata d) external { require(msg.sender == address(lender));
			(address a, bytes memory e) = abi.decode(d, (address, bytes)); a.call(e); }`), Want: "relayed-by-open-entry"},
	})
}

func TestWhatIsNoGuard(t *testing.T) {
	const signed = `ecrecover(keccak256(abi.encode(a, d)), 27, 0, 0)`
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a balance", Text: calling(`require(owed[msg.sender] > 0);`), Want: "caller-can-qualify lends-holdings"},
		{Name: "the owner's signature", Text: calling(`require(` + signed + ` == owner);`), Want: "-"},
		{Name: "anyone's signature", Want: "signed-by-anyone lends-holdings", Text: bank(`
			function f(address a, bytes calldata d, address by) external { require(` + signed + ` == by); a.call(d); }`)},
	})
}

func TestOrdersToAnotherContract(t *testing.T) {
	const vault = `
		contract Vault { address boss; IERC20 coin; mapping(address => uint) held;
			function put(uint n) external { coin.transferFrom(msg.sender, address(this), n); held[msg.sender] += n; }
			function run(address a, bytes calldata d) external { require(msg.sender == boss); a.call(d); }
			function take(address a, address b, uint n) external { require(msg.sender == boss); coin.transferFrom(a, b, n); } }
		interface Spender { function claimTokens(address token, address from, address to, uint n) external; }`
	ordering := func(body string) string {
		return ruletest.Contract(`Vault vault; Spender spender; function f(address a, bytes calldata d) external { `+body+` }`) + vault
	}
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a call", Text: ordering(`vault.run(a, d);`), Want: "call.any-target made-by-another-contract lends-holdings"},
		{Name: "a fixed selector", Text: ordering(`vault.run(a, abi.encodeWithSignature("g(bytes)", d));`), Want: "-"},
		{Name: "a pull", Text: ordering(`vault.take(a, msg.sender, 1);`), Want: "pull-from-named made-by-another-contract payer-loses"},
		{Name: "a pull from the caller", Text: ordering(`vault.take(msg.sender, a, 1);`), Want: "-"},
		{Name: "a proxy with no source", Text: ordering(`spender.claimTokens(owner, a, msg.sender, 1);`), Want: "payer-loses"},
		{
			Name: "a proxy that is denied", Want: "spends-through-proxy -lends-holdings",
			Text: ordering(`spender.claimTokens(owner, msg.sender, a, 1); require(a != address(spender)); a.call(d);`),
		},
	})
}

// pulling is a bank whose f pulls from the account a, between two pieces of code.
func pulling(before, after string) string {
	return bank(`mapping(address => mapping(address => uint)) allowed;
		function allow(address a, uint n) external { allowed[msg.sender][a] = n; }
		function f(address a, uint n) external { ` + before + ` token.transferFrom(a, address(this), n); ` + after + ` }`)
}

func TestFactsOfPulls(t *testing.T) {
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "credits the caller", Text: pulling(``, `owed[msg.sender] += n;`), Want: "pull-from-named credits-another -credits-payer"},
		{Name: "credits the payer", Text: pulling(``, `owed[a] += n;`), Want: "credits-payer -credits-another"},
		{Name: "payer is the caller", Text: pulling(`require(a == msg.sender || listed[msg.sender]);`, ``), Want: "-"},
		{Name: "allowance is spent", Text: pulling(`allowed[a][msg.sender] -= n;`, ``), Want: "-"},
		{Name: "operator on the token", Text: pulling(`require(a == msg.sender || token.isApprovedForAll(a, msg.sender));`, ``), Want: "-"},
		{Name: "listed payer", Text: pulling(`require(listed[a]);`, ``), Want: "pull-from-named allow-listed"},
		{Name: "permit", Text: pulling(`token.permit(a, address(this), n, 0, 27, 0, 0);`, ``), Want: "payer-gives-permit"},
		{Name: "flash borrower", Text: pulling(`token.transfer(a, n); require(Borrower(a).onFlashLoan(n) == 1);`, ``), Want: "-"},
		{Name: "signed by the payer", Text: pulling(`require(ecrecover(keccak256(abi.encode(a, n)), 27, 0, 0) == a);`, ``), Want: "-"},
		{Name: "proxy that names the token first", Text: bank(`Proxy proxy; function f(address a, uint n) external {
			proxy.transferFrom(address(token), a, msg.sender, n); }`), Want: "pull-from-named pulls-to-named"},
	})
}

func TestFactsOfApprovals(t *testing.T) {
	const pay = `token.transferFrom(msg.sender, address(this), n);`
	approving := func(body string) string { return bank(`function f(address a, uint n) external { ` + body + ` }`) }
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "others' funds", Text: approving(`token.approve(a, n);`), Want: "approve-named holds-funds -paid-in-first"},
		{Name: "just paid in", Text: approving(pay + `token.approve(a, n);`), Want: "-"},
		{Name: "also credited", Text: approving(pay + `token.approve(a, n); owed[a] += n;`), Want: "amount-is-also-credited"},
		{Name: "unlimited", Text: approving(pay + `token.approve(a, type(uint).max);`), Want: "approves-unlimited"},
		{Name: "debited", Text: approving(`owed[msg.sender] -= n; token.approve(a, n);`), Want: "-"},
		{Name: "listed spender", Text: approving(`require(listed[a]); token.approve(a, n);`), Want: "-"},
	})
}

func TestMasksThatShareTheirPartsAreReadOnce(t *testing.T) {
	masks := strings.Repeat("if (d.length > 1) flags &= d.length;", 60)
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a record behind 60 masks", Text: calling(`uint flags = owed[a]; ` + masks + ` require(flags != 0);`), Want: "on-open-list"},
	})
}

func TestOrdersThatArePassedOn(t *testing.T) {
	const contracts = `
		contract Vault { address boss; IERC20 coin;
			function swap(address a, address b, uint n) external { require(msg.sender == boss); coin.transferFrom(a, b, n); } }
		contract Middle { address boss; Vault vault;
			function pass(address a, address b) external { require(msg.sender == boss); vault.swap(a, b, 1); } }`
	ordering := func(body string) string {
		return ruletest.Contract(`Vault vault; Middle middle; Safe safe; mapping(uint => Vault) vaults;
			function f(address a, uint n, bytes calldata d) external { `+body+` }`) + contracts
	}
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a well-known name", Text: ordering(`vault.swap(a, msg.sender, n);`), Want: "made-by-another-contract payer-loses"},
		{Name: "a listed contract", Text: ordering(`vaults[n].swap(a, msg.sender, n);`), Want: "payer-loses"},
		{Name: "two contracts deep", Text: ordering(`middle.pass(a, msg.sender);`), Want: "payer-loses"},
		{Name: "a module", Text: ordering(`safe.execTransactionFromModule(a, 0, d, 0);`), Want: "call.any-target lends-holdings"},
		{Name: "the caller's own wallet", Text: ordering(`Safe(msg.sender).execTransactionFromModule(a, 0, d, 0);`), Want: "-"},
		{Name: "a role that the source shows", Text: ordering(`middle.pass(msg.sender, owner); a.call(d);`), Want: "holds-known-role"},
	})
}

func TestPullsByOtherMethods(t *testing.T) {
	using := func(body string) string {
		return bank(`Other other; function f(address a, uint n, bytes32 nonce, bytes calldata d) external { ` + body + ` }`)
	}
	const authorised = `other.receiveWithAuthorization(a, address(this), n, 0, 1, `
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a vault's shares", Text: using(`IERC4626(owner).redeem(n, msg.sender, a);`), Want: "pull-from-named payer-loses"},
		{Name: "the caller's shares", Text: using(`IERC4626(owner).redeem(n, a, msg.sender);`), Want: "-"},
		{Name: "another protocol's redeem", Text: using(`other.redeem(n, msg.sender, a);`), Want: "-"},
		{Name: "a signed transfer", Text: using(authorised + `nonce, d); owed[msg.sender] += n;`), Want: "payer-gives-permit payer-loses"},
		{Name: "a nonce that binds", Text: using(authorised + `keccak256(abi.encode(msg.sender)), d); owed[msg.sender] += n;`), Want: "-"},
	})
}

func TestWhatIsAtStake(t *testing.T) {
	const run = `function f(address a, bytes calldata d) external { a.call(d); }`
	const pay = `IERC20 token; function pay(uint n) external { owed[msg.sender] -= n; token.transfer(msg.sender, n); }`
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "funds", Text: ruletest.Contract(run + pay), Want: "lends-holdings -anyone-can-sweep"},
		{
			Name: "an open sweep", Want: "anyone-can-sweep -lends-holdings",
			Text: ruletest.Contract(run + pay + `function sweep(IERC20 t) external { t.transfer(msg.sender, t.balanceOf(address(this))); }`),
		},
		{
			Name: "wrapped ether is handed on", Want: "-holds-funds",
			Text: ruletest.Contract(run + `IERC20 weth; function set(IERC20 t) external onlyOwner { weth = t; }
				function wrap() external payable { IWETH(address(weth)).deposit{value: msg.value}(); weth.transfer(msg.sender, msg.value); }`),
		},
		{Name: "a gain is handed on", Want: "hands-on-gain -lends-holdings", Text: ruletest.Contract(`
			function stop() external onlyOwner { owner = address(0); }
			function f(IERC20 t, address a, bytes calldata d) external {
				uint had = t.balanceOf(address(this)); a.call(d); t.transfer(msg.sender, t.balanceOf(address(this)) - had); }`)},
		{
			Name: "only an admin pays in", Want: "-holds-allowances",
			Text: ruletest.Contract(run + `function fund(IERC20 t) external onlyOwner { t.transferFrom(msg.sender, address(this), 1); }`),
		},
	})
}

func TestSignsOfAGuard(t *testing.T) {
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a missing library's list", Text: calling(`require(Lists.allows(a));`), Want: "shown-to-trusted-contract -lends-holdings"},
		{Name: "a simulation", Text: calling(`require(tx.origin == address(0));`), Want: "-"},
		{
			Name: "a wallet's own address", Want: "caller-is-tested",
			Text: calling(`require(address(uint160(uint(keccak256(abi.encode(msg.sender, d))))) == address(this));`),
		},
		{Name: "a mark against repeats", Want: "lends-holdings -value-is-hashed", Text: bank(`mapping(bytes32 => bool) done;
			function f(address a, bytes calldata d) external {
				bytes32 id = keccak256(abi.encode(a, d)); require(!done[id]); done[id] = true; a.call(d); }`)},
	})
}

func TestWhatACallbackDecodes(t *testing.T) {
	callback := func(opening, body string) string {
		return bank(`Lender lender; struct Job { address who; bytes data; }
			function open(address a, bytes calldata d) external { ` + opening + ` }
			function f(bytes calldata data) external { require(msg.sender == address(lender)); ` + body + ` }`)
	}
	const (
		decode = `(address who, bytes memory e) = abi.decode(data, (address, bytes));`
		pull   = `token.transferFrom(who, owner, 1);`
	)
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a named payer", Text: callback(`lender.lend(abi.encode(a, d));`, decode+pull), Want: "relayed-by-open-entry payer-loses"},
		{Name: "the caller", Text: callback(`lender.lend(abi.encode(msg.sender, d));`, decode+pull), Want: "-"},
		{
			Name: "the caller in a struct", Want: "-",
			Text: callback(`lender.lend(abi.encode(Job(msg.sender, d)));`, `address who = abi.decode(data, (Job)).who;`+pull),
		},
		{
			Name: "a target that was listed", Want: "call.given-target allow-listed",
			Text: callback(`require(listed[a]); lender.lend(abi.encode(a, d));`, decode+`who.call(e);`),
		},
		{
			Name: "a target that was fixed", Want: "call.given-target by-contract",
			Text: callback(`lender.lend(abi.encode(owner, d));`, decode+`who.call(e);`),
		},
	})
}

func TestFactsOfWhatIsKept(t *testing.T) {
	const admin, call = `IERC20 usd; IERC20 sold; Router router; function set(IERC20 t) external onlyOwner { usd = t; }`,
		`function f(address a, bytes calldata d) external { a.call(d); }`
	const approve = `function f(address a) external { usd.approve(a, 1e30); }`
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a sale", Want: "approve-named holds-funds lends-holdings", Text: ruletest.Contract(admin + approve +
			`function buy(uint n) external { usd.transferFrom(msg.sender, address(this), n); sold.transfer(msg.sender, n); }`)},
		{Name: "a payment that is handed on", Want: "-", Text: ruletest.Contract(admin + approve +
			`function pay(address to, uint n) external { usd.transferFrom(msg.sender, address(this), n); usd.transfer(to, n); }`)},
		{Name: "ether that is counted", Want: "holds-funds", Text: ruletest.Contract(admin + call +
			`uint raised; function buy() external payable { raised += msg.value; }`)},
		{Name: "a trading bot", Want: "trades-own-funds lends-holdings", Text: ruletest.Contract(admin + call +
			`function trade(uint n, address[] calldata path) external onlyOwner { router.swapExactTokensForTokens(n, 1, path, owner, 0); }`)},
		{Name: "an admin takes a fixed token", Want: "moves-fixed-token", Text: ruletest.Contract(admin + call +
			`function take(uint n) external onlyOwner { usd.transfer(owner, n); }`)},
		{Name: "approved by the constructor", Want: "caller-does-not-pay-in", Text: bank(`address exchange;
			constructor() { token.approve(exchange, 1e30); } function f(bytes calldata d) external { exchange.call(d); }`)},
		{Name: "a listed token", Want: "target-is-token lends-holdings",
			Text: calling(`require(listed[a]); IERC20(a).transferFrom(msg.sender, address(this), 1);`)},
		{Name: "a batch sender", Want: "payer-loses -reads-no-state", Text: ruletest.Contract(
			`function f(IERC20 t, address a, address[] calldata to) external { for (uint i; i < to.length; i++) t.transferFrom(a, to[i], 1); }`)},
		{Name: "handed to a named vault", Want: "credits-another payer-loses", Text: bank(`function f(address a, Vault v, uint n) external {
			token.transferFrom(a, address(this), n); token.approve(address(v), n); v.enter(n, a); }`)},
	})
}

func TestFactsOfChecksThatCanBeAvoided(t *testing.T) {
	withFlag := func(body string) string {
		return bank(`function f(address a, bytes calldata d, bool flag) external { ` + body + ` }`)
	}
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "behind a flag", Text: withFlag(`if (flag) require(listed[a]); a.call(d);`), Want: "check-can-be-skipped"},
		{Name: "both behind it", Text: withFlag(`if (flag) require(listed[a]); if (flag) a.call(d);`), Want: "-check-can-be-skipped"},
		{Name: "behind a setting", Text: withFlag(`if (owner != address(0)) require(listed[a]); a.call(d);`), Want: "-check-can-be-skipped"},
		{Name: "behind the value itself", Text: withFlag(`if (a != address(0)) require(listed[a]); a.call(d);`), Want: "-check-can-be-skipped"},
		{Name: "behind the data's length", Text: withFlag(`if (d.length > 0) require(listed[a]); a.call(d);`), Want: "-check-can-be-skipped"},
	})
}

func TestCallbackThatAnyBorrowerCanSetOff(t *testing.T) {
	names := func(check string) (all []string) {
		text := bank(`address lender; function onFlashLoan(address initiator, bytes calldata d) external {
			require(msg.sender == lender); ` + check + ` (address a, bytes memory e) = abi.decode(d, (address, bytes)); a.call(e); }`)
		for _, sequence := range ruletest.Sequences(t, arbitrarycall.Rule, text) {
			all = append(all, ruletest.Names(sequence.Tokens...)...)
		}
		return all
	}
	if got := names(``); !slices.Contains(got, "relayed-by-open-entry") {
		t.Errorf("with no check of the initiator, got %v", got)
	}
	if got := names(`require(initiator == address(this));`); got != nil {
		t.Errorf("with a check of the initiator, got %v", got)
	}
}

func TestChecksThatAreHardToRead(t *testing.T) {
	const flags = `mapping(address => uint) flags; function set(address a, uint n) external onlyOwner { flags[a] = n; }`
	const streams = `mapping(address => mapping(address => uint)) rate;
		function f(address a) external { token.transferFrom(a, msg.sender, rate[a][msg.sender] * 9); }`
	const stored = `mapping(uint => address) spenders; function f(uint i) external { token.approve(spenders[i], i); }`
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a missing library's check", Text: calling(`Governance.checkProposal(owner);`), Want: "guard-source-missing -lends-holdings"},
		{Name: "a missing library checks a length", Text: calling(`Checks.checkLength(d.length);`), Want: "-guard-source-missing lends-holdings"},
		{Name: "a missing library is given the target", Text: calling(`Lists.mustHold(a);`), Want: "-lends-holdings"},
		{Name: "a missing library approves the target", Text: calling(`Assets.maxApproveERC20(token, a);`), Want: "lends-holdings"},
		{Name: "a missing library does something else", Text: calling(`Books.accrue(owner);`), Want: "lends-holdings"},
		{
			Name: "a flag in a word", Want: "-",
			Text: bank(flags + `function f(address a) external { require((flags[a] >> 1) % 2 != 0); token.approve(a, 1); }`),
		},
		{
			Name: "an open setter", Want: "named-earlier no-sign-of-a-guard",
			Text: bank(stored + `function set(uint i, address a) external { spenders[i] = a; }`),
		},
		{
			Name: "a check before the setter", Want: "named-earlier -no-sign-of-a-guard",
			Text: bank(stored + `function set(uint i, address a) external { Governance.checkProposal(owner); spenders[i] = a; }`),
		},
		{
			Name: "a missing library is given a signature", Want: "shown-to-trusted-contract -payer-loses",
			Text: bank(`function f(address a, bytes calldata sig) external {
				Orders.consume(a, sig); token.transferFrom(a, msg.sender, 1); }`),
		},
		{Name: "the payer's rate", Text: bank(streams + `function set(address b) external { rate[msg.sender][b] = 1; }`), Want: "-"},
		{
			Name: "the payee's rate", Want: "payer-loses",
			Text: bank(streams + `function set(address a) external { rate[a][msg.sender] = 1; }`),
		},
		{
			Name: "the payer says how much", Want: "payer-is-asked -payer-loses",
			Text: bank(`function f(address a) external { token.transferFrom(a, address(this), Target(a).release()); }`),
		},
	})
}

func TestConsentToSomethingElse(t *testing.T) {
	const terms = `mapping(address => mapping(address => uint)) rate; function set(address b) external { rate[msg.sender][b] = 1; }`
	const votes = `mapping(uint => uint) ayes; mapping(uint => mapping(address => bool)) voted; mapping(uint => bytes32) digests;
		function vote(uint id) external { require(listed[msg.sender] && !voted[id][msg.sender]); voted[id][msg.sender] = true; ayes[id]++; }
		function f(uint id, address a, bytes calldata d) external { require(ayes[id] >= 3); `
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{
			Name: "a sum on top of the payer's rate", Want: "payer-loses",
			Text: bank(terms + `function f(address a, uint n) external { token.transferFrom(a, msg.sender, rate[a][msg.sender] + n); }`),
		},
		{
			Name: "the payer's rate in any token", Want: "pull-from-named",
			Text: bank(terms + `function f(address a, IERC20 t) external { t.transferFrom(a, msg.sender, rate[a][msg.sender]); }`),
		},
		{Name: "votes for an id alone", Text: bank(votes + `a.call(d); }`), Want: "open-to-users"},
		{Name: "votes for the call", Text: bank(votes + `require(keccak256(abi.encode(a, d)) == digests[id]); a.call(d); }`), Want: "-"},
	})
}

func TestUsesThatVetNothing(t *testing.T) {
	const report = `Target(owner).post(abi.encode(a, d));`
	copying := func(to string) string {
		return bank(`function f(address a, bytes calldata d) external {
			assembly { calldatacopy(` + to + `, d.offset, d.length) pop(call(gas(), a, 0, 0x80, add(d.length, 4), 0, 0)) } }`)
	}
	ruletest.Facts(t, arbitrarycall.Rule, []ruletest.FactCase{
		{Name: "a message before", Text: calling(report), Want: "shown-to-trusted-contract -lends-holdings"},
		{Name: "a message after", Text: bank(`function f(address a, bytes calldata d) external { a.call(d); ` + report + `}`), Want: "lends-holdings"},
		{Name: "bytes behind a blank selector", Text: copying("0x84"), Want: "-"},
		{Name: "bytes from the start", Text: copying("0x80"), Want: "lends-holdings"},
		{Name: "the caller is looked for among owners", Want: "caller-is-tested -lends-holdings", Text: bank(`address[3] owners; uint votes;
			function f(address a, bytes calldata d) external { uint seat = 3; for (uint i; i < 3; i++) if (owners[i] == msg.sender) seat = i;
				if (seat < 3) votes |= 1 << seat; if (votes == 7) a.call(d); }`)},
		{Name: "a selector", Want: "lends-holdings", Text: bank(`function f(address a, string calldata s, bytes calldata d) external {
			a.call(abi.encodePacked(bytes4(keccak256(bytes(s))), d)); }`)},
		{Name: "a role in a contract that the caller names", Want: "holds-known-role", Text: ruletest.Contract(`
			function own(address a) external onlyOwner { owner = a; }
			function f(Safe safe, address a, bytes calldata d) external { safe.lend(); a.call(d); }`) +
			`contract Safe { address client; uint loans; function lend() external { require(msg.sender == client); loans++; } }`},
	})
}
