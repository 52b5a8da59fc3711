// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

interface IScaledToken {
    function mint(address to, uint256 amount, uint256 index) external;
    function burn(address from, address to, uint256 amount, uint256 index) external;
    function lend(address to, uint256 amount) external;
    function totalSupply() external view returns (uint256);
}

abstract contract Reserves {
    struct Reserve { uint256 index; IScaledToken receipt; }

    mapping(IToken => Reserve) reserves;

    function withdraw(IToken asset, uint256 amount) external {
        reserves[asset].receipt.burn(msg.sender, msg.sender, amount, reserves[asset].index);
    }
}

contract FeesRaiseTheIndex is Reserves {
    function supply(IToken asset, uint256 amount) external { // want share-inflation
        Reserve storage reserve = reserves[asset];
        asset.transferFrom(msg.sender, address(reserve.receipt), amount);
        reserve.receipt.mint(msg.sender, amount, reserve.index);
    }

    function flashLoan(IToken asset, uint256 amount) external {
        Reserve storage reserve = reserves[asset];
        uint256 fee = amount * 9 / 10000;
        reserve.receipt.lend(msg.sender, amount);
        reserve.index = reserve.index * (1e27 + fee * 1e27 / reserve.receipt.totalSupply()) / 1e27;
        asset.transferFrom(msg.sender, address(reserve.receipt), amount + fee);
    }
}

contract FeesGoToTheTreasury is Reserves {
    address treasury;

    function supply(IToken asset, uint256 amount) external {
        Reserve storage reserve = reserves[asset];
        asset.transferFrom(msg.sender, address(reserve.receipt), amount);
        reserve.receipt.mint(msg.sender, amount, reserve.index);
    }

    function flashLoan(IToken asset, uint256 amount) external {
        reserves[asset].receipt.lend(msg.sender, amount);
        asset.transferFrom(msg.sender, address(reserves[asset].receipt), amount);
        asset.transferFrom(msg.sender, treasury, amount * 9 / 10000);
    }
}

abstract contract Rated is Shares {
    IToken asset; uint256 rate = 1e18;

    function redeem(uint256 shares) external {
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, shares * rate / 1e18);
    }
}

contract AnyoneRefreshesTheRate is Rated {
    function deposit(uint256 amount) external { // want share-inflation
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * 1e18 / rate);
    }

    function refresh() external { rate = asset.balanceOf(address(this)) * 1e18 / totalSupply; }
}

contract RewardsRaiseTheRate is Rated {
    function deposit(uint256 amount) external { // want share-inflation
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * 1e18 / rate);
    }

    function addRewards(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        rate += amount * 1e18 / totalSupply;
    }
}

contract RefreshedRateWithLimit is Rated {
    function deposit(uint256 amount, uint256 least) external {
        uint256 shares = amount * 1e18 / rate;
        require(shares >= least);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function refresh() external { rate = asset.balanceOf(address(this)) * 1e18 / totalSupply; }
}

contract RefreshedRateSeeded is Rated {
    constructor() { _mint(address(0xdead), 1e9); }

    function deposit(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * 1e18 / rate);
    }

    function refresh() external { rate = asset.balanceOf(address(this)) * 1e18 / totalSupply; }
}
