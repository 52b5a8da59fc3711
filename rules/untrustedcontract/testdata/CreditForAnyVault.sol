// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Vault { function release(address holder, uint256 amount) external; }

contract Migration {
    using SafeERC20 for IERC20;

    IERC20 private immutable asset;
    Vault private immutable previous;
    mapping(address => uint256) private shares;

    function exit(uint256 amount) external {
        shares[msg.sender] -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function moveFrom(Vault vault, uint256 amount) external {
        vault.release(msg.sender, amount); // want untrusted-contract
        shares[msg.sender] += amount;
    }

    function moveFromPrevious(Vault vault, uint256 amount) external {
        require(vault == previous);
        vault.release(msg.sender, amount);
        shares[msg.sender] += amount;
    }

    function moveMeasured(Vault vault, uint256 amount) external {
        uint256 had = asset.balanceOf(address(this));
        vault.release(msg.sender, amount);
        shares[msg.sender] += asset.balanceOf(address(this)) - had;
    }
}
