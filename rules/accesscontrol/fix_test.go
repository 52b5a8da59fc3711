package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix/fixtest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestFixAddsTheSiblingsGuard(t *testing.T) {
	const frame = `pragma solidity ^0.8.20;
contract Market {
    address owner = msg.sender;
    address treasury;
    mapping(address => uint256) owed;
    modifier onlyOwner() { require(msg.sender == owner); _; }
    function close() external onlyOwner { selfdestruct(payable(owner)); }
    function flush() external { payable(treasury).transfer(address(this).balance); }
    %s
}`
	const keeper = `address keeper = msg.sender; modifier onlyKeeper() { require(msg.sender == keeper); _; } `
	const setter = ` { treasury = next; }`
	fixtest.Check(t, accesscontrol.Rule, frame, map[string]string{
		"to a setter":      `function set(address next) external«→ onlyOwner»` + setter,
		"to a sweep":       `function sweep() external«→ onlyOwner» { payable(msg.sender).transfer(address(this).balance); }`,
		"ahead of results": `function set(address next) external«→ onlyOwner» returns (bool)` + setter,
		"on its own line":  "function set(address next)\n        external«→\n        onlyOwner»\n   " + setter,
		"of the most alike": keeper + `function clear() external onlyKeeper { treasury = keeper; }
            function set(address next) external«→ onlyKeeper»` + setter,

		"not if two would do": keeper + `function tip() external onlyKeeper { owed[keeper] = 1; }
            function set(address next) external` + setter,
		"not under another caller": `function set(address next) public` + setter + ` function join() external payable { set(msg.sender); }`,
		"not to a user's claim":    `function claim(uint256 sum) external { owed[msg.sender] += sum; payable(msg.sender).transfer(sum); }`,
		"not to a sale":            `function sell(uint256 sum) external { payable(msg.sender).transfer(sum * 2); }`,
		"not to a step of a batch": `function run(bytes calldata step) external { (bool ok, ) = address(this).call(step); require(ok); }
            function set(address next) external` + setter,
		"not to one that can run again": `function init(address next) external` + setter,
		"not to an initialiser":         `function start(address next) external { require(treasury == address(0)); treasury = next; }`,
	})
}

func TestFixLocksNobodyOut(t *testing.T) {
	const frame = `pragma solidity ^0.4.24;
contract Market {
    address owner;
    modifier onlyOwner() { require(msg.sender == owner); _; }
    function close() external onlyOwner { selfdestruct(owner); }
    %s
}`
	fixtest.Check(t, accesscontrol.Rule, frame, map[string]string{
		"a misnamed constructor": `function market() public { owner = msg.sender; }`,
		"a change of owner": `constructor() public { owner = msg.sender; }
            function pass(address next) public«→ onlyOwner» { owner = next; }`,
	})
}

func TestFixComparesTheSender(t *testing.T) {
	const frame = `pragma solidity ^0.8.20;
contract Wallet {
    address owner = msg.sender;
    function pay(address payable to, uint256 sum) external { %s to.transfer(sum); }
}`
	fixtest.Check(t, accesscontrol.Rule, frame, map[string]string{
		"in a require":             `require(«tx.origin→msg.sender» == owner, "tx.origin");`,
		"in an if":                 `if («tx.origin→msg.sender» != owner) revert();`,
		"not where both are meant": `require(tx.origin == owner || msg.sender == owner);`,
	})
}
