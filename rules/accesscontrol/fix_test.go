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
		"to a sweep":       `function withdraw() external«→ onlyOwner» { payable(msg.sender).transfer(address(this).balance); }`,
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
		"not to one that can run again":       `function init(address next) external` + setter,
		"not to another kind of name":         `function propose(address next) external` + setter,
		"not to one that is meant to be open": "/// Anyone may call this.\n    function set(address next) external" + setter,
		"not to one that tests its caller":    `function set(address next) external { require(msg.sender == next); treasury = next; }`,
		"not to one that a contract calls": `function set(address next) external` + setter +
			`} contract Hub { function link(Market market) external { market.set(address(this)); }`,
		"not to a factory":      `function mint(address next) external { treasury = next; new Vault(); } } contract Vault {`,
		"not to an initialiser": `function start(address next) external { require(treasury == address(0)); treasury = next; }`,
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
		"a first owner":                 `function setOwner() public { owner = msg.sender; }`,
		"a misnamed constructor":        `function «market→Market»() public { owner = msg.sender; }`,
		"one beside a constructor":      `constructor() public { owner = msg.sender; } function market() public { owner = msg.sender; }`,
		"one whose heir passes nothing": `function market(uint fee) public { owner = msg.sender; } } contract Heir is Market {`,
		"a helper": `function _pass(address next)«→ internal» { owner = next; }
			function pass(address next) onlyOwner { _pass(next); }`,
		"a public helper": `function _pass(address next) «public→internal» { owner = next; }
			function pass(address to) onlyOwner { _pass(to); }`,
		"a helper that nothing calls": `function _pass(address next) public { owner = next; }`,
		"a change of owner": `constructor() public { owner = msg.sender; }
            function transferOwnership(address next) public«→ onlyOwner» { owner = next; }`,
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
		"not beside _msgSender":    `require(tx.origin == owner || _msgSender() == owner);`,
		"not where both are meant": `require(tx.origin == owner || msg.sender == owner);`,
	})
}

func TestFixKeepsAnOriginThatIsNeeded(t *testing.T) {
	const frame = `pragma solidity ^0.8.20;
contract Tracker {
    address owner = msg.sender;
    uint256 fee;
    function setFee(uint256 next) external { require(tx.origin == owner); fee = next; }
    %s
}`
	fixtest.Check(t, accesscontrol.Rule, frame, map[string]string{
		"a contract passes the call on": `} contract Token { Tracker tracker;
			function setFee(uint256 next) external { tracker.setFee(next); }`,
		"a factory deploys it": `constructor() { owner = tx.origin; }`,
	})
}

func TestFixMendsABrokenGuard(t *testing.T) {
	const frame = `pragma solidity ^0.8.20;
contract Wallet {
    address owner = msg.sender;
    modifier onlyOwner() { %s _; }
    function close() external onlyOwner { selfdestruct(payable(msg.sender)); }
}`
	fixtest.Check(t, accesscontrol.Rule, frame, map[string]string{
		"reversed":           `require(msg.sender «!=→==» owner);`,
		"never required":     `«→require(»msg.sender == owner«→, "not permitted")»;`,
		"of another account": `require(msg.sender != address(this));`,
	})
}
