// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract Locker {
    using SafeERC20 for IERC20;

    IERC20 private immutable asset;
    mapping(address => uint256) private locked;

    function lock(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        locked[msg.sender] += amount;
    }

    function lockSponsored(address sponsor, uint256 amount) external {
        asset.safeTransferFrom(sponsor, address(this), amount); // want arbitrary-call
        locked[msg.sender] += amount;
    }

    function lockOwn(address sponsor, uint256 amount) external {
        require(sponsor == msg.sender);
        asset.safeTransferFrom(sponsor, address(this), amount);
        locked[sponsor] += amount;
    }

    function connect(address strategy) external {
        asset.forceApprove(strategy, type(uint256).max); // want arbitrary-call
    }
}
