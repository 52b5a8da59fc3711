// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract Compounder is Managed {
    IToken reward; IToken want; IFarm farm; IRouter router; IFeed feed; IAverage average; IPair pair;
    address[] path;
    uint256 tolerance;
    uint256 floorPrice;

    function sell(uint256 least) internal returns (uint256) {
        farm.harvest();
        return router.swapExactTokensForTokens(reward.balanceOf(address(this)), least, path, address(this), block.timestamp)[1];
    }

    function setLimits(uint256 newTolerance, uint256 newFloor) external onlyManager { tolerance = newTolerance; floorPrice = newFloor; }

    function harvest() external { farm.stake(sell(0)); } // want missing-slippage

    function harvestSomething() external { // want missing-slippage
        uint256 bought = sell(1);
        require(bought > 0);
        farm.stake(bought);
    }

    function harvestAsAccount() external { // want missing-slippage
        require(msg.sender == tx.origin);
        farm.stake(sell(0));
    }

    function harvestAtQuote() external { // want missing-slippage
        farm.stake(sell(router.getAmountsOut(reward.balanceOf(address(this)), path)[1] * (10_000 - tolerance) / 10_000));
    }

    function harvestAtCallersBound(uint256 least) external { farm.stake(sell(least)); } // want missing-slippage

    function harvestByKeeper() external onlyKeeper { farm.stake(sell(0)); } // want missing-slippage note

    function harvestByManagerAtQuote() external onlyManager { // want missing-slippage note
        farm.stake(sell(router.getAmountsOut(reward.balanceOf(address(this)), path)[1] * 99 / 100));
    }

    function harvestAtKeepersBound(uint256 least) external onlyKeeper { farm.stake(sell(least)); }

    function harvestAtFeed() external {
        farm.stake(sell(reward.balanceOf(address(this)) * uint256(feed.latestAnswer()) / 1e8 * (10_000 - tolerance) / 10_000));
    }

    function harvestAtFloor() external { farm.stake(sell(reward.balanceOf(address(this)) * floorPrice / 1e18)); }

    function harvestThenCompare() external {
        uint256 fair = average.consult(address(reward), reward.balanceOf(address(this)));
        require(sell(0) >= fair * 98 / 100);
    }

    function harvestWhenCalm() external {
        uint256 quoted = router.getAmountsOut(1e18, path)[1];
        require(quoted >= average.consult(address(reward), 1e18) * 99 / 100);
        farm.stake(sell(0));
    }

    function harvestAboveAverage(uint256 least) external {
        require(least >= average.consult(address(reward), reward.balanceOf(address(this))) * 98 / 100);
        farm.stake(sell(least));
    }
}
