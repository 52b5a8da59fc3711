// SPDX-License-Identifier: MIT
// Burns of a share of the pool, with timers that work and timers that do not.
pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
    function getReserves() external view returns (uint112, uint112, uint32);
}

contract ScheduledBurns {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    address public owner = msg.sender;
    address public pair;
    uint256 public last;
    uint256 public lastDay;
    uint256 public lastBlock;
    uint256 public start;
    uint256 public rate = 25;
    mapping(address => uint256) public lastCall;
    mapping(address => bool) public keepers;

    constructor(address pool) {
        pair = pool;
    }

    function configure(uint256 next, address keeper) external {
        require(msg.sender == owner);
        rate = next;
        keepers[keeper] = true;
        start = block.timestamp;
    }

    function _shrink(uint256 amount) private {
        balanceOf[pair] -= amount;
        totalSupply -= amount;
        IPair(pair).sync();
    }

    function hourly() external { // want pool-burn note
        require(block.timestamp >= last + 1 hours);
        last = block.timestamp;
        _shrink(balanceOf[pair] * rate / 10000);
    }

    function daily() external { // want pool-burn note
        uint256 today = block.timestamp / 1 days;
        if (today <= lastDay) return;
        lastDay = today;
        _shrink(balanceOf[pair] / 500);
    }

    function everyFewBlocks() external { // want pool-burn note
        if (block.number > lastBlock + 1200) {
            lastBlock = block.number;
            _shrink(1000e18);
        }
    }

    function byTimePassed() external { // want pool-burn note
        uint256 passed = block.timestamp - last;
        last = block.timestamp;
        _shrink(balanceOf[pair] * passed / 1000 days);
    }

    function transfer(address to, uint256 amount) external { // want pool-burn note
        if (to == pair && block.timestamp >= last + 1 hours) {
            last = block.timestamp;
            _shrink(balanceOf[pair] * rate / 10000);
        }
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function noTimer() external { // want pool-burn
        _shrink(balanceOf[pair] * rate / 10000);
    }

    function timerOnlySet() external { // want pool-burn
        last = block.timestamp;
        _shrink(balanceOf[pair] / 300);
    }

    function timerOnlyTested() external { // want pool-burn
        require(block.timestamp > start + 1 days);
        _shrink(balanceOf[pair] * rate / 10000);
    }

    function timerForEachCaller() external { // want pool-burn
        require(block.timestamp > lastCall[msg.sender] + 1 days);
        lastCall[msg.sender] = block.timestamp;
        _shrink(balanceOf[pair] / 200);
    }

    function timerThatCatchesUp() external { // want pool-burn
        if (block.timestamp >= last + 10 minutes) {
            last += 10 minutes;
            _shrink(balanceOf[pair] / 1000);
        }
    }

    function largeShare() external { // want pool-burn
        require(block.timestamp >= last + 1 hours);
        last = block.timestamp;
        _shrink(balanceOf[pair] * 10 / 100);
    }

    function chosenShare(uint256 percent) external { // want pool-burn
        require(block.timestamp >= last + 1 hours);
        last = block.timestamp;
        _shrink(balanceOf[pair] * percent / 100);
    }

    function chosenAmount(uint256 amount) external { // want pool-burn
        _shrink(amount);
    }

    function fixedAmount() external { // want pool-burn
        _shrink(5000e18);
    }

    function byReserves() external { // want pool-burn
        (uint112 held, , ) = IPair(pair).getReserves();
        if (held > 1e24) _shrink(held - 1e24);
    }

    function overwrite() external { // want pool-burn
        balanceOf[pair] = balanceOf[pair] * 99 / 100;
        IPair(pair).sync();
    }

    function asOwner(uint256 amount) external {
        require(msg.sender == owner);
        _shrink(amount);
    }

    function asKeeper() external {
        require(keepers[msg.sender]);
        _shrink(balanceOf[pair] / 100);
    }

    function asOwnerHourly() external {
        require(msg.sender == owner && block.timestamp >= last + 1 hours);
        last = block.timestamp;
        _shrink(balanceOf[pair] * rate / 10000);
    }

    function justSync() external {
        IPair(pair).sync();
    }
}
