// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Strategy {
    IRouter router;
    IERC20 reward;
    IFeed feed;
    address keeper;
    address[] path;

    function harvest() external {
        uint256 amount = reward.balanceOf(address(this));
        uint256 least = router.getAmountsOut(amount, path)[1] * 99 / 100;
        router.swapExactTokensForTokens(amount, least, path, address(this), block.timestamp); // want missing-slippage
    }

    function harvestAsKeeper() external {
        require(msg.sender == keeper);
        uint256 amount = reward.balanceOf(address(this));
        router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp); // want missing-slippage note
    }

    function harvestAtTheFeedsPrice() external {
        uint256 amount = reward.balanceOf(address(this));
        router.swapExactTokensForTokens(amount, amount * feed.latestAnswer() / 1.01e8, path, address(this), block.timestamp);
    }
}
