// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IHolder {
    function onERC1155Received(address operator, address from, uint256 id, uint256 amount, bytes calldata data) external returns (bytes4);
}

contract Rounds {
    uint256 public round;
    mapping(uint256 => address) public host;
    mapping(uint256 => uint256) public pot;
    mapping(uint256 => mapping(address => uint256)) public units;

    function begin(uint256 fee) external payable {
        host[round] = msg.sender;
        pot[round] = fee;
        (bool ok, ) = msg.sender.call{value: msg.value - fee}(""); // want reentrancy
        require(ok);
        round++;
    }

    function beginCapped(uint256 fee) external payable {
        require(round < 100);
        units[round][msg.sender] += fee;
        (bool ok, ) = msg.sender.call{value: msg.value - fee}(""); // want reentrancy
        require(ok);
        round++;
    }

    function edition(uint256 count) external payable {
        units[round][msg.sender] += count;
        pot[round] = msg.value;
        IHolder(msg.sender).onERC1155Received(msg.sender, address(0), round, count, ""); // want reentrancy
        round++;
    }

    function beginInOrder(uint256 fee) external payable {
        uint256 id = round++;
        host[id] = msg.sender;
        pot[id] = fee;
        (bool ok, ) = msg.sender.call{value: msg.value - fee}("");
        require(ok);
    }

    function beginAfterwards(uint256 fee) external payable {
        (bool ok, ) = msg.sender.call{value: msg.value - fee}("");
        require(ok);
        host[round] = msg.sender;
        pot[round] = fee;
        round++;
    }
}
