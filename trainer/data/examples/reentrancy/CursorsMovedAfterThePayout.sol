// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IReward {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract EpochClaims {
    uint256 private epoch;
    mapping(uint256 => uint256) private rewardOf;
    mapping(address => uint256) private claimedUpTo;
    mapping(address => mapping(uint256 => uint256)) private bribeOf;
    mapping(address => mapping(address => uint256)) private bribedUpTo;

    function claim() external {
        uint256 due;
        for (uint256 e = claimedUpTo[msg.sender]; e < epoch; e++) due += rewardOf[e];
        pay(msg.sender, due); // want reentrancy
        claimedUpTo[msg.sender] = epoch;
    }

    function claimInOrder() external {
        uint256 due;
        for (uint256 e = claimedUpTo[msg.sender]; e < epoch; e++) due += rewardOf[e];
        claimedUpTo[msg.sender] = epoch;
        pay(msg.sender, due);
    }

    function claimBribe(address token) external {
        uint256 due;
        for (uint256 e = bribedUpTo[token][msg.sender]; e < epoch; e++) due += bribeOf[token][e];
        IReward(token).transfer(msg.sender, due); // want reentrancy note
        bribedUpTo[token][msg.sender] = epoch;
    }

    function pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}

contract PayoutQueue {
    struct Entry {
        address payee;
        uint256 amount;
    }

    Entry[] private queue;
    uint256 private head;

    function join() external payable {
        queue.push(Entry(msg.sender, msg.value));
    }

    function payNext() external {
        Entry memory entry = queue[head];
        pay(entry.payee, entry.amount); // want reentrancy
        head++;
    }

    function payNextInOrder() external {
        Entry memory entry = queue[head++];
        pay(entry.payee, entry.amount);
    }

    function pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok);
    }
}
