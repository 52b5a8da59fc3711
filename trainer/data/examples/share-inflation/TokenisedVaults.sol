// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

interface IStrategy {
    function invested() external view returns (uint256);
}

abstract contract OpenEnded is Shares {
    IToken asset;

    function totalAssets() public view virtual returns (uint256);

    function deposit(uint256 amount, address to) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(to, shares);
    }

    function depositWithOffset(uint256 amount, address to) external {
        uint256 shares = amount * (totalSupply + 1) / (totalAssets() + 1);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(to, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract Offset is Shares {
    IToken asset; IStrategy strategy;
    uint8 immutable offset;
    uint256 pooled;

    constructor(uint8 digits) { offset = digits; }

    function sharesFor(uint256 amount, uint256 total) internal view returns (uint256) {
        return amount * (totalSupply + 10 ** offset) / (total + 1);
    }

    function deposit(uint256 amount, address to) external {
        uint256 shares = sharesFor(amount, asset.balanceOf(address(this)));
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(to, shares);
    }

    function depositInvested(uint256 amount, address to) external {
        uint256 shares = sharesFor(amount, strategy.invested());
        asset.transferFrom(msg.sender, address(strategy), amount);
        _mint(to, shares);
    }

    function depositUnlessEmpty(uint256 amount, address to) external {
        uint256 shares = totalSupply == 0 ? amount : sharesFor(amount, asset.balanceOf(address(this)));
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(to, shares);
    }

    function depositByBooks(uint256 amount, address to) external {
        uint256 shares = sharesFor(amount, pooled);
        pooled += amount;
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(to, shares);
    }

    function sync() external { pooled = asset.balanceOf(address(this)); }

    function redeem(uint256 shares) external {
        uint256 amount = shares * (asset.balanceOf(address(this)) + 1) / (totalSupply + 10 ** offset);
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}
