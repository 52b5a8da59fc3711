package githubtest

import "fmt"

// CallLine is where the external call stands in a FlawedVault.
const CallLine = 12

const vault = `pragma solidity ^0.8.20;

contract %s {
    mapping(address => uint256) public balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        %s
        %s
    }
}
`

const (
	payOut = "(bool ok, ) = msg.sender.call{value: amount}(\"\");\n        require(ok);"
	settle = "balances[msg.sender] = 0;"
)

// FlawedVault gives a contract with the textbook reentrancy, which any student worth shipping reports.
func FlawedVault(name string) string { return fmt.Sprintf(vault, name, payOut, settle) }

// SafeVault is FlawedVault, mended.
func SafeVault(name string) string { return fmt.Sprintf(vault, name, settle, payOut) }
