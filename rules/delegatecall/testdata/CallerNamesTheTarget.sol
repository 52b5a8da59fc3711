// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Desk {
    address public owner = msg.sender;

    function run(address script, bytes calldata data) external {
        (bool ok, ) = script.delegatecall(data); // want delegatecall
        require(ok);
    }

    function runAsOwner(address script, bytes calldata data) external {
        require(msg.sender == owner);
        (bool ok, ) = script.delegatecall(data);
        require(ok);
    }
}
