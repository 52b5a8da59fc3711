package reentrancy_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
)

// payout puts a guard or other code round the textbook flaw.
func payout(members, modifiers, before, after string) string {
	return ruletest.Contract(members + " function f(address a) external " + modifiers + " { " + before + ruletest.PayThenClear + after + " }")
}

func TestFacts(t *testing.T) {
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{
			Name: "late write",
			Text: payout("", "", "", ""),
			Want: "call.low-level is-caller caller-anyone write.zero funded-the-call",
		},
		{
			Name: "effects first",
			Text: ruletest.Contract(`function f() external { owed[msg.sender] = 0; msg.sender.call(""); }`),
			Want: "-",
		},
		{
			Name: "other arm",
			Text: ruletest.Contract(`function f(bool b) external { if (b) msg.sender.call(""); else owed[msg.sender] = 0; }`),
			Want: "-",
		},
		{
			Name: "early return",
			Text: ruletest.Contract(`function f(bool b) external { if (b) { msg.sender.call(""); return; } owed[msg.sender] = 0; }`),
			Want: "-",
		},
		{
			Name: "helper's return",
			Text: ruletest.Contract(`function g(bool b) private { if (b) { msg.sender.call(""); return; } } function f(bool b) external {
				g(b); owed[msg.sender] = 0; }`),
			Want: "write.zero",
		},
		{
			Name: "view call",
			Text: ruletest.Contract(`function f(T t) external { t.balanceOf(owner); owed[msg.sender] = 0; }`),
			Want: "-",
		},
		{
			Name: "storage pointer",
			Text: ruletest.Contract(`struct S { uint a; } mapping(uint => S) all; function f(uint i) external {
				S storage s = all[i]; require(s.a > 0); msg.sender.call(""); s.a = 0; }`),
			Want: "checked-before",
		},
		{
			Name: "memory copy",
			Text: ruletest.Contract(`struct S { uint a; } S one; function f() external { S memory s = one; msg.sender.call(""); s.a++; one = s; }`),
			Want: "stale-copy",
		},
		{
			Name: "balance difference",
			Text: ruletest.Contract(`function f(T t) external {
				uint b = t.balanceOf(address(this)); t.pull(msg.sender); owed[msg.sender] += t.balanceOf(address(this)) - b; }`),
			Want: "balance-difference by-caller",
		},
		{
			Name: "stored by a user",
			Text: ruletest.Contract(`T t; function set(T n) external { t = n; } function f() external { require(owed[owner] > 0); t.pull(owner); owed[owner] = 0; }`),
			Want: "by-stored-user",
		},
		{
			Name: "stored by the owner",
			Text: ruletest.Contract(`T t; function set(T n) external {
				require(msg.sender == owner); t = n; } function f() external { require(owed[owner] > 0); t.pull(owner); owed[owner] = 0; }`),
			Want: "by-admin -by-stored-user",
		},
		{
			Name: "allow list",
			Text: ruletest.Contract(`mapping(T => bool) ok; function f(T t) external { require(ok[t]); require(owed[owner] > 0); t.pull(owner); owed[owner] = 0; }`),
			Want: "allow-listed -by-caller",
		},
		{
			Name: "lock",
			Text: payout("uint s; modifier m { if (s == 2) revert(); s = 2; _; s = 1; }", "m", "", ""),
			Want: "lock-held -unlocked-sibling",
		},
		{
			Name: "transient lock",
			Text: payout("", "", "assembly { if tload(0) { revert(0, 0) } tstore(0, 1) }", "assembly { tstore(0, 0) }"),
			Want: "lock-held",
		},
		{
			Name: "counting lock",
			Text: payout("uint n; modifier m { n += 1; uint k = n; _; require(k == n); }", "m", "", ""),
			Want: "lock-held",
		},
		{
			Name: "missing lock's name",
			Text: payout("", "nonReentrant", "", ""),
			Want: "lock-held",
		},
		{
			Name: "lock in name only",
			Text: payout("modifier nonReentrant { _; }", "nonReentrant", "", ""),
			Want: "-lock-held",
		},
		{
			Name: "unlocked sibling",
			Text: payout("function give(address to) external { owed[to] += owed[msg.sender]; owed[msg.sender] = 0; }", "nonReentrant", "", ""),
			Want: "unlocked-sibling",
		},
		{
			Name: "lock that anyone resets",
			Text: payout("bool s; modifier m { require(!s); s = true; _; s = false; } function r() external { s = false; }", "m", "", ""),
			Want: "-lock-held",
		},
		{
			Name: "owner",
			Text: payout("", "", "if (msg.sender != owner) revert();", ""),
			Want: "caller-admin",
		},
		{
			Name: "owner or admin",
			Text: payout("mapping(address => bool) admins;", "", "if (msg.sender != owner) { require(admins[msg.sender]); }", ""),
			Want: "caller-listed",
		},
		{
			Name: "owner that anyone sets",
			Text: payout("function take() external { owner = msg.sender; }", "", "require(msg.sender == owner);", ""),
			Want: "-caller-admin",
		},
		{
			Name: "no contracts",
			Text: payout("", "", "require(msg.sender == tx.origin);", ""),
			Want: "caller-anyone",
		},
		{
			Name: "hook in another contract",
			Text: ruletest.Contract(`N nft; function f() external { require(owed[msg.sender] == 0); nft.give(msg.sender); owed[msg.sender] = 1; }`) +
				`contract N { function give(address to) external { T(to).pull(to); } }`,
			Want: "runs-foreign-code",
		},
		{
			Name: "replaced by an heir",
			Text: payout("", "virtual", "", "") + `contract D is C { function f(address) external override {} }`,
			Want: "funded-the-call",
		},
		{
			Name: "guarded by an heir",
			Text: ruletest.Contract(`function f() public virtual { `+ruletest.PayThenClear+` }`) +
				`contract D is C { function f() public override onlyOwner { super.f(); } }`,
			Want: "caller-admin -caller-anyone",
		},
		{
			Name: "missing _safeMint",
			Text: ruletest.Contract(`uint n; function f() external { require(n < 9); _safeMint(msg.sender, 1); n++; }`),
			Want: "receiver-hook checked-before",
		},
	})
}

func TestWhatStopsARepeat(t *testing.T) {
	const mint = `uint supply; mapping(uint => address) holder;
		function mint(uint id) private { require(holder[id] == address(0)); holder[id] = msg.sender; supply++; T(msg.sender).pull(owner); }`
	const inStruct = `struct S { uint price; bool open; } S s; modifier m { require(s.open); s.open = false; _; s.open = true; }
		function start() external { require(s.price == 0); s = S(1, true); }`
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "nothing", Text: payout("", "", "", ""), Want: "would-stop-a-repeat repeatable gives-value"},
		{
			Name: "a credit does not",
			Text: ruletest.Contract(`function f() external { require(owed[msg.sender] > 5); msg.sender.call(""); owed[msg.sender] += 1; }`),
			Want: "would-help-a-repeat -repeatable",
		},
		{
			Name: "flag set first",
			Text: payout("mapping(address => bool) done;", "", "require(!done[msg.sender]); done[msg.sender] = true;", ""),
			Want: "repeat-refused -repeatable",
		},
		{
			Name: "flag of another key",
			Text: payout("mapping(address => bool) done;", "", "require(!done[a]); done[a] = true;", ""),
			Want: "repeatable",
		},
		{
			Name: "check in the next round",
			Text: ruletest.Contract(`function f(address[] calldata a) external {
				for (uint i; i < a.length; i++) { require(owed[a[i]] == 0); a[i].call{value: 1}(""); owed[a[i]] = 1; } }`),
			Want: "repeatable",
		},
		{
			Name: "cap checked once",
			Text: ruletest.Contract(mint + `function f(uint n) external { require(supply + n < 9); for (uint i; i < n; i++) mint(supply); }`),
			Want: "next-round repeatable",
		},
		{
			Name: "ids from a copy",
			Text: ruletest.Contract(mint + `function f(uint n) external {
				uint s = supply; require(s + n < 9); for (uint i; i < n; i++) mint(s + i); }`),
			Want: "repeat-unwinds -repeatable",
		},
		{
			Name: "payout read after the call",
			Text: ruletest.Contract(`function f(T t) external { require(owed[msg.sender] > 0); t.pull(owner);
				uint n = owed[msg.sender]; owed[msg.sender] = 0; payable(msg.sender).transfer(n); }`),
			Want: "pays-fresh-balance -repeatable",
		},
		{Name: "no code", Text: payout("", "", "require(msg.sender.code.length == 0);", ""), Want: "refuses-code"},
		{Name: "lock in a struct", Text: payout(inStruct, "m", "", ""), Want: "lock-held"},
		{
			Name: "lock that returns",
			Text: payout("bool s; modifier m { if (s) return; s = true; _; s = false; }", "m", "", ""),
			Want: "lock-held",
		},
		{
			Name: "lock under another key",
			Text: ruletest.Contract(`mapping(address => bool) s; function f(address a) external {
				require(!s[msg.sender]); s[msg.sender] = true; a.call{value: owed[a]}(""); owed[a] = 0; s[msg.sender] = false; }`),
			Want: "-lock-held repeatable",
		},
	})
}

func TestStateThatIsNotASlot(t *testing.T) {
	const register = `contract R { mapping(address => bool) public done; uint n;
		function mark(address a) external { done[a] = true; } function count(address) external { n++; } }`
	claim := func(last string) string {
		return ruletest.Contract(`R r; function f() external {
				require(!r.done(msg.sender)); msg.sender.call{value: 1}(""); `+last+` }`) + register
	}
	const exit = `uint total; function f(uint n) external nonReentrant {
				msg.sender.call{value: n * address(this).balance / total}(""); total -= n; }`
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "flag in another contract", Text: claim("r.mark(msg.sender);"), Want: "late-call seen-in-callee repeatable"},
		{Name: "statistic in another contract", Text: claim("r.count(msg.sender);"), Want: "-"},
		{
			Name: "price view",
			Text: ruletest.Contract(exit + `function price() external view returns (uint) { return address(this).balance / total; }`),
			Want: "reentry.view mixes-old-and-new",
		},
		{
			Name: "plain getter",
			Text: ruletest.Contract(exit + `function supply() external view returns (uint) { return total; }`),
			Want: "lock-held -reentry.view",
		},
	})
}

func TestARateIsHalfUpdatedOnlyIfTheCalleeChangesItsTotal(t *testing.T) {
	const shares = `interface IERC20 { function totalSupply() external view returns (uint); }
		contract Shares { uint supply; uint lent; function totalSupply() external view returns (uint) { return supply; }
			function lend(uint n) external { lent += n; } function retire(uint n) external { supply -= n; } }`
	loan := func(method string) string {
		return ruletest.Contract(`Shares shares; uint fees;
			function f(uint n) external { shares.`+method+`(n); msg.sender.call(""); fees += n; }
			function price() external view returns (uint) { return fees / IERC20(address(shares)).totalSupply(); }`) + shares
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "the supply falls", Text: loan("retire"), Want: "mixes-old-and-new"},
		{Name: "the supply stays", Text: loan("lend"), Want: "-mixes-old-and-new"},
	})
}

func TestMeasurements(t *testing.T) {
	const gauge = `interface G { function worth() external view returns (uint); }
		interface R { function addLiquidity(T, T, uint, uint, uint, uint, address, uint) external; }`
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{
			Name: "total of another contract",
			Text: ruletest.Contract(`G g; function f(T t) external {
				uint b = g.worth(); t.pull(msg.sender); owed[msg.sender] += g.worth() - b; }`) + gauge,
			Want: "measured-by-view credits-a-payment",
		},
		{
			Name: "one view asked twice",
			Text: ruletest.Contract(`G g; function f(T t) external {
				uint b = g.worth(); t.pull(msg.sender); owed[msg.sender] += g.worth() * b; }`) + gauge,
			Want: "-balance-difference",
		},
		{
			Name: "two loops over tokens",
			Text: ruletest.Contract(`function f(T[] calldata t, uint[] memory b) external {
				for (uint i; i < t.length; i++) b[i] = t[i].balanceOf(address(this));
				msg.sender.call("");
				for (uint j; j < t.length; j++) owed[address(t[j])] += t[j].balanceOf(address(this)) - b[j]; }`),
			Want: "balance-difference credits-a-payment",
		},
		{
			Name: "router given the caller's token",
			Text: ruletest.Contract(`R r; T lp; function f(T t) external { uint b = lp.balanceOf(address(this));
				r.addLiquidity(t, lp, 1, 1, 1, 1, address(this), 1); owed[msg.sender] += lp.balanceOf(address(this)) - b; }`) + gauge,
			Want: "gives-users-token credits-a-payment",
		},
		{
			Name: "change that is only sent back",
			Text: ruletest.Contract(`function f(uint n) external payable { uint b = address(this).balance - msg.value; owed[msg.sender] += n;
				msg.sender.call(""); payable(msg.sender).transfer(address(this).balance - b); }`),
			Want: "balance-difference -credits-a-payment",
		},
		{
			Name: "price checked by the ether that arrives",
			Text: ruletest.Contract(`function f() external { uint b = address(this).balance; msg.sender.call("");
				require(address(this).balance >= b + 1 ether); owed[msg.sender] += 1; }`),
			Want: "balance-difference credits-a-payment",
		},
		{
			Name: "running total is no copy",
			Text: ruletest.Contract(`function f(uint n) external { owed[msg.sender] += n; msg.sender.call(""); owed[msg.sender] -= n; }`),
			Want: "-stale-copy",
		},
	})
}

func TestWhoChoosesTheCallee(t *testing.T) {
	const pool = `T t; constructor(T given) { t = given; }
		function f() external { t.transfer(owner, owed[owner]); owed[owner] = 0; }`
	factory := func(check string) string {
		return ruletest.Contract(pool) + `contract F { address a; function make(T t) external { ` + check + ` new C(t); } }`
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "open factory", Text: factory(""), Want: "chosen-by-creator"},
		{Name: "admin's factory", Text: factory("require(msg.sender == a);"), Want: "-chosen-by-creator"},
		{
			Name: "listed after the call",
			Text: ruletest.Contract(`mapping(T => bool) ok; function f(T t) external {
				require(owed[owner] > 0); t.pull(owner); require(ok[t]); owed[owner] = 0; }`),
			Want: "allow-listed -runs-foreign-code",
		},
		{
			Name: "question to a missing interface",
			Text: ruletest.Contract(`function f(address a) external { owed[a] = owed[a] * IMissing(a).rate(); }`),
			Want: "method-is-undeclared -runs-foreign-code",
		},
	})
}

func TestStateThatOthersShare(t *testing.T) {
	market := func(question string) string {
		return ruletest.Contract(`K k; function debt(address a) external view returns (uint) { return owed[a]; }
			function f(uint n) external nonReentrant { `+question+` msg.sender.call{value: n}(""); owed[msg.sender] += n; }`) +
			`interface K { function allow(address, address, uint) external; }`
	}
	facets := func(modifier string) string {
		return `pragma solidity ^0.8.0;
			library L { struct S { bool busy; mapping(address => uint) owed; } function s() internal pure returns (S storage r) {
				assembly { r.slot := 7 } } }
			abstract contract B { modifier m { require(!L.s().busy); L.s().busy = true; _; L.s().busy = false; } }
			contract C is B { function f() external m {
				msg.sender.call{value: L.s().owed[msg.sender]}(""); L.s().owed[msg.sender] = 0; } }
			contract D is B { function give(uint n) external ` + modifier + ` { L.s().owed[msg.sender] -= n; } }`
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "market of a controller", Text: market("k.allow(address(this), msg.sender, n);"), Want: "read-by-controller"},
		{
			Name: "late write behind the callee's guard",
			Text: ruletest.Contract(`B b; function f() external { b.pay(msg.sender); }`) + `contract B { address desk;
				mapping(address => uint) due;
				function pay(address to) external { require(msg.sender == desk); to.call{value: due[to]}(""); due[to] = 0; } }`,
			Want: "late-in-callee repeatable",
		},
		{Name: "market on its own", Text: market(""), Want: "lock-held -reentry.view"},
		{Name: "facet without the lock", Text: facets(""), Want: "unlocked-sibling cost-is-erased"},
		{Name: "facet with the lock", Text: facets("m"), Want: "lock-held -reentry"},
	})
}

func TestCalleesThatPassControlOn(t *testing.T) {
	through := func(params, call string) string {
		return ruletest.Contract(`R r; function f(`+params+`) external {
			require(owed[msg.sender] > 0); `+call+` owed[msg.sender] = 0; }`) + `interface R {
			function swapAlong(address[] calldata) external; function verify(bytes calldata) external;
			function withdrawETH(address, uint) external; function withdrawToken(address, uint) external;
			function execute(address, uint, bytes calldata) external; function holderOf(uint) external view returns (address); }`
	}
	clones := func(check string) string {
		return ruletest.Contract(`T t; function initialize(T given) external { require(address(t) == address(0)); t = given; }
			function f() external { t.transfer(owner, owed[owner]); owed[owner] = 0; }`) +
			`contract F { address a; function make(T t) external { ` + check + ` C(Clones.clone(a)).initialize(t); } }`
	}
	prize := func(name string) string {
		return ruletest.Contract(`IPrize p; function f() external { require(owed[msg.sender] > 0); p.award(msg.sender); owed[msg.sender] = 0; }`) +
			`interface IPrize { function award(address) external; }
			contract ` + name + ` { function award(address to) external { to.call{value: 1}(""); } }`
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "caller's calldata", Text: through("bytes calldata d", "address(r).call(d);"), Want: "foreign-behind-callee -payee-gets-control"},
		{Name: "caller's path", Text: through("address[] calldata p", "r.swapAlong(p);"), Want: "foreign-behind-callee"},
		{Name: "caller's proof", Text: through("bytes calldata d", "r.verify(d);"), Want: "gives-callers-data -runs-foreign-code"},
		{Name: "pays ether", Text: through("", "r.withdrawETH(msg.sender, 1);"), Want: "foreign-behind-callee payee-gets-control"},
		{Name: "wallet", Text: through("uint n", `r.execute(msg.sender, n, "");`), Want: "foreign-behind-callee"},
		{Name: "pays tokens", Text: through("", "r.withdrawToken(msg.sender, 1);"), Want: "-runs-foreign-code"},
		{Name: "payee on record elsewhere", Text: through("uint i", `r.holderOf(i).call{value: 1}("");`), Want: "from-a-record runs-foreign-code"},
		{Name: "callback", Text: through("R to, bytes calldata d", "to.verify(d);"), Want: "calls-back -given-already"},
		{Name: "open factory of clones", Text: clones(""), Want: "chosen-by-creator"},
		{Name: "admin's factory of clones", Text: clones("require(msg.sender == a);"), Want: "-chosen-by-creator"},
		{Name: "contract that fits the interface", Text: prize("GrandPrize"), Want: "foreign-behind-callee"},
		{Name: "contract that fits by chance", Text: prize("Jury"), Want: "-foreign-behind-callee"},
		{
			Name: "service named in a commitment",
			Text: ruletest.Contract(`mapping(uint => bytes32) h; function f(T t, uint i) external {
				require(keccak256(abi.encode(t, i)) == h[i]); t.pull(owner); delete h[i]; }`),
			Want: "callee-is-examined -runs-foreign-code",
		},
		{
			Name: "one of a few tokens",
			Text: ruletest.Contract(`T x; T y; T z; function f(T t) external { uint i;
				if (t == x) i = 1; else if (t == y) i = 2; else if (t == z) i = 3; else revert();
				require(owed[owner] > 0); t.pull(owner); owed[owner] = i; }`),
			Want: "allow-listed -runs-foreign-code",
		},
	})
}

func TestWhatASecondFunctionGains(t *testing.T) {
	const pay = `msg.sender.call{value: n}(""); `
	loans := func(body string) string {
		return ruletest.Contract(`mapping(address => uint) debt; function f(uint n) external { ` + body + ` }
			function borrow(uint n) external { debt[msg.sender] += n; require(debt[msg.sender] <= owed[msg.sender]); }`)
	}
	stakes := func(body string) string {
		return ruletest.Contract(`mapping(address => uint) paid; function f(uint n) external { ` + body + ` paid[msg.sender] += n; }
			function claim() external { payable(msg.sender).transfer(owed[msg.sender] * 2 - paid[msg.sender]); }`)
	}
	keeper := func(sibling string) string {
		return ruletest.Contract(`mapping(uint => address) who; mapping(uint => uint) due;
			function ask(uint i) external payable { who[i] = msg.sender; } ` + sibling + `
			function f(uint i) external { require(msg.sender == owner); who[i].call{value: due[i]}(""); due[i] = 0; }`)
	}
	measures := func(holder, use string) string {
		return ruletest.Contract(`function f(T t, bytes calldata d) external ` + holder + ` { ` + use + ` }`)
	}
	const gain = `uint b = t.balanceOf(address(this)); msg.sender.call(d); uint g = t.balanceOf(address(this)) - b; owed[msg.sender] += g;`
	const noDebt = `require(debt[msg.sender] == 0); `
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "checked only before", Text: loans(noDebt + pay + "owed[msg.sender] -= n;"), Want: "breaks-earlier-check given-already"},
		{Name: "checked after", Text: loans(pay + "owed[msg.sender] -= n; " + noDebt), Want: "-breaks-earlier-check"},
		{Name: "stake raised first", Text: stakes("owed[msg.sender] += n; " + pay), Want: "sees-half-a-record"},
		{Name: "stake raised afterwards", Text: stakes(pay + "owed[msg.sender] += n;"), Want: "-sees-half-a-record"},
		{
			Name: "keeper pays a user who can cancel",
			Text: keeper(`function cancel(uint i) external { uint n = due[i]; due[i] = 0; payable(msg.sender).transfer(n); }`),
			Want: "paid-by-operator pays-by-old-value -repeatable",
		},
		{Name: "keeper pays a user who cannot", Text: keeper(""), Want: "caller-admin -reentry"},
		{Name: "payment is kept", Text: measures("", gain), Want: "credits-a-payment -hands-payment-on"},
		{
			Name: "payment through a repayment",
			Text: ruletest.Contract(`T t; function repay(uint n) external { t.transferFrom(msg.sender, address(this), n); owed[msg.sender] -= n; }
				function f() external nonReentrant {
					uint b = t.balanceOf(address(this)); msg.sender.call(""); require(t.balanceOf(address(this)) > b); }`),
			Want: "credits-a-payment",
		},
		{Name: "payment is sent on", Text: measures("", gain+" t.transfer(msg.sender, g);"), Want: "hands-payment-on"},
		{
			Name: "balance of a vault under a lock",
			Text: measures("nonReentrant", "uint b = t.balanceOf(owner); msg.sender.call(d); require(t.balanceOf(owner) >= b);"),
			Want: "shared-balance -lock-held",
		},
		{
			Name: "emptied record is removed",
			Text: loans("owed[msg.sender] -= n; " + pay + "if (owed[msg.sender] == 0) delete debt[msg.sender];"),
			Want: "tidies-up",
		},
		{
			Name: "debit of what is left",
			Text: loans("n = owed[msg.sender]; " + pay + "owed[msg.sender] -= owed[msg.sender];"),
			Want: "repeatable -reverts-below-zero",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, reentrancy.Rule) }
