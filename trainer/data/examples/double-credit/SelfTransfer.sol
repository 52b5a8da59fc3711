// SPDX-License-Identifier: MIT
// Transfers that read both balances before they write either, beside ones that are safe when both parties are the same.
pragma solidity ^0.8.20;

contract Points {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    address public owner = msg.sender;
    address public treasury = msg.sender;

    function cached(address to, uint256 amount) external { // want double-credit
        uint256 mine = balanceOf[msg.sender];
        uint256 theirs = balanceOf[to];
        balanceOf[msg.sender] = mine - amount;
        balanceOf[to] = theirs + amount;
    }

    function cachedSums(address from, address to, uint256 amount) external { // want double-credit
        allowance[from][msg.sender] -= amount;
        uint256 left = balanceOf[from] - amount;
        uint256 total = balanceOf[to] + amount;
        balanceOf[from] = left;
        balanceOf[to] = total;
    }

    function cachedWithFee(address to, uint256 amount) external { // want double-credit
        uint256 theirs = balanceOf[to];
        balanceOf[msg.sender] -= amount;
        balanceOf[to] = theirs + amount * 99 / 100;
    }

    function cachedBatch(address[] calldata to, uint256 amount) external { // want double-credit
        for (uint256 i; i < to.length; i++) {
            uint256 mine = balanceOf[msg.sender];
            uint256 theirs = balanceOf[to[i]];
            balanceOf[msg.sender] = mine - amount;
            balanceOf[to[i]] = theirs + amount;
        }
    }

    function cachedAndCleared(address to) external { // want double-credit
        uint256 total = balanceOf[to] + balanceOf[msg.sender];
        balanceOf[msg.sender] = 0;
        balanceOf[to] = total;
    }

    function distinct(address to, uint256 amount) external {
        require(to != msg.sender);
        uint256 mine = balanceOf[msg.sender];
        uint256 theirs = balanceOf[to];
        balanceOf[msg.sender] = mine - amount;
        balanceOf[to] = theirs + amount;
    }

    function returnsEarly(address from, address to, uint256 amount) external {
        allowance[from][msg.sender] -= amount;
        uint256 left = balanceOf[from] - amount;
        uint256 total = balanceOf[to] + amount;
        if (from == to) return;
        balanceOf[from] = left;
        balanceOf[to] = total;
    }

    function inPlace(address to, uint256 amount) external {
        uint256 mine = balanceOf[msg.sender];
        balanceOf[msg.sender] = mine - amount;
        balanceOf[to] += amount;
    }

    function debitWrittenLast(address to, uint256 amount) external {
        uint256 mine = balanceOf[msg.sender];
        balanceOf[to] += amount;
        balanceOf[msg.sender] = mine - amount;
    }

    function asOwner(address from, address to, uint256 amount) external {
        require(msg.sender == owner);
        uint256 theirs = balanceOf[to];
        balanceOf[from] -= amount;
        balanceOf[to] = theirs + amount;
    }

    function toTreasury(uint256 amount) external {
        uint256 theirs = balanceOf[treasury];
        balanceOf[msg.sender] -= amount;
        balanceOf[treasury] = theirs + amount;
    }
}

contract Positions {
    struct Position {
        address holder;
        uint256 shares;
    }
    mapping(address => Position) public accounts;
    mapping(uint256 => Position) public byId;
    mapping(uint256 => mapping(address => uint256)) public held;

    function copies(address to, uint256 amount) external { // want double-credit
        Position memory mine = accounts[msg.sender];
        Position memory theirs = accounts[to];
        mine.shares -= amount;
        theirs.shares += amount;
        accounts[msg.sender] = mine;
        accounts[to] = theirs;
    }

    function pointers(address to, uint256 amount) external {
        Position storage mine = accounts[msg.sender];
        Position storage theirs = accounts[to];
        mine.shares -= amount;
        theirs.shares += amount;
    }

    function merge(uint256 from, uint256 into) external { // want double-credit
        require(byId[from].holder == msg.sender);
        uint256 total = byId[from].shares + byId[into].shares;
        byId[from].shares = 0;
        byId[into].shares = total;
    }

    function mergeDistinct(uint256 from, uint256 into) external {
        require(byId[from].holder == msg.sender && from != into);
        uint256 total = byId[from].shares + byId[into].shares;
        byId[from].shares = 0;
        byId[into].shares = total;
    }

    function moveKind(uint256 id, address to, uint256 amount) external { // want double-credit
        uint256 mine = held[id][msg.sender];
        uint256 theirs = held[id][to];
        require(mine >= amount);
        held[id][msg.sender] = mine - amount;
        held[id][to] = theirs + amount;
    }
}
