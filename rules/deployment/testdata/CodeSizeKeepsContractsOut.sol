// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Drop {
    mapping(address => bool) public claimed;

    function claim() external {
        require(msg.sender.code.length == 0); // want deployment-address
        claimed[msg.sender] = true;
    }

    function claimAsOrigin() external {
        require(msg.sender.code.length == 0 && msg.sender == tx.origin);
        claimed[msg.sender] = true;
    }
}
