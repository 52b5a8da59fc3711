// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Opening {
    uint256 public opened;
    uint256 public last;

    function rush() external {
        if (block.timestamp < opened + 20) payable(msg.sender).transfer(1 ether); // want timestamp-dependence note
    }

    function collect() external {
        if (block.timestamp > opened + 14 days) payable(msg.sender).transfer(1 gwei);
        last = block.timestamp;
    }
}
