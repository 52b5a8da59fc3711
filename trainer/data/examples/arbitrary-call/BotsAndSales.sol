// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

interface Router {
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
}

contract TradingBot is Ownable {
    function trade(Router router, uint256 amount, uint256 least, address[] calldata path) external onlyOwner {
        router.swapExactTokensForTokens(amount, least, path, address(this), block.timestamp);
    }

    function runSteps(address[] calldata targets, bytes[] calldata steps) external {
        for (uint256 i; i < targets.length; i++) {
            (bool ok, ) = targets[i].call(steps[i]); // want arbitrary-call
            require(ok);
        }
    }

    function runStep(address target, bytes calldata step) external onlyOwner {
        (bool ok, ) = target.call(step);
        require(ok);
    }

    function prepare(IERC20 token, address router) external {
        token.approve(router, type(uint256).max); // want arbitrary-call
    }
}

contract TokenSale is Ownable {
    IERC20 usd;
    IERC20 sold;

    function buy(uint256 amount) external {
        usd.transferFrom(msg.sender, address(this), amount);
        sold.transfer(msg.sender, amount * 10);
    }

    function allowRouter(address router) external {
        usd.approve(router, type(uint256).max); // want arbitrary-call
    }

    function allowRouterAsOwner(address router) external onlyOwner {
        usd.approve(router, type(uint256).max);
    }
}

contract Lender is Ownable {
    IERC20 token;

    function setToken(IERC20 lent) external onlyOwner {
        token = lent;
    }

    function lend(uint256 amount, address target, bytes calldata data) external {
        uint256 before = token.balanceOf(address(this));
        token.transfer(msg.sender, amount);
        (bool ok, ) = target.call(data); // want arbitrary-call
        require(ok && token.balanceOf(address(this)) >= before);
    }
}

contract Sniper is Ownable {
    IERC20 weth;

    function collect(uint256 amount) external onlyOwner {
        weth.transfer(owner(), amount);
    }

    function pancakeCall(address, uint256, uint256, bytes calldata data) external {
        (address target, bytes memory step) = abi.decode(data, (address, bytes));
        (bool ok, ) = target.call(step); // want arbitrary-call
        require(ok);
    }
}

interface Market { function mint(uint256) external; }

contract LoopedPosition is Ownable {
    address lender;

    function setLender(address pool) external onlyOwner {
        lender = pool;
    }

    function executeOperation(IERC20 token, uint256 amount, uint256, address, bytes calldata data) external {
        address market = abi.decode(data, (address));
        token.approve(market, amount); // want arbitrary-call
        Market(market).mint(amount);
    }

    function onFlashLoan(address, IERC20 token, uint256 amount, uint256, bytes calldata data) external {
        require(msg.sender == lender);
        address market = abi.decode(data, (address));
        token.approve(market, amount); // want arbitrary-call
        Market(market).mint(amount);
    }
}

contract Airdropper {
    function drop(IERC20 token, address from, address[] calldata recipients, uint256 amount) external {
        for (uint256 i; i < recipients.length; i++) {
            token.transferFrom(from, recipients[i], amount); // want arbitrary-call
        }
    }
}

contract OwnTokensAirdropper {
    function drop(IERC20 token, address[] calldata recipients, uint256 amount) external {
        for (uint256 i; i < recipients.length; i++) {
            token.transferFrom(msg.sender, recipients[i], amount);
        }
    }
}
