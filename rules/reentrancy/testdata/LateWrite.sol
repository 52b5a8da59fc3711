// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract Escrow {
    IERC20 private token;
    address private arbiter;
    mapping(address => uint256) private held;
    mapping(address => uint256) private bonus;

    function fund() external payable {
        held[msg.sender] += msg.value;
        bonus[msg.sender] += msg.value / 10;
    }

    function leave() external {
        uint256 amount = held[msg.sender];
        require(amount > 0);
        (bool ok, ) = msg.sender.call{value: amount}(""); // want reentrancy
        require(ok);
        held[msg.sender] = 0;
    }

    function leaveInOrder() external {
        uint256 amount = held[msg.sender];
        held[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
    }

    function takeBonus() external {
        token.transfer(msg.sender, bonus[msg.sender]); // want reentrancy note
        bonus[msg.sender] = 0;
    }

    function evict(address who) external {
        require(msg.sender == arbiter);
        (bool ok, ) = who.call{value: held[who]}("");
        require(ok);
        held[who] = 0;
    }
}
