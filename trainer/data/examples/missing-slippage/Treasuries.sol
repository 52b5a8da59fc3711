// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract Treasury is Managed {
    IToken dollar; IToken token; IRouter router; IStablePool stable; IConcentratedRouter concentrated; IQuoter quoter; IPair pair;
    address[] path;
    bytes route;
    uint256 debt;

    function invest() external { // want missing-slippage
        stable.add_liquidity([dollar.balanceOf(address(this)), 0], 0);
    }

    function investAtQuote() external { // want missing-slippage
        uint256[2] memory amounts = [dollar.balanceOf(address(this)), 0];
        stable.add_liquidity(amounts, stable.calc_token_amount(amounts, true) * 99 / 100);
    }

    function investAtVirtualPrice() external {
        uint256 amount = dollar.balanceOf(address(this));
        stable.add_liquidity([amount, 0], amount * 99e16 / stable.get_virtual_price());
    }

    function convertAtPar() external {
        uint256 amount = dollar.balanceOf(address(this));
        stable.exchange(0, 1, amount, amount * 995 / 1000);
    }

    function provide(uint256 tokens, uint256 dollars) external { // want missing-slippage
        router.addLiquidity(address(token), address(dollar), tokens, dollars, 0, 0, manager, block.timestamp);
    }

    function provideByManager(uint256 tokens, uint256 dollars) external onlyManager { // want missing-slippage note
        router.addLiquidity(address(token), address(dollar), tokens, dollars, 0, 0, manager, block.timestamp);
    }

    function coverDebt() external { // want missing-slippage
        concentrated.exactOutput(IConcentratedRouter.ExactOutputParams(route, address(this), block.timestamp, debt, type(uint256).max));
    }

    function coverDebtWithin(uint256 most) external onlyKeeper {
        router.swapTokensForExactTokens(debt, most, path, address(this), block.timestamp);
    }

    function buyBack(uint256 amount) external { // want missing-slippage
        uint256 least = quoter.quoteExactInput(route, amount) * 995 / 1000;
        concentrated.exactInput(IConcentratedRouter.ExactInputParams(route, address(this), block.timestamp, amount, least));
    }

    function convertFees() external { // want missing-slippage
        uint256 amount = token.balanceOf(address(this));
        (uint256 reserveIn, uint256 reserveOut,) = pair.getReserves();
        token.transfer(address(pair), amount);
        pair.swap(0, amount * 997 * reserveOut / (reserveIn * 1000 + amount * 997), manager, "");
    }

    function unwind(uint256 shares) external onlyManager { // want missing-slippage note
        stable.remove_liquidity(shares, [uint256(0), 0]);
    }
}
