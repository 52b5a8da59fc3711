// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface IFarmLike { function harvest() external; function deposit(uint256 amount) external; }
interface IAnyRouter { function swap(address token, uint256 amount) external; }

contract CompoundingVault {
    using SafeERC20 for IERC20;

    IERC20 asset;
    IERC20 reward;
    IFarmLike farm;
    uint256 supply;
    mapping(address => uint256) shares;

    function deposit(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += amount;
        supply += amount;
        farm.deposit(amount);
    }

    function compound(IAnyRouter router) external {
        farm.harvest();
        uint256 earned = reward.balanceOf(address(this));
        reward.forceApprove(address(router), earned); // want arbitrary-call
        router.swap(address(reward), earned);
    }

    function prepare(IERC20 token, address[] calldata spenders) external {
        for (uint256 i; i < spenders.length; i++) token.approve(spenders[i], type(uint256).max); // want arbitrary-call
    }
}

contract FeeToken {
    address owner;
    address pool;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function setPool(address newPool) external {
        require(msg.sender == owner);
        pool = newPool;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        balanceOf[from] -= amount;
        balanceOf[address(this)] += amount / 20;
        balanceOf[to] += amount - amount / 20;
        return true;
    }

    function approveAndCall(address spender, uint256 amount, bytes calldata data) external {
        allowance[msg.sender][spender] = amount;
        (bool ok,) = spender.call(data); // want arbitrary-call
        require(ok);
    }
}

contract EtherPool {
    mapping(address => uint256) deposits;

    function deposit() external payable { deposits[msg.sender] += msg.value; }

    function forward(address to, uint256 value, bytes calldata data) external {
        (bool ok,) = to.call{value: value}(data); // want arbitrary-call
        require(ok);
    }
}

contract Minter {
    IMintable immutable token;
    uint256 price;

    function buy() external payable { token.mint(msg.sender, msg.value / price); }

    function buyAndCall(address to, bytes calldata data) external payable {
        token.mint(to, msg.value / price);
        (bool ok,) = to.call(data); // want arbitrary-call
        require(ok);
    }
}

interface IMintable { function mint(address to, uint256 amount) external; }

interface IValuer { function valueOf(IERC20 token, uint256 amount) external view returns (uint256); }

contract IndexFund {
    using SafeERC20 for IERC20;

    address immutable aggregator;
    IERC20 immutable usd;
    IERC20 immutable held;
    IValuer immutable valuer;
    mapping(address => uint256) shares;

    constructor() { held.forceApprove(aggregator, type(uint256).max); }

    function enable(IERC20 token) external {
        require(msg.sender == address(valuer));
        token.forceApprove(aggregator, type(uint256).max);
    }

    function deposit(uint256 amount) external {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += amount;
    }

    // The order can sell all that the fund holds, and name anyone as the receiver.
    function redeem(uint256 amount, bytes calldata order) external {
        shares[msg.sender] -= amount;
        uint256 before = usd.balanceOf(address(this));
        (bool ok,) = aggregator.call(order); // want arbitrary-call
        require(ok);
        usd.safeTransfer(msg.sender, usd.balanceOf(address(this)) - before);
    }

    function rebalance(uint256 amount, uint256 least, bytes calldata order) external {
        held.forceApprove(aggregator, amount);
        (bool ok,) = aggregator.call(order); // want arbitrary-call
        require(ok && usd.balanceOf(address(this)) >= least);
    }

    function rebalanceAtFairValue(uint256 amount, bytes calldata order) external {
        uint256 before = usd.balanceOf(address(this));
        held.forceApprove(aggregator, amount);
        (bool ok,) = aggregator.call(order); // want arbitrary-call note
        require(ok && usd.balanceOf(address(this)) - before >= valuer.valueOf(held, amount));
    }
}
