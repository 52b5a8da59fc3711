// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IGuest {
    function seated() external;
}

contract Regency {
    address private regent;
    address private challenger;
    bytes32 private answer;
    uint256 private purse;
    uint256 private settledAt;

    function challenge() external payable {
        require(challenger == address(0));
        challenger = msg.sender;
        purse += msg.value;
    }

    function seize(address heir) external {
        require(regent == address(0) && heir != address(0));
        (bool ok, ) = msg.sender.call{value: 5 ether}(""); // want reentrancy
        require(ok);
        regent = heir;
    }

    function solve(bytes32 guess) external {
        if (answer != 0) revert();
        (bool ok, ) = msg.sender.call{value: 2 ether}(""); // want reentrancy
        require(ok);
        answer = guess;
    }

    function settle(uint256 stamp) external {
        require(settledAt == 0 && stamp > 0);
        IGuest(msg.sender).seated(); // want reentrancy
        settledAt = stamp;
        payable(msg.sender).transfer(1 ether);
    }

    function seizeInOrder(address heir) external {
        require(regent == address(0) && heir != address(0));
        regent = heir;
        (bool ok, ) = msg.sender.call{value: 5 ether}("");
        require(ok);
    }
}
