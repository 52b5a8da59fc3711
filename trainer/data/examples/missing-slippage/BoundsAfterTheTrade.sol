// SPDX-License-Identifier: MIT
// Trades with no limit of their own that something later bounds, beside ones that nothing does.
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";
import {Slippage} from "missing/Slippage.sol";

interface IBasket {
    function issue(uint256 shares, address to) external;
    function lock(uint256 amount, uint256 duration, address to) external;
    function totalAssets() external view returns (uint256);
}

contract BasketZap {
    IToken dollar; IToken part; IToken poolShares; IRouter router; IStablePool stable; IBasket basket;
    address aggregator;
    address[] path;

    function buyShares(uint256 shares, uint256 budget) external {
        dollar.transferFrom(msg.sender, address(this), budget);
        router.swapExactTokensForTokens(budget, 0, path, address(this), block.timestamp);
        basket.issue(shares, msg.sender);
        part.transfer(msg.sender, part.balanceOf(address(this)));
    }

    function payInvoice(address to, uint256 amountOut) external payable {
        router.swapExactETHForTokens{value: msg.value}(0, path, address(this), block.timestamp);
        part.transfer(to, amountOut);
        part.transfer(msg.sender, part.balanceOf(address(this)));
    }

    function buyAndLock(uint256 amount, uint256 duration) external { // want missing-slippage
        dollar.transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
        basket.lock(part.balanceOf(address(this)), duration, msg.sender);
    }

    function leaveThroughAggregator(uint256 shares, bytes calldata route) external {
        poolShares.transferFrom(msg.sender, address(this), shares);
        stable.remove_liquidity_one_coin(shares, 0, 0);
        (bool ok,) = aggregator.call(route);
        require(ok);
        part.transfer(msg.sender, part.balanceOf(address(this)));
    }

    function enterThroughAggregator(uint256 amount, bytes calldata route) external {
        part.transferFrom(msg.sender, address(this), amount);
        (bool ok,) = aggregator.call(route);
        require(ok);
        uint256 shares = stable.add_liquidity([dollar.balanceOf(address(this)), 0], 0); // want missing-slippage
        poolShares.transfer(msg.sender, shares);
    }

    function checkedByLibrary(uint256 amount, uint256 wanted) external {
        dollar.transferFrom(msg.sender, address(this), amount);
        uint256 received = stable.exchange(0, 1, amount, 0);
        Slippage.enforce(received, wanted);
        part.transfer(msg.sender, received);
    }
}

contract Orders {
    struct Order { address owner; uint256 amountIn; uint256 amountOut; uint256 price; }
    IToken dollar; IToken coin; IStablePool stable;
    mapping(uint256 => Order) orders;

    function place(uint256 id, uint256 amountIn, uint256 amountOut, uint256 price) external {
        require(orders[id].owner == address(0));
        dollar.transferFrom(msg.sender, address(this), amountIn);
        orders[id] = Order(msg.sender, amountIn, amountOut, price);
    }

    function fill(uint256 id) external {
        Order memory order = orders[id];
        delete orders[id];
        uint256 received = stable.exchange(0, 1, order.amountIn, 0);
        require(received >= order.amountOut);
        coin.transfer(order.owner, received);
    }

    function fillAtPrice(uint256 id) external {
        Order memory order = orders[id];
        delete orders[id];
        uint256 received = stable.exchange(0, 1, order.amountIn, 0);
        require(received * 1e18 / order.amountIn >= order.price);
        coin.transfer(order.owner, received);
    }

    function fillAtMarket(uint256 id) external { // want missing-slippage
        Order memory order = orders[id];
        delete orders[id];
        coin.transfer(order.owner, stable.exchange(0, 1, order.amountIn, 0));
    }
}

contract Rebalancer is Managed {
    IToken dollar; IStablePool stable; IRouter router; IBasket basket;
    address[] path;
    bool openToAll;

    function setOpen(bool open) external onlyManager { openToAll = open; }

    function rebalance() external {
        uint256 worth = basket.totalAssets();
        stable.exchange(0, 1, dollar.balanceOf(address(this)), 0);
        require(basket.totalAssets() >= worth * 995 / 1000);
    }

    function arbitrage() external {
        uint256 held = dollar.balanceOf(address(this));
        uint256 bought = stable.exchange(0, 1, held, 0);
        router.swapExactTokensForTokens(bought, 0, path, address(this), block.timestamp);
        require(dollar.balanceOf(address(this)) > held);
    }

    function investIfFair(uint256 amount) external {
        if (stable.calc_token_amount([amount, 0], true) * stable.get_virtual_price() / 1e18 < amount * 99 / 100) return;
        stable.add_liquidity([amount, 0], 0);
    }

    function sellAsKeeper() external { // want missing-slippage note
        if (!openToAll) require(keepers[msg.sender]);
        stable.exchange(0, 1, dollar.balanceOf(address(this)), 0);
    }

    function sellQuotedAsKeeper() external { // want missing-slippage note
        require(openToAll || keepers[msg.sender]);
        uint256 amount = dollar.balanceOf(address(this));
        router.swapExactTokensForTokens(amount, router.getAmountsOut(amount, path)[1], path, address(this), block.timestamp);
    }
}

contract PriceSetter {
    IToken dollar; IPair pair; IRouter router;
    address[] path;

    function tradeToPrice(uint256 price) external {
        (uint256 dollars, uint256 coins,) = pair.getReserves();
        uint256 amount = (coins * price / 1e18 - dollars) / 2;
        dollar.transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount, 0, path, msg.sender, block.timestamp);
    }

    function tradeAmount(uint256 amount) external { // want missing-slippage
        dollar.transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount, 0, path, msg.sender, block.timestamp);
    }
}
