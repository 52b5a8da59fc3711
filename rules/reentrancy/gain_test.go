package reentrancy_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
)

func TestLocksThatCountOrLiveElsewhere(t *testing.T) {
	const hub = "interface H { function enter() external; function leave() external; function note(address) external; }"
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "count from ++", Text: payout("uint n; modifier m { uint k = ++n; _; require(k == n); }", "m", "", ""), Want: "lock-held"},
		{Name: "depth of zero", Text: payout("uint n; modifier m { require(n == 0); n++; _; n--; }", "m", "", ""), Want: "lock-held"},
		{Name: "any depth", Text: payout("uint n; modifier m { n++; _; n--; }", "m", "", ""), Want: "repeatable -lock-held"},
		{Name: "hub", Text: payout("H h; modifier m { h.enter(); _; h.leave(); }", "m", "", "") + hub, Want: "locked-elsewhere -repeatable"},
		{
			Name: "checkpoints of the caller",
			Text: payout("H h; modifier m { h.note(msg.sender); _; h.note(msg.sender); }", "m", "", "") + hub,
			Want: "repeatable -locked-elsewhere",
		},
		{
			Name: "once in a block for each origin",
			Text: payout("mapping(address => uint) at;", "", "require(at[tx.origin] < block.number); at[tx.origin] = block.number;", ""),
			Want: "repeat-refused -repeatable",
		},
	})
}

func TestCalleesThatRefuseARepeat(t *testing.T) {
	till := func(modifier string) string {
		return ruletest.Contract(`B b; function f() external { b.pay(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }`) +
			`contract B is Missing { function pay(address to, uint n) external ` + modifier + ` { to.call{value: n}(""); } }`
	}
	deeds := func(mark string) string {
		return ruletest.Contract(`B b; mapping(uint => bool) taken; mapping(address => bool) served;
			function f(uint id) external { require(!`+mark+`); b.issue(msg.sender, id); `+mark+` = true; }`) +
			`contract B is Missing { function issue(address to, uint id) external { _safeMint(to, id); } }`
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "locked", Text: till("nonReentrant"), Want: "callee-holds-lock -repeatable"},
		{Name: "unlocked", Text: till(""), Want: "repeatable -callee-holds-lock"},
		{Name: "same id again", Text: deeds("taken[id]"), Want: "repeat-refused -repeatable"},
		{Name: "another id", Text: deeds("served[msg.sender]"), Want: "repeatable -repeat-refused"},
	})
}

func TestPayoutsThatAreWrittenOff(t *testing.T) {
	request := func(early string) string {
		return ruletest.Contract(`mapping(uint => uint) due; function f(uint i) external {
			if (owed[msg.sender] > 0) { uint n = due[i]; ` + early + ` msg.sender.call{value: n}(""); owed[msg.sender] = 0; } }`)
	}
	proof := func(spend string) string {
		return ruletest.Contract(`mapping(uint => bool) done; mapping(bytes32 => bool) proved; function f(uint i) external {
			require(!done[i]); msg.sender.call{value: 1}(""); bytes32 k = keccak256(abi.encode(i)); require(proved[k]); ` + spend + `
			done[i] = true; }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "request cleared first", Text: request("due[i] = 0;"), Want: "payout-is-booked -repeatable"},
		{Name: "request left", Text: request(""), Want: "repeatable -payout-is-booked"},
		{Name: "proof spent afterwards", Text: proof("delete proved[k];"), Want: "repeat-unwinds -repeatable"},
		{Name: "proof kept", Text: proof(""), Want: "repeatable"},
		{
			Name: "old amount from a fresh balance",
			Text: ruletest.Contract(`function f() external { uint n = owed[msg.sender]; msg.sender.call{value: n}(""); owed[msg.sender] -= n; }`),
			Want: "reverts-below-zero -stale-copy",
		},
	})
}

func TestWhatIsGained(t *testing.T) {
	once := func(body string) string {
		return ruletest.Contract(`mapping(address => bool) done; IERC20 t; function f(address a) external payable {
			require(!done[a]); ` + body + ` done[a] = true; }`)
	}
	sibling := func(function string) string {
		const add = "function add() external payable nonReentrant { owed[msg.sender] += msg.value; } "
		return payout(add+function, "nonReentrant", "", "")
	}
	measures := func(credit string) string {
		return ruletest.Contract(`function f(T t, uint n) external { uint b = t.balanceOf(address(this)); t.pull(msg.sender);
			uint g = t.balanceOf(address(this)) - b; owed[msg.sender] += ` + credit + `; }`)
	}
	const holds = "require(owed[msg.sender] > 0); "
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "the contract's ether", Text: once(`a.call{value: 1}("");`), Want: "gives-value pays-and-takes-nothing ends-one-time-right"},
		{Name: "the caller's ether", Text: once(`a.call{value: msg.value}("");`), Want: "gives-only-own-payment -gives-value"},
		{Name: "a fee on the caller's ether", Text: once(`a.call{value: msg.value * 3 / 100}("");`), Want: "gives-only-own-payment"},
		{Name: "winnings on the caller's ether", Text: once(`a.call{value: msg.value * 195 / 100}("");`), Want: "gives-value"},
		{
			Name: "the caller's tokens",
			Text: once(`t.transferFrom(msg.sender, address(this), 5); t.transfer(a, 5); msg.sender.call("");`),
			Want: "gives-only-own-payment",
		},
		{Name: "a third party's tokens", Text: once(`msg.sender.call(""); t.transferFrom(a, owner, 1);`), Want: "gives-value"},
		{Name: "a tally", Text: once(`require(owed[a] < 9); msg.sender.call(""); owed[a] += 2;`), Want: "gives-nothing -gives-value"},
		{Name: "a balance is no mark", Text: payout("", "", "", ""), Want: "repeatable -ends-one-time-right"},
		{
			Name: "a write that changes nothing",
			Text: ruletest.Contract(`uint n; function f() external { msg.sender.call{value: n}(""); n = n; }`),
			Want: "-",
		},
		{Name: "a credit", Text: once(`msg.sender.call(""); owed[a] += 2;`), Want: "gives-value -gives-nothing"},
		{
			Name: "second function pays",
			Text: sibling(`function g() external { ` + holds + `owed[msg.sender] -= 1; payable(msg.sender).transfer(1); }`),
			Want: "reentry pays-and-takes-nothing",
		},
		{
			Name: "second function charges",
			Text: sibling(`function g() external payable { ` + holds + `owed[msg.sender] += msg.value; }`),
			Want: "reentry needs-payment",
		},
		{Name: "second function keeps records", Text: sibling(`function g() external { ` + holds + `owed[msg.sender] = 0; }`), Want: "gives-nothing"},
		{
			Name: "loan",
			Text: ruletest.Contract(`function f(uint n) external {
				uint b = address(this).balance; msg.sender.call{value: n}(""); require(address(this).balance >= b); }`),
			Want: "asset-is-lent",
		},
		{Name: "a notice to a third party", Text: once(`T(a).pull(owner);`), Want: "gives-nothing"},
		{Name: "a message to a third party", Text: once(`a.call(msg.data);`), Want: "-gives-nothing"},
		{
			Name: "second function needs the place that was filled first",
			Text: ruletest.Contract(`uint price; function f(uint n) external { require(price == 0); price = n; ` + ruletest.PayThenClear + ` }
				function g() external { require(price == 0); payable(msg.sender).transfer(owed[msg.sender]); owed[msg.sender] = 0; }`),
			Want: "repeat-refused -reentry",
		},
		{Name: "lesser of gain and amount", Text: measures("g < n ? g : n"), Want: "gain-is-capped"},
		{Name: "greater of gain and amount", Text: measures("g < n ? n : g"), Want: "-gain-is-capped"},
	})
}

func TestCalleesThatATrustedSourceNames(t *testing.T) {
	const pullThenClear = "require(owed[owner] > 0); t.pull(owner); owed[owner] = 0;"
	market := func(check string) string {
		return ruletest.Contract(`mapping(M => bool) ok; function f(M m) external { `+check+` T t = m.asset(); `+pullThenClear+` }`) +
			"interface M { function asset() external view returns (T); }"
	}
	list := func(entry string) string {
		return ruletest.Contract(`mapping(T => bool) ok; function add(T given) external { ok[`+entry+`] = true; }
			function f(T t) external { require(ok[t]); `+pullThenClear+` }`) + "contract P {}"
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "asset of a listed market", Text: market("require(ok[m]);"), Want: "allow-listed -runs-foreign-code"},
		{Name: "asset of any market", Text: market(""), Want: "runs-foreign-code"},
		{
			Name: "approved by a controller afterwards",
			Text: ruletest.Contract(`K k; function f(T t) external {
				require(owed[owner] > 0); t.pull(owner); if (k.allow(t) != 0) return; owed[owner] = 0; }`) +
				"interface K { function allow(T) external returns (uint); }",
			Want: "callee-is-examined -runs-foreign-code",
		},
		{Name: "list of what it has made", Text: list("T(address(new P()))"), Want: "-runs-foreign-code"},
		{Name: "list of what users name", Text: list("given"), Want: "runs-foreign-code callee-on-open-list"},
		{
			Name: "missing method called by a view",
			Text: ruletest.Contract(`function g() private view { IMissing(msg.sender).check(); }
				function f() external { require(owed[owner] > 0); g(); owed[owner] = 0; }`),
			Want: "-",
		},
		{
			Name: "write that nothing relied on after a fixed call",
			Text: ruletest.Contract(`T t; function f() external { t.pull(owner); owed[owner] = 0; }`),
			Want: "-",
		},
	})
}
