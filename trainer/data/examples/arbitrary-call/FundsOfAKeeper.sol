// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract Leverager {
    using SafeERC20 for IERC20;

    address owner;
    IERC20 token;

    function withdraw(uint256 amount) external {
        require(msg.sender == owner);
        token.safeTransfer(owner, amount);
    }

    function fund(uint256 amount) external {
        require(msg.sender == owner);
        token.safeTransferFrom(owner, address(this), amount);
    }

    function prepare(address spender) external {
        token.forceApprove(spender, type(uint256).max); // want arbitrary-call
    }
}

contract TradingBot {
    using SafeERC20 for IERC20;

    address owner;

    function withdraw(IERC20 token) external {
        require(msg.sender == owner);
        token.safeTransfer(owner, token.balanceOf(address(this)));
    }

    function prepare(IERC20 token, address spender, uint256 amount) external {
        token.forceApprove(spender, amount); // want arbitrary-call
    }

    function trade(address target, bytes calldata data) external {
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }
}
