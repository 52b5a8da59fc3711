// SPDX-License-Identifier: MIT
// A token that pays rewards in itself.
pragma solidity ^0.8.20;

contract RewardingToken {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public rewards;
    mapping(address => uint256) public since;
    uint256 public totalSupply;

    function _move(address from, address to, uint256 amount) private {
        require(balanceOf[from] >= amount);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }

    function _mint(address to, uint256 amount) private {
        totalSupply += amount;
        balanceOf[to] += amount;
    }

    function transfer(address to, uint256 amount) external {
        _move(msg.sender, to, amount);
        rewards[msg.sender] += amount / 100;
        since[to] = block.timestamp;
    }

    function collect() external { // want double-credit
        _move(address(this), msg.sender, rewards[msg.sender]);
    }

    function collectIfAny() external { // want double-credit
        require(rewards[msg.sender] > 0);
        _mint(msg.sender, rewards[msg.sender]);
    }

    function collectAndClear() external {
        _mint(msg.sender, rewards[msg.sender]);
        rewards[msg.sender] = 0;
    }

    function interest() external { // want double-credit
        _mint(msg.sender, balanceOf[msg.sender] * (block.timestamp - since[msg.sender]) / 365 days);
    }

    function interestAndRestart() external {
        _mint(msg.sender, balanceOf[msg.sender] * (block.timestamp - since[msg.sender]) / 365 days);
        since[msg.sender] = block.timestamp;
    }
}
