package doublecredit_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/doublecredit"
)

func TestCases(t *testing.T) { ruletest.Cases(t, doublecredit.Rule) }

func contract(members string) string {
	return ruletest.Contract(`mapping(address => bool) done; mapping(uint => uint) since;
		function pay(uint n) private { payable(msg.sender).transfer(n); } ` + members)
}

func TestFacts(t *testing.T) {
	ruletest.Facts(t, doublecredit.Rule, []ruletest.FactCase{
		{
			Name: "cached balance",
			Text: contract(`function f(address to, uint n) external { uint b = owed[to]; owed[msg.sender] -= n; owed[to] = b + n; }`),
			Want: "stale-write-back undoes-debit parties-chosen -parties-differ",
		},
		{
			Name: "parties differ",
			Text: contract(`function f(address to, uint n) external {
				require(to != msg.sender); uint b = owed[to]; owed[msg.sender] -= n; owed[to] = b + n; }`),
			Want: "parties-differ",
		},
		{
			Name: "in place",
			Text: contract(`function f(address to, uint n) external { owed[msg.sender] -= n; owed[to] += n; }`),
			Want: "-",
		},
		{
			Name: "both branches",
			Text: contract(`function f(address to, uint n) external {
				owed[msg.sender] -= n; if (done[msg.sender]) owed[to] += n; if (done[to]) owed[to] += n; }`),
			Want: "second-credit tests-each-party",
		},
		{
			Name: "never cleared",
			Text: contract(`function f() external { pay(owed[msg.sender]); }`),
			Want: "unspent-payout amount-from-record pays-caller",
		},
		{
			Name: "cleared",
			Text: contract(`function f() external { pay(owed[msg.sender]); delete owed[msg.sender]; }`),
			Want: "-",
		},
		{
			Name: "flag set and never tested",
			Text: contract(`function f() external { done[msg.sender] = true; pay(owed[msg.sender]); }`),
			Want: "writes-untested-record",
		},
		{
			Name: "flag tested and never set",
			Text: contract(`function f() external { require(!done[msg.sender]); pay(1 ether); }`),
			Want: "tests-unset-mark",
		},
		{
			Name: "accrued and never cleared",
			Text: contract(`function f() external { owed[msg.sender] += block.timestamp; pay(owed[msg.sender]); }`),
			Want: "unspent-payout",
		},
		{
			Name: "ids marked in a later loop",
			Text: contract(`function f(uint[] calldata ids) external { uint n;
				for (uint i; i < ids.length; i++) n += block.timestamp - since[ids[i]];
				for (uint i; i < ids.length; i++) since[ids[i]] = block.timestamp; pay(n); }`),
			Want: "payout-over-list -list-rechecked",
		},
		{
			Name: "cleared for the wrong account",
			Text: contract(`function f(address payable to) external { to.transfer(owed[msg.sender]); owed[to] = 0; }`),
			Want: "spent-amiss nothing-spends-it",
		},
		{
			Name: "cleared only on request",
			Text: contract(`function f(bool all) external { pay(owed[msg.sender]); if (all) owed[msg.sender] = 0; }`),
			Want: "spent-only-at-times",
		},
		{
			Name: "only the pool is brought up to date",
			Text: contract(`mapping(uint => mapping(address => uint)) staked;
				function f(uint id) external { since[id] += block.timestamp; pay(staked[id][msg.sender] * since[id]); }`),
			Want: "unspent-payout amount-from-record",
		},
		{
			Name: "paid by another contract",
			Text: contract(`function f() external { Bank(owner).payOut(msg.sender, owed[msg.sender]); }`),
			Want: "unspent-payout pays-caller",
		},
		{
			Name: "value in the first turn",
			Text: contract(`function f(uint n) external payable { for (uint i; i < n; i++) if (i == 0) require(msg.value >= n); }`),
			Want: "leaves-loop",
		},
		{
			Name: "value in each turn",
			Text: contract(`function f(uint n) external payable { for (uint i; i < n; i++) require(msg.value >= 1 ether); }`),
			Want: "value-proves-payment turns-chosen -total-compared",
		},
		{
			Name: "value shared out",
			Text: contract(`function f(address payable[] calldata to) external payable {
				for (uint i; i < to.length; i++) to[i].transfer(msg.value / to.length); }`),
			Want: "-",
		},
		{
			Name: "commission",
			Text: contract(`function f(uint n) external { pay(n * owed[msg.sender] / 100); }`),
			Want: "record-is-a-rate",
		},
		{
			Name: "share of proceeds",
			Text: contract(`function f() external { pay(Farm(owner).harvest() * owed[msg.sender] / 100); }`),
			Want: "amount-just-came-in",
		},
		{
			Name: "id given to a missing library",
			Text: contract(`function f(uint id) external { Book.close(id); payable(holder[id]).transfer(since[id]); }
				mapping(uint => address) holder;`),
			Want: "may-spend-elsewhere",
		},
		{
			Name: "cursor moves on",
			Text: contract(`function f() external { pay(parts[msg.sender][owed[msg.sender]++]); }
				mapping(address => mapping(uint => uint)) parts;`),
			Want: "-",
		},
		{
			Name: "value sent on from a bank",
			Text: contract(`function put() external payable { owed[msg.sender] += msg.value; }
				function f(uint n) external payable { for (uint i; i < n; i++) payable(owner).transfer(msg.value); }`),
			Want: "value-forwarded keeps-ether",
		},
		{
			Name: "value sent on from a relay",
			Text: contract(`function f(uint n) external payable { for (uint i; i < n; i++) payable(owner).transfer(msg.value); }`),
			Want: "value-forwarded -keeps-ether",
		},
		{
			Name: "value used once",
			Text: contract(`function f(uint n) external payable { bool used;
				for (uint i; i < n; i++) { require(!used); used = true; require(msg.value == n); } }`),
			Want: "leaves-loop",
		},
		{
			Name: "one party has a mark that the other lacks",
			Text: contract(`function f(address to, uint n) external {
				require(done[msg.sender] && !done[to]); uint b = owed[to]; owed[msg.sender] -= n; owed[to] = b + n; }`),
			Want: "parties-differ",
		},
		{
			Name: "transfer to oneself is handled",
			Text: contract(`function f(address to, uint n) external {
				uint b = owed[to]; owed[msg.sender] -= n; if (to == msg.sender) b -= n; owed[to] = b + n; }`),
			Want: "parties-compared",
		},
		{
			Name: "caller and contract",
			Text: contract(`function f(uint n) external { uint b = owed[msg.sender]; owed[address(this)] -= n; owed[msg.sender] = b + n; }`),
			Want: "-",
		},
		{
			Name: "payee is cleared",
			Text: contract(`mapping(uint => address) holder;
				function f(uint id) external { address to = holder[id]; delete holder[id]; payable(to).transfer(since[id]); }`),
			Want: "-",
		},
		{
			Name: "top-up",
			Text: contract(`function f() external { if (msg.sender.balance < 1 ether) pay(owed[msg.sender]); }`),
			Want: "-",
		},
		{
			Name: "refund of gas",
			Text: contract(`function f() external { pay(owed[msg.sender] * tx.gasprice); }`),
			Want: "user-gives-in-return",
		},
		{
			Name: "bitmap whose source is missing",
			Text: contract(`Bits.Map bits; mapping(uint => address) holder;
				function f(uint id) external { require(bits.contains(id)); payable(holder[id]).transfer(since[id]); }`),
			Want: "may-spend-elsewhere",
		},
	})
}

func TestClaimsThatAreSpentLateOrNever(t *testing.T) {
	const settle = `mapping(address => uint) last;
		function settle(address a) private { payable(a).transfer(owed[a] * (block.timestamp - last[a])); } `
	const take = `mapping(address => uint) asked; function take() external { pay(asked[msg.sender]); asked[msg.sender] = 0; } `
	ruletest.Facts(t, doublecredit.Rule, []ruletest.FactCase{
		{
			Name: "both parties are paid, and then both are reset",
			Text: contract(settle + `function f(address to) external {
				settle(msg.sender); settle(to); last[msg.sender] = block.timestamp; last[to] = block.timestamp; }`),
			Want: "unspent-payout spent-after-second-payout nothing-spends-it",
		},
		{
			Name: "each party is reset as it is paid",
			Text: contract(settle + `function f(address to) external {
				settle(msg.sender); last[msg.sender] = block.timestamp; settle(to); last[to] = block.timestamp; }`),
			Want: "-",
		},
		{
			Name: "the parties differ",
			Text: contract(settle + `function f(address to) external { require(to != msg.sender);
				settle(msg.sender); settle(to); last[msg.sender] = block.timestamp; last[to] = block.timestamp; }`),
			Want: "-",
		},
		{
			Name: "a request that debits nothing",
			Text: contract(take + `function f(uint n) external { require(n <= owed[msg.sender]); asked[msg.sender] += n; }`),
			Want: "unspent-payout pays-on-books amount-from-record nothing-spends-it",
		},
		{
			Name: "a request that debits the stake",
			Text: contract(take + `function f(uint n) external { owed[msg.sender] -= n; asked[msg.sender] += n; }`),
			Want: "-",
		},
		{
			Name: "requests whose total is limited",
			Text: contract(take + `function f(uint n) external { require(asked[msg.sender] + n <= owed[msg.sender]); asked[msg.sender] += n; }`),
			Want: "-",
		},
		{
			Name: "a modifier whose source is missing",
			Text: ruletest.Contract(`function f() external settles(msg.sender) { payable(msg.sender).transfer(owed[msg.sender]); }`),
			Want: "may-spend-elsewhere -nothing-spends-it",
		},
		{
			Name: "an order to the user's own escrow",
			Text: ruletest.Contract(`mapping(address => T) escrows;
				function f() external { escrows[msg.sender].close(); payable(msg.sender).transfer(owed[msg.sender]); }`),
			Want: "may-spend-elsewhere -nothing-spends-it",
		},
		{
			Name: "an event with no emit",
			Text: ruletest.OldContract(`event Paid(address who);
				function f() external { msg.sender.transfer(owed[msg.sender]); Paid(msg.sender); }`),
			Want: "nothing-spends-it -may-spend-elsewhere",
		},
		{
			Name: "a position that is cleared",
			Text: ruletest.Contract(`mapping(address => uint) at; address[] all;
				function f() external { delete all[at[msg.sender] - 1]; delete at[msg.sender]; payable(msg.sender).transfer(owed[msg.sender]); }`),
			Want: "-",
		},
		{
			Name: "a debt that grows",
			Text: ruletest.Contract(`mapping(address => uint) debt; function repay() external payable { debt[msg.sender] -= msg.value; }
				function f() external { debt[msg.sender] += owed[msg.sender] / 100; }`),
			Want: "pays-on-books credit-buys-nothing",
		},
		{
			Name: "the next epoch",
			Text: ruletest.Contract(`mapping(uint => uint) held;
				function f(uint e) external { uint a = held[e]; uint b = held[e + 1]; held[e] = 0; held[e + 1] = b + a; }`),
			Want: "stale-write-back parties-differ",
		},
		{
			Name: "the balance is checked after the loop",
			Text: ruletest.Contract(`function f(address[] calldata to) external payable { uint before = address(this).balance - msg.value;
				for (uint i; i < to.length; i++) payable(to[i]).transfer(msg.value); require(address(this).balance >= before); }`),
			Want: "value-forwarded total-compared",
		},
		{
			Name: "msg.value in every turn but the first",
			Text: ruletest.Contract(`function f(address[] calldata to) external payable {
				for (uint i; i < to.length; i++) payable(to[i]).transfer(i == 0 ? 0 : msg.value); }`),
			Want: "open-to-users",
		},
		{
			Name: "an order to the pool's strategy",
			Text: contract(`mapping(uint => Strategy) strategies; mapping(uint => mapping(address => uint)) due;
				function set(uint id, address a, uint n) external onlyOwner { due[id][a] = n; }
				function f(uint id) external { strategies[id].harvest(); pay(due[id][msg.sender]); }`),
			Want: "unspent-payout -may-spend-elsewhere",
		},
		{
			Name: "msg.value in the first turn only",
			Text: ruletest.Contract(`function f(address[] calldata to) external payable {
				for (uint i; i < to.length; i++) payable(to[i]).transfer(i == 0 ? msg.value : 0); }`),
			Want: "-",
		},
		{
			Name: "reward in a deposit of any amount",
			Text: contract(`IERC20 token; mapping(address => uint) due;
				function f(uint n) external { token.transferFrom(msg.sender, address(this), n); pay(due[msg.sender]); }`),
			Want: "user-gives-in-return gives-any-amount",
		},
		{
			Name: "payout at a price",
			Text: contract(`IERC20 token; mapping(address => uint) due;
				function f() external payable { require(msg.value >= due[msg.sender]); token.transfer(msg.sender, due[msg.sender]); }`),
			Want: "user-gives-in-return -gives-any-amount",
		},
		{
			Name: "ether that is only logged",
			Text: contract(`IERC20 token; mapping(address => uint) due;
				event Gift(uint n); function f() external payable { if (msg.value > 0) emit Gift(msg.value); pay(due[msg.sender]); }`),
			Want: "nothing-spends-it -user-gives-in-return",
		},
		{
			Name: "write that only another branch tests",
			Text: contract(`IERC20 token; mapping(address => uint) due;
				function f() external { pay(due[msg.sender]); if (!done[msg.sender]) done[msg.sender] = true; }`),
			Want: "nothing-spends-it",
		},
		{
			Name: "flag that stays unset",
			Text: contract(`mapping(address => uint) due;
				function f() external { require(!done[msg.sender]); done[msg.sender] = false; pay(due[msg.sender]); }`),
			Want: "spent-amiss",
		},
		{
			Name: "fixed payout to the owner of an id",
			Text: contract(`mapping(uint => address) owners;
				function f(uint id) external { require(owners[id] == msg.sender); pay(1 ether); }`),
			Want: "needs-a-stake nothing-spends-it",
		},
		{
			Name: "next round",
			Text: contract(`uint round; mapping(uint => mapping(address => uint)) due;
				function f() external { pay(due[round][msg.sender]); round++; }`),
			Want: "-",
		},
		{
			Name: "surplus",
			Text: contract(`IERC20 token; mapping(address => uint) due;
				function f() external { pay(address(this).balance - due[msg.sender]); }`),
			Want: "-",
		},
		{
			Name: "delivery is measured",
			Text: contract(`function f(IERC20 token, address to, uint n) external { uint before = token.balanceOf(to);
				token.transfer(to, n); require(token.balanceOf(to) == before + n); }`),
			Want: "-",
		},
		{
			Name: "listed pair of tokens",
			Text: contract(`mapping(address => uint) reserve; mapping(address => mapping(address => bool)) listed;
				function f(address a, address b, uint n) external { require(listed[a][b]);
					(uint x, uint y) = (reserve[a], reserve[b]); reserve[a] = x - n; reserve[b] = y + n; }`),
			Want: "stale-write-back parties-differ",
		},
		{
			Name: "one term of a sum that must be above zero",
			Text: contract(`mapping(address => uint) due; mapping(address => uint) bonus;
				function f() external { uint n = due[msg.sender] + bonus[msg.sender]; require(n > 0); due[msg.sender] = 0; pay(n - n / 10); }`),
			Want: "unspent-payout nothing-spends-it",
		},
		{
			Name: "the spent term must itself be above zero",
			Text: contract(`mapping(address => uint) due; mapping(address => uint) bonus;
				function f() external { uint n = due[msg.sender]; require(n > 0); due[msg.sender] = 0; pay(n + bonus[msg.sender]); }`),
			Want: "-",
		},
	})
}
