// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Account {
    address public owner;

    function claim(address first) external {
        require(owner == address(0));
        owner = first;
    }
}

contract Accounts {
    function open(bytes32 salt, address owner) external returns (Account account) {
        account = new Account{salt: salt}(); // want deployment-address
        account.claim(owner);
    }

    function openBound(bytes32 salt, address owner) external returns (Account account) {
        account = new Account{salt: keccak256(abi.encode(salt, owner))}();
        account.claim(owner);
    }
}
