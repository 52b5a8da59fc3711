// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Staking {
    IRouter router;
    IERC20 reward;
    address[] path;
    mapping(address => uint256) dollarsOwed;

    function claim() external {
        uint256 amount = inRewardTokens(dollarsOwed[msg.sender]);
        dollarsOwed[msg.sender] = 0;
        require(reward.transfer(msg.sender, amount));
    }

    function inRewardTokens(uint256 dollars) internal view returns (uint256) {
        return router.getAmountsOut(dollars, path)[1]; // want price-manipulation
    }
}
