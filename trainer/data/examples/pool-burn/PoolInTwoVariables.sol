// SPDX-License-Identifier: MIT
// A token that keeps its pool both as an address and as a contract.
pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
}

contract TwoNames {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public staked;
    address public owner = msg.sender;
    address public pair;
    IPair public pairContract;
    uint256 public sold;
    uint256 public last;

    function setPair(address pool) external {
        require(msg.sender == owner);
        pair = pool;
        pairContract = IPair(pool);
    }

    function _take(address to, uint256 amount) private {
        balanceOf[pair] -= amount;
        balanceOf[to] += amount;
        pairContract.sync();
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (to == pair) {
            sold += amount;
        } else {
            _take(address(0xdead), sold);
            sold = 0;
        }
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function buy() external payable { // want pool-burn
        _take(msg.sender, msg.value * 1000);
    }

    function burnAsHolder() external { // want pool-burn
        require(balanceOf[msg.sender] > 0);
        _take(address(0xdead), balanceOf[pair] / 200);
    }

    function burnToMatch(uint256 amount) external { // want pool-burn
        balanceOf[msg.sender] -= amount;
        _take(address(0xdead), amount);
    }

    function burnHourly() external { // want pool-burn note
        uint256 turns = (block.timestamp - last) / 1 hours;
        last += turns * 1 hours;
        _take(address(0xdead), balanceOf[pair] * turns / 400);
    }

    function burnAsOwner(uint256 amount) external {
        require(msg.sender == owner);
        _take(address(0xdead), amount);
    }
}

contract NeverSyncs {
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public isPool;
    address public owner = msg.sender;

    function list(address pool) external {
        require(msg.sender == owner);
        isPool[pool] = true;
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (isPool[to]) {
            balanceOf[to] -= amount / 2;
        }
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }
}
