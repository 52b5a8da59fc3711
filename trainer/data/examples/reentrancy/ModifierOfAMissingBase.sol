// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {Seasonal} from "@vendor/Seasonal.sol";

interface IHook {
    function run(uint256 amount) external;
}

// The modifiers may be guards or locks, or neither.
contract Allowances is Seasonal {
    mapping(address => uint256) private left;
    mapping(address => bool) private greeted;
    uint256 private places;

    function topUp() external payable {
        left[msg.sender] += msg.value;
    }

    function drawAll() external inSeason {
        (bool ok, ) = msg.sender.call{value: left[msg.sender]}(""); // want reentrancy note
        require(ok);
        delete left[msg.sender];
    }

    function drawTo(address to) external onlyInSeason {
        uint256 amount = left[msg.sender];
        require(amount > 0);
        (bool ok, ) = to.call{value: amount}(""); // want reentrancy note
        require(ok);
        left[msg.sender] = 0;
    }

    function greet() external onlyInSeason {
        require(!greeted[msg.sender]);
        (bool ok, ) = msg.sender.call{value: 1 gwei}(""); // want reentrancy note
        require(ok);
        greeted[msg.sender] = true;
    }

    function enter(IHook hook) external inSeason {
        require(places < 10);
        hook.run(places); // want reentrancy note
        places++;
        left[msg.sender] += 1 gwei;
    }

    function drawInOrder() external inSeason {
        uint256 amount = left[msg.sender];
        left[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
    }
}
