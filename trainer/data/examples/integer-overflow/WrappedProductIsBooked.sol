// SPDX-License-Identifier: MIT
// The caller's own numbers wrap in an unchecked block, and the result goes into the books.
pragma solidity ^0.8.24;

contract Invoices {
    uint256 public rate;
    uint256 public billed;
    mapping(address => uint256) public due;

    function bill(uint256 hoursWorked, uint256 hourlyFee) external {
        uint256 amount;
        unchecked { amount = hoursWorked * hourlyFee; } // want integer-overflow
        due[msg.sender] += amount;
    }

    function billArea(address client, uint256 width, uint256 height) external {
        unchecked {
            uint256 area = width * height; // want integer-overflow
            due[client] += area; // want integer-overflow
        }
    }

    function billAtRate(uint256 units) external {
        uint256 amount;
        unchecked { amount = units * rate; } // want integer-overflow
        billed += amount;
    }

    function billSmall(uint256 units, uint256 fee) external {
        require(units < 1e6 && fee < 1e24);
        unchecked { due[msg.sender] += units * fee; }
    }
}
