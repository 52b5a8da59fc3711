// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Dashboard {
    IPair pair;

    function tokenPrice() external view returns (uint256) {
        (uint256 tokens, uint256 dollars, ) = pair.getReserves(); // want price-manipulation note
        return dollars * 1e18 / tokens;
    }
}
