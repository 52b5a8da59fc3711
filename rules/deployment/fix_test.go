package deployment_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix/fixtest"
	"github.com/stip-ci/stip-ci/rules/deployment"
)

func TestFixTestsTheResultForZero(t *testing.T) {
	const factory = `
contract Factory {
    address[] all;
    function deploy(bytes memory code) public {
        address made;
        assembly {
            %s
        }
        all.push(made);
    }
}`
	fixtest.Check(t, deployment.Rule, "pragma solidity ^0.8.20;"+factory, map[string]string{
		"an assignment":     "made := create(0, add(code, 32), mload(code))«→\n            if iszero(made) { revert(0, 0) }»",
		"a declaration":     "let at := create(0, add(code, 32), mload(code))«→ if iszero(at) { revert(0, 0) }» made := at",
		"a part of a value": "made := and(create(0, add(code, 32), mload(code)), not(0))",
	})
	fixtest.Check(t, deployment.Rule, "pragma solidity ^0.4.18;"+factory, map[string]string{
		"before assembly had if": "made := create(0, add(code, 32), mload(code))«→\n            switch made case 0 { revert(0, 0) }»",
	})
}

func TestFixDoesNotAnswerAFindingAboutTheSalt(t *testing.T) {
	const factory = `pragma solidity ^0.8.20;
interface IWallet { function init(address owner) external; }
contract Factory {
    function deploy(address owner, bytes32 salt) external {
        address made;
        assembly { %s }
        IWallet(made).init(owner);
    }
}`
	fixtest.Check(t, deployment.Rule, factory, map[string]string{"that leaves out the owner": "made := create2(0, 0, 0x37, salt)"})
}

func TestFixRefusesAConstructor(t *testing.T) {
	const game = `pragma solidity ^0.8.20;
contract Game {
    mapping(address => bool) listed;
    function refuse(address who) internal view { require(who.code.length == 0); }
    function play(address friend) external {
        %s
        payable(msg.sender).transfer(1);
    }
}`
	const added = "«→\n        require(msg.sender == tx.origin, \"no contracts\");»"
	fixtest.Check(t, deployment.Rule, game, map[string]string{
		"after a require":                `require(msg.sender.code.length == 0);` + added,
		"after an if":                    `if (msg.sender.code.length > 0) revert();` + added,
		"not for another account":        `require(friend.code.length == 0);`,
		"not where some are listed":      `require(msg.sender.code.length == 0 || listed[msg.sender]);`,
		"not in a helper of any account": `refuse(msg.sender);`,
	})
}
