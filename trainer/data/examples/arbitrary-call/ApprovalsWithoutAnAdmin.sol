// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Venue { function enter(uint256) external; }

contract Escrow {
    using SafeERC20 for IERC20;

    IERC20 immutable coin;
    mapping(address => uint256) held;
    mapping(uint256 => uint256) pledged;

    constructor(IERC20 token) { coin = token; }

    function put(uint256 amount) external {
        coin.safeTransferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
    }

    function take(uint256 amount) external {
        held[msg.sender] -= amount;
        coin.safeTransfer(msg.sender, amount);
    }

    function grant(address spender, uint256 amount) external {
        coin.forceApprove(spender, amount); // want arbitrary-call
    }

    function grantAll(address spender) external {
        coin.approve(spender, type(uint256).max); // want arbitrary-call
    }

    function grantAny(IERC20 token, address spender) external {
        token.approve(spender, type(uint256).max); // want arbitrary-call
    }

    function enterAll(Venue venue) external {
        uint256 amount = coin.balanceOf(address(this));
        coin.forceApprove(address(venue), amount); // want arbitrary-call
        venue.enter(amount);
    }

    function pledge(uint256 id, IERC20 token, address locker, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        pledged[id] += amount;
        token.safeIncreaseAllowance(locker, amount); // want arbitrary-call
    }

    function enterOwn(Venue venue, uint256 amount) external {
        held[msg.sender] -= amount;
        coin.forceApprove(address(venue), amount);
        venue.enter(amount);
    }

    function passThrough(Venue venue, uint256 amount) external {
        coin.safeTransferFrom(msg.sender, address(this), amount);
        coin.forceApprove(address(venue), amount);
        venue.enter(amount);
    }
}
