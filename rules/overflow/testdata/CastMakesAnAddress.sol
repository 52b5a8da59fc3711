// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Inbox {
    mapping(bytes32 => address) public recipient;

    function deliver(bytes32 id, uint256 word) external {
        recipient[id] = address(uint160(word));
    }
}
