// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// The same order of call and write as in Vault.sol, but every function that changes a balance holds the lock.
contract SafeVault {
    mapping(address => uint256) public balances;
    bool private busy;

    modifier oneAtATime() {
        require(!busy, "busy");
        busy = true;
        _;
        busy = false;
    }

    function deposit() external payable oneAtATime {
        balances[msg.sender] += msg.value;
    }

    function withdraw() external oneAtATime {
        uint256 amount = balances[msg.sender];
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "payment failed");
        balances[msg.sender] = 0;
    }
}
