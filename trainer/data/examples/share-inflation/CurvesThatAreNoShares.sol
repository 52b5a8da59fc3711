// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// A game sells eggs on a curve against a market that only grows. No egg is a claim on a part of the balance.
contract EggMine {
    uint256 market;
    mapping(address => uint256) eggs;

    function open(uint256 size) external {
        require(market == 0);
        market = size;
    }

    function buy() external payable {
        uint256 bought = market * msg.value / address(this).balance;
        eggs[msg.sender] += bought;
        market += bought / 5;
    }

    function hatch() external {
        market += eggs[msg.sender] / 5;
        eggs[msg.sender] = 0;
    }
}

contract EtherFund {
    uint256 supply;
    mapping(address => uint256) shares;

    function join() external payable { // want share-inflation
        uint256 minted = supply == 0 ? msg.value : supply * msg.value / (address(this).balance - msg.value);
        shares[msg.sender] += minted;
        supply += minted;
    }

    function leave(uint256 amount) external {
        uint256 due = amount * address(this).balance / supply;
        shares[msg.sender] -= amount;
        supply -= amount;
        payable(msg.sender).transfer(due);
    }
}
