// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

contract Claims {
    using SafeERC20 for IERC20;

    address private steward = msg.sender;
    IERC20 private immutable bonus;
    mapping(address => uint256) private etherOwed;
    mapping(IERC20 => mapping(address => uint256)) private owed;

    function claimEther() external {
        uint256 amount = etherOwed[msg.sender];
        etherOwed[msg.sender] = 0;
        payable(msg.sender).send(amount); // want unchecked-call
    }

    function claim(IERC20 asset, uint256 amount) external {
        owed[asset][msg.sender] -= amount;
        asset.transfer(msg.sender, amount); // want unchecked-call
    }

    function claimBonus(uint256 amount) external {
        owed[bonus][msg.sender] -= amount;
        bonus.transfer(msg.sender, amount); // want unchecked-call note
    }

    function claimSafely(IERC20 asset, uint256 amount) external {
        owed[asset][msg.sender] -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function recover(IERC20 asset) external {
        require(msg.sender == steward);
        asset.transfer(steward, asset.balanceOf(address(this)));
    }
}
