// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

interface IPriceSource {
    function priceOf(uint256 amount) external view returns (uint256);
}

contract ReserveSource is IPriceSource {
    IPair pair;

    function priceOf(uint256 amount) external view returns (uint256) {
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves(); // want price-manipulation note
        return amount * reserve1 / reserve0;
    }
}

contract Bonds {
    IPriceSource source; IToken principal; IToken payout;

    function bond(uint256 amount) external { // want price-manipulation
        principal.transferFrom(msg.sender, address(this), amount);
        payout.mint(msg.sender, source.priceOf(amount));
    }
}

contract AveragingOracle {
    IPair pair;
    uint256 lastSum; uint256 lastTime;
    uint256 public average;

    function update() external {
        (uint256 reserve0, uint256 reserve1, uint32 changed) = pair.getReserves();
        uint256 sum = pair.price0CumulativeLast() + (reserve1 << 112) / reserve0 * (block.timestamp - changed);
        require(block.timestamp >= lastTime + 1 hours);
        average = (sum - lastSum) / (block.timestamp - lastTime);
        lastSum = sum;
        lastTime = block.timestamp;
    }
}

contract CollateralOracle {
    IPair pair; IToken coin; IFeed feed; IStablePool stable; IConcentratedPool pool; IRouter router;
    address[] path;

    function getUnderlyingPrice(address) external view returns (uint256) { // want price-manipulation
        (uint256 tokens, uint256 coins,) = pair.getReserves();
        return coins * uint256(feed.latestAnswer()) / tokens;
    }

    function latestAnswer() external view returns (uint256) { // want price-manipulation
        return 2 * coin.balanceOf(address(pair)) * uint256(feed.latestAnswer()) / pair.totalSupply();
    }

    function getAssetPrice(address) external view returns (uint256) { // want price-manipulation
        return router.getAmountsOut(1e18, path)[1];
    }

    function latestRoundData() external view returns (uint80, uint256, uint256, uint256, uint80) { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        return (0, uint256(root) * root >> 192, block.timestamp, block.timestamp, 0);
    }
}

contract FairCollateralOracle {
    IPair pair; IFeed feed; IStablePool stable;

    function getUnderlyingPrice(address) external view returns (uint256) {
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves();
        return reserve0 * reserve1 * uint256(feed.latestAnswer()) / pair.totalSupply() ** 2;
    }

    function latestAnswer() external view returns (uint256) {
        uint256 spot = stable.get_dy(0, 1, 1e18);
        uint256 fair = uint256(feed.latestAnswer());
        require(spot < fair * 101 / 100 && spot > fair * 99 / 100);
        return spot;
    }

    function getAssetPrice(address) external view returns (uint256) {
        uint256 spot = stable.get_dy(0, 1, 1e18);
        uint256 fair = uint256(feed.latestAnswer());
        return spot < fair ? spot : fair;
    }
}

contract ShareFeed {
    IYieldVault vault; IFeed feed;

    function latestAnswer() external view returns (uint256) { // want price-manipulation note
        return vault.convertToAssets(1e18) * uint256(feed.latestAnswer()) / 1e18;
    }

    function latestRoundData() external view returns (uint80, uint256, uint256, uint256, uint80) { // want price-manipulation note
        return (0, vault.pricePerShare(), block.timestamp, block.timestamp, 0);
    }
}

interface IOracle {
    function getPrice(address asset) external view returns (uint256);
    function assetPrice() external view returns (uint256);
    function consult(uint256 amount) external view returns (uint256);
    function latestPrice() external view returns (uint256);
}

// An oracle that answers through its interface is there to be asked, wherever its users are deployed.
contract PoolOracle is IOracle {
    IPair pair; IToken coin; IFeed feed; IConcentratedPool pool; IRouter router;
    address[] path;

    function getPrice(address) external view returns (uint256) { // want price-manipulation
        (uint256 tokens, uint256 coins,) = pair.getReserves();
        return coins * uint256(feed.latestAnswer()) / tokens;
    }

    function assetPrice() external view returns (uint256) { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        return uint256(root) * root >> 192;
    }

    function consult(uint256 amount) external view returns (uint256) { // want price-manipulation
        return router.getAmountsOut(amount, path)[1];
    }

    function latestPrice() external view returns (uint256) { // want price-manipulation
        return 2 * coin.balanceOf(address(pair)) * uint256(feed.latestAnswer()) / pair.totalSupply();
    }
}

interface IQuoteDesk {
    function quote(uint256 amount) external view returns (uint256);
    function depth() external view returns (uint256);
}

contract QuoteDesk is IQuoteDesk {
    IRouter router; IPair pair;
    address[] path;

    function quote(uint256 amount) external view returns (uint256) { // want price-manipulation note
        return router.getAmountsOut(amount, path)[1];
    }

    function depth() external view returns (uint256) { // want price-manipulation note
        (uint256 tokens, uint256 coins,) = pair.getReserves();
        return coins * 1e18 / tokens;
    }
}

// A vault prices its shares by what its strategy says that it holds.
contract QuotedStrategy {
    IStablePool stable; IRouter router; IConcentratedPool pool; IToken poolShares; IToken reward; IToken dollar;
    address[] path;

    function totalAssets() external view returns (uint256) { // want price-manipulation
        return dollar.balanceOf(address(this)) + stable.calc_withdraw_one_coin(poolShares.balanceOf(address(this)), 0);
    }

    function assetsWithRewards() external view returns (uint256) { // want price-manipulation
        return dollar.balanceOf(address(this)) + router.getAmountsOut(reward.balanceOf(address(this)), path)[1];
    }

    function previewExit(uint256 fraction) external view returns (uint256) { // want price-manipulation note
        return stable.calc_withdraw_one_coin(poolShares.balanceOf(address(this)) * fraction / 1e18, 0);
    }

    function inventory() external view returns (uint256, uint256) { // want price-manipulation note
        (uint160 root,,,,,,) = pool.slot0();
        uint256 liquidity = poolShares.balanceOf(address(this));
        return (liquidity * 2 ** 96 / root, liquidity * root / 2 ** 96);
    }
}
// Whoever can refresh a stored price picks the moment at which it is read.
contract RefreshedOracle is Managed {
    IPair pair; IConcentratedPool pool; IRouter router; IFeed feed;
    address[] path;
    uint256 stored;
    function refresh() external { // want price-manipulation
        stored = spot();
    }
    function refreshFromPool() external { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        stored = uint256(root) * root >> 96;
    }
    function refreshFromQuote() external { // want price-manipulation
        stored = router.getAmountsOut(1e18, path)[1];
    }
    function refreshAsKeeper() external onlyKeeper { // want price-manipulation note
        stored = router.getAmountsIn(1e18, path)[0];
    }
    function refreshNearFeed() external {
        uint256 quoted = router.getAmountsOut(1e18, path)[1];
        uint256 fair = uint256(feed.latestAnswer());
        require(quoted < fair * 101 / 100 && quoted > fair * 99 / 100);
        stored = quoted;
    }
    function getPrice(address) external view returns (uint256) {
        return stored;
    }
    function spot() private view returns (uint256) {
        (uint256 tokens, uint256 coins,) = pair.getReserves();
        return coins * 1e18 / tokens;
    }
}
