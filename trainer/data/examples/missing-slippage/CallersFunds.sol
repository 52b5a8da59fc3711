// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract Gateway {
    IToken tokenIn; IToken tokenOut; IRouter router; IConcentratedRouter concentrated; IStablePool stable; IConcentratedPool pool;
    address[] path;
    bytes route;
    mapping(address => uint256) credit;

    function enter(uint256 amount) external { // want missing-slippage
        tokenIn.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += concentrated.exactInput(IConcentratedRouter.ExactInputParams(route, address(this), block.timestamp, amount, 0));
    }

    function enterBounded(uint256 amount, uint256 least) external {
        tokenIn.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += concentrated.exactInput(IConcentratedRouter.ExactInputParams({
            path: route, recipient: address(this), deadline: block.timestamp, amountIn: amount, amountOutMinimum: least
        }));
    }

    function buy() external payable { // want missing-slippage
        router.swapExactETHForTokens{value: msg.value}(0, path, msg.sender, block.timestamp);
    }

    function buyBounded(uint256 least) external payable {
        router.swapExactETHForTokens{value: msg.value}(least, path, msg.sender, block.timestamp);
    }

    function buyThenMeasure(uint256 least) external payable {
        uint256 before = tokenOut.balanceOf(msg.sender);
        router.swapExactETHForTokens{value: msg.value}(0, path, msg.sender, block.timestamp);
        require(tokenOut.balanceOf(msg.sender) - before >= least);
    }

    function twoLegs(uint256 amount, uint256 least) external {
        tokenIn.transferFrom(msg.sender, address(this), amount);
        uint256 middle = stable.exchange(0, 1, amount, 0);
        router.swapExactTokensForTokens(middle, least, path, msg.sender, block.timestamp);
    }

    function leave(uint256 shares) external { // want missing-slippage
        credit[msg.sender] -= shares;
        tokenOut.transfer(msg.sender, stable.remove_liquidity_one_coin(shares, 0, 0));
    }

    function leaveBounded(uint256 shares, uint256 least) external {
        credit[msg.sender] -= shares;
        tokenOut.transfer(msg.sender, stable.remove_liquidity_one_coin(shares, 0, least));
    }

    function cashOut(uint256 least) external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        router.swapExactTokensForTokens(amount, least, path, msg.sender, block.timestamp);
    }

    function leaveInKind(uint256 shares) external { // want missing-slippage note
        credit[msg.sender] -= shares;
        router.removeLiquidity(address(tokenIn), address(tokenOut), shares, 0, 0, msg.sender, block.timestamp);
    }

    function tradeDirectly(int256 amount) external { // want missing-slippage
        pool.swap(msg.sender, true, amount, 4295128740, abi.encode(msg.sender));
    }

    function tradeDirectlyBounded(int256 amount, uint256 least) external {
        (, int256 out) = pool.swap(msg.sender, true, amount, 4295128740, abi.encode(msg.sender));
        require(uint256(-out) >= least);
    }
}

// A router sends the funds here first, and checks what it gets back.
contract Adapter {
    IToken tokenIn; IToken tokenOut; IRouter router; IStablePool stable; IPair pair;
    address[] path;

    function sellOnRouter(uint256 amount, address to) external {
        router.swapExactTokensForTokens(amount, 0, path, to, block.timestamp);
    }

    function sellOnStablePool(address to) external {
        tokenOut.transfer(to, stable.exchange(0, 1, tokenIn.balanceOf(address(this)), 0));
    }

    function sellOnPair(address to) external {
        (uint256 reserveIn, uint256 reserveOut,) = pair.getReserves();
        uint256 amount = tokenIn.balanceOf(address(pair)) - reserveIn;
        pair.swap(0, amount * 997 * reserveOut / (reserveIn * 1000 + amount * 997), to, "");
    }
}

contract Exit {
    IToken share; IToken tokenOut; IStablePool stable;

    function leave(uint256 shares, uint256 least) external {
        share.transferFrom(msg.sender, address(this), shares);
        stable.remove_liquidity_one_coin(share.balanceOf(address(this)), 0, least);
        tokenOut.transfer(msg.sender, tokenOut.balanceOf(address(this)));
    }
}

// The caller fixes both what goes in and what must come out, and gets the rest back.
contract BasketBuyer {
    IRouter router; IToken sold; IToken bought;
    address[] path;

    function buy(uint256 budget, uint256 wanted) external {
        sold.transferFrom(msg.sender, address(this), budget);
        router.swapTokensForExactTokens(wanted, router.getAmountsIn(wanted, path)[0], path, address(this), block.timestamp);
        bought.transfer(msg.sender, wanted);
        sold.transfer(msg.sender, sold.balanceOf(address(this)));
    }
}
