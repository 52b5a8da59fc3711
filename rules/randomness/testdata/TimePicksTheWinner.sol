// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Raffle {
    address[] public tickets;
    uint256 public day;

    function draw() external {
        uint256 at = uint256(keccak256(abi.encode(block.timestamp, block.prevrandao))) % tickets.length; // want weak-randomness
        payable(tickets[at]).transfer(address(this).balance);
    }

    function startDay() external {
        day = block.timestamp - block.timestamp % 1 days;
    }
}
