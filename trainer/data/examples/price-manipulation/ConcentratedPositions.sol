// SPDX-License-Identifier: MIT
// Vaults over a concentrated pool, whose libraries are not at hand, and feeds for the tokens of pools.
pragma solidity ^0.8.20;

import "./Markets.sol";
import {LiquidityAmounts, StateLibrary, TwapLibrary, Deviation, FixedPoint} from "missing/Libraries.sol";

interface IPoolManager {
    function unlock(bytes calldata data) external returns (bytes memory);
}

interface IPoolGuard {
    function isPriceStable(bytes32 pool) external view returns (bool);
}

contract PositionVault is Shares {
    IPoolManager poolManager; IToken dollar; IFeed feed; IPoolGuard guard;
    bytes32 pool;
    uint160 lower; uint160 upper;
    uint128 liquidity;

    function depositBoth(uint256 coins, uint256 dollars) external {
        uint128 added = LiquidityAmounts.getLiquidityForAmounts(root(), lower, upper, coins, dollars);
        poolManager.unlock(abi.encode(msg.sender, added));
        _mint(msg.sender, added);
    }

    function depositBothInProportion(uint256 coins, uint256 dollars) external {
        uint128 added = LiquidityAmounts.getLiquidityForAmounts(root(), lower, upper, coins, dollars);
        poolManager.unlock(abi.encode(msg.sender, added));
        _mint(msg.sender, added * totalSupply / liquidity);
        liquidity += added;
    }

    function deposit(uint256 dollars) external { // want price-manipulation
        dollar.transferFrom(msg.sender, address(this), dollars);
        (uint160 price,,,) = StateLibrary.getSlot0(poolManager, pool);
        _mint(msg.sender, dollars * totalSupply / worth(price));
    }

    function depositNearAverage(uint256 dollars) external {
        uint160 price = root();
        uint160 average = TwapLibrary.getSqrtTwap(address(poolManager), 600);
        require((price > average ? price - average : average - price) * 200 < average);
        dollar.transferFrom(msg.sender, address(this), dollars);
        _mint(msg.sender, dollars * totalSupply / worth(price));
    }

    function depositNearFeed(uint256 dollars) external {
        uint160 price = root();
        Deviation.ensureWithin(uint256(price) * price >> 96, uint256(feed.latestAnswer()), 50);
        dollar.transferFrom(msg.sender, address(this), dollars);
        _mint(msg.sender, dollars * totalSupply / worth(price));
    }

    function depositWhileStable(uint256 dollars) external {
        require(guard.isPriceStable(pool));
        dollar.transferFrom(msg.sender, address(this), dollars);
        _mint(msg.sender, dollars * totalSupply / worth(root()));
    }

    function root() private view returns (uint160 price) {
        (price,,,) = StateLibrary.getSlot0(poolManager, pool);
    }

    function worth(uint160 price) private view returns (uint256) {
        (uint256 coins, uint256 dollars) = LiquidityAmounts.getAmountsForLiquidity(price, lower, upper, liquidity);
        return coins * uint256(feed.latestAnswer()) / 1e8 + dollars;
    }
}

contract StableExit is Shares {
    IStablePool stable; IToken dollar; IToken coin;

    function leave(uint256 shares) external {
        uint256 dollars = stable.calc_withdraw_one_coin(shares, 0);
        _burn(msg.sender, shares);
        stable.remove_liquidity_one_coin(shares, 0, dollars);
        dollar.transfer(msg.sender, dollars);
    }

    function sell(uint256 amount) external {
        uint256 dollars = stable.get_dy(1, 0, amount);
        coin.transferFrom(msg.sender, address(this), amount);
        stable.exchange(1, 0, amount, dollars * 99 / 100);
        dollar.transfer(msg.sender, dollars);
    }

    function sellToReserve(uint256 amount) external { // want price-manipulation
        coin.transferFrom(msg.sender, address(this), amount);
        dollar.transfer(msg.sender, stable.get_dy(1, 0, amount));
    }
}

contract PoolTokenFeeds {
    IPair pair; IToken dollar; IToken coin; IToken poolShares; IFeed feed;
    address stable;

    function latestAnswer() external view returns (uint256) {
        (uint256 x, uint256 y,) = pair.getReserves();
        uint256 invariant = (x * y / 1e18) * ((x * x + y * y) / 1e18);
        return FixedPoint.fourthRoot(invariant) * uint256(feed.latestAnswer()) / pair.totalSupply();
    }

    function peek() external view returns (uint256) {
        (uint256 x, uint256 y,) = pair.getReserves();
        uint256 invariant = FixedPoint.mulDown(FixedPoint.powDown(x, 8e17), FixedPoint.powDown(y, 2e17));
        return invariant * uint256(feed.latestAnswer()) / pair.totalSupply();
    }

    function getUnderlyingPrice(address) external view returns (uint256) { // want price-manipulation
        return (coin.balanceOf(stable) * uint256(feed.latestAnswer()) + dollar.balanceOf(stable)) / poolShares.totalSupply();
    }
}
