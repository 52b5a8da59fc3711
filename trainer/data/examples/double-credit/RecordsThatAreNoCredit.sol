// SPDX-License-Identifier: MIT
// A debt or a lock that grows on each call gains the caller nothing, unlike a credit that can be withdrawn.
pragma solidity ^0.8.24;

contract Accounts {
    mapping(address => uint256) public stake;
    mapping(address => uint256) public fees;
    mapping(address => uint256) public locked;
    mapping(address => uint256) public weight;
    mapping(address => uint256) public bonus;
    mapping(address => uint256) public requested;

    function deposit() external payable { stake[msg.sender] += msg.value; }

    function charge() external { fees[msg.sender] += stake[msg.sender] / 100; }

    function payFees() external payable { fees[msg.sender] -= msg.value; }

    function lock(uint256 amount) external {
        require(amount <= stake[msg.sender]);
        locked[msg.sender] += amount;
    }

    function unlock(uint256 amount) external { locked[msg.sender] -= amount; }

    function back(address delegate) external { weight[delegate] += stake[msg.sender]; } // want double-credit note

    function resign() external { weight[msg.sender] = 0; }

    function reward() external { bonus[msg.sender] += stake[msg.sender] / 100; } // want double-credit

    function request(uint256 amount) external { // want double-credit
        require(amount <= stake[msg.sender]);
        requested[msg.sender] += amount;
    }

    function collect() external {
        uint256 amount = bonus[msg.sender] + requested[msg.sender];
        bonus[msg.sender] = 0;
        requested[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }
}

contract Epochs {
    mapping(address => mapping(uint256 => uint256)) public held;

    function deposit(uint256 epoch) external payable { held[msg.sender][epoch] += msg.value; }

    function rollOn(uint256 epoch) external {
        (uint256 old, uint256 next) = (held[msg.sender][epoch], held[msg.sender][epoch + 1]);
        held[msg.sender][epoch] = 0;
        held[msg.sender][epoch + 1] = next + old;
    }

    function rollTo(uint256 epoch, uint256 later) external { // want double-credit
        (uint256 old, uint256 next) = (held[msg.sender][epoch], held[msg.sender][later]);
        held[msg.sender][epoch] = 0;
        held[msg.sender][later] = next + old;
    }
}
