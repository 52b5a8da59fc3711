// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Club {
    mapping(address => uint256) private dues;
    mapping(address => uint256) private deposit;

    function join() external payable {
        dues[msg.sender] += msg.value / 2;
        deposit[msg.sender] += msg.value / 2;
    }

    function resign() external {
        (bool ok, ) = msg.sender.call{value: dues[msg.sender]}(""); // want reentrancy
        require(ok);
        dues[msg.sender] = 0;
        (ok, ) = msg.sender.call{value: deposit[msg.sender]}(""); // want reentrancy
        require(ok);
        deposit[msg.sender] = 0;
    }
}
