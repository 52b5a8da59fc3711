pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IRouter {
    function swapExactTokensForTokens(uint256 amountIn, uint256 amountOutMin, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory);
}

contract Harvester {
    IRouter router;
    IERC20 reward;
    address[] path;

    function harvest() external {
        uint256 earned = reward.balanceOf(address(this));
        router.swapExactTokensForTokens(earned, 0, path, address(this), block.timestamp); // want missing-slippage
    }

    function sell(uint256 amount, uint256 least, uint256 deadline) external {
        require(reward.transferFrom(msg.sender, address(this), amount));
        router.swapExactTokensForTokens(amount, least, path, msg.sender, deadline);
    }
}
