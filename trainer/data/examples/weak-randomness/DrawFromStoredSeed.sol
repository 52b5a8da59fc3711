// SPDX-License-Identifier: MIT
// Draws from a seed in storage.
pragma solidity ^0.8.24;

contract Scratch {
    mapping(address => bytes32) private card;

    function buy() external payable {
        require(msg.value == 0.01 ether);
        card[msg.sender] = keccak256(abi.encode(block.timestamp, msg.sender));
    }

    function reveal() external {
        bytes32 c = card[msg.sender];
        require(c != 0);
        delete card[msg.sender];
        if (uint256(c) % 100 == 0) { // want weak-randomness
            payable(msg.sender).transfer(0.9 ether);
        }
    }
}

contract Chests {
    uint256 private seed;
    mapping(address => uint256) public keys;
    mapping(address => uint256) public gold;

    constructor() {
        seed = uint256(blockhash(block.number - 1));
    }

    function buy() external payable {
        keys[msg.sender] += msg.value / 0.01 ether;
    }

    function open() external {
        keys[msg.sender]--;
        seed = uint256(keccak256(abi.encode(seed)));
        gold[msg.sender] += seed % 500; // want weak-randomness
    }
}
