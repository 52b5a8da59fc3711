// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Minter { function mint(address to, uint256 amount) external; }

contract Multicall {
    function run(address[] calldata targets, bytes[] calldata data) external payable {
        for (uint256 i; i < targets.length; i++) {
            (bool ok,) = targets[i].call(data[i]);
            require(ok);
        }
    }
}

contract Executor {
    using SafeERC20 for IERC20;

    function run(address target, bytes calldata data, IERC20 tokenIn, uint256 amount, IERC20 tokenOut, address to) external {
        tokenIn.forceApprove(target, amount);
        (bool ok,) = target.call(data);
        require(ok);
        tokenOut.safeTransfer(to, tokenOut.balanceOf(address(this)));
    }
}

contract RewardPot {
    using SafeERC20 for IERC20;

    IERC20 token;
    address owner;
    mapping(address => uint256) owed;

    function award(address to, uint256 amount) external {
        require(msg.sender == owner);
        owed[to] += amount;
    }

    function claimAndCall(address target, bytes calldata data) external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        token.safeTransfer(msg.sender, amount);
        (bool ok,) = target.call(data); // want arbitrary-call
        require(ok);
    }

    function callToken(bytes calldata data) external {
        (bool ok,) = address(token).call(data); // want arbitrary-call
        require(ok);
    }
}

contract Sale {
    Minter shares;

    function buy(address hook, bytes calldata data) external payable {
        shares.mint(msg.sender, msg.value * 100);
        (bool ok,) = hook.call(data); // want arbitrary-call
        require(ok);
    }
}

contract CallingToken {
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) public returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function transferAndCall(address to, uint256 amount, bytes calldata data) external {
        transfer(to, amount);
        (bool ok,) = to.call(data); // want arbitrary-call note
        require(ok);
    }
}
