// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";
import {StrategyBase} from "@strategies/StrategyBase.sol";

contract GuardedStrategy is StrategyBase {
    IRouter router;
    IERC20 reward;
    address[] path;
    uint256 harvests;

    function sell(uint256 amount) private {
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
    }

    function harvest() external { // want missing-slippage note
        _onlyKeepers();
        sell(reward.balanceOf(address(this)));
    }

    function tend(uint256 amount) external { // want missing-slippage note
        require(isManager(msg.sender));
        sell(amount);
    }

    function convert() external { // want missing-slippage
        sell(reward.balanceOf(address(this)));
    }
}
