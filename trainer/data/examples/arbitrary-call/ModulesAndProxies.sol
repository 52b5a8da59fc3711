// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract TransferModule {
    using SafeERC20 for IERC20;

    function move(IERC20 token, address from, address to, uint256 amount) external { token.safeTransferFrom(from, to, amount); }
}

contract Front {
    using SafeERC20 for IERC20;

    address handler;
    IERC20 token;
    mapping(address => uint256) owed;

    function claim(uint256 amount) external {
        owed[msg.sender] -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    fallback() external {
        (bool ok,) = handler.call(msg.data);
        require(ok);
    }
}

contract LockedExecutor {
    bool entered;

    function run(address target, bytes calldata data) external {
        require(!entered);
        entered = true;
        (bool ok,) = target.call(data);
        require(ok);
        entered = false;
    }
}
