// SPDX-License-Identifier: MIT
// Sending all of msg.value on in each turn takes something only from a contract that holds ether.
pragma solidity ^0.8.24;

interface IBridge {
    function send(address to) external payable;
}

contract Batcher {
    IBridge public bridge;
    mapping(address => uint256) public batches;

    function sendAll(address[] calldata to) external payable {
        batches[msg.sender]++;
        for (uint256 i; i < to.length; i++) {
            bridge.send{value: msg.value}(to[i]); // want double-credit note
        }
    }
}

contract Relay {
    function sendAll(IBridge[] calldata bridges, address to) external payable {
        for (uint256 i; i < bridges.length; i++) {
            bridges[i].send{value: msg.value}(to); // want double-credit note
        }
    }
}

contract Bank {
    IBridge public bridge;
    mapping(address => uint256) public deposits;
    address[] public basket;
    uint256[] public weights;

    function deposit() external payable { deposits[msg.sender] += msg.value; }

    function sendAll(address[] calldata to) external payable {
        for (uint256 i; i < to.length; i++) {
            bridge.send{value: msg.value}(to[i]); // want double-credit
        }
    }

    // The basket is fixed at deployment, and holds ether at most once.
    function depositBasket(uint256 units) external payable {
        for (uint256 i; i < basket.length; i++) {
            if (basket[i] == address(0)) require(msg.value == units * weights[i]);
        }
        deposits[msg.sender] += units;
    }

    function depositOnce(uint256[] calldata amounts) external payable {
        bool etherUsed;
        for (uint256 i; i < amounts.length; i++) {
            require(!etherUsed);
            etherUsed = true;
            require(msg.value == amounts[i]);
            deposits[msg.sender] += amounts[i];
        }
    }
}
