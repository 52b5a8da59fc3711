package reentrancy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
)

func TestWhatIsReliedOn(t *testing.T) {
	var fields, reads strings.Builder
	for i := range 80 {
		fmt.Fprintf(&fields, "uint x%d; ", i)
		fmt.Fprintf(&reads, "require(s.x%d > 0); ", i)
	}
	storedBack := func(key string) string {
		return ruletest.Contract(`struct O { uint id; uint n; } mapping(uint => O) orders; function f(uint i, uint j) external {
			O memory o = orders[i]; require(o.n > 0); msg.sender.call{value: 1}(""); o.n = 0; orders[` + key + `] = o; }`)
	}
	twoPayments := func(check string) string {
		return ruletest.Contract(`uint kept; function f(uint n) external {
			require(` + check + `); msg.sender.call{value: n}(""); owner.call{value: 1}(""); }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{
			Name: "one field among many",
			Text: ruletest.Contract(`struct S { bool done; ` + fields.String() + `} S s; function f() external {
				require(!s.done); ` + reads.String() + ` msg.sender.call{value: 1}(""); s.done = true; }`),
			Want: "checked-before repeatable",
		},
		{
			Name: "local between two bounds",
			Text: ruletest.Contract(`function f() external {
				uint n = owed[msg.sender]; require(n < 9); require(n > 0); msg.sender.call{value: 1}(""); owed[msg.sender] = 0; }`),
			Want: "repeatable -would-help-a-repeat",
		},
		{Name: "copy stored under its own id", Text: storedBack("o.id"), Want: "stale-copy repeatable"},
		{Name: "copy stored elsewhere", Text: storedBack("j"), Want: "-stale-copy -repeatable"},
		{Name: "funds for the payment", Text: twoPayments("address(this).balance >= n"), Want: "-"},
		{Name: "funds for nothing", Text: twoPayments("address(this).balance >= 0"), Want: "-"},
		{Name: "funds beyond a reserve", Text: twoPayments("address(this).balance >= n + kept"), Want: "late-transfer checked-before"},
	})
}

func TestListsThatAdmitUnknownCallees(t *testing.T) {
	guarded := func(check string) string {
		return ruletest.Contract(`mapping(address => uint) least; R r;
			function set(address a, uint n) external { require(msg.sender == owner); least[a] = n; }
			function f(address a, uint n) external {
				require(owed[msg.sender] == 0 && `+check+`); T(a).pull(msg.sender); owed[msg.sender] = 1; }`) +
			"interface R { function rank(address a) external view returns (uint); }"
	}
	stored := func(check string) string {
		return ruletest.Contract(`mapping(address => bool) listed; mapping(uint => address) agent;
			function list(address a) external { require(msg.sender == owner); listed[a] = true; }
			function open(uint i, address a) external { agent[i] = a; ` + check + ` }
			function f(uint i) external { require(owed[msg.sender] == 0); T(agent[i]).pull(msg.sender); owed[msg.sender] = 1; }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "deny list", Text: guarded("least[a] == 0"), Want: "runs-foreign-code -callee-is-examined"},
		{Name: "least amount", Text: guarded("n >= least[a]"), Want: "runs-foreign-code -callee-is-examined"},
		{Name: "greatest amount", Text: guarded("n < least[a]"), Want: "-runs-foreign-code"},
		{Name: "another contract's deny list", Text: guarded("r.rank(a) == 0"), Want: "runs-foreign-code -callee-is-examined"},
		{Name: "another contract's limit", Text: guarded("n < r.rank(a)"), Want: "callee-is-examined -runs-foreign-code"},
		{Name: "looked up after it is stored", Text: stored("require(listed[a]);"), Want: "allow-listed -runs-foreign-code"},
		{Name: "known code", Text: guarded("a.codehash == bytes32(least[owner])"), Want: "callee-is-examined -runs-foreign-code"},
		{Name: "stored freely", Text: stored(""), Want: "by-stored-user runs-foreign-code"},
	})
}

func TestPaymentsThatGiveNothing(t *testing.T) {
	wraps := func(amount string) string {
		return ruletest.Contract(`W w; function f(address a, uint n) external payable {
			require(owed[msg.sender] == 0); w.deposit{value: msg.value}(); w.transfer(owner, `+amount+`);
			T(a).pull(msg.sender); owed[msg.sender] = 1; }`) +
			"interface W { function deposit() external payable; function transfer(address to, uint n) external; }"
	}
	measures := func(returned string) string {
		return ruletest.Contract(`T t; function f(address a, uint price) external {
			uint before = t.balanceOf(address(this)); T(a).pull(msg.sender); uint got = t.balanceOf(address(this)) - before;
			owed[msg.sender] += got; W(address(t)).transfer(msg.sender, `+returned+`); }`) +
			"interface W { function transfer(address to, uint n) external; }"
	}
	lateWrite := func(write string) string {
		return ruletest.Contract(`function f() external payable { msg.sender.call{value: 1}(""); ` + write + ` }
			function take(uint n) external { owed[msg.sender] -= n; msg.sender.call{value: n}(""); }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "ether wrapped and passed on", Text: wraps("msg.value"), Want: "gives-only-own-payment -gives-value"},
		{Name: "more than was wrapped", Text: wraps("n"), Want: "gives-value"},
		{Name: "all is handed on", Text: measures("got"), Want: "hands-payment-on"},
		{Name: "only the change is", Text: measures("got - price"), Want: "credits-a-payment -hands-payment-on"},
		{Name: "late credit", Text: lateWrite("owed[msg.sender] += msg.value;"), Want: "-reentry"},
		{Name: "late debit", Text: lateWrite("unchecked { owed[msg.sender] -= 1; }"), Want: "reentry checks-old-value"},
	})
}

func TestMessagesMarkedLate(t *testing.T) {
	relay := func(hashed string) string {
		return ruletest.Contract(`mapping(bytes32 => bool) done; function f(address a, uint n, bytes calldata data) external {
			bytes32 id = keccak256(abi.encode(` + hashed + `)); require(!done[id]); a.call(data); done[id] = true; }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "hash of the message", Text: relay("a, data"), Want: "marks-the-message repeatable -callee-on-open-list"},
		{Name: "hash of something else", Text: relay("n"), Want: "repeatable -marks-the-message"},
	})
}

func TestRecordsUnderOtherNames(t *testing.T) {
	alias := func(check string) string {
		return ruletest.Contract(`function f(address a) external { ` + check + ` a.call{value: owed[a]}(""); owed[msg.sender] = 0; }`)
	}
	twoLoops := func(second string) string {
		return ruletest.Contract(`function f(address[] calldata a, address[] calldata b) external {
			for (uint i; i < a.length; i++) a[i].call{value: owed[a[i]]}("");
			for (uint i; i < a.length; i++) owed[` + second + `[i]] = 0; }`)
	}
	queue := func(write string) string {
		return ruletest.Contract(`uint[] due; uint head; function f() external { msg.sender.call{value: due[head]}(""); ` + write + ` }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "required to be the caller", Text: alias("require(a == msg.sender);"), Want: "repeatable"},
		{Name: "anyone", Text: alias(""), Want: "-repeatable"},
		{Name: "one list twice", Text: twoLoops("a"), Want: "repeatable"},
		{Name: "two lists", Text: twoLoops("b"), Want: "-repeatable"},
		{Name: "head of a queue", Text: queue("head++;"), Want: "repeatable"},
		{Name: "index set anew", Text: queue("head = block.number;"), Want: "-repeatable"},
	})
}

func TestDebitsThatCannotRevert(t *testing.T) {
	debit := func(write string) string {
		return ruletest.Contract(`mapping(address => int) net; function f() external {
			uint n = owed[msg.sender] + uint(net[msg.sender]); msg.sender.call{value: n}(""); ` + write + ` }`)
	}
	burn := func(amount string) string {
		return ruletest.Contract(`B b; function f() external {
			uint n = b.balanceOf(msg.sender); msg.sender.call{value: n}(""); b.burn(msg.sender, `+amount+`); }`) +
			"interface B is T { function burn(address a, uint n) external; }"
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "plain", Text: debit("owed[msg.sender] -= n;"), Want: "reverts-below-zero -repeatable"},
		{Name: "only if enough", Text: debit("if (owed[msg.sender] >= n) owed[msg.sender] -= n;"), Want: "repeatable -reverts-below-zero"},
		{Name: "down to zero", Text: debit("owed[msg.sender] = owed[msg.sender] > n ? owed[msg.sender] - n : 0;"), Want: "repeatable"},
		{Name: "signed", Text: debit("net[msg.sender] -= int(n);"), Want: "repeatable -reverts-below-zero"},
		{Name: "burn of the old balance", Text: burn("n"), Want: "reverts-below-zero -repeatable"},
		{Name: "burn of what is left", Text: burn("b.balanceOf(msg.sender)"), Want: "repeatable -reverts-below-zero"},
	})
}

func TestClaimsSpentInAnotherContract(t *testing.T) {
	claim := func(before, after string) string {
		return ruletest.Contract(`B b; mapping(uint => uint) due; function f(uint i, uint j) external {
			`+before+` msg.sender.call{value: due[i]}(""); due[i] = 0; `+after+` }`) +
			`interface B { function burn(uint i) external; function transferFrom(address a, address b, uint i) external;
			function used(uint i) external view returns (bool); function use(uint i) external; }`
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "burned first", Text: claim("b.burn(i);", ""), Want: "repeat-refused -repeatable"},
		{Name: "another is burned", Text: claim("b.burn(j);", ""), Want: "repeatable"},
		{Name: "taken in first", Text: claim("b.transferFrom(msg.sender, address(this), i);", ""), Want: "repeat-refused -repeatable"},
		{Name: "burned afterwards", Text: claim("", "b.burn(i);"), Want: "repeat-unwinds -repeatable"},
		{Name: "marked first", Text: claim("require(!b.used(i)); b.use(i);", ""), Want: "repeat-refused -repeatable"},
		{Name: "another is marked", Text: claim("require(!b.used(j)); b.use(j);", ""), Want: "repeatable"},
		{Name: "only allowed", Text: claim("require(b.used(i)); b.use(i);", ""), Want: "repeatable"},
	})
}

func TestValuesReadAgain(t *testing.T) {
	sale := func(amount string) string {
		return ruletest.Contract(`function ask(uint n) external { owed[msg.sender] = n; } function f(address a) external payable {
			uint n = owed[a]; require(msg.value >= n); T(a).pull(msg.sender); payable(a).transfer(` + amount + `); }`)
	}
	exit := func(reserve string) string {
		return ruletest.Contract(`uint reserve; uint supply; function price() external view returns (uint) { return reserve / supply; }
			function f(uint n) external nonReentrant {
				uint out = n * reserve / supply; supply -= n; msg.sender.call{value: out}(""); reserve = ` + reserve + `; }`)
	}
	ruletest.Facts(t, reentrancy.Rule, []ruletest.FactCase{
		{Name: "price read again", Text: sale("owed[a]"), Want: "late-read moves-funds replaces-checked-value"},
		{Name: "price copied", Text: sale("n"), Want: "-"},
		{Name: "reserve set to the balance", Text: exit("address(this).balance"), Want: "mixes-old-and-new priced-by-view"},
		{Name: "reserve set to something else", Text: exit("block.number"), Want: "-mixes-old-and-new"},
	})
}
