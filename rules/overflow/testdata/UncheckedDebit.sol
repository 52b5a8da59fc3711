// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Miles {
    mapping(address => uint256) public miles;

    function gift(address friend, uint256 count) external {
        unchecked { miles[msg.sender] -= count; } // want integer-overflow
        miles[friend] += count;
    }

    function giftCovered(address friend, uint256 count) external {
        if (count > miles[msg.sender]) revert();
        unchecked { miles[msg.sender] -= count; }
        miles[friend] += count;
    }
}
