// SPDX-License-Identifier: MIT
// One flaw of each form, and a refund that is spent.
pragma solidity ^0.8.20;

contract Raffle {
    mapping(address => uint256) public tickets;
    mapping(address => uint256) public deposits;
    mapping(uint256 => address) public seats;
    uint256 public fee;

    function give(address friend, uint256 count) external {
        uint256 sum = tickets[friend] + count;
        tickets[msg.sender] -= count;
        tickets[friend] = sum; // want double-credit
    }

    function deposit() external payable {
        deposits[msg.sender] += msg.value;
    }

    function leave() external {
        payable(msg.sender).transfer(deposits[msg.sender]); // want double-credit
    }

    function leaveOnce() external {
        uint256 owed = deposits[msg.sender];
        deposits[msg.sender] = 0;
        payable(msg.sender).transfer(owed);
    }

    function book(uint256[] calldata wanted) external payable {
        for (uint256 i; i < wanted.length; i++) {
            require(msg.value >= fee); // want double-credit
            seats[wanted[i]] = msg.sender;
        }
    }
}
