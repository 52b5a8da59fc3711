// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

interface IPositions {
    function mint(address owner, int24 lower, int24 upper, uint128 liquidity, bytes calldata data) external returns (uint256, uint256);
    function burn(int24 lower, int24 upper, uint128 liquidity) external returns (uint256, uint256);
}

contract RangeKeeper is Managed {
    IConcentratedPool pool; IPositions positions; IToken base; IFeed feed;
    int24 lower; int24 upper; uint128 liquidity;

    function recentre() internal {
        positions.burn(lower, upper, liquidity);
        (uint160 root, int24 tick,,,,,) = pool.slot0();
        (lower, upper, liquidity) = (tick - 600, tick + 600, uint128(base.balanceOf(address(this)) * root / 2 ** 96));
        positions.mint(address(this), lower, upper, liquidity, "");
    }

    function rebalance() external { recentre(); } // want missing-slippage

    function rebalanceByKeeper() external onlyKeeper { recentre(); } // want missing-slippage note

    function rebalanceWhenCalm() external {
        (uint160 root,,,,,,) = pool.slot0();
        require(root < uint256(feed.latestAnswer()) * 101 / 100);
        recentre();
    }
}

// Its chores were meant for a keeper, and spend what the stakers paid in.
contract StakingFund {
    IRouter router; IToken token; IToken dollar;
    address[] path;
    mapping(address => uint256) staked;

    function stake(uint256 amount) external {
        dollar.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
    }

    function unstake() external { // want missing-slippage
        uint256 due = staked[msg.sender];
        staked[msg.sender] = 0;
        router.swapTokensForExactTokens(due, token.balanceOf(address(this)), path, address(this), block.timestamp);
        dollar.transfer(msg.sender, due);
    }

    function buy(uint256 amount) external { // want missing-slippage
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
    }

    function buyAlong(uint256 amount, address[] calldata route) external { // want missing-slippage
        router.swapExactTokensForTokens(amount, 0, route, address(this), block.timestamp);
    }

    function buyWithAll(uint256 least) external { // want missing-slippage
        router.swapExactTokensForTokens(dollar.balanceOf(address(this)), least, path, address(0xdead), block.timestamp);
    }

    function provide(uint256 least0, uint256 least1) external { // want missing-slippage
        uint256 tokens = token.balanceOf(address(this));
        uint256 dollars = dollar.balanceOf(address(this));
        router.addLiquidity(address(token), address(dollar), tokens, dollars, least0, least1, address(this), block.timestamp);
    }
}

// Only the manager was meant to move the vault's two assets, and its helpers were left open.
contract ManagedVault is Managed {
    IRouter router; IConcentratedRouter concentrated; IQuoter quoter; IStablePool stable;
    address[] path;
    bytes route;

    function toEther(uint256 amount) external { // want missing-slippage
        uint256 least = quoter.quoteExactInput(route, amount) * 995 / 1000;
        concentrated.exactInput(IConcentratedRouter.ExactInputParams(route, address(this), block.timestamp, amount, least));
    }

    function toDollars(uint256 amount) external { // want missing-slippage
        router.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp);
    }

    function toPool(uint256 amount) external { stable.add_liquidity([amount, 0], 0); } // want missing-slippage

    function fromPool(uint256 shares) external { stable.remove_liquidity_one_coin(shares, 0, 0); } // want missing-slippage

    function toDollarsByManager(uint256 amount) external onlyManager { // want missing-slippage note
        router.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp);
    }
}

contract RewardPool {
    IRouter router; IToken reward; IToken dollar;
    address[] path;
    mapping(address => uint256) earned;
    uint256 lastHarvest;

    function claimInDollars() external { // want missing-slippage
        uint256 due = earned[msg.sender];
        earned[msg.sender] = 0;
        dollar.transfer(msg.sender, router.swapExactTokensForTokens(due, 0, path, address(this), block.timestamp)[1]);
    }

    function harvestForBounty() external { // want missing-slippage
        lastHarvest = block.timestamp;
        uint256 got = router.swapExactTokensForTokens(reward.balanceOf(address(this)), 0, path, address(this), block.timestamp)[1];
        dollar.transfer(msg.sender, got / 100);
    }

    function sellAtQuote(uint256 amount) external { // want missing-slippage
        router.swapExactTokensForTokens(amount, router.getAmountsOut(amount, path)[1], path, address(this), block.timestamp);
    }
}
