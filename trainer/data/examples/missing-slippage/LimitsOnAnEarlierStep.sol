// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract HalfAndHalf {
    IRouter router;
    IERC20 coin;
    IERC20 token;
    address[] path;

    function sell(uint256 amount, uint256 floor) private returns (uint256) {
        return router.swapExactTokensForTokens(amount, floor, path, address(this), block.timestamp)[1];
    }

    function zap(uint256 amount, uint256 floor) external {
        coin.transferFrom(msg.sender, address(this), amount);
        uint256 bought = sell(amount / 2, floor);
        router.addLiquidity(address(coin), address(token), amount / 2, bought, 0, 0, msg.sender, block.timestamp);
    }

    function zapAndStake(uint256 floor) external {
        coin.transferFrom(msg.sender, address(this), coin.balanceOf(msg.sender));
        sell(coin.balanceOf(address(this)) / 2, floor);
        uint256 coins = coin.balanceOf(address(this));
        router.addLiquidity(address(coin), address(token), coins, token.balanceOf(address(this)), 0, 0, address(this), block.timestamp);
    }

    function provide(uint256 coins, uint256 tokens) external { // want missing-slippage
        coin.transferFrom(msg.sender, address(this), coins);
        token.transferFrom(msg.sender, address(this), tokens);
        router.addLiquidity(address(coin), address(token), coins, tokens, 0, 0, msg.sender, block.timestamp);
    }
}

contract PeggedTreasury {
    IRouter router;
    IERC20 coin;
    IERC20 otherCoin;
    address[] path;
    uint256 dust;

    function convert() external {
        uint256 amount = coin.balanceOf(address(this));
        if (router.getAmountsOut(amount, path)[1] < amount * 99 / 100) return;
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
    }

    function convertUnlessDust() external { // want missing-slippage
        uint256 amount = coin.balanceOf(address(this));
        if (router.getAmountsOut(amount, path)[1] < dust) return;
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
    }

    function provide() external {
        uint256 half = coin.balanceOf(address(this)) / 2;
        uint256 bought = router.swapExactTokensForTokens(half, half * 99 / 100, path, address(this), block.timestamp)[1];
        router.addLiquidity(address(coin), address(otherCoin), half, bought, 0, 0, address(this), block.timestamp);
    }
}

contract Checkout {
    IRouter router;
    IERC20 coin;
    IERC20 token;
    address[] path;
    address merchant;

    function pay(uint256 budget, uint256 invoice) external {
        token.transferFrom(msg.sender, address(this), budget);
        router.swapExactTokensForTokens(budget, 0, path, address(this), block.timestamp);
        coin.transfer(merchant, invoice);
    }

    function donate(uint256 budget) external { // want missing-slippage
        token.transferFrom(msg.sender, address(this), budget);
        coin.transfer(merchant, router.swapExactTokensForTokens(budget, 0, path, address(this), block.timestamp)[1]);
    }
}

interface IPositions {
    function withdrawFor(address owner, uint256 amount) external;
    function depositFor(address owner, uint256 amount) external;
    function collect() external;
}

contract CollateralSwitch {
    IRouter router;
    IERC20 coin;
    IPositions positions;
    address[] path;

    function exchange(uint256 amount, uint256 floor) external {
        positions.withdrawFor(msg.sender, amount);
        uint256 bought = router.swapExactTokensForTokens(coin.balanceOf(address(this)), floor, path, address(this), block.timestamp)[1];
        positions.depositFor(msg.sender, bought);
    }

    function compound(uint256 floor) external { // want missing-slippage
        positions.collect();
        uint256 bought = router.swapExactTokensForTokens(coin.balanceOf(address(this)), floor, path, address(this), block.timestamp)[1];
        positions.depositFor(address(this), bought);
    }
}
