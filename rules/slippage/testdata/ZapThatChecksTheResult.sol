// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Zap {
    IPool pool;
    IERC20 dollar;
    IERC20 share;

    function enter(uint256 amount, uint256 least) external {
        require(dollar.transferFrom(msg.sender, address(this), amount));
        uint256 minted = pool.add_liquidity([amount, 0], 0);
        require(minted >= least);
        require(share.transfer(msg.sender, minted));
    }
}
