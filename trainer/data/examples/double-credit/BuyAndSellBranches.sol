// SPDX-License-Identifier: MIT
// Transfers whose buy and sell branches can both credit the recipient.
pragma solidity ^0.8.20;

contract TaxedToken {
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public isPool;
    address public pair;
    address public owner = msg.sender;

    function list(address pool) external {
        require(msg.sender == owner);
        isPool[pool] = true;
        pair = pool;
    }

    function both(address to, uint256 amount) external { // want double-credit
        balanceOf[msg.sender] -= amount;
        if (isPool[msg.sender]) {
            balanceOf[to] += amount * 97 / 100;
        }
        if (isPool[to]) {
            balanceOf[to] += amount * 95 / 100;
        }
    }

    function bothByAddress(address from, address to, uint256 amount) external { // want double-credit
        balanceOf[from] -= amount;
        if (from == pair) {
            balanceOf[to] += amount - amount / 50;
        }
        if (to == pair) {
            balanceOf[to] += amount - amount / 20;
        }
        if (from != pair && to != pair) {
            balanceOf[to] += amount;
        }
    }

    function either(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        if (isPool[msg.sender]) {
            balanceOf[to] += amount * 97 / 100;
        } else if (isPool[to]) {
            balanceOf[to] += amount * 95 / 100;
        } else {
            balanceOf[to] += amount;
        }
    }

    function distinct(address to, uint256 amount) external {
        require(to != msg.sender);
        balanceOf[msg.sender] -= amount;
        if (msg.sender == pair) {
            balanceOf[to] += amount * 97 / 100;
        }
        if (to == pair) {
            balanceOf[to] += amount * 95 / 100;
        }
    }

    function eachDebits(address to, uint256 amount) external {
        if (isPool[msg.sender]) {
            balanceOf[msg.sender] -= amount;
            balanceOf[to] += amount;
        }
        if (isPool[to]) {
            balanceOf[msg.sender] -= amount;
            balanceOf[to] += amount;
        }
    }

    function opposite(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        if (isPool[to]) {
            balanceOf[to] += amount * 95 / 100;
        }
        if (!isPool[to]) {
            balanceOf[to] += amount;
        }
    }
}
