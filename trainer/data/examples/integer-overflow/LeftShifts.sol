// SPDX-License-Identifier: MIT
// Left shifts, which no compiler checks.
pragma solidity ^0.8.24;

contract Parcels {
    mapping(address => uint256) public area;
    uint256 public floor;
    address immutable clerk = msg.sender;

    function acquire(uint256 n) external payable {
        require(msg.value >= n << 40); // want integer-overflow
        area[msg.sender] += n;
    }

    function purchase(uint64 n) external payable {
        require(msg.value >= uint256(n) << 40);
        area[msg.sender] += n;
    }

    function reserve(uint64 n) external payable {
        uint256 cost = n << 40; // want integer-overflow
        require(msg.value >= cost);
        area[msg.sender] += n;
    }

    function setFloor(uint256 n) external {
        require(msg.sender == clerk);
        floor = n << 128; // want integer-overflow note
    }
}

contract Fixed {
    mapping(address => uint256) public scaled;
    mapping(address => uint256) public owed;
    mapping(uint256 => uint256) public used;
    mapping(address => uint256) public word;
    mapping(address => uint256) public tier;
    uint256 public priceX128;
    address immutable admin = msg.sender;

    function fund() external payable {
        scaled[msg.sender] += msg.value << 64;
    }

    function redeem(uint256 amount) external {
        scaled[msg.sender] -= amount << 64; // want integer-overflow
        owed[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        require(amount < 2 ** 192);
        scaled[msg.sender] -= amount << 64;
        owed[msg.sender] += amount;
    }

    function take(uint128 amount) external {
        scaled[msg.sender] -= uint256(amount) << 64;
        owed[msg.sender] += amount;
    }

    function pull(uint128 amount) external {
        scaled[msg.sender] -= amount << 64; // want integer-overflow
        owed[msg.sender] += amount;
    }

    function draw(uint256 amount) external {
        uint256 x = amount << 64;
        require(x >> 64 == amount);
        scaled[msg.sender] -= x;
        owed[msg.sender] += amount;
    }

    function mark(uint256 index) external {
        uint256 bit = 1 << (index & 255);
        require(used[index >> 8] & bit == 0);
        used[index >> 8] |= bit;
    }

    function flag(uint8 index) external {
        word[msg.sender] |= uint256(1) << index;
    }

    function upgrade(uint256 level) external payable {
        require(msg.value >= uint256(0.01 ether) << level); // want integer-overflow
        tier[msg.sender] = level;
    }

    function promote(uint256 level) external payable {
        require(level <= 12);
        require(msg.value >= uint256(0.01 ether) << level);
        tier[msg.sender] = level;
    }

    function link(address friend, uint64 tag) external {
        word[msg.sender] = (uint256(uint160(friend)) << 96) | tag;
    }

    function setPrice(uint256 a, uint256 b) external {
        require(msg.sender == admin);
        priceX128 = (a << 128) / b; // want integer-overflow note
    }
}
