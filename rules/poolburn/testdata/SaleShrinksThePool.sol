// SPDX-License-Identifier: MIT
// A tax token that also takes tokens from its pair.
pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
}

contract Ember {
    mapping(address => uint256) private held;
    address public market;
    address public keeper = msg.sender;
    uint256 public lastCut;

    constructor(address pair) {
        market = pair;
    }

    function _move(address from, address to, uint256 amount) private {
        held[from] -= amount;
        held[to] += amount;
    }

    function transfer(address to, uint256 amount) external {
        if (to == market) {
            _move(market, address(0xdead), amount / 4); // want pool-burn
            IPair(market).sync();
        }
        _move(msg.sender, to, amount);
    }

    function cutDaily() external {
        require(block.timestamp - lastCut > 1 days);
        lastCut = block.timestamp;
        _move(market, address(0xdead), held[market] / 400); // want pool-burn note
        IPair(market).sync();
    }

    function cutAsKeeper(uint256 amount) external {
        require(msg.sender == keeper);
        _move(market, address(0xdead), amount);
        IPair(market).sync();
    }
}
