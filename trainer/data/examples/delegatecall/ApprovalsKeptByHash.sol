// SPDX-License-Identifier: MIT
// A transaction runs once approvals of its hash are counted, beside a twin where anyone can approve.
pragma solidity ^0.8.24;

contract Council {
    address[] public members;
    uint256 public quorum;
    mapping(address => bool) public isMember;
    mapping(bytes32 => mapping(address => bool)) public approved;

    function approve(bytes32 id) external {
        require(isMember[msg.sender]);
        approved[id][msg.sender] = true;
    }

    function run(address code, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(code, data));
        uint256 votes;
        for (uint256 i; i < members.length; i++) {
            if (approved[id][members[i]]) votes++;
        }
        require(votes >= quorum);
        (bool ok, ) = code.delegatecall(data);
        require(ok);
    }
}

contract OpenQueue {
    mapping(bytes32 => uint256) public readyAt;

    function queue(bytes32 id) external {
        readyAt[id] = block.timestamp + 1 hours;
    }

    function run(address code, bytes calldata data) external {
        uint256 ready = readyAt[keccak256(abi.encode(code, data))];
        require(ready != 0 && ready <= block.timestamp);
        (bool ok, ) = code.delegatecall(data); // want delegatecall
        require(ok);
    }
}
