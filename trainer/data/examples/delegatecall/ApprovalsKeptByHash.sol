// SPDX-License-Identifier: MIT
// Targets that anyone may propose, and that run only once they are approved, voted for or listed.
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

contract Assembly {
    struct Motion { address code; uint256 ayes; bool done; }

    Motion[] public motions;
    uint256 public quorum;
    mapping(address => uint256) public weight;

    function move(address code) external { motions.push(Motion(code, 0, false)); }

    function vote(uint256 id) external { motions[id].ayes += weight[msg.sender]; }

    function enact(uint256 id) external {
        require(motions[id].ayes >= quorum && !motions[id].done);
        motions[id].done = true;
        (bool ok, ) = motions[id].code.delegatecall(abi.encodeWithSignature("enact()"));
        require(ok);
    }
}

contract ListedSteps {
    address public owner = msg.sender;
    mapping(address => bool) public listed;

    function list(address step) external {
        require(msg.sender == owner);
        listed[step] = true;
    }

    function run(address[] calldata steps, bytes[] calldata data) external {
        for (uint256 i; i < steps.length; i++) require(listed[steps[i]]);
        for (uint256 j; j < steps.length; j++) {
            (bool ok, ) = steps[j].delegatecall(data[j]);
            require(ok);
        }
    }
}
