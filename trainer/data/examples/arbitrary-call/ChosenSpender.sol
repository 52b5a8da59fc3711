// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Pool { function stake(uint256 amount, address account) external; }

contract Escrow {
    using SafeERC20 for IERC20;

    IERC20 token;
    address owner;
    mapping(address => uint256) deposits;
    mapping(address => bool) pools;

    function listPool(address pool) external {
        require(msg.sender == owner);
        pools[pool] = true;
    }

    function deposit(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        deposits[msg.sender] += amount;
    }

    function withdraw() external {
        uint256 amount = deposits[msg.sender];
        deposits[msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
    }

    function allow(address spender, uint256 amount) external {
        token.forceApprove(spender, amount); // want arbitrary-call
    }

    function allowAny(IERC20 asset, address spender) external {
        asset.forceApprove(spender, type(uint256).max); // want arbitrary-call
    }

    function stakeUnlimited(Pool pool, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(address(pool), type(uint256).max); // want arbitrary-call
        pool.stake(amount, msg.sender);
    }

    function stakeOthersFunds(Pool pool, uint256 amount) external {
        token.forceApprove(address(pool), amount); // want arbitrary-call
        pool.stake(amount, msg.sender);
        token.forceApprove(address(pool), 0);
    }

    function depositAndAllow(address spender, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        deposits[msg.sender] += amount;
        token.safeIncreaseAllowance(spender, amount); // want arbitrary-call
    }

    function stakeNewFunds(Pool pool, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(address(pool), amount);
        pool.stake(amount, msg.sender);
    }

    function stakeDeposit(Pool pool, uint256 amount) external {
        deposits[msg.sender] -= amount;
        token.forceApprove(address(pool), amount);
        pool.stake(amount, msg.sender);
    }

    function allowListed(address pool) external {
        require(pools[pool]);
        token.forceApprove(pool, type(uint256).max);
    }

    function allowAsOwner(IERC20 asset, address spender, uint256 amount) external {
        require(msg.sender == owner);
        asset.forceApprove(spender, amount);
    }
}

contract StatelessZap {
    using SafeERC20 for IERC20;

    function stake(IERC20 token, Pool pool, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        token.forceApprove(address(pool), type(uint256).max);
        pool.stake(amount, msg.sender);
    }
}
