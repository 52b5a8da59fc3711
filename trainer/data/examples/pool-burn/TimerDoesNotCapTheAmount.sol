// SPDX-License-Identifier: MIT
// Burns on a timer, whose size users can still choose or pump up.
pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
}

contract TimedBurns {
    mapping(address => uint256) public balanceOf;
    address public pair;
    uint256 public last;
    uint256 public volume;

    constructor(address pool) {
        pair = pool;
    }

    function _shrink(uint256 amount) private {
        balanceOf[pair] -= amount;
        last = block.timestamp;
        IPair(pair).sync();
    }

    function trade(address to, uint256 amount) external {
        volume += amount;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function burnTheVolume() external { // want pool-burn
        require(block.timestamp > last + 1 hours);
        _shrink(volume / 10);
        volume = 0;
    }

    function burnTheVolumeUpToHalf() external { // want pool-burn
        require(block.timestamp > last + 1 hours);
        uint256 half = balanceOf[pair] / 2;
        _shrink(volume > half ? half : volume);
        volume = 0;
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (to == pair && block.timestamp > last + 1 minutes) {
            _shrink(amount);
        }
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function burnForAPayment() external payable { // want pool-burn
        require(block.timestamp > last + 1 hours);
        _shrink(msg.value * 1000);
    }
}
