// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface ICash {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Orders {
    ICash public cash;
    mapping(address => uint256) public ordered;

    function place(uint256 size) external {
        cash.transferFrom(msg.sender, address(this), uint128(size)); // want integer-overflow
        ordered[msg.sender] += size;
    }

    function placeBounded(uint256 size) external {
        require(size <= type(uint128).max);
        cash.transferFrom(msg.sender, address(this), uint128(size));
        ordered[msg.sender] += size;
    }
}
