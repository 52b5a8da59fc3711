// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Notary {
    mapping(address => bytes32) public stamps;

    function stamp(bytes32 document) external {
        stamps[msg.sender] = keccak256(abi.encode(document, blockhash(block.number - 1)));
    }
}
