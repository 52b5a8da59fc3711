// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract FirstSolverTakesThePot {
    bytes32 private answerHash;
    bytes32 public solution;
    address public solver;
    uint256 public closedAtBlock;

    function solve(bytes32 answer) external {
        require(solution == 0 && keccak256(abi.encode(answer)) == answerHash);
        (bool ok, ) = msg.sender.call{value: 5 ether}(""); // want reentrancy
        require(ok);
        solution = answer;
    }

    function solveFor(bytes32 answer, address friend) external {
        require(solver == address(0) && keccak256(abi.encode(answer)) == answerHash);
        (bool ok, ) = friend.call{value: 5 ether}(""); // want reentrancy
        require(ok);
        solver = friend;
    }

    function closeRound() external {
        require(closedAtBlock == 0);
        closedAtBlock = block.number;
        (bool ok, ) = msg.sender.call{value: 0.1 ether}("");
        require(ok);
    }
}

contract CouponsForStoreCredit {
    address private immutable shop = msg.sender;
    mapping(bytes32 => address) public bearer;
    mapping(address => uint256) public storeCredit;

    function print(bytes32 code, address customer) external {
        require(msg.sender == shop);
        bearer[code] = customer;
    }

    function cashIn(bytes32 code, bytes calldata receipt) external {
        require(bearer[code] == msg.sender);
        (bool ok, ) = msg.sender.call(receipt); // want reentrancy
        require(ok);
        bearer[code] = address(0);
        storeCredit[msg.sender] += 25e18;
    }

    function cashInFirst(bytes32 code, bytes calldata receipt) external {
        require(bearer[code] == msg.sender);
        bearer[code] = address(0);
        storeCredit[msg.sender] += 25e18;
        (bool ok, ) = msg.sender.call(receipt);
        require(ok);
    }
}
