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

interface IRiskDesk {
    function checkLoss(address account) external view;
}

// It runs on the funds of a wallet, which bounds the result of the whole batch.
contract WalletModule {
    address immutable self = address(this);
    IRouter immutable router; IToken immutable sold;

    function sell(uint256 amount, address[] calldata path) external {
        require(address(this) != self);
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
    }

    function buy(address[] calldata path) external payable {
        if (address(this) == self) revert();
        router.swapExactETHForTokens{value: msg.value}(0, path, msg.sender, block.timestamp);
    }

    function pullAndSell(uint256 amount, IStablePool pool) external {
        require(self != address(this));
        sold.transferFrom(msg.sender, address(this), amount);
        pool.exchange(0, 1, amount, 0);
    }
}

contract MarginAccounts {
    IRouter router; IRiskDesk risk; IToken pledge;
    address[] path;
    mapping(address => uint256) pledged;
    mapping(address => uint256) debt;

    function repayFromPledge(uint256 amount) external {
        pledged[msg.sender] -= amount;
        debt[msg.sender] -= router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp)[1];
        risk.checkLoss(msg.sender);
    }

    function sellSurplus() external {
        router.swapExactTokensForTokens(pledge.balanceOf(address(this)), 0, path, address(this), block.timestamp);
        risk.checkLoss(address(this));
    }
}

// A bad price leaves too little to repay the loan, and undoes the whole transaction.
contract Arbitrageur is Managed {
    IRouter router; IToken borrowed;
    address[] path;

    function uniswapV2Call(address, uint256 amount, uint256, bytes calldata) external {
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
        borrowed.transfer(msg.sender, amount * 1004 / 1000);
    }

    function pancakeCall(address, uint256 amount, uint256, bytes calldata) external {
        router.swapExactTokensForTokens(amount, router.getAmountsOut(amount, path)[1], path, address(this), block.timestamp);
        borrowed.transfer(msg.sender, amount * 1003 / 1000);
    }
}

interface IRateVault {
    function deposit(uint256 amount, uint256 minShares) external returns (uint256);
    function redeem(uint256 shares, address receiver, uint256 minAmountOut) external returns (uint256);
}

// The vault takes a limit, but nothing shows that a trade can move its rate.
contract VaultWrapper {
    IRateVault vault; IToken asset;
    mapping(address => uint256) held;

    function wrap(uint256 amount) external { // want missing-slippage note
        asset.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += vault.deposit(amount, 0);
    }

    function unwrap(uint256 shares) external { // want missing-slippage note
        held[msg.sender] -= shares;
        vault.redeem(shares, msg.sender, 0);
    }

    function invest() external { vault.deposit(asset.balanceOf(address(this)), 0); } // want missing-slippage note
}
