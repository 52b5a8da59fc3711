// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

interface ITreasury {
    function payReward(address to, uint256 amount) external;
    function createVesting(address to, uint256 amount, uint256 months) external;
    function record(uint256 kind, uint256 value) external;
}

contract Miner is Managed {
    struct Order { address holder; uint256 dollars; uint256 since; bool closed; }

    IToken token; IToken dollar; IPair pair; IRouter router; ITreasury treasury; IConcentratedPool pool;
    address[] toToken; address[] toDollar;
    Order[] orders;
    uint256 totalPower; uint256 rewardPerPower;
    mapping(address => uint256) power;
    mapping(address => uint256) paidPerPower;
    mapping(address => uint256) commission;
    mapping(address => address) inviter;

    function price() internal view returns (uint256) {
        return dollar.balanceOf(address(pair)) * 1e18 / token.balanceOf(address(pair));
    }

    function open(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(this), amount);
        orders.push(Order(msg.sender, amount * price() / 1e18, block.timestamp, false));
    }

    function close(uint256 id) external { // want price-manipulation
        Order storage order = orders[id];
        require(order.holder == msg.sender && !order.closed);
        order.closed = true;
        token.transfer(order.holder, order.dollars * 1e18 / price());
    }

    function openAndProvide(uint256 amount) external { // want price-manipulation
        dollar.transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount / 2, 0, toToken, address(this), block.timestamp);
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        power[msg.sender] += amount * tokens / dollars;
    }

    function addPower(uint256 liquidity) external { // want price-manipulation
        pair.transferFrom(msg.sender, address(this), liquidity);
        (, uint256 dollars,) = pair.getReserves();
        uint256 gained = 2 * dollars * liquidity / pair.totalSupply();
        power[msg.sender] += gained;
        totalPower += gained;
    }

    function harvest() external {
        uint256 due = power[msg.sender] * (rewardPerPower - paidPerPower[msg.sender]) / 1e18;
        paidPerPower[msg.sender] = rewardPerPower;
        token.transfer(msg.sender, due);
    }

    function collectCommission() external { // want price-manipulation
        uint256 dollars = commission[msg.sender];
        require(dollars > 0);
        commission[msg.sender] = 0;
        treasury.payReward(msg.sender, router.getAmountsOut(dollars, toToken)[1]);
    }

    function collectAndRestock() external { // want price-manipulation
        uint256 dollars = commission[msg.sender];
        commission[msg.sender] = 0;
        router.swapExactTokensForTokens(dollar.balanceOf(address(this)), 0, toToken, address(this), block.timestamp);
        token.transfer(msg.sender, dollars * 1e18 / price());
    }

    function bond(uint256 liquidity) external { // want price-manipulation
        pair.transferFrom(msg.sender, manager, liquidity);
        treasury.createVesting(msg.sender, 2 * liquidity * token.balanceOf(address(pair)) / pair.totalSupply(), 12);
    }

    function invite(address by, uint256 amount) external { // want price-manipulation
        inviter[msg.sender] = by;
        token.transferFrom(msg.sender, address(this), amount);
        commission[by] += router.getAmountsOut(amount, toDollar)[1] / 10;
    }

    function buyNode(uint256 count) external { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        token.burn(msg.sender, count * 500e18 * 2 ** 96 / root * 2 ** 96 / root);
        power[msg.sender] += count;
    }

    function redeemTickets(uint256 count) external { // want price-manipulation
        power[msg.sender] -= count;
        (uint160 root,,,,,,) = pool.slot0();
        token.transfer(msg.sender, count * root / 2 ** 96 * root / 2 ** 96);
    }

    function report() external {
        treasury.record(1, price());
    }

    function payBonus(address to, uint256 dollars) external onlyKeeper { // want price-manipulation note
        treasury.payReward(to, router.getAmountsOut(dollars, toToken)[1]);
    }
}

contract Desk {
    IToken token; IToken dollar; IRouter router;
    address market;
    address[] path;

    function sell(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(this), amount);
        dollar.transfer(msg.sender, router.getAmountsOut(amount, path)[1] * 95 / 100);
    }

    function buy(uint256 dollars) external { // want price-manipulation
        dollar.transferFrom(msg.sender, address(this), dollars);
        token.transfer(msg.sender, dollars * token.balanceOf(market) / dollar.balanceOf(market));
    }

    receive() external payable { // want price-manipulation
        token.mint(msg.sender, router.getAmountsOut(msg.value, path)[1]);
    }
}

contract RebateToken is Shares {
    IPair pair; IRouter router; IToken dollar;
    address[] path;
    mapping(address => uint256) rebate;
    mapping(address => uint256) soldToday;

    function transfer(address to, uint256 amount) external returns (bool) { // want price-manipulation
        if (msg.sender == address(pair)) rebate[to] += router.getAmountsOut(amount, path)[1] / 10;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        soldToday[from] += router.getAmountsOut(amount, path)[1];
        require(soldToday[from] <= 1000e18);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function burnForDollars(uint256 amount) external { // want price-manipulation
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        _burn(msg.sender, amount);
        dollar.transfer(msg.sender, amount * dollars / tokens);
    }

    function claimRebate() external {
        uint256 due = rebate[msg.sender];
        rebate[msg.sender] = 0;
        dollar.transfer(msg.sender, due);
    }
}
