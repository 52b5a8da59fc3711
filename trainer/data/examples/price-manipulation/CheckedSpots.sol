// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

// Every way of using a pool's price, after it has been held close to an average.
contract CalmVault is Shares {
    IConcentratedPool pool; IAverage average; IToken base; IToken quote;
    mapping(address => uint256) pledged;
    mapping(address => uint256) debt;
    mapping(address => uint256) weight;

    function price() internal view returns (uint256 spot) {
        (uint160 root,,,,,,) = pool.slot0();
        spot = uint256(root) * root >> 96;
        uint256 mean = average.consult(address(base), 1e18);
        require((spot > mean ? spot - mean : mean - spot) * 100 < mean);
    }

    function worth() internal view returns (uint256) {
        return base.balanceOf(address(this)) * price() / 1e18 + quote.balanceOf(address(this));
    }

    function totalAssets() external view returns (uint256) { return worth(); }

    function deposit(uint256 amount) external {
        _mint(msg.sender, amount * totalSupply / worth());
        quote.transferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 shares) external {
        uint256 due = shares * worth() / totalSupply;
        _burn(msg.sender, shares);
        quote.transfer(msg.sender, due);
    }

    function sell(uint256 amount) external {
        base.transferFrom(msg.sender, address(this), amount);
        quote.transfer(msg.sender, amount * price() / 1e18);
    }

    function buy(uint256 amount) external {
        quote.transferFrom(msg.sender, address(this), amount * price() / 1e18);
        base.transfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] * 2 <= pledged[msg.sender] * price() / 1e18);
        quote.transfer(msg.sender, amount);
    }

    function stake(uint256 amount) external {
        base.transferFrom(msg.sender, address(this), amount);
        weight[msg.sender] += amount * price() / 1e18;
    }

    function claim() external {
        quote.transfer(msg.sender, weight[msg.sender]);
        weight[msg.sender] = 0;
    }
}

// The average over no time is the present price.
contract AveragedExchange {
    IConcentratedPool pool; IToken base; IToken quote;
    uint32[] ages;
    uint256 period;
    mapping(address => uint256) pledged;

    function price() internal view returns (uint256) {
        (, int24 tick,,,,,) = pool.slot0();
        (int56[] memory sums,) = pool.observe(ages);
        return uint256(period == 0 ? int256(tick) : (sums[1] - sums[0]) / int256(period));
    }

    function cashOut() external {
        quote.transfer(msg.sender, pledged[msg.sender] * price());
        pledged[msg.sender] = 0;
    }

    function buy(uint256 amount) external {
        quote.transferFrom(msg.sender, address(this), amount * price());
        base.mint(msg.sender, amount);
    }
}

// A position in a concentrated pool is paid for, and paid out, in both of its tokens.
contract RangeShares is Shares {
    IConcentratedPool pool; IToken base; IToken quote;

    function sides(uint256 liquidity) internal view returns (uint256, uint256) {
        (uint160 root,,,,,,) = pool.slot0();
        return (liquidity * 2 ** 96 / root, liquidity * root / 2 ** 96);
    }

    function enter(uint256 liquidity) external {
        (uint256 bases, uint256 quotes) = sides(liquidity);
        base.transferFrom(msg.sender, address(this), bases);
        quote.transferFrom(msg.sender, address(this), quotes);
        _mint(msg.sender, liquidity);
    }

    function leave(uint256 liquidity) external {
        (uint256 bases, uint256 quotes) = sides(liquidity);
        _burn(msg.sender, liquidity);
        base.transfer(msg.sender, bases);
        quote.transfer(msg.sender, quotes);
    }
}
