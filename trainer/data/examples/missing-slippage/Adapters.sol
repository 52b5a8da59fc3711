// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

interface IDesk {
    function convert(uint256 amountIn, uint256 minAmountOut) external returns (uint256);
}

interface IOtherPool {
    function swap(address tokenIn, uint256 amountIn, uint256 minReturn) external returns (uint256);
}

// One step of a route. Whoever runs the route sends the funds ahead, or lends its storage, and checks the total.
contract RouteSteps {
    function onRouter(bytes calldata data, uint256 amount) external returns (uint256) {
        (IRouter router, address[] memory path) = abi.decode(data, (IRouter, address[]));
        IToken(path[0]).approve(address(router), amount);
        return router.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp)[path.length - 1];
    }

    function onStablePool(IStablePool pool, IToken sold, int128 i, int128 j) external {
        pool.exchange(i, j, sold.balanceOf(address(this)), 0);
    }

    function onOtherPool(IOtherPool pool, address sold, uint256 amount) external returns (uint256) { return pool.swap(sold, amount, 1); }

    function onConcentratedPool(IConcentratedRouter router, bytes calldata path, uint256 amount) external payable returns (uint256) {
        return router.exactInput(IConcentratedRouter.ExactInputParams(path, address(this), block.timestamp, amount, 0));
    }
}

abstract contract FixedRouteStep {
    IRouter immutable router;

    function sell(address[] calldata path, uint256 amount) external returns (uint256) {
        return router.swapExactTokensForTokens(amount, 1, path, address(this), block.timestamp)[path.length - 1];
    }
}

contract OracleDesk is IDesk {
    IFeed feed; IToken sold; IToken bought;

    function convert(uint256 amountIn, uint256 minAmountOut) external returns (uint256 amountOut) {
        amountOut = amountIn * uint256(feed.latestAnswer()) / 1e8;
        require(amountOut >= minAmountOut);
        sold.transferFrom(msg.sender, address(this), amountIn);
        bought.transfer(msg.sender, amountOut);
    }
}

contract IncomeCollector {
    IDesk desk; IOtherPool pool; IToken income;
    mapping(address => uint256) credit;

    function convertAtDesk() external { desk.convert(income.balanceOf(address(this)), 0); }

    function depositThroughDesk(uint256 amount) external {
        income.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += desk.convert(amount, 0);
    }

    function convertInPool() external { pool.swap(address(income), income.balanceOf(address(this)), 0); } // want missing-slippage
}
