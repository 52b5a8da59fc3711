// SPDX-License-Identifier: MIT
// A step after a failed pull reverts only if the contract has no such tokens of others to draw on.
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";

interface IStrategy {
    function invest(IERC20 token, uint256 amount, address beneficiary) external returns (uint256 shares);
}

contract Escrow is Ownable {
    struct Order { address maker; IERC20 token; uint256 amount; }

    IStrategy strategy;
    mapping(IERC20 => bool) listed;
    mapping(uint256 => Order) orders;
    mapping(IERC20 => mapping(address => uint256)) shares;
    uint256 lastOrder;

    function list(IERC20 token) external onlyOwner { listed[token] = true; }

    function open(IERC20 token, uint256 amount) external {
        require(listed[token] && token.transferFrom(msg.sender, address(this), amount));
        orders[++lastOrder] = Order(msg.sender, token, amount);
    }

    function cancel(uint256 id) external {
        Order memory order = orders[id];
        require(order.maker == msg.sender);
        delete orders[id];
        require(order.token.transfer(msg.sender, order.amount));
    }

    function invest(IERC20 token, uint256 amount) external {
        require(listed[token]);
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        token.approve(address(strategy), amount);
        shares[token][msg.sender] += strategy.invest(token, amount, address(this));
    }

    function investFor(IERC20 token, uint256 amount, address beneficiary) external {
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        token.approve(address(strategy), amount);
        strategy.invest(token, amount, msg.sender);
        emit Invested(beneficiary, amount);
    }

    event Invested(address beneficiary, uint256 amount);
}

contract Gateway is Ownable {
    IStrategy strategy;
    mapping(IERC20 => bool) listed;

    function list(IERC20 token) external onlyOwner { listed[token] = true; }

    function invest(IERC20 token, uint256 amount) external {
        require(listed[token]);
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        token.approve(address(strategy), amount);
        strategy.invest(token, amount, msg.sender);
    }

    function rescue(IERC20 token, uint256 amount) external onlyOwner { require(token.transfer(msg.sender, amount)); }
}

contract Custody is Ownable {
    mapping(IERC20 => mapping(address => uint256)) held;
    mapping(IERC20 => uint256) budget;
    mapping(IERC20 => address) feeTakers;

    function setFeeTaker(IERC20 token, address taker) external onlyOwner { feeTakers[token] = taker; }

    function collect(IERC20 token, address user, uint256 amount) external onlyOwner {
        token.transferFrom(user, address(this), amount); // want unchecked-call
        held[token][user] += amount;
    }

    function fund(IERC20 token, uint256 amount) external onlyOwner {
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call note
        budget[token] += amount;
    }

    function move(IERC20 token, address to, uint256 amount) external {
        uint256 fee = amount * 30 / 10_000;
        held[token][msg.sender] -= amount;
        held[token][to] += amount - fee;
        token.transfer(feeTakers[token], fee); // want unchecked-call note
    }

    function withdrawToTwo(IERC20 token, address first, address second, uint256 each) external {
        held[token][msg.sender] -= 2 * each;
        require(token.balanceOf(address(this)) >= each);
        token.transfer(first, each); // want unchecked-call
        require(token.balanceOf(address(this)) >= each);
        require(token.transfer(second, each));
    }

    function withdrawMeasured(IERC20 token, address to, uint256 amount) external {
        held[token][msg.sender] -= amount;
        uint256 before = token.balanceOf(address(this));
        token.transfer(to, amount);
        require(before - token.balanceOf(address(this)) == amount);
    }
}
