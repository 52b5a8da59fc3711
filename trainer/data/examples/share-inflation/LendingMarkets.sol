// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

// Maths that answers with a fault and zero, where other code would revert.
abstract contract FaultMaths {
    struct Fixed { uint256 scaled; }

    function plus(uint256 a, uint256 b) internal pure returns (bool fault, uint256) {
        unchecked {
            if (a + b >= a) return (false, a + b);
            return (true, 0);
        }
    }

    function minus(uint256 a, uint256 b) internal pure returns (bool fault, uint256) {
        if (b > a) return (true, 0);
        return (false, a - b);
    }

    function ratio(uint256 a, uint256 b) internal pure returns (bool fault, Fixed memory) {
        if (b == 0) return (true, Fixed(0));
        return (false, Fixed(a * 1e18 / b));
    }
}

contract Market is FaultMaths {
    IToken asset;
    uint256 borrows; uint256 supply;
    mapping(address => uint256) shares;

    function rate() internal view returns (uint256) {
        if (supply == 0) return 2e16;
        (, uint256 assets) = plus(asset.balanceOf(address(this)), borrows);
        (, Fixed memory perShare) = ratio(assets, supply);
        return perShare.scaled;
    }

    function lend(uint256 amount) external { // want share-inflation
        (bool fault, Fixed memory minted) = ratio(amount, rate());
        require(!fault);
        asset.transferFrom(msg.sender, address(this), amount);
        (, supply) = plus(supply, minted.scaled);
        (, shares[msg.sender]) = plus(shares[msg.sender], minted.scaled);
    }

    function takeBack(uint256 amount) external {
        (, Fixed memory burned) = ratio(amount, rate());
        require(burned.scaled <= shares[msg.sender]);
        (, supply) = minus(supply, burned.scaled);
        (, shares[msg.sender]) = minus(shares[msg.sender], burned.scaled);
        asset.transfer(msg.sender, amount);
    }
}
