package reentrancy_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix/fixtest"
	"github.com/stip-ci/stip-ci/rules/reentrancy"
)

const vaultFrame = `pragma solidity ^0.8.20;
interface Hook { function notify(address user) external; }
interface IERC20 { function transferFrom(address from, address to, uint256 sum) external; }
contract Vault {
    struct Note { uint256 sum; }
    mapping(address => uint256) owed;
    uint256 total;
    bool busy;
    Hook hook;
    function deposit() external payable { owed[msg.sender] += msg.value; total += msg.value; }
    function share() internal view returns (uint256) { return owed[msg.sender] / 2; }
    function pay(uint256 sum) internal { (bool ok, ) = msg.sender.call{value: sum}(""); require(ok); }
    function settle(Note memory note) internal { pay(note.sum); note.sum = 0; }
    %s
}`

func inWithdraw(body string) string {
	return "function withdraw(uint256 sum) external {\n        require(owed[msg.sender] >= sum);\n        " + body + "\n    }"
}

func TestFixMovesWritesAboveTheCall(t *testing.T) {
	fixtest.Check(t, reentrancy.Rule, vaultFrame, map[string]string{
		"with their comments": inWithdraw(`«→// Book it.
        owed[msg.sender] -= sum; // checked
        total -= sum;
        »// Pay.
        pay(sum);«
        // Book it.
        owed[msg.sender] -= sum; // checked
        total -= sum;→»`),
		"on one line": inWithdraw(`«→owed[msg.sender] -= sum;
        »pay(sum);« owed[msg.sender] -= sum;→»`),
		"keeping the amount that is paid": inWithdraw(`«→uint256 amount = owed[msg.sender];
        delete owed[msg.sender];
        »pay(«owed[msg.sender]→amount»);«
        delete owed[msg.sender];→»`),
	})
}

func TestFixKeepsAnOrderThatMatters(t *testing.T) {
	cases := map[string]string{
		"a helper works out the amount":   `pay(share()); owed[msg.sender] = 0;`,
		"another key sizes the amount":    `pay(owed[tx.origin]); owed[msg.sender] = 0;`,
		"a log shows the old value":       `pay(sum); emit Paid(owed[msg.sender]); owed[msg.sender] = 0;`,
		"the write uses a later local":    `pay(sum); uint256 cost = sum + 1; owed[msg.sender] -= cost;`,
		"the local changes between":       `pay(sum); sum = 1; owed[msg.sender] -= sum;`,
		"a helper changes the struct":     `Note memory note = Note(sum); settle(note); owed[msg.sender] -= note.sum;`,
		"the write uses the balance":      `pay(sum); owed[msg.sender] = address(this).balance;`,
		"the function may return between": `pay(sum); if (sum == 1) return; owed[msg.sender] -= sum;`,
		"the write is conditional":        `pay(sum); if (sum > 1) { owed[msg.sender] -= sum; }`,
		"the callee may ask for the old":  `hook.notify(msg.sender); owed[msg.sender] -= sum;`,
		"only a part of them can move":    `pay(total / 2); owed[msg.sender] -= sum; total = address(this).balance;`,
		"the write is in a hook": `pay(sum); _after(sum); }
			function _after(uint256 sum) internal virtual { owed[msg.sender] -= sum;`,
		"assembly lies between":   `pay(sum); assembly { sum := 2 } owed[msg.sender] -= sum;`,
		"the write lowers a flag": `require(!busy); busy = true; pay(share()); busy = false; owed[msg.sender] = 0;`,
	}
	for name, body := range cases {
		cases[name] = inWithdraw(body)
	}
	cases["an arm that another caller takes"] = `function leave(bool all, uint256 sum) internal {
        pay(all ? owed[msg.sender] : sum); owed[msg.sender] = 0;
    }
    function withdraw(uint256 sum) external { require(owed[msg.sender] >= sum); leave(false, sum); }`
	cases["the call takes the payment"] = `function open(IERC20 token, uint256 sum) external {
        require(owed[msg.sender] == 0); token.transferFrom(msg.sender, address(this), sum); owed[msg.sender] = sum;
    }`
	cases["the write changes a struct"] = `function book(Note memory note) internal { owed[msg.sender] -= note.sum; note.sum = 0; }
    ` + inWithdraw(`Note memory note = Note(sum); pay(note.sum); book(note);`)
	fixtest.Check(t, reentrancy.Rule, vaultFrame, cases)
}

func TestFixUndoesADebitWhenThePaymentFails(t *testing.T) {
	const frame = `pragma solidity ^0.4.24;
contract Bank {
    mapping(address => uint) owed;
    function put() public payable { owed[msg.sender] += msg.value; }
    function take(uint sum) public {
        require(owed[msg.sender] >= sum);
        %s
    }
}`
	fixtest.Check(t, reentrancy.Rule, frame, map[string]string{
		"a debit": `«→owed[msg.sender] -= sum;
        »if (msg.sender.call.value(sum)()) {«
            owed[msg.sender] -= sum;→»
            emit Paid(sum);
        }«→ else {
            owed[msg.sender] += sum;
        }»`,
		"a debit of all":   `if (msg.sender.call.value(sum)()) { owed[msg.sender] -= owed[msg.sender]; }`,
		"a second arm":     `if (msg.sender.call.value(sum)()) { owed[msg.sender] -= sum; } else { emit Failed(); }`,
		"a cleared record": `if (msg.sender.call.value(sum)()) { owed[msg.sender] = 0; }`,
	})
}

func TestFixAddsTheContractsLock(t *testing.T) {
	const lock = `modifier locked() { require(!busy); busy = true; _; busy = false; }
    function reset() external locked { total = 0; }
    `
	const body = ` { pay(share()); owed[msg.sender] = 0; }`
	fixtest.Check(t, reentrancy.Rule, vaultFrame, map[string]string{
		"to a plain header": lock + `function withdraw() external«→ locked»` + body,
		"ahead of others":   lock + `modifier open() { _; } function withdraw() external «→locked »open` + body,
		"not under a locked caller": lock + `function withdraw() public` + body +
			` function leave() external locked { withdraw(); }`,
		"not if a locked function runs any call": lock + `bytes plan; function withdraw() external` + body +
			` function run() external locked { (bool ok, ) = address(hook).call(plan); require(ok); }`,
		"not if a callback is locked": lock + `function withdraw() external` + body +
			` function onERC721Received(address, address, uint256, bytes calldata) external locked returns (bytes4) { return msg.sig; }`,
		"not if it is also a guard": `modifier locked() { require(!busy && msg.sender == address(hook)); busy = true; _; busy = false; }
            function reset() external locked { total = 0; } function withdraw() external` + body,
	})
}
